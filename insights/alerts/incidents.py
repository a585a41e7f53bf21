"""Looks at each run of the main branch for incidents that begin or end, and has the channels told."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from bdd.models import Scenario
from insights.alerts import rules
from insights.alerts.announcing import announce
from insights.alerts.ledger import Ledger, key_of
from insights.alerts.models import Event
from insights.alerts.reading import Reading
from insights.main_branch import main_runs
from insights.models import CURRENT, History, RunFact
from projects.models import Project

UNSEEN = timedelta(days=14)


@transaction.atomic
def watch(fact: RunFact) -> None:
    fact.project.lock()
    main = main_runs(fact.project)
    # Read afresh, since another worker may have digested a retest of it meanwhile.
    if (current := main.filter(pk=fact.pk).select_related("project", "run").first()) is None:
        return
    run, ledger = Reading(current, main), Ledger(fact.project)
    for rule in (rules.outages, rules.canaries, rules.broken_tests, rules.lanes, _quarantines):
        rule(run, ledger)
    _forget_deleted(ledger)
    announce(ledger)


@transaction.atomic
def close_unseen(project: Project) -> None:
    """Nothing will end the incident of a lane that was deleted, or of an environment that is no longer tested."""
    project.lock()
    ledger = Ledger(project)
    for incident in list(ledger.open.values()):
        if incident.seen_at < timezone.now() - UNSEEN and not incident.is_mild:
            ledger.close(incident, f"No run has shown it for {UNSEEN.days} days.", recovered=False)
    announce(ledger)


def _quarantines(run: Reading, ledger: Ledger) -> None:
    held = Scenario.objects.of(ledger.project).filter(quarantined=True).select_related("history")
    keys = {key_of(Event.QUARANTINE, scenario.pk): scenario for scenario in held}
    for incident in ledger.of(Event.QUARANTINE):
        if incident.key not in keys:
            ledger.close(incident, "It is no longer in quarantine.", recovered=False)
    for key, scenario in keys.items():
        if scenario.quarantine_is_automatic and key not in ledger.open:
            ledger.report(
                Event.QUARANTINE,
                key,
                {"began_at": scenario.quarantine_changed_at or run.fact.at},
                title=f"{scenario.name} is in quarantine",
                details=[scenario.quarantine_reason, "It still runs, but does not gate. It needs an owner."],
                path=reverse("history", args=[ledger.project.slug, scenario.history.pk]),
            )


def _forget_deleted(ledger: Ledger) -> None:
    about_tests = [each for each in ledger.open.values() if each.tests and each.event != Event.LANE]
    gone = History.objects.of(ledger.project).exclude(CURRENT).values_list("pk", flat=True) if about_tests else ()
    deleted = set(gone)
    for incident in about_tests:
        if deleted.issuperset(incident.tests):
            ledger.close(incident, "What was failing has been deleted.", recovered=False)
        elif deleted.intersection(incident.tests):
            incident.tests = [test for test in incident.tests if test not in deleted]
            incident.save()
