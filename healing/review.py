"""Approves, rejects and rolls back heals. Pages, the admin, the API and the terminal all decide here."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from bdd.export.publishing import request_publishing
from bdd.learning import remember
from bdd.models import Scenario
from components.models import Selector
from components.selectors import promote, replace_fallbacks
from engine.looks import Fingerprint
from engine.plans import Route
from healing.models import Heal, decided
from projects.audit import audit
from projects.errors import Refused
from projects.models import Project
from projects.settings import Settings
from recordings.formats import Unreadable
from recordings.formats.typed_locator import read_locator

Status = Heal.Status
AUTO_APPLY = "auto-apply"
BY_REVIEWER = "reviewer"
RUNNER_UP = "It was a runner-up of heal"


def queue(project: Project) -> QuerySet[Heal]:
    pending = Heal.objects.of(project).filter(status=Status.PENDING)
    return pending.select_related("project", "element__page").order_by("element__page_id", "id")


def affected_scenarios(heal: Heal) -> QuerySet[Scenario]:
    return Scenario.objects.of(heal.project).filter(steps__element=heal.element).distinct()


@transaction.atomic
def approve(heal: Heal, actor: str, comment: str = "") -> None:
    """Make the heal's route its element's first selector."""
    _decide(heal, [Status.PENDING], Status.APPROVED, actor, comment)
    heal.selector = promote(heal.element, heal.new_route)
    heal.save(update_fields=["selector"])
    # The fallbacks were for the old element. The next pass observes new ones.
    replace_fallbacks(heal.element, [])
    if heal.new_fingerprint and heal.step and heal.step.element_id == heal.element_id:
        remember(heal.step, heal.selector, Fingerprint.model_validate(heal.new_fingerprint), heal.new_photo)


@transaction.atomic
def approve_alternative(heal: Heal, key: str, actor: str, comment: str = "") -> Heal:
    """Approve the runner-up with this route key. That rejects the healer's own choice."""
    chosen = next((each for each in heal.runners_up if each.key == key), None)
    if chosen is None:
        raise Refused(f"Heal {heal.pk} has no such candidate.")
    _decide(heal, [Status.PENDING], Status.REJECTED, actor, comment)
    chosen.strategy, chosen.is_proposal = BY_REVIEWER, True
    chosen.doubt = f"{RUNNER_UP} {heal.pk}."
    heal.element.heals.filter(key=key, status=Status.PENDING).delete()
    chosen.save()
    approve(chosen, actor, comment)
    return chosen


@transaction.atomic
def approve_typed(heal: Heal, text: str, actor: str, comment: str = "") -> Heal:
    """Approve a locator that the reviewer typed. It may be for the same element, so nothing is rejected."""
    try:
        route = Route(locator=read_locator(text), reveal=heal.new_route.reveal)
    except Unreadable as error:
        raise Refused(error.message) from None
    heal.project.lock()
    heal.refresh_from_db()
    if heal.status == Status.PENDING and route.key != heal.key:
        heal.element.heals.filter(key=route.key, status=Status.PENDING).delete()
        heal.key, heal.new_data, heal.strategy, heal.is_proposal = route.key, route.dump(), BY_REVIEWER, True
        heal.new_fingerprint, heal.new_photo = {}, {}
        heal.confidence, heal.reasons, heal.doubt = 1.0, ["A reviewer typed this locator."], "No run had tried it."
        heal.save()
    approve(heal, actor, comment)
    return heal


@transaction.atomic
def reject(heal: Heal, actor: str, comment: str = "") -> None:
    """Rule the candidate out for this element, for good."""
    _decide(heal, [Status.PENDING, Status.ROLLED_BACK], Status.REJECTED, actor, comment)
    heal.element.heals.filter(key=heal.key, status=Status.PENDING).update(
        status=Status.REJECTED, decided_by=actor, decided_at=heal.decided_at, updated_at=heal.decided_at
    )


@transaction.atomic
def roll_back(heal: Heal, actor: str, comment: str = "") -> None:
    """Undo an approval. A run may find the same heal again, but only a person can then apply it."""
    _decide(heal, [Status.APPROVED], Status.ROLLED_BACK, actor, comment)
    heal.element.selectors.filter(key=heal.key, source=Selector.Source.APPROVED).delete()
    heal.selector = None
    # These were observed on the element that the reviewer has now disowned.
    replace_fallbacks(heal.element, [])


def auto_apply(settings: Settings, heals: Iterable[Heal]) -> None:
    """Approve, where the project has opted in, the sure heals of a scenario that passed."""
    for heal in heals if settings.auto_apply else ():
        undone = heal.element.heals.filter(key=heal.key, status=Status.ROLLED_BACK).exists()
        if heal.confidence >= settings.auto_apply_threshold and not heal.is_proposal and not undone:
            try:
                approve(heal, AUTO_APPLY)
            except Refused:
                continue  # A reviewer or another scenario got there first.


def _decide(heal: Heal, allowed: list[Heal.Status], status: Heal.Status, actor: str, comment: str) -> None:
    """Change the status only if it is still one of `allowed`, so that two reviewers cannot both decide."""
    heal.project.lock()
    heal.project.require_active()
    now, row = timezone.now(), Heal.objects.of(heal.project).filter(pk=heal.pk)
    changed = row.filter(status__in=allowed).update(
        status=status, decided_by=actor, decided_at=now, updated_at=now, comment=comment
    )
    if not row.exists():
        raise Refused(f"Heal {heal.pk} no longer exists.")
    heal.refresh_from_db()
    if not changed:
        by = f" by {heal.decided_by}" if heal.decided_by else ""
        state = "is still pending" if heal.status == Status.PENDING else f"was {heal.get_status_display().lower()}{by}"
        raise Refused(f"Heal {heal.pk} {state}, so it cannot be {status.label.lower()}.")
    routes = [str(heal.old_route), str(heal.new_route)]
    before, after = reversed(routes) if status == Status.ROLLED_BACK else routes
    audit(heal.project, actor, f"heal.{status}", heal, before, after, comment)
    decided.send(Heal, heal=heal)
    if status in (Status.APPROVED, Status.ROLLED_BACK) and heal.project.settings.publish_heals:
        request_publishing(heal.project, f"{heal} was {status.label.lower()} by {actor}.")
