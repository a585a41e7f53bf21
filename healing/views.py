import re

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import format_html
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh, trigger_client_event

from execution.pointing import lost_elements
from execution.runs.feeds import listed_runs
from execution.runs.heals import runs_that_met
from execution.runs.retest import retest
from healing import review
from healing.feeds import QueueFeed, with_affected_steps
from healing.models import Heal
from projects.errors import Refused
from projects.models import Role
from projects.web.pages import ProjectRequest, back, page_number, paged, project_action, project_view

DONE = {
    "approve": "Approved",
    "reject": "Rejected",
    "rollback": "Rolled back",
    "reopen": "Reopened",
    "choose": "Corrected",
    "type": "Corrected",
}
DECISIONS: dict[str, review.Decide] = {
    "approve": review.approve,
    "reject": review.reject,
    "rollback": review.roll_back,
    "reopen": review.undo_rejection,
}
MAX_COMMENT = 2000


@project_view()
def queue(request: ProjectRequest) -> HttpResponse:
    feed = QueueFeed(request.project, request.role, page_number(request))
    lost = lost_elements.without_proposal(request.project)
    return render(request, "healing/queue.html", feed.for_page() | {"lost": lost})


@project_view()
def decided(request: ProjectRequest) -> HttpResponse:
    heals = Heal.objects.of(request.project).exclude(status=Heal.Status.PENDING).select_related(*review.SHOWN_WITH)
    listed = paged(heals.order_by("-decided_at", "-pk"), page_number(request))
    return render(request, "healing/decided.html", {"heals": listed})


@project_view()
def heal(request: ProjectRequest, pk: int) -> HttpResponse:
    heal = get_object_or_404(with_affected_steps(request.project, Heal.objects.of(request.project)), pk=pk)
    runs = listed_runs(request.project).filter(pk__in=runs_that_met(heal).values("pk"))
    return render(request, "healing/heal.html", {"heal": heal, "runs": runs[:10]})


@project_action(Role.REVIEWER)
def decide(request: ProjectRequest) -> HttpResponse:
    """Do what the button says: "approve:7" for one heal, "approve" for all that are ticked, or "choose:7:KEY"."""
    decision, heal_id, key = [*request.POST.get("decision", "").split(":", 2), "", ""][:3]
    if decision not in DONE:
        raise Refused("Choose to approve, reject or roll back.")
    done = _apply(request, decision, [heal_id] if heal_id else request.POST.getlist("selected"), key)
    if decision == "type" and done and done[0].awaits_match:
        messages.success(request, f"Your locator for the {done[0].element} counts once a run has matched it.")
    elif done:
        what = done[0].mention if len(done) == 1 else f"{len(done)} heals"
        messages.success(request, f"{DONE[decision]} {what}.")
    try:
        run = retest(done, request.actor)
    except Refused as error:
        run = None
        messages.error(request, f"No retest was started. {error}")
    if not request.headers.get("HX-Request"):
        return redirect(run) if run else back(request)
    if done and "alone" in request.POST:
        return HttpResponseClientRedirect(run.get_absolute_url()) if run else HttpResponseClientRefresh()
    # The reviewer stays on the page, which may hold a refused locator or other half-typed comments.
    if run:
        messages.info(request, format_html('Retesting in <a href="{}">run {}</a>.', run.get_absolute_url(), run.pk))
    return trigger_client_event(render(request, "_toasts.html"), "decided", {"heals": [each.pk for each in done]})


def _apply(request: ProjectRequest, decision: str, ids: list[str], key: str) -> list[Heal]:
    """Return the heals that were decided. One that someone else got to first does not stop the others."""
    numbers = [pk for pk in ids if re.fullmatch(r"[0-9]{1,18}", pk)]
    heals = list(Heal.objects.of(request.project).filter(pk__in=numbers))
    if not heals:
        messages.error(request, "That heal no longer exists." if ids else "Select at least one heal first.")
        return []
    comments = {heal.pk: _comment(request, heal) for heal in heals}
    if decision in DECISIONS:
        done, refusals = review.decide_each(heals, DECISIONS[decision], request.actor, comments)
    else:
        try:
            done, refusals = [_correct(request, decision, heals[0], key)], []
        except Refused as refusal:
            done, refusals = [], [refusal]
    for error in refusals:
        messages.error(request, str(error))
    return done


def _correct(request: ProjectRequest, decision: str, heal: Heal, key: str) -> Heal:
    if decision == "choose":
        return review.approve_alternative(heal, key, request.actor, _comment(request, heal))
    return review.try_typed(heal, request.POST.get(f"locator-{heal.pk}", ""), request.actor, _comment(request, heal))


def _comment(request: ProjectRequest, heal: Heal) -> str:
    return comment_in(request, f"comment-{heal.pk}")


def comment_in(request: ProjectRequest, field: str) -> str:
    return request.POST.get(field, "").replace("\0", "").strip()[:MAX_COMMENT]
