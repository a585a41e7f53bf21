"""The last lines of a run, and how a heal reads in a terminal."""

import shlex
from collections import Counter

from execution.causes.groups import groups_in
from execution.lanes.objectives import objectives_of
from execution.models import Run, Verdict
from execution.reports import RunReport
from execution.runs.heals import heals_in_run
from healing.models import Heal
from healing.repairs import diff_of
from healing.review import queue
from pacts_web.terminal.output import Output, say
from pacts_web.terminal.progress import COLOURS
from projects.people.access import DEFAULT_PROJECT
from projects.web.wording import counted

COLOUR_OF_VERDICT: dict[str, str] = {Verdict.PASS: "green", Verdict.FAIL: "red", Verdict.PARTIAL: "yellow"}


def summarise(run: Run, report: RunReport, to: Output) -> None:
    say(to=to)
    for scenario in report.scenarios:
        if scenario.verdict == Verdict.FAIL:
            step = next((step for step in scenario.steps if step.error), None)
            line = f":{step.source_line}" if step and step.source_line else ""
            say(f"{scenario.state:<7} {scenario.name} ({scenario.source}{line})", to=to, colour=COLOURS[scenario.state])
            for place in step.in_flow if step else ():
                say(f"In the flow {place}", to=to, indent=8)
            say(scenario.error or (step and step.error) or "", to=to, indent=8)
    _tell_causes(run, to)
    _tell_changes(report, to)
    _tell_heals(run, to)
    for note in run.results.exclude(capture_note="").order_by().values_list("capture_note", flat=True).distinct():
        say(note, to=to, colour="yellow")
    _tell_checks(report, to)
    states = Counter(scenario.state for scenario in report.scenarios)
    tally = ", ".join(f"{count} {state}" for state, count in states.items())
    say(
        f"{report.verdict.upper()}: {counted(len(report.scenarios), 'scenario')} in {report.duration_ms / 1000:.1f} s"
        f" ({tally}). Run {report.req_id}.",
        to=to,
        colour=COLOUR_OF_VERDICT.get(report.verdict, ""),
    )
    for objective in objectives_of(run):
        said = f"{objective.title} {'met' if objective.met else 'missed'}: {objective.summary}"
        say(said, to=to, colour="" if objective.met else "red")
    for scenario in report.scenarios:
        if scenario.quarantined:
            how = "failed, which does not gate" if scenario.verdict == Verdict.FAIL else scenario.state
            say(f"In quarantine: {scenario.name} ({how})", to=to, colour="yellow")
    for caveat in report.caveats:
        say(caveat, to=to, colour="yellow")
    if report.error:
        say(report.error, to=to, colour="red")


def _tell_causes(run: Run, to: Output) -> None:
    groups = groups_in(run)
    if not groups:
        return
    say(f"\n{counted(len(groups), 'cause')}:", to=to)
    for group in groups:
        first, count = group.first, counted(len(group.results), "scenario")
        sure = f", confidence {first.rca_confidence:.2f}" if first.rca_confidence and not first.is_fault else ""
        say(f"{first.rca_label} ({count}{sure})", to=to, indent=2, colour=COLOURS[first.state])
        say(f"{first.rca_summary}\nNext: {first.rca_action}", to=to, indent=4)
        if first.rca_by_claude:
            say(f"Claude adds: {first.rca_by_claude}", to=to, indent=4)
    say(to=to)


def _tell_checks(report: RunReport, to: Output) -> None:
    every = [(scenario, check) for scenario in report.scenarios for check in scenario.checks]
    skipped = Counter((check.skill, check.summary) for _, check in every if check.status == "skipped")
    for (skill, why), count in skipped.items():
        say(f"The check {skill} skipped {counted(count, 'scenario')}. {why}", to=to, colour="yellow")
    for scenario, check in every:
        if check.status in ("failed", "error") and (check.findings or not check.blocking):
            advisory = "" if check.blocking else " (does not gate)"
            say(f"{check.skill} on {scenario.name}{advisory}: {check.summary}", to=to, colour="yellow")
            for finding in check.findings:
                step = "" if finding.step is None else f"{scenario.steps[finding.step].text}: "
                say(step + finding.message, to=to, indent=2)


def _tell_changes(report: RunReport, to: Output) -> None:
    """List the changed steps. An effect is known only at a scenario's end, after its steps have been shown."""
    changed = report.changed_steps
    if not changed:
        return
    say(f"{counted(len(changed), 'step')} passed, but changed:", to=to, colour="yellow")
    for scenario, step in changed:
        say(f"{scenario.name}: {step.text}", to=to, indent=2)
        say("\n".join(step.differences), to=to, indent=4)
    say(to=to)


def _tell_heals(run: Run, to: Output) -> None:
    heals = list(queue(run.project).filter(pk__in=heals_in_run(run.project, run.pk)))
    if not heals:
        return
    say(f"{counted(len(heals), 'heal')} to review:", to=to, colour="yellow")
    for heal in heals:
        describe_heal(heal, to)
    project = "" if run.project.slug == DEFAULT_PROJECT else f" --project {shlex.quote(run.project.slug)}"
    say(f"Decide in the review queue, or with: pacts heals approve|reject ID...{project}\n", to=to)


def describe_heal(heal: Heal, to: Output) -> None:
    state = "proposed" if heal.is_proposal and heal.status == Heal.Status.PENDING else heal.get_status_display().lower()
    state += f" on the branch {heal.branch}" if heal.branch else ""
    if not heal.is_locator:
        _describe_change_or_repair(heal, state, to)
        return
    say(f"{heal.pk:>4}  {heal.element} on {heal.place} ({state}, confidence {heal.confidence:.2f})", to=to)
    say(f"  {heal.old_route}\n→ {heal.new_route}", to=to, indent=6)
    if heal.is_proposal and heal.doubt:
        say(f"Not used in the run: {heal.doubt}", to=to, indent=6)
    elif heal.proof:
        say(heal.proof, to=to, indent=6)


def _describe_change_or_repair(heal: Heal, state: str, to: Output) -> None:
    where = f", on {heal.environment}" if heal.environment else ""
    say(f"{heal.pk:>4}  {heal.get_kind_display()} in {heal.scenario}{where} ({state})", to=to)
    lines = [heal.subject, *heal.reasons] if heal.kind == Heal.Kind.CHANGE else [*map(str, diff_of(heal)), heal.proof]
    say("\n".join(lines), to=to, indent=6)
