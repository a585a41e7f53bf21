"""Finds the `Flow:` blocks of a text, and reads a flow's own lines."""

import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache

from recordings.formats.english import titles
from recordings.formats.english.drafts import Entry
from recordings.formats.english.layout import LOOK_AHEAD, read_document
from recordings.formats.english.lines import Line, lines_of
from recordings.formats.parsed import FlowDefinition

HEADING = r"(?:shared |reusable |define )?flow ?: ?(.*)"
_SIGN = re.compile(r"(?im)^[ \t#*_\ufeff]*+(?:shared |reusable |define )?flow[*_]* ?:")
_ENDS_A_FLOW = ("test", "file", "file data", "setup", "each teardown", "url", "tags")
ONLY_STEPS = 'A flow holds only steps: no test, data or teardown. Start the test that follows it with "Test:".'


def defines_flows(text: str) -> bool:
    return bool(_SIGN.search(text))


def cut_flows(text: str) -> tuple[str, list[FlowDefinition]]:
    """Return the text with its flows' lines left empty, and those flows."""
    if not defines_flows(text):
        return text, []
    raw, lines, flows = text.split("\n"), lines_of(text), []
    for position, line in enumerate(lines):
        if title := _title_in(line):
            following = _line_after(lines, position)
            end = following.line - 1 if following else len(raw)
            body = textwrap.dedent("\n".join(raw[line.line : end])).rstrip()
            flows.append(FlowDefinition(title[1], body, line.line))
            raw[line.line - 1 : end] = [""] * (end - line.line + 1)
    return "\n".join(raw), flows


def flows_in_comments(text: str) -> list[FlowDefinition]:
    """Return the flows of a .feature file. Each is a run of comments, so that other tools can still read the file."""
    flows = []
    for found in re.finditer(r"(?m)^# Flow: (.*)((?:\n#(?:  .*|[ \t]*)$)+)", text):
        body = textwrap.dedent(re.sub(r"(?m)^#", "", found[2][1:])).rstrip()
        flows.append(FlowDefinition(found[1].strip(), body, text.count("\n", 0, found.start()) + 1, is_copy=True))
    return flows


def as_comments(flow: FlowDefinition) -> str:
    return "".join([f"# Flow: {flow.title}\n", *(f"#   {line}".rstrip() + "\n" for line in flow.text.split("\n"))])


@lru_cache(maxsize=500)
def entries_of(text: str) -> Sequence[Entry]:
    """Return the lines of a flow that must become steps. They are numbered from its first."""
    document = read_document(f"Test: flow\n{text}", markdown=False)
    first, *others = [document.shared, *document.tests] if document.shared.name else document.tests
    entries = first.entries
    has_more = first.teardown or first.data or first.data_file or first.variables or first.url
    if others or has_more or document.shared.teardown:
        entries.append(Entry(others[0].line if others else text.count("\n") + 2, problem=ONLY_STEPS))
    elif not entries:
        entries.append(Entry(2, problem="The flow has no steps."))
    for entry in entries:
        entry.line -= 1
    return entries


def _title_in(line: Line) -> re.Match[str] | None:
    return None if line.marker else re.fullmatch(HEADING, line.text.strip("*_"), re.IGNORECASE)


def _line_after(lines: list[Line], heading: int) -> Line | None:
    """Return the first line after the heading that starts something else."""
    opening = ""
    for position in range(heading + 1, len(lines)):
        line, ahead = lines[position], lines[position + 1 : position + 1 + LOOK_AHEAD]
        section = titles.label_of(line).section
        is_heading = line.level and not section and (lines[heading].level or line.after_gap)
        if _title_in(line) or (not line.marker and (section in _ENDS_A_FLOW or is_heading or line.text[0] == "@")):
            return line
        is_title = not line.marker and not section and titles.is_next_title(line, ahead, opening, after_a_title=True)
        if opening and line.after_gap and not line.indent and (line.number == 1 or is_title):
            return line
        opening = opening or ("" if section else line.text)
    return None
