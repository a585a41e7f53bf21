"""Reads a .feature file. Each scenario, and each row of an outline, becomes a test with all its steps written out."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import Any

from gherkin.errors import CompositeParserException, ParserException
from gherkin.parser import Parser

from engine.actions.phrases import BadPhrase, nearest_phrase, read_phrase
from engine.model.literals import coded, unescape
from recordings.formats.english.file_flows import add_flows, calls_for, listing_of
from recordings.formats.english.flow_blocks import flows_in_comments
from recordings.formats.english.flow_calls import FlowProblem
from recordings.formats.english.in_gherkin import ScenarioReader
from recordings.formats.english.suggestions import NOT_UNDERSTOOD
from recordings.formats.english.wording import Unclear
from recordings.formats.gherkin_loops import Line, unrolled
from recordings.formats.limits import Budget, exceeded
from recordings.formats.parsed import SKIPPING, Note, ParsedFile, ParsedTest, Table, Unreadable, Upload

Node = Mapping[str, Any]

MAX_LINES = 30_000
KEYWORDS = ("Given", "When", "Then", "And", "But", "*")
PLACEHOLDER = re.compile(r"<([^<>]*)>")
_CELL = re.compile(r"((?:[^|\\]|\\.)*+)\|")
_BEFORE_VALUES = re.compile(r"""^[^"'|/\n]*""", re.MULTILINE)
_ERRORS = {
    "inconsistent cell count": "This row has another number of cells than the first row of its table.",
    "tag may not contain": "A tag cannot contain a space.",
    "Language not supported": "Gherkin does not know this language.",
    "unexpected end of file": "The text ends in the middle of something, such as tags with no scenario after them.",
    "#FeatureLine": 'Gherkin starts with a line such as "Feature: Checkout".',
    "": 'This line does not belong here. A step starts with Given, When, Then or And, and a test with "Scenario:".',
}


def parse(upload: Upload) -> ParsedFile:
    if upload.text.count("\n") > MAX_LINES:
        raise exceeded(MAX_LINES, "The file is too long", MAX_LINES, "lines")
    try:
        # Text pasted from a web page has non-breaking spaces, which hide a keyword from the parser.
        text = _BEFORE_VALUES.sub(lambda found: found[0].replace("\xa0", " "), upload.text)
        document: Node = Parser().parse(text + "\n")
    except (CompositeParserException, ParserException) as raised:
        error = raised.errors[0] if isinstance(raised, CompositeParserException) else raised
        # The parser's own message quotes the line.
        reason = next(words for sign, words in _ERRORS.items() if sign in str(error).partition(", got '")[0])
        raise Unreadable(min(error.location["line"], upload.text.count("\n") + 1), reason) from None
    if "feature" not in document:
        raise Unreadable(1, _ERRORS["#FeatureLine"])
    return _Reader(upload, document).read()


def row_name(title: str, row: Mapping[str, str]) -> str:
    """Name a row of an outline by filling in the title, or else by adding its cells."""
    filled = PLACEHOLDER.sub(lambda found: unescape(row[found[1]]) if found[1] in row else found[0], title)
    return " ".join((filled if filled != title else f"{title} ({', '.join(map(unescape, row.values()))})").split())[
        :200
    ]


