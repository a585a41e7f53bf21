"""Writes a run's report as JUnit XML, which CI servers display."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from execution.models import Verdict
from execution.reports import RunReport, ScenarioReport

# XML 1.0 cannot hold these, even escaped.
ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_junit(report: RunReport) -> bytes:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="PACTS", time=_seconds(report.duration_ms))
    for scenario in report.scenarios:
        _add_scenario(suite, scenario)
    for file in report.failed_imports:
        reason = "; ".join(f"line {problem.line}: {problem.message}" for problem in file.problems)
        SubElement(SubElement(suite, "testcase", name="Import", classname=file.source), "error", message=reason)
    if report.error and not report.failed_imports:
        SubElement(SubElement(suite, "testcase", name="Run", classname="PACTS"), "error", message=report.error)

    counts = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}
    for element in (root, suite):
        element.attrib |= {name: str(len(suite.findall(path))) for name, path in counts.items()}
    indent(root)
    xml = ILLEGAL.sub(lambda match: match[0].encode("unicode_escape").decode(), tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}\n'.encode()


def _add_scenario(suite: Element, scenario: ScenarioReport) -> None:
    case = SubElement(suite, "testcase", name=scenario.name, classname=scenario.source)
    case.set("time", _seconds(scenario.duration_ms))
    if healed := sum(step.healed for step in scenario.steps):
        SubElement(SubElement(case, "properties"), "property", name="healed_steps", value=str(healed))
    if scenario.verdict == Verdict.FAIL:
        _add_failure(case, scenario)
    elif scenario.verdict != Verdict.PASS:
        SubElement(case, "skipped", message=scenario.error or "The run was cut short.")
    lines = (
        f"{step.status}{' (healed)' * step.healed}{' (reused)' * step.reused}: {step.text}" for step in scenario.steps
    )
    SubElement(case, "system-out").text = "\n".join(lines)


def _add_failure(case: Element, scenario: ScenarioReport) -> None:
    step = next((step for step in scenario.steps if step.error), None)
    message = scenario.error or (step and step.error) or ""
    kind = "error" if scenario.state == "error" else "failure"
    failure = SubElement(case, kind, message=message, type=scenario.rca_class or "unknown")
    if step:
        details = {"Step": step.text, "Line": step.source_line, "Expected": step.expected, "Found": step.found}
        failure.text = "\n".join(f"{label}: {value}" for label, value in details.items() if value)


def _seconds(milliseconds: int) -> str:
    return f"{milliseconds / 1000:.3f}"
