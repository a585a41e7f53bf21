"""Puts scenarios into quarantine and takes them out, by hand or by rule."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from bdd.models import Scenario
from insights.flakes.detector import MIN_RUNS, judge
from insights.flakes.episodes import trials_of
from insights.flakes.outcomes import Outcome
from insights.flakes.standings import latest_facts, outcomes_by_history
from insights.models import History, RunFact, Standing
from projects.audit import audit
from projects.errors import Refused

AUTOMATIC = "PACTS"
MAX_FAILURES, IN_RUNS = 2, 10
MAX_RATE, IN_DAYS = 0.1, 30
LIMITS = {"owner": 200, "reason": 2000}


@transaction.atomic
def quarantine(scenario: Scenario, *, owner: str, reason: str, actor: str, automatic: bool = False) -> None:
    """Put a scenario in quarantine. For one that is there already, change its owner and its reason."""
    given = {"owner": " ".join(owner.split()), "reason": reason.strip()}
    for name, text in given.items():
        if not text and not automatic:
            raise Refused("A quarantine needs an owner, who is to mend the scenario, and a reason.")
        if len(text) > LIMITS[name] or "\0" in text:
            raise Refused(f"The {name} is text of at most {LIMITS[name]} characters.")
    row = Scenario.objects.of(scenario.project).filter(pk=scenario.pk)
    is_new = row.filter(quarantined=False).update(
        quarantined=True, quarantine_is_automatic=automatic, quarantine_changed_at=timezone.now()
    )
    if is_new or not automatic:
        row.update(quarantine_owner=given["owner"], quarantine_reason=given["reason"])
        action = "scenario.quarantined" if is_new else "quarantine.changed"
        audit(scenario.project, actor, action, scenario, after={"owner": given["owner"]}, reason=given["reason"])


@transaction.atomic
def release(scenario: Scenario, *, actor: str, reason: str = "") -> bool:
    """Return False if it was not in quarantine."""
    row = Scenario.objects.of(scenario.project).filter(pk=scenario.pk, quarantined=True)
    cleared = {"quarantine_owner": "", "quarantine_reason": "", "quarantine_is_automatic": False}
    if released := row.update(quarantined=False, quarantine_changed_at=timezone.now(), **cleared):
        before = {"owner": scenario.quarantine_owner, "reason": scenario.quarantine_reason}
        audit(scenario.project, actor, "scenario.released", scenario, before=before, reason=reason)
    return bool(released)


def apply_rules(fact: RunFact) -> None:
    """Look again at each scenario of a digested run that is flaky or in quarantine. Sample data has no say."""
    if fact.sample:
        return
    settings = fact.project.settings
    ran = History.objects.of(fact.project).filter(facts__run_fact=fact).select_related("scenario__project")
    flaky = ran.filter(standing=Standing.FLAKY) if settings.auto_quarantine else ran.none()
    histories = list(ran.filter(scenario__quarantined=True) | flaky)
    real = outcomes_by_history(fact.project, latest_facts(histories).filter(sample=False))
    for history in histories:
        if (scenario := history.scenario) is None:
            continue
        outcomes = real[history.pk]
        if not scenario.quarantined:
            if reason := why_quarantine(scenario, outcomes):
                quarantine(scenario, owner="", reason=reason, actor=AUTOMATIC, automatic=True)
        elif scenario.quarantine_is_automatic and judge(outcomes).standing == Standing.BROKEN:
            release(scenario, actor=AUTOMATIC, reason="It is now broken, not flaky, so it gates again.")
        elif (streak := clean_streak(scenario, outcomes)) >= settings.release_after:
            release(scenario, actor=AUTOMATIC, reason=f"It passed {streak} runs in a row at the first attempt.")


def why_quarantine(scenario: Scenario, outcomes: Sequence[Outcome]) -> str:
    """Name the threshold that a flaky scenario has crossed, if any. After a release, it takes new failures."""
    judgement = judge(outcomes)
    if judgement.standing != Standing.FLAKY:
        return ""
    counted = {
        trial.outcome.id: trial.outcome for trial in trials_of(_since_change(scenario, outcomes)) if trial.counts
    }
    flaked = [pk in judgement.flakes for pk in counted]
    if (count := sum(flaked[-IN_RUNS:])) > MAX_FAILURES:
        return f"It flaked in {count} of its last {len(flaked[-IN_RUNS:])} runs."
    start = timezone.now() - timedelta(days=IN_DAYS)
    month = [pk in judgement.flakes for pk, outcome in counted.items() if outcome.at >= start]
    if len(month) >= 2 * MIN_RUNS and sum(month) > MAX_RATE * len(month) and any(month[-IN_RUNS:]):
        return f"It flaked in {sum(month)} of its {len(month)} runs of the last {IN_DAYS} days."
    return ""


def clean_streak(scenario: Scenario, outcomes: Sequence[Outcome]) -> int:
    """Count its passes in a row since it went into quarantine. A failure that does not count ends no streak."""
    streak = 0
    for trial in trials_of(_since_change(scenario, outcomes)):
        streak = 0 if trial.failures else streak + trial.passed
    return streak


def _since_change(scenario: Scenario, outcomes: Sequence[Outcome]) -> list[Outcome]:
    changed = scenario.quarantine_changed_at
    return [outcome for outcome in outcomes if changed is None or outcome.at >= changed]