class _Reader:
    def __init__(self, upload: Upload, document: Node) -> None:
        self._upload, self._feature, self._budget = upload, document["feature"], Budget()
        self._lines = upload.text.split("\n")
        self._own_flows = flows_in_comments(upload.text)
        self._calls = calls_for(upload, self._own_flows)
        in_flows = {flow.line + at for flow in self._own_flows for at in range(flow.text.count("\n") + 2)}
        self._comments = _comments_by_step(document, in_flows)
        self._has_english = False

    def read(self) -> ParsedFile:
        feature = self._feature
        tags = _tags(feature)
        parsed = ParsedFile(
            list(self._tests(feature, [], [tag for tag in tags if tag.lower() in SKIPPING])),
            title=" ".join(feature["name"].split()),
            description=_prose(feature),
            tags=[tag for tag in tags if tag.lower() not in SKIPPING],
        )
        shared = {_line(step) for child in feature["children"] for step in child.get("background", {}).get("steps", ())}
        parsed.background = sum(action.line in shared for test in parsed.tests[:1] for action in test.actions)
        add_flows(parsed, self._own_flows, self._calls)
        if self._has_english or parsed.flows:
            parsed.listing = listing_of(self._upload.text, parsed, set())
        return parsed

    def _tests(self, parent: Node, background: list[Node], tags: list[str]) -> Iterator[ParsedTest]:
        for child in parent["children"]:
            if "background" in child:
                background = background + child["background"]["steps"]
            elif "rule" in child:
                yield from self._tests(child["rule"], background, tags + _tags(child["rule"]))
            else:
                yield from self._examples(child["scenario"], background, tags + _tags(child["scenario"]))

    def _examples(self, scenario: Node, background: list[Node], tags: list[str]) -> Iterator[ParsedTest]:
        title = " ".join(scenario["name"].split())
        tables = [each for each in scenario["examples"] if each["tableBody"]]
        if not tables:
            test = self._test(ParsedTest(title, _line(scenario)), scenario, background, tags, None)
            if scenario["examples"] or "outline" in scenario["keyword"].lower():
                test.problems.append(Note(test.line, "This outline has no examples, so it would test nothing."))
            yield test
        for examples in tables:
            for cells in examples["tableBody"]:
                row = dict(zip(self._cells(examples["tableHeader"]), self._cells(cells), strict=False))
                test = ParsedTest(row_name(title, row), _line(cells), outline=title or "Examples")
                yield self._test(test, scenario, background, tags + _tags(examples), row)

    def _test(
        self, test: ParsedTest, scenario: Node, background: list[Node], tags: list[str], row: Mapping[str, str] | None
    ) -> ParsedTest:
        self._budget.add_tests(test.line)
        test.description, test.skipped = _prose(scenario), any(tag.lower() in SKIPPING for tag in tags)
        test.tags = [tag for tag in dict.fromkeys(tags) if tag.lower() not in SKIPPING]
        reader = ScenarioReader(self._calls)
        lines = [*(Line(node, None) for node in background), *(Line(node, row) for node in scenario["steps"])]
        for node, cells, problem in unrolled(lines, self._table):
            line, keyword, before = _line(node), node["keyword"].strip(), len(reader)
            try:
                if problem:
                    raise Unclear(problem)
                self._add(reader, node, cells)
            except (BadPhrase, Unclear) as error:
                self._budget.add_note(line)
                test.problems.append(Note(line, str(error)))
            reader.label(line, keyword if keyword in KEYWORDS else "", self._comments.get(line, ""))
            for _ in range(before, len(reader)):
                self._budget.add_step(line)
        test.actions = reader.actions()
        if not scenario["steps"]:
            test.problems.append(Note(test.line, "This scenario has no steps of its own."))
        return test

    def _add(self, reader: ScenarioReader, node: Node, row: Mapping[str, str] | None) -> None:
        """Read the line as a step's own phrase, a detected flow's, a defined flow's or else as English."""
        if "docString" in node:
            raise BadPhrase("No step takes a doc string. Put the text in quotes, with \\n for each line break.")
        text = self._filled(node["text"], row, _line(node))
        rows = node.get("dataTable", {}).get("rows", ())
        table: Table = tuple(tuple(self._filled(cell, row, _line(node)) for cell in self._cells(r)) for r in rows)
        steps = None if table else read_phrase(text)
        if not steps and self._upload.flows:
            steps = self._upload.flows(text, table)
        if steps:
            reader.keep(steps, _line(node))
            return
        self._has_english = True
        self._budget.spend(_line(node), 25, len(text) * 10)
        cells: Table = tuple(tuple(self._cells(each)) for each in rows)
        if reader.call(node["text"], _line(node), row, cells):
            return
        try:
            reader.read(f"{'Given ' * (node['keywordType'] == 'Context')}{node['text']}", _line(node), row, cells)
        except FlowProblem:
            raise
        except Unclear as error:
            if table:
                raise
            hint = str(error).removeprefix(NOT_UNDERSTOOD).strip()
            nearest = f"No step has this phrase. The nearest is: {nearest_phrase(text)}"
            raise BadPhrase(f"{nearest} (As English: {hint})" if hint else nearest) from None

    def _filled(self, text: str, row: Mapping[str, str] | None, line: int) -> str:
        def cell(found: re.Match[str]) -> str:
            assert row is not None
            if found[1] not in row:
                if re.fullmatch(r"\w[\w ]*", found[1]) and found.string[found.start() - 1 : found.start()] == '"':
                    raise BadPhrase("This placeholder is not a column of the examples.")
                return found[0]
            self._budget.spend(line, characters=len(row[found[1]]))
            # A quote in a cell is part of the value, and must not end it.
            return re.sub(r'\\.|"|\\$', lambda c: coded(c[0]) if len(c[0]) == 1 else c[0], row[found[1]])

        self._budget.spend(line, characters=len(text))
        return text if row is None else PLACEHOLDER.sub(cell, text)

    def _table(self, node: Node) -> list[list[str]]:
        return [list(map(unescape, self._cells(row))) for row in node.get("dataTable", {}).get("rows", ())]

    def _cells(self, row: Node) -> list[str]:
        """Return them as typed. The parser undoes some escapes, after which a backslash would be ambiguous."""
        return [cell.strip() for cell in _CELL.findall(self._lines[_line(row) - 1].strip()[1:])]


def _comments_by_step(document: Node, in_flows: set[int]) -> dict[int, str]:
    def steps(node: Node) -> Iterator[int]:
        yield from map(_line, node.get("steps", ()))
        for child in node.get("children", ()):
            yield from steps(next(iter(child.values())))

    lines = sorted(steps(document["feature"]))
    found: dict[int, list[str]] = {}
    for comment in document["comments"]:
        if (following := bisect_left(lines, _line(comment))) < len(lines) and _line(comment) not in in_flows:
            found.setdefault(lines[following], []).append(" ".join(comment["text"].strip()[1:].split()))
    return {line: "\n".join(comments).strip() for line, comments in found.items()}


def _line(node: Node) -> int:
    return int(node["location"]["line"])


def _tags(node: Node) -> list[str]:
    return [tag["name"] for tag in node["tags"]]


def _prose(node: Node) -> str:
    return "\n".join(" ".join(line.split()) for line in node["description"].splitlines() if line.strip())
