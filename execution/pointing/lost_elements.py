"""Finds the failed steps whose element can be pointed at, and points. Pages, the API and the terminal all call this."""

from django.db import transaction
from django.db.models import F, Max, QuerySet

from bdd.branch_learning import fingerprints_on
from components.models import Selector
from execution.models import ScenarioResult, StepResult, Verdict
from execution.scenarios.branches import branch_of
from healing.models import Heal
from healing.pointing import Candidate, approve_candidate, mark_rejected
from projects.errors import Refused
from projects.models import Project


def with_candidates(project: Project) -> QuerySet[StepResult]:
    failed = StepResult.objects.of(project).filter(status=StepResult.Status.FAILED).exclude(candidates=[])
    return failed.select_related(
        "project", "result__run__project", "result__scenario__feature", "heal", "step", "element__page"
    )


def candidates_of(row: StepResult) -> list[Candidate]:
    return [Candidate.model_validate(each) for each in row.candidates]


def listed_candidates(row: StepResult) -> list[Candidate]:
    """Return the candidates as a reviewer sees them, with those that were rejected marked."""
    candidates = candidates_of(row)
    return mark_rejected(row.step, candidates, _branch(row)) if row.step and row.step.element else candidates


def _branch(row: StepResult) -> str:
    return branch_of(row.result.run, row.result.scenario)


def lost_elements(project: Project) -> list[StepResult]:
    """Return a failed step for each element that is still lost in its scenario's latest result, the latest first."""
    judged = ScenarioResult.objects.of(project).filter(verdict__in=(Verdict.PASS, Verdict.FAIL)).exclude(scenario=None)
    latest = judged.order_by().values("scenario").annotate(latest=Max("pk")).values("latest")
    rows = with_candidates(project).filter(result__in=latest).defer("candidates", "console", "network")
    by_element: dict[int | None, StepResult] = {}
    for row in rows.prefetch_related("element__selectors", "element__heals").order_by("-pk"):
        if row.element_id not in by_element and not why_out_of_date(row):
            by_element[row.element_id] = row
    return list(by_element.values())


def without_proposal(project: Project) -> list[StepResult]:
    """Return the lost elements that have no card in the review queue."""
    return [row for row in lost_elements(project) if not _waiting_heals(row)]


def why_out_of_date(row: StepResult) -> str | None:
    """Say why the failed page no longer speaks for the step's element, if it does not."""
    element = row.element
    if element is None or row.step is None or row.step.element_id != element.pk:
        return "The step has been changed or deleted since this run."
    branch = _branch(row)
    heals = [heal for heal in element.heals.all() if heal.holds_on(branch)]
    for heal in heals:
        is_later = heal.decided_at and row.started_at and heal.decided_at > row.started_at
        if heal.status == Heal.Status.APPROVED and is_later:
            return f"The {element} has been mended since this run, by heal {heal.pk}."
    descriptions = [each.route for each in element.selectors.all() if each.source == Selector.Source.DESCRIBED]
    typed = [heal.new_route for heal in heals if heal.awaits_match]
    of_branch = [heal.new_route for heal in heals if heal.branch and heal.status == Heal.Status.APPROVED]
    of_branch += [seen.route for seen in fingerprints_on(row.step, branch) if seen.is_discovered]
    if row.selector not in map(str, (element.primary.route, *descriptions, *typed, *of_branch)):
        return f"The {element} has had another locator since this run. Run the scenario again."
    return None


@transaction.atomic
def point(row: StepResult, number: int, actor: str, comment: str = "") -> Heal:
    """Make the candidate with this number the step's element, and return the approved heal."""
    row.project.lock()
    current = with_candidates(row.project).filter(pk=row.pk).first()
    if current is None:
        raise Refused("The step's candidates have been removed. Run the scenario again.")
    if why := why_out_of_date(current):
        raise Refused(why)
    assert current.step is not None
    branch = _branch(current)
    own = [heal for heal in _waiting_heals(current) if heal.branch == branch]
    proposal = current.heal if current.heal in own else None
    heal = approve_candidate(current.step, candidates_of(current), number, proposal, actor, comment, branch)
    if current.heal is None:
        # A retest looks for the run in which a heal's element broke.
        StepResult.objects.of(row.project).filter(pk=row.pk).update(heal=heal)
        ScenarioResult.objects.of(row.project).filter(pk=row.result_id).update(revision=F("revision") + 1)
    return heal


def _waiting_heals(row: StepResult) -> list[Heal]:
    heals, branch = row.element.heals.all() if row.element else (), _branch(row)
    return [heal for heal in heals if heal.status == Heal.Status.PENDING and heal.holds_on(branch)]
