"""Writes a report as Markdown, for a pull-request comment or a CI job's summary."""

import re
from collections.abc import Iterator

from execution.fixes.reports import FixReport
from execution.reports.document import CauseReport, RunReport, ScenarioReport, StepReport, UsedHeal, UsedRepair
from execution.reports.summary import facts, first_failure, headline, tally
from projects.web.wording import duration

MAX_BYTES = 60_000
"""A comment on GitHub holds 65,536 characters."""
MAX_ITEMS = 200
MAX_NAMES = 5
MAX_CHARACTERS = 400
SIGNS = {
    "passed": "✅",
    "healed": "🩹",
    "flaky": "🔁",
    "quarantined": "🚧",
    "failed": "❌",
    "error": "⚠️",
    "running": "⏳",
    "queued": "⏳",
}
STOPPED = "⏹️"

UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
LIVE = re.compile(r"""[^\w.,;:!?%'"“”‘’()/…·•→–—-]|\b_|_\b|[!%][\w"]|:[^\d")]|:\w+:|www\.|gh-\d""", re.IGNORECASE)
"""What could make a word markup, a link, an emoji, a mention or a reference, on GitHub or GitLab."""


def as_markdown(report: RunReport, url: str = "", max_bytes: int = MAX_BYTES) -> str:
    """Write the report, with a link to `url`. Lists are shortened until it fits, and say what they left out."""
    limit = MAX_ITEMS
    while len((document := "\n\n".join(_blocks(report, url, limit)) + "\n").encode()) > max_bytes and limit:
        limit = limit * 2 // 3
    return document


def text(words: str) -> str:
    """Keep someone's text as text, within a line that it does not begin.

    A backslash does not stop a mention or a link, so a word that could be anything but itself becomes code.
    """
    return " ".join(_span(word) if LIVE.search(word) else word for word in _line(words).split())


def code(words: str) -> str:
    return _span(_line(words))


def _line(words: str) -> str:
    line = " ".join(UNSEEN.sub(" ", words).split())
    return line if len(line) <= MAX_CHARACTERS else line[:MAX_CHARACTERS] + "…"


def _span(words: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", words)), default=0))
    return f"{fence} {words} {fence}" if "`" in words else f"`{words}`"


def _blocks(report: RunReport, url: str, limit: int) -> Iterator[str]:
    yield f"## {SIGNS.get(report.state, STOPPED)} PACTS: {headline(report)}"
    yield tally(report) + (f" [Open the run]({url})" if url else "")
    if report.error:
        yield f"**Why:** {text(report.error)}"
    yield from (f"**Note:** {text(caveat)}" for caveat in report.caveats)
    if report.objectives:
        signs = {True: "✅ Met", False: "❌ Missed", None: "⏳ Open"}
        yield "\n".join(f"- {signs[each.met]}: {each.title.lower()}, {each.summary}" for each in report.objectives)
    files = [
        f"- ❌ {code(file.source)}, line {problem.line}: {text(problem.message)}"
        for file in report.failed_imports
        for problem in file.problems
    ]
    flaky = [f"- 🔁 {text(each.name)}: {text(first_failure(each))}" for each in report.scenarios_in("flaky")]
    yield from _section("Not imported", files, limit)
    yield from _section(
        "Failures by cause", [_cause(report, cause) for cause in report.causes if report.sums_up], limit
    )
    yield from _section("Changed steps", [_changed(*each) for each in report.changed_steps], limit)
    yield from _section("Flow repairs to review", [_repair(each) for each in report.repairs_to_review], limit)
    yield from _section("Heals to review", [_heal(heal) for heal in report.heals_to_review], limit)
    yield from _section("Flaky passes", flaky, limit)
    yield from _section("Fixes", [_fix(fix) for fix in report.fixes], limit)
    worst_first = sorted(report.scenarios, key=lambda each: (each.verdict != "fail", each.state == "passed"))
    yield from _section("Scenarios", [_scenario(each) for each in worst_first], limit)
    if known := facts(report):
        yield " · ".join(f"**{label}** {text(value)}" for label, value in known)


def _section(title: str, items: list[str], limit: int) -> Iterator[str]:
    if items:
        yield f"### {title} ({len(items)})"
    if shown := items[:limit]:
        yield "\n".join(shown)
    if len(items) > limit:
        yield f"_Left out for length: {len(items) - limit} more. The HTML and JSON reports have them all._"


def _cause(report: RunReport, cause: CauseReport) -> str:
    names = [text(report.scenarios[place].name) for place in cause.scenarios[:MAX_NAMES]]
    more = len(cause.scenarios) - len(names)
    sure = f" ({cause.confidence:.0%} confidence)" if cause.confidence else ""
    lines = [
        f"- **{text(cause.label)}**{sure}: {text(cause.summary)}",
        cause.action and f"**Next:** {text(cause.action)}",
        cause.by_claude and f"**Claude adds:** {text(cause.by_claude)}",
        f"**In:** {', '.join(names)}" + (f" and {more} more" if more else ""),
    ]
    return "\n  - ".join(filter(None, lines))


def _heal(heal: UsedHeal) -> str:
    kind = "Proposal" if heal.is_proposal else "Heal"
    change = f"{code(heal.old_selector)} → {code(heal.new_selector)}"
    return f"- **{kind} {heal.id}** for the {text(heal.element)} ({heal.confidence:.0%} confidence): {change}"


def _changed(scenario: ScenarioReport, step: StepReport) -> str:
    label = f"Change {step.change_id}" if step.change_id else "Change"
    lines = [f"- **{label}** in {text(scenario.name)}, at {code(step.text)}", *map(code, step.differences[:MAX_NAMES])]
    return "\n  - ".join(lines)


def _repair(repair: UsedRepair) -> str:
    verbs = {"+": "Adds", "-": "Drops"}
    edits = [f"{verbs[line[0]]} {code(line[1:])}" for line in repair.diff if line[0] in verbs]
    return "\n  - ".join([f"- **Repair {repair.id}** in {text(repair.scenario)}: {text(repair.proof)}", *edits])


def _fix(fix: FixReport) -> str:
    return f"- **Retest {fix.retest_status}** for {text(fix.test)}: {text(fix.change)}"


def _scenario(scenario: ScenarioReport) -> str:
    when = f" on retest {scenario.cycle}" if scenario.cycle else ""
    line = f"- {SIGNS.get(scenario.state, STOPPED)} **{scenario.state.capitalize()}{when}:** {text(scenario.name)}"
    if scenario.quarantined:
        line += " (failed, but does not gate)" if scenario.state == "quarantined" else " (in quarantine)"
    if step := scenario.failed_step:
        also = "".join(f" · its teardown failed at {code(each.text)}" for each in scenario.later_teardown_failures)
        return f"{line} · at {code(step.text)}{also}"
    return f"{line} · {duration(scenario.duration_ms)}" if scenario.started_at else line
