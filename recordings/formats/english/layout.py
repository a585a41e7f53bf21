"""Finds the tests in a text: their titles, steps, expected results and data."""

import csv
import re
from dataclasses import dataclass

from recordings.formats.english.columns import PARTS, cells
from recordings.formats.english.drafts import Data, Document, Draft, Entry
from recordings.formats.english.lines import Line, lines_of
from recordings.formats.english.rules import ADDRESS
from recordings.formats.english.suggestions import example_for
from recordings.formats.english.verbs import bare, starts_with_verb
from recordings.formats.english.wording import fits, has, key, placeholders

SECTIONS = {
    "steps": r"(?:test )?steps?(?: to reproduce)?|procedure|actions?|instructions",
    "expected": r"expected(?: results?| outcomes?| behaviou?r)?|results?|outcomes?|assertions|checks|verifications?",
    "setup": r"background|set-?up|before each(?: test)?|pre-?conditions?|prerequisites?",
    "data": r"examples?|(?:test )?data|variables|(?:repeat )?for each(?: row)?(?: of| in)?",
    "prose": r"description|summary|objective|purpose|goal|overview|notes?|comments?|remarks?",
    "facts": r"author|owner|priority|severity|(?:test )?(?:case )?id|status|created|ticket|module|version|browser",
    "tags": r"tags?|labels",
    "url": r"(?:base|start|starting|site|app) ?(?:url|page|address)|url|site|website|start",
    "file": r"feature|suite|test suite|test plan",
    "test": r"(?:test(?: case)?|scenario(?: outline)?|case|tc)(?: name| title)?(?:[ _#-]*\d[\w.-]*)?|title",
    "form": r"(?:i )?(?:fill(?: in| out)?|enter|complete)(?: (?:the |these |in )?(?:\w+ ){0,2}?(?:form|following|fields|details|values))*(?: with| as follows)?",
}
TAKEN_AS_TITLE = "This line is taken as the test's title. If it is a step, write it like the others."
TAKEN_AS_PROSE = "This line is taken as a description, so nothing is done or checked for it."
_PLAINLY_A_STEP = r"""(?:click|type|press|tick|untick|hover|wait|should|see)\b.*|.*(?:["“|]| /| into |://).*"""


@dataclass
class _Label:
    section: str
    rest: str


def read_document(text: str, *, markdown: bool) -> Document:
    return _Reader(lines_of(text), markdown).read()


def _label(line: Line) -> _Label | None:
    found = fits(r"([^:]{1,60}?) ?(?::(?!//)| [–—-] |$) ?(.*)", line.text)
    if not found:
        return None
    section = next((name for name, words in SECTIONS.items() if fits(words, found[1])), None)
    stands_alone = line.level or ":" in line.text or section in ("steps", "expected", "setup") or has(r"\d+", found[1])
    if not section or not stands_alone or (section == "form" and found[2]):
        return None
    if line.level and not found[2] and section in ("facts", "url", "file", "form"):
        return _Label("prose", "") if section == "facts" and line.level > 1 else None
    return _Label(section, found[2] or (found[1] if section == "test" else ""))


