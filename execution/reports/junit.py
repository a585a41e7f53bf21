"""Writes a report as JUnit XML, in the form of `junit-10.xsd`, the schema of Jenkins's xUnit plugin."""

import re
from datetime import UTC
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from execution.models import Verdict
from execution.reports.document import AttemptReport, RunReport, ScenarioReport
from execution.reports.summary import headline

# XML 1.0 cannot hold these, even escaped.
ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Jenkins and GitLab read a file from their workspace where the output says [[ATTACHMENT|path]].
ATTACHMENT = re.compile(r"\[(?=\[ATTACHMENT\|)")
CUT_SHORT = "The run was cut short."
COUNTS = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}


def as_junit(report: RunReport) -> str:
    root = Element("testsuites", name="PACTS", time=_seconds(report.duration_ms))
    suite = SubElement(root, "testsuite", root.attrib)
    if report.started_at:
        suite.set("timestamp", f"{report.started_at.astimezone(UTC):%Y-%m-%dT%H:%M:%S}")
    _add_properties(suite, report)
    taken = set[tuple[str, str]]()
    for scenario in report.scenarios:
        _add_scenario(suite, scenario, taken)
    for file in report.failed_imports:
        reason = "; ".join(f"line {problem.line}: {problem.message}" for problem in file.problems)
        SubElement(_case(suite, "Import", file.source), "error", message=reason, type="not_imported")
    _add_run(suite, report)

    suite.attrib |= {name: str(len(suite.findall(path))) for name, path in COUNTS.items()}
    root.attrib |= {name: suite.attrib[name] for name in ("tests", "failures", "errors")}
    indent(root)
    xml = ILLEGAL.sub(lambda match: match[0].encode("unicode_escape").decode(), tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ATTACHMENT.sub("[ ", xml)}\n'


def _add_properties(suite: Element, report: RunReport) -> None:
    """Add the run's properties. They name the healed and changed scenarios, since the schema gives a test case none."""
    named = ("req_id", "verdict", "state", "lane", "commit", "branch", "pull_request")
    pairs = [(name, getattr(report, name)) for name in named]
    pairs += [("environment", report.environment.name), ("base_url", report.environment.base_url)]
    pairs += [("healed_steps", sum(each.healed_steps for each in report.scenarios))]
    pairs += [("healed_scenario", each.name) for each in report.scenarios if each.healed_steps]
    pairs += [("changed_steps", len(report.changed_steps))]
    pairs += [("changed_scenario", each.name) for each in report.scenarios if any(step.changed for step in each.steps)]
    pairs += [("quarantined_scenario", each.name) for each in report.scenarios if each.quarantined]
    pairs += [("caveat", caveat) for caveat in report.caveats]
    properties = SubElement(suite, "properties")
    for name, value in pairs:
        if value is not None:
            SubElement(properties, "property", name=name, value=str(value))


def _add_run(suite: Element, report: RunReport) -> None:
    """Add a test case for whatever else keeps the run from passing, since a CI server goes by those alone."""
    if report.verdict == Verdict.PASS:
        return
    missed = [each for each in report.objectives if each.met is False] if report.verdict == Verdict.FAIL else []
    for each in missed:
        message = f"{each.title} missed: {each.summary}"
        SubElement(_case(suite, each.title, f"PACTS lane {report.lane}"), "failure", message=message, type=each.name)
    is_red = suite.find("*/failure") is not None or suite.find("*/error") is not None
    if not is_red or (report.error and not missed and not report.failed_imports):
        message = report.error or f"{headline(report)}, so not everything was tested."
        SubElement(_case(suite, "Run", "PACTS"), "error", message=message, type=report.state)


def _add_scenario(suite: Element, scenario: ScenarioReport, taken: set[tuple[str, str]]) -> None:
    # GitLab keeps only one of the cases that share a name and a class, which may be the one that passed.
    name, classname, number = scenario.name, scenario.source or "PACTS", 1
    while (name, classname) in taken:
        name = f"{scenario.name} ({(number := number + 1)})"
    taken.add((name, classname))
    case = _case(suite, name, classname, scenario.duration_ms)

    # An attempt before a retest is no sign of flakiness where something was fixed. Only the output then tells of it.
    unfixed = scenario.state == "flaky" and not scenario.retries
    failed = [each for each in scenario.earlier_attempts if each.verdict == Verdict.FAIL]
    retried = [each for each in failed if unfixed or each.cycle == scenario.cycle]
    if scenario.state == "quarantined":
        SubElement(case, "skipped", message=f"Failed in quarantine: {scenario.message}").text = _details(scenario)
        retried = []
    elif scenario.verdict == Verdict.FAIL:
        SubElement(case, _kind(scenario), _about(scenario)).text = _details(scenario)
    elif scenario.verdict != Verdict.PASS:
        SubElement(case, "skipped", message=scenario.error or ("" if scenario.state == "skipped" else CUT_SHORT))
    for attempt in retried:
        tag = ("flaky" if scenario.verdict == Verdict.PASS else "rerun") + _kind(attempt).capitalize()
        SubElement(SubElement(case, tag, _about(attempt)), "stackTrace").text = _details(attempt)
    SubElement(case, "system-out").text = _output(scenario)


def _case(suite: Element, name: str, classname: str, milliseconds: int = 0) -> Element:
    return SubElement(suite, "testcase", name=name, classname=classname, time=_seconds(milliseconds))


def _kind(attempt: AttemptReport) -> str:
    return "error" if attempt.state == "error" else "failure"


def _about(attempt: AttemptReport) -> dict[str, str]:
    kind = "pacts_fault" if attempt.state == "error" else attempt.rca_class or "unknown"
    return {"message": attempt.message, "type": kind}


def _details(attempt: AttemptReport) -> str:
    details: dict[str, object] = {"Error": attempt.message}
    if step := attempt.failed_step:
        details |= {
            "Step": step.text,
            "Line": step.source_line,
            "Flow": " → ".join(step.in_flow),
            "Expected": step.expected,
            "Found": step.found,
        }
    details |= {"Cause": attempt.rca_summary, "Next": attempt.rca_action, "Claude adds": attempt.rca_by_claude}
    lines = [f"{label}: {value}" for label, value in details.items() if value]
    return "\n".join([*lines, *(f"{step.error} ({step.text})" for step in attempt.later_teardown_failures)])


def _output(scenario: ScenarioReport) -> str:
    lines = [f"State: {scenario.state}", *(["It is in quarantine."] if scenario.quarantined else [])]
    lines += [f"{each.title} {each.state}: {each.message}" for each in scenario.earlier_attempts]
    for step in scenario.steps:
        marks = "".join(f" ({mark})" for mark in ("healed", "changed", "reused") if getattr(step, mark))
        lines += [f"{step.status}{marks}: {step.text}", *(f"  {each}" for each in step.differences)]
        lines += [f"  {each.name} = {each.value}" for each in step.variables]
    return "\n".join(lines)


def _seconds(milliseconds: int) -> str:
    return f"{milliseconds / 1000:.3f}"
