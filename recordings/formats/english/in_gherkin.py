"""Reads the lines of a .feature file that are no step's own phrase: calls of flows, and plain English."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from engine.model.literals import QUOTED, coded, read_text, unescape
from engine.model.steps import Step
from recordings.formats.dialog_checks import with_conditional_answers
from recordings.formats.english.blocks import flattened
from recordings.formats.english.drafts import Entry
from recordings.formats.english.entries import read_entry
from recordings.formats.english.flow_calls import FlowCalls, numbered
from recordings.formats.english.loops import starts_loop
from recordings.formats.english.rules import Clause
from recordings.formats.english.script import Script
from recordings.formats.english.titles import SECTIONS
from recordings.formats.english.wording import MAX_LENGTH, Pieces, Row, Unclear, Wording, fits, key
from recordings.formats.parsed import ParsedAction, Table
from recordings.formats.text_values import pieces_of

NO_TABLE = 'Only a shared flow, a loop or a line such as "I fill in the form:" takes a table.'
WITH_A_TABLE = " with these details"
_HEADERS = (["field", "value"], ["name", "value"])
_IN_A_TAB = re.compile(rf"(.*) in the tab ({QUOTED})\.?")


class ScenarioReader:
    """Gathers the steps of one scenario. A phrase's stay as they are, and the others are ordered as in English."""

    def __init__(self, calls: FlowCalls) -> None:
        self._calls, self._script = calls, Script("/")
        self._script.context = replace(self._script.context, flows=calls)
        self._is_english = set[int]()
        self._labels: dict[int, tuple[str, str]] = {}

    def __len__(self) -> int:
        return len(self._script.actions)

    def keep(self, steps: Sequence[Step], line: int) -> None:
        self._script.keep(steps, line)

    def call(self, text: str, line: int, cells: Mapping[str, str] | None = None, table: Table = ()) -> bool:
        """Add the steps of the flow that the line calls, if it calls one. Its quoted values are read as Gherkin's."""
        if not self._calls.flows or len(text) > MAX_LENGTH * 25:
            return False
        if table and not (text.endswith(WITH_A_TABLE) and len(table[0]) == 2):
            return False
        given = [(name, _quoted(cell)) for name, cell in table if [key(name), key(cell)] not in _HEADERS]
        row, text = dict(_row(cells)), text.removesuffix(WITH_A_TABLE) + joined_arguments(given) if table else text
        if in_a_tab := _IN_A_TAB.fullmatch(text):
            text = in_a_tab[1]

        def set_aside(quoted: re.Match[str]) -> str:
            row[name := f"quoted_{len(row)}"] = _pieces(quoted[0][1:-1], cells or {})
            return f'"<{name}>"'

        wording = Wording(row, self._script.context.remembered)
        words = wording.hide(re.sub(QUOTED, set_aside, text))
        steps = replace(self._calls, line=line).call(Clause(wording, self._script.context), words)
        if steps:
            if in_a_tab:
                self._script.use_tab(unescape(in_a_tab[2][1:-1]))
            self._add(steps, line)
        return bool(steps)

    def read(self, text: str, line: int, cells: Mapping[str, str] | None, table: Table) -> None:
        """Add the steps of a line of English, which starts with its keyword. Raises `Unclear`."""
        for entry, row in flattened(list(_entries(text, line, table)), _row(cells)):
            self._add(read_entry(entry, self._script.context, row), line)

    def label(self, line: int, keyword: str, comment: str) -> None:
        self._labels[line] = keyword, comment

    def actions(self) -> list[ParsedAction]:
        """Return the steps. The first of each line has its keyword and its comment, and a call's first step too."""
        actions, labels = self._script.actions, dict(self._labels)
        actions = numbered(with_conditional_answers(actions, on_lines=self._is_english))
        with_calls = {action.line for action in actions if action.step.flow}
        for position, action in enumerate(actions):
            if action.line in labels and (action.step.flow or action.line not in with_calls):
                keyword, comment = labels.pop(action.line)
                actions[position] = replace(action, keyword=keyword, comment=comment)
        return actions

    def _add(self, steps: list[Step], line: int) -> None:
        self._script.add(steps, line)
        self._is_english.add(line)


def joined_arguments(given: Sequence[tuple[str, str]]) -> str:
    """Say in one line what a table of names and values says."""
    joints = [" with", *[","] * (len(given) - 2), " and"]
    return "".join(f"{joint} the {name} {value}" for joint, (name, value) in zip(joints, given, strict=False))


def _quoted(cell: str) -> str:
    return '"' + re.sub(r'\\.|"|\\$', lambda found: coded(found[0]) if len(found[0]) == 1 else found[0], cell) + '"'


def _row(cells: Mapping[str, str] | None) -> Row:
    return {key(name): pieces_of(read_text(cell)) for name, cell in (cells or {}).items()}


def _pieces(quoted: str, cells: Mapping[str, str]) -> Pieces:
    parts = re.split(r"(<[^<>]*>)", quoted) if cells else [quoted]
    texts = (cells.get(part[1:-1], part) if index % 2 else part for index, part in enumerate(parts))
    return tuple(piece for text in texts for piece in pieces_of(read_text(text)))


def _entries(text: str, line: int, table: Table) -> Iterator[Entry]:
    rows = [[unescape(cell) for cell in row] for row in table]
    if not rows or starts_loop(text):
        yield Entry(line, text, table=rows)
        return
    if not fits(rf"(?:\w+ )?(?:{SECTIONS['form']})(?: (?:the following|these|this)(?: \w+)?)?:?", text):
        raise Unclear(NO_TABLE)
    has_header = [key(cell) for cell in rows[0]] in _HEADERS
    if len(rows[0]) == len(rows) == 2 and not has_header:
        raise Unclear('This table could be read across or down. Give it the header "| field | value |".')
    if len(rows[0]) != 2 and len(rows) != 2:
        raise Unclear("A form's table has a row for each field and its value, or the fields as its header and one row.")
    pairs = rows[has_header:] if len(rows[0]) == 2 else list(map(list, zip(*rows, strict=True)))
    if not pairs:
        raise Unclear("This table has a header and no rows.")
    yield from (Entry(line, text, {"element": name, "action": "set", "value": value}) for name, value in pairs)
