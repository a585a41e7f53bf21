"""Reads tests that are written in plain English. A line that is not understood is a problem, and is never guessed.

`layout` and `json_steps` find the tests, `sentences` and `columns` read each line, and `script` orders the steps.
`rewriting` puts other wordings into those of the rules.
`flow_blocks` finds the flows that a text defines, and `flow_calls` reads the lines that call one.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from engine.actions import ACTIONS
from engine.model.steps import Step
from engine.network.addresses import origin
from recordings.formats.dialog_checks import with_conditional_answers
from recordings.formats.english.blocks import flattened
from recordings.formats.english.drafts import Document, Draft, Entry
from recordings.formats.english.entries import read_entry
from recordings.formats.english.file_flows import add_flows, calls_for, listing_of
from recordings.formats.english.flow_blocks import cut_flows
from recordings.formats.english.flow_calls import FlowCalls, FlowProblem, numbered
from recordings.formats.english.implied_steps import with_implied_steps
from recordings.formats.english.json_steps import read_json
from recordings.formats.english.layout import read_document
from recordings.formats.english.plans import BY_CLAUDE, is_opinion, read_plan
from recordings.formats.english.rewriting.asides import LEFT_OUT, without_aside
from recordings.formats.english.rules import Clause, Context
from recordings.formats.english.script import Script
from recordings.formats.english.wording import MAX_LENGTH, Row, Unclear, Wording, key, placeholders
from recordings.formats.limits import Budget
from recordings.formats.parsed import SKIPPING, Note, ParsedFile, ParsedTest, Rewordings, Upload
from recordings.formats.text_values import Text
from recordings.passwords import PASSWORD_WORDS

NO_FILE = "This file did not come with the test, or is empty. Put it beside the test, or its rows below this line."
MARK_PROSE = ' If the line only describes the test, start it with "Note:".'


def parse(upload: Upload) -> ParsedFile:
    is_json = upload.suffix == ".json"
    text, own = (upload.text, []) if is_json else cut_flows(upload.text)
    calls = calls_for(upload, own)
    try_reading = partial(_try_reading, calls)
    document = (
        read_json(text) if is_json else read_document(text, markdown=upload.suffix == ".md", try_reading=try_reading)
    )
    parsed = _Reader(document, upload.rewordings, calls).read()
    if own and not any(draft.entries or draft.teardown for draft in (document.shared, *document.tests)):
        parsed.tests = []
    add_flows(parsed, own, calls)
    unread = {line for line, _ in document.remarks}
    unread |= {action.line for test in parsed.tests for action in test.actions if action.comment == BY_CLAUDE}
    parsed.listing = listing_of(upload.text, parsed, unread)
    return parsed


def _try_reading(calls: FlowCalls, line: str) -> list[Step]:
    try:
        return read_entry(Entry(1, line), Context(flows=calls if calls.flows else None), {})
    except Unclear:
        return []


class _Reader:
    def __init__(self, document: Document, rewordings: Rewordings | None, calls: FlowCalls) -> None:
        self._rewordings, self._calls = rewordings, calls
        self._document, self._shared, self._budget = document, document.shared, Budget()

    def read(self) -> ParsedFile:
        shared, drafts = self._shared, self._document.tests
        tests = [test for draft in drafts or [Draft()] for test in self._tests(draft)]
        url = next((self._address(draft.url) for draft in (shared, *drafts) if draft.url), "")
        return ParsedFile(
            tests,
            title=shared.name,
            description="\n".join(shared.description),
            tags=[tag for tag in dict.fromkeys(shared.tags) if tag.lower() not in SKIPPING],
            base_url=url if isinstance(url, str) and origin(url) else "",
            warnings=[Note(*remark) for remark in self._document.remarks],
        )

    def _address(self, url: str) -> Text:
        wording = Wording()
        return Clause(wording, Context()).address(wording.quote(url)) or url

    def _tests(self, draft: Draft) -> Iterator[ParsedTest]:
        given = self._shared.variables | draft.variables
        data, named = draft.data or self._shared.data, draft.data_file or self._shared.data_file
        data = self._document.files.get(named[1], Draft()).data if named and not draft.data else data
        if named and not data:
            yield ParsedTest(draft.name, draft.line, problems=[Note(named[0], NO_FILE)])
            return
        if not data or not data.rows:
            test = self._test(draft, ParsedTest(draft.name, draft.line), given)
            if data:
                test.problems.append(Note(data.line, "This data has a header and no rows, so it would test nothing."))
            yield test
            return
        names: Counter[str] = Counter()
        for line, values in data.rows:
            row = dict(zip(map(key, data.columns), values, strict=False))
            names[name := _row_name(draft.name, row)] += 1
            name += f" {names[name]}" if names[name] > 1 else ""
            test = ParsedTest(name, line, outline=draft.name or "Examples")
            if len(values) < len(data.columns) or any(values[len(data.columns) :]):
                test.problems.append(Note(line, "This row has another number of cells than its header."))
            yield self._test(draft, test, given | dict.fromkeys(map(key, data.columns), "") | row)

    def _test(self, draft: Draft, test: ParsedTest, values: Mapping[str, str]) -> ParsedTest:
        self._budget.add_tests(test.line)
        test.description = "\n".join(draft.description)
        test.skipped = any(tag.lower() in SKIPPING for tag in (*self._shared.tags, *draft.tags))
        test.tags = [tag for tag in dict.fromkeys(draft.tags) if tag.lower() not in SKIPPING]
        row = {name: Wording().pieces(value) for name, value in values.items()}
        script = Script(self._address(draft.url or self._shared.url))
        entries = [*self._shared.entries, *draft.entries]
        for teardown in filter(None, (draft.teardown, self._shared.teardown)):
            entries += [Entry(teardown[0].line, ACTIONS["teardown"].phrase, rank=-1), *teardown]
        mentioned = frozenset(name for entry in entries for name in placeholders(entry.text))
        script.context = replace(script.context, mentioned=mentioned)
        for entry, bound in flattened(entries, row):
            self._budget.spend(entry.line, 25, len(entry.text) * 10)
            if self._calls.flows:
                script.context = replace(script.context, flows=replace(self._calls, line=entry.line))
            before = len(script.actions)
            try:
                self._add(entry, script, bound, test)
            except Unclear as error:
                self._budget.add_note(entry.line)
                test.problems.append(Note(entry.line, str(error) + MARK_PROSE * entry.may_be_prose))
            for _ in script.actions[before:]:
                self._budget.add_step(entry.line)
        test.actions = numbered(with_implied_steps(with_conditional_answers(script.actions)))
        return test

    def _add(self, entry: Entry, script: Script, row: Row, test: ParsedTest) -> None:
        if entry.parts is None and (text := without_aside(entry.text)) != entry.text:
            entry = replace(entry, text=text)
            test.warnings.append(Note(entry.line, LEFT_OUT))
        try:
            steps, comment = read_entry(entry, script.context, row), entry.comment
        except FlowProblem:
            raise
        except Unclear:
            steps, comment = self._reworded(entry, script.context, row), BY_CLAUDE
            if not steps:
                raise
            test.warnings.append(Note(entry.line, f"{BY_CLAUDE}. Check that its steps are what you meant."))
        script.add(steps, entry.line, comment)

    def _reworded(self, entry: Entry, context: Context, row: Row) -> list[Step]:
        line = entry.text if entry.parts is None or "|" in entry.text else " ".join(entry.parts.values())
        if entry.problem or not self._rewordings or len(line) > MAX_LENGTH or is_opinion(line):
            return []
        line = f"Expected: {line}" if entry.expected else line
        return read_plan(line, self._rewordings(line) or [], context, row)


def _row_name(title: str, row: Mapping[str, str]) -> str:
    """Name a row by filling in the title, or else by its cells. A password stays out of the name."""
    shown = {name: cell for name, cell in row.items() if not PASSWORD_WORDS.search(name)}
    filled = re.sub(r"(?:<|\$?\{+)([\w .-]+)(?:>|\}+)", lambda found: shown.get(key(found[1]), found[0]), title)
    cells_shown = ", ".join(filter(None, shown.values()))
    return " ".join((filled if filled != title else f"{title} ({cells_shown})" if title else cells_shown).split())[:200]
