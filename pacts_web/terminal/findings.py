"""Prints what the doctor or a job of the upkeep has found."""

from collections.abc import Sequence
from dataclasses import asdict

from operations.findings import Finding, worst
from pacts_web.terminal.command import Exit
from pacts_web.terminal.output import say, say_json

COLOURS = {"ok": "green", "warning": "yellow", "fault": "red"}


def report_findings(findings: Sequence[Finding], *, as_json: bool) -> Exit:
    if as_json:
        say_json({"status": worst(findings), "checks": [asdict(each) for each in findings]})
    else:
        for each in findings:
            say(f"{each.status:<8}{each.name:<11}{each.message}", colour=COLOURS[each.status])
            if each.remedy:
                say(each.remedy, indent=19)
    return Exit.FAILED if worst(findings) == "fault" else Exit.OK