class _Reader:
    def __init__(self, lines: list[Line], markdown: bool) -> None:
        self._lines, self._markdown, self._document = lines, markdown, Document()
        self._draft = self._document.shared
        self._section, self._comment, self._level = "steps", "", 0
        self._tags: list[str] = []
        self._header: list[str] = []
        self._used = {name for line in lines for name in placeholders(line.text)}

    def read(self) -> Document:
        for position, line in enumerate(self._lines):
            if line.after_gap and not (self._section == "data" and self._draft.data):
                self._header = []
            self._take(line, self._lines[position + 1 : position + 12])
        self._draft.tags += self._tags
        return self._document

    def _take(self, line: Line, ahead: list[Line]) -> None:
        if self._section == "form" and self._field(line):
            return
        label = None if len(cells(line.text)) > 1 and not line.level else _label(line)
        if fits(r"(?:@[\w:.-]+[ ,]*)+", line.text):
            is_for_next = self._draft.entries or (
                ahead and (_label(ahead[0]) or _Label("", "")).section in ("test", "file")
            )
            (self._tags if is_for_next else self._draft.tags).extend(re.findall(r"@[\w:.-]+", line.text))
        elif (
            self._section == "data"
            and not line.level
            and (not label or label.section in ("facts", "url"))
            and self._datum(line)
        ):
            pass
        elif label and not (line.marker and label.section in ("test", "file", "facts") and self._draft.entries):
            self._labelled(line, label)
        elif line.level:
            self._heading(line, ahead)
        elif len(row := cells(line.text)) > 1 and (line.text.startswith("|") or self._header or self._is_header(row)):
            self._row(line, row)
        elif self._section == "prose" and not (line.number == 1 or _is_step(line)):
            self._draft.description.append(line.text)
        elif not line.marker and self._is_title(line, ahead):
            self._begin(line.text.rstrip(":"), line)
            if starts_with_verb(line.text) and not line.text.endswith(":"):
                self._document.remarks.append((line.line, TAKEN_AS_TITLE))
        elif self._is_prose(line, ahead):
            self._draft.description.append(line.text)
            self._document.remarks.append((line.line, TAKEN_AS_PROSE))
        else:
            self._add(Entry(line.line, line.text, expected=self._section == "expected"))

    def _add(self, entry: Entry) -> None:
        if self._draft is self._document.shared and self._section != "setup":
            self._begin("", Line(entry.line, ""), section=self._section)
        self._section = "steps" if self._section in ("prose", "data") else self._section
        entry.comment, self._comment = self._comment, ""
        self._draft.entries.append(entry)

    def _begin(self, name: str, line: Line, section: str = "steps") -> None:
        """A title that has no steps of its own before the next is the file's."""
        document, last = self._document, self._draft
        if last is not document.shared and len(document.tests) == 1 and not document.shared.name:
            is_above = line.level > self._level > 0 or (not self._level and not last.entries)
            if is_above and (not last.entries or self._section == "setup"):
                document.tests.pop()
                last.entries, last.url = document.shared.entries + last.entries, last.url or document.shared.url
                document.shared = last
        self._draft = Draft(name, line.line, tags=self._tags)
        self._section, self._tags, self._level = section, [], line.level
        self._header = self._header if not name else []
        document.tests.append(self._draft)

    def _labelled(self, line: Line, label: _Label) -> None:
        section, rest, draft = label.section, label.rest, self._draft
        if section == "test":
            self._begin(rest, line)
        elif section == "file":
            self._document.shared.name, self._section = rest, "prose"
            self._document.shared.tags, self._tags = self._document.shared.tags + self._tags, []
        elif section == "tags":
            draft.tags += [f"@{tag}" for tag in re.findall(r"\w[\w:.-]*", rest)]
        elif section == "url" and not draft.entries and fits(rf"{ADDRESS}|\$\{{.+", rest.strip("\"'`")):
            draft.url = rest.strip("\"'`")
        elif section == "url":
            self._add(
                Entry(
                    line.line,
                    line.text if self._section == "expected" else f"Go to {rest}",
                    expected=self._section == "expected",
                )
            )
        elif section in ("prose", "facts") and rest:
            if draft.entries:
                self._comment = rest
            elif section == "prose":
                draft.description.append(rest)
        elif section == "expected" and rest:
            self._add(Entry(line.line, rest, expected=True))
        elif section == "data" and rest:
            self._data_line(line, rest)
        else:
            self._section, self._header = section, []
            if rest and not fits(r"none\.?|n/a|-", rest):
                self._add(Entry(line.line, rest))

    def _data_line(self, line: Line, rest: str) -> None:
        pairs = [fits(r"(\w[\w ]*?) ?[:=] ?(.+)", pair.strip()) for pair in re.split(r"[,;] ", rest)]
        if all(pairs):
            self._draft.variables |= {key(pair[1]): _unquoted(pair[2]) for pair in pairs if pair}
        else:
            problem = 'Put the data on the lines below "Data:", as a table or as CSV with a header.'
            self._add(Entry(line.line, problem=problem))

    def _heading(self, line: Line, ahead: list[Line]) -> None:
        """In plain text # may start a remark, so there it starts a test only where the steps start afresh."""
        has_steps = bool(self._draft.entries) and self._section != "setup"
        is_part = fits(r"(?:step|part|phase) \d+\b.*", line.text) or (has_steps and 0 < self._level < line.level)
        is_remark = not self._markdown and line.level == 1 and not line.underlined and bool(self._document.tests)
        if (is_part or is_remark) and not (has_steps and line.after_gap and self._starts_afresh(ahead)):
            self._comment, self._section = line.text, "steps"
        else:
            self._begin(line.text, line)

    def _starts_afresh(self, ahead: list[Line]) -> bool:
        first = next((line for line in ahead if not _label(line)), None)
        if not first:
            return False
        opening = self._draft.entries[0].text.lower().split()
        words = first.text.lower().split()
        return first.number == 1 or (words[:1], words[-1:]) == (opening[:1], opening[-1:])

    def _is_title(self, line: Line, ahead: list[Line]) -> bool:
        text = line.text
        if not ahead or len(text) > 120 or fits(_PLAINLY_A_STEP, bare(text)) or self._section == "setup":
            return False
        if self._draft.entries:
            is_numbered = ahead[0].number == 1 or bool(_label(ahead[0]))
            is_apart = line.after_gap and (
                is_numbered or not (starts_with_verb(text) or has("should|is|are|looks?", text))
            )
            return (is_apart and self._starts_afresh(ahead) and self._section != "expected") or (
                is_apart and is_numbered and ahead[0].number == 1
            )
        if self._draft is not self._document.shared:
            return (
                ahead[0].number == 1
                and line.after_gap
                and not self._level
                and len(self._document.tests) == 1
                and not text.endswith(".")
                and not self._draft.description
                and self._section == "steps"
                and not starts_with_verb(text)
            )
        if ahead[0].marker or text.endswith(":") or ((label := _label(ahead[0])) and label.section != "expected"):
            return True
        is_apart = ahead[0].after_gap and not all(each.after_gap for each in ahead[1:3] or ahead)
        looks_like_one = has("tests?|scenario|flow|journey|smoke", text) or fits(r"\w+ing\b.*", text)
        if starts_with_verb(text):
            is_action = fits(
                r"(?:open|go|visit|navigate|enter|fill|choose|select|set|launch) (?!an? ).*|.* (?:with|as) \S+",
                bare(text),
            )
            return bool(is_apart and not is_action) or bool(fits(r"\w+(?: in| out)? (?:test|flow|scenario)", text))
        return bool(is_apart or looks_like_one or (ahead[0].after_gap and not example_for(text.split()[0])))

    def _is_prose(self, line: Line, ahead: list[Line]) -> bool:
        """Text between a title and its list of steps describes the test."""
        if line.marker or self._draft.entries or self._section != "steps" or starts_with_verb(line.text):
            return False
        is_listed = any(each.marker or each.level or each.text.startswith("|") or _label(each) for each in ahead)
        return (
            is_listed
            and bool(self._document.tests)
            and not has("should see", line.text)
            and any(
                each.marker or each.level or (_label(each) or _Label("", "")).section in ("steps", "test")
                for each in ahead
            )
            and "|" not in line.text
        )

    def _is_header(self, row: list[str]) -> bool:
        names = [key(cell) for cell in row]
        return all(name in PARTS for name in names) and "action" in map(PARTS.get, names) and "click" not in names

    def _row(self, line: Line, row: list[str]) -> None:
        names = [key(cell) for cell in row]
        if self._header:
            parts: dict[str, str] = {}
            for name, cell in zip(self._header, row, strict=False):
                if PARTS[name] and cell and not (PARTS[name] == "action" and fits(r"\d+\.?", cell)):
                    parts[PARTS[name]] = cell
            problem = "This row has more cells than its header." if any(row[len(self._header) :]) else ""
            self._add(Entry(line.line, line.text, parts, problem=problem))
        elif self._used.intersection(names):
            self._section = "data"
            self._datum(line)
        elif self._is_header(row):
            self._header = names
        else:
            self._add(Entry(line.line, line.text))

    def _field(self, line: Line) -> bool:
        """Read a line of the list or table that follows "Fill in the form:"."""
        row = cells(line.text)
        found = (
            None
            if line.level or (starts_with_verb(line.text) and ":" not in line.text)
            else fits(r"([^:=]+?) ?[:=] (.+)", line.text)
        )
        pair = row if len(row) == 2 and line.text.startswith("|") else list(found.groups()) if found else None
        if not pair or fits(f"{SECTIONS['expected']}|test|scenario", pair[0]):
            self._section = "steps"
            return False
        if [key(cell) for cell in pair] not in (["field", "value"], ["name", "value"]):
            self._add(Entry(line.line, line.text, {"element": pair[0], "action": "set", "value": pair[1]}))
        return True

    def _datum(self, line: Line) -> bool:
        data = self._draft.data
        if not data and (found := fits(r"(\w[\w ]*?) ?[:=] ?(.+)", line.text)):
            self._draft.variables[key(found[1])] = _unquoted(found[2])
            return True
        if line.marker or (data and line.after_gap and _is_step(line) and not line.text.startswith("|")):
            return False
        if not data:
            self._delimiter = next((each for each in "|\t;," if each in line.raw), ",")
        if self._delimiter == "|":
            row = [_unquoted(cell) for cell in cells(line.text)]
        else:
            row = [
                cell.strip()
                for cell in next(csv.reader([line.raw[:100_000]], delimiter=self._delimiter, skipinitialspace=True))
            ]
        if not data:
            self._draft.data = Data(row, line.line)
        elif len(row) == 1 < len(data.columns) and line.after_gap:
            return False
        elif any(row):
            data.rows.append((line.line, row))
        return True


def _is_step(line: Line) -> bool:
    return starts_with_verb(line.text) or has("should see", line.text)


def _unquoted(text: str) -> str:
    found = fits(r'"(.*)"|“(.*)”|`(.*)`', text)
    return "".join(found.groups("")) if found else text
