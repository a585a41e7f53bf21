from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from execution.runs.retest import retest
from healing import review
from healing.models import Heal
from projects.admin import BY_PROJECT, ScopedAdmin
from projects.errors import Refused
from projects.models import Role
from projects.people.access import changeable_by


@admin.register(Heal)
class HealAdmin(ScopedAdmin[Heal]):
    list_display = ["id", "subject", "kind", "project", "status", "is_proposal", "after", "confidence", "decided_by"]
    list_display_links = ["id", "subject"]
    list_filter = [BY_PROJECT, "kind", "status", "is_proposal"]
    list_select_related = ["project", "element", "scenario", "step__element"]
    search_fields = ["element__name", "scenario__name"]
    ordering = ["-id"]
    actions = ["approve", "reject", "roll_back", "undo_rejection"]
    fieldsets = [
        (None, {"fields": ["project", "kind", "subject", "place", "before", "after"]}),
        ("Evidence", {"fields": ["confidence", "reasons", "proof", "doubt"]}),
        ("Decision", {"fields": ["status", "decided_by", "decided_at", "comment"]}),
    ]

    def before(self, heal: Heal) -> str:
        return review.before_and_after(heal)[0]

    def after(self, heal: Heal) -> str:
        return review.before_and_after(heal)[1]

    def has_review_permission(self, request: HttpRequest) -> bool:
        return changeable_by(request.user, Role.REVIEWER).exists()

    @admin.action(description="Approve selected heals", permissions=["review"])
    def approve(self, request: HttpRequest, heals: QuerySet[Heal]) -> None:
        self._decide(request, heals, review.approve, "Approved")

    @admin.action(description="Reject selected heals", permissions=["review"])
    def reject(self, request: HttpRequest, heals: QuerySet[Heal]) -> None:
        self._decide(request, heals, review.reject, "Rejected")

    @admin.action(description="Roll back selected heals", permissions=["review"])
    def roll_back(self, request: HttpRequest, heals: QuerySet[Heal]) -> None:
        self._decide(request, heals, review.roll_back, "Rolled back")

    @admin.action(description="Undo the rejection of selected heals", permissions=["review"])
    def undo_rejection(self, request: HttpRequest, heals: QuerySet[Heal]) -> None:
        self._decide(request, heals, review.undo_rejection, "Reopened")

    def _decide(self, request: HttpRequest, heals: QuerySet[Heal], decide: review.Decide, verb: str) -> None:
        allowed = set(changeable_by(request.user, Role.REVIEWER))
        for heal in heals.exclude(project__in=allowed):
            why = f"Heal {heal.pk} needs the reviewer role in {heal.project}, which must not be archived."
            messages.error(request, why)
        chosen = list(heals.filter(project__in=allowed).order_by("pk"))
        done, refusals = review.decide_each(chosen, decide, request.user.get_username(), {})
        for refusal in refusals:
            messages.error(request, str(refusal))
        if done:
            messages.success(request, f"{verb} {len(done)} heal{'' if len(done) == 1 else 's'}.")
        for project in allowed:
            try:
                if run := retest([heal for heal in done if heal.project == project], request.user.get_username()):
                    messages.info(request, f"Retesting in run {run}.")
            except Refused as error:
                messages.error(request, f"No retest was started. {error}")
