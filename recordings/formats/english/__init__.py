"""Reads tests that are written in plain English. A line that is not understood is a problem, and is never guessed.

`layout` and `json_steps` find the tests, `sentences` and `columns` read each line, and `script` orders the steps.
"""

import re
from collections.abc import Iterator, Mapping

from engine.addresses import origin
from engine.steps import Step
from recordings.formats.english.columns import cells, parts_of, read_parts
from recordings.formats.english.drafts import Document, Draft, Entry
from recordings.formats.english.json_steps import read_json
from recordings.formats.english.layout import read_document
from recordings.formats.english.rules import Context, Said
from recordings.formats.english.script import Script
from recordings.formats.english.sentences import read_line
from recordings.formats.english.wording import Pieces, Unclear, Wording, key
from recordings.formats.gherkin import SKIPPING
from recordings.formats.limits import Budget
from recordings.formats.parsed import Note, ParsedFile, ParsedTest, Upload
from recordings.passwords import PASSWORD_WORDS

Row = Mapping[str, Pieces]


def parse(upload: Upload) -> ParsedFile:
    is_json = upload.suffix == ".json"
    document = read_json(upload.text) if is_json else read_document(upload.text, markdown=upload.suffix == ".md")
    return _Reader(document).read()


class _Reader:
    def __init__(self, document: Document) -> None:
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

    def _address(self, url: str) -> object:
        wording = Wording()
        return Said(wording, Context()).address(wording.quote(url)) or url

    def _tests(self, draft: Draft) -> Iterator[ParsedTest]:
        given = self._shared.variables | draft.variables
        data = draft.data or self._shared.data
        if not data or not data.rows:
            test = self._test(draft, ParsedTest(draft.name, draft.line), given)
            if data:
                test.problems.append(Note(data.line, "This data has a header and no rows, so it would test nothing."))
            yield test
            return
        for line, values in data.rows:
            row = dict(zip(map(key, data.columns), values, strict=False))
            test = ParsedTest(_row_name(draft.name, row), line, outline=draft.name or "Examples")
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
        for entry in (*self._shared.entries, *draft.entries):
            self._budget.spend(entry.line, 25, len(entry.text) * 10)
            try:
                steps = _read(entry, script.context, row)
                script.add(steps, entry.line, entry.comment)
            except Unclear as error:
                self._budget.add_note(entry.line)
                test.problems.append(Note(entry.line, str(error)))
            else:
                for _ in steps:
                    self._budget.add_step(entry.line)
        test.actions = script.actions
        return test


def _read(entry: Entry, context: Context, row: Row) -> list[Step]:
    if entry.problem:
        raise Unclear(entry.problem)
    if entry.parts is not None:
        return read_parts(entry.parts, context, row, exact=entry.exact)
    if "|" in entry.text and not entry.expected and "|" in re.sub(r'"[^"]*"|“[^”]*”', "", entry.text):
        if len(parts := cells(entry.text)) > 1:
            return read_parts(parts_of(parts), context, row, exact=False)
    return read_line(entry.text, context, row, expected=entry.expected)


def _row_name(title: str, row: Mapping[str, str]) -> str:
    """Name a row by filling in the title, or else by its cells. A password stays out of the name."""
    shown = {name: cell for name, cell in row.items() if not PASSWORD_WORDS.search(name)}
    filled = re.sub(r"(?:<|\$?\{+)([\w .-]+)(?:>|\}+)", lambda found: shown.get(key(found[1]), found[0]), title)
    cells_shown = ", ".join(filter(None, shown.values()))
    return " ".join((filled if filled != title else f"{title} ({cells_shown})" if title else cells_shown).split())[:200]
