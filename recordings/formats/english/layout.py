"""Finds the tests in a text: their titles, steps, expected results and data."""

import re
from dataclasses import replace

from recordings.formats.english import titles
from recordings.formats.english.blocks import heads_a_block, is_under
from recordings.formats.english.columns import PARTS, cells
from recordings.formats.english.date_words import DATE
from recordings.formats.english.drafts import Document, Draft, Entry
from recordings.formats.english.first_lines import TryReading, is_title
from recordings.formats.english.generated_words import GENERATED
from recordings.formats.english.lines import Line, lines_of
from recordings.formats.english.loops import starts_loop
from recordings.formats.english.rules import ADDRESS
from recordings.formats.english.tables import DATA_FILE, take_pairs, take_row
from recordings.formats.english.titles import Label, label_of
from recordings.formats.english.verbs import VERIFY, bare, starts_with_verb
from recordings.formats.english.wording import fits, key, placeholders

TAKEN_AS_TITLE = "This line is taken as a test's title. If it is a step, write it like the others."
TAKEN_AS_PROSE = "This line is taken as a description, so nothing is done or checked for it."
NO_DATA = 'Put the data below "Data:", as a table or as CSV with a header, or name a .csv file.'
LOOK_AHEAD = 30
PROSE = ("prose", "file prose")
_ALWAYS = (
    r"even (?:if|when) (?:the test|it|a step|something|anything)(?: has)? (?:fail|go)\w*(?: wrong)?|whatever happens|"
    r"no matter what(?: happen\w+)?|(?:to|as|for|in) (?:the )?(?:clean[ -]?up|tear[ -]?down)|regardless(?: of the "
    r"\w+)?|"
    r"whatever (?:has )?happened|whatever the (?:result|outcome)|pass or fail|in any case|even on failure|"
    r"whether (?:or not )?(?:the test|it) (?:pass|fail)\w*(?: or (?:not|fail\w*|pass\w*))?"
)
_AT_THE_END = (
    r"finally|afterwards|lastly|at the (?:very )?end(?: of the test)?|after the test|"
    r"when (?:the test is |you are |all is )?(?:over|done|finished)"
)
_WHATEVER_HAPPENS = (
    rf"(?:(?:{_AT_THE_END}),? (?:and )?)?(?:(?:{_ALWAYS}|always(?:,? (?:{_AT_THE_END}))?(?: finish| end)?|"
    r"(?:clean|tidy) up(?= by)|after the test(?=,))"
    rf"(?:,? (?:{_AT_THE_END}))?[,:]? (?:always )?(?:(?:clean|tidy) up(?::|,)? )?(?:by )?(?P<first>.+)|"
    rf"(?:always )?(?P<last>.+?)(?: afterwards| at the end)?"
    rf"(?:,| \(|(?= even| no matter| whatever)) ?(?:{_ALWAYS})\)?\.?)"
)


def read_document(text: str, *, markdown: bool, try_reading: TryReading | None = None) -> Document:
    """Without `try_reading`, a first line is a title only by its looks."""
    return _Reader(lines_of(text), markdown, try_reading).read()


class _Reader:
    def __init__(self, lines: list[Line], markdown: bool, try_reading: TryReading | None) -> None:
        self._try_reading = try_reading
        self._lines, self._markdown, self._document = lines, markdown, Document()
        self._draft, self._section = self._document.shared, "steps"
        self._level = 0
        """Of the heading that began the test."""
        self._is_labelled_test = False
        """It began with a label such as "Test:", so its title is not the file's."""
        self._comment, self._tags = "", list[str]()
        """These wait for the next step, and the next test."""
        self._header: list[str] = []
        self._line = Line(0, "")
        self._loop: Entry | None = None
        """The latest loop, while the rows of a table would be its own."""
        self._teardown = self._draft.teardown
        self._has_own_steps = False
        self._used = {name for line in lines for name in placeholders(line.text)}

    def read(self) -> Document:
        for position, line in enumerate(self._lines, 1):
            self._line, self._header = line, [] if line.after_gap else self._header
            ahead = self._lines[position : position + LOOK_AHEAD]
            if not self._is_taken_by_section(line, ahead):
                self._take(line, ahead)
        self._draft.tags += self._tags
        return self._document

    def _is_taken_by_section(self, line: Line, ahead: list[Line]) -> bool:
        section = label_of(line).section
        if self._section == "file data":
            return section != "file data" and take_row(self._draft, line)
        if self._section == "data":
            return not line.level and section in ("", "facts", "url") and take_row(self._draft, line)
        if self._section == "form":
            return self._field(line)
        if self._section in PROSE and not section and not line.level and self._is_prose(line, ahead):
            self._draft.description.append(line.text)
            return True
        return False

    def _is_prose(self, line: Line, ahead: list[Line]) -> bool:
        """Below a label such as "Description:", steps may begin with no label of their own."""
        is_deed = starts_with_verb(line.text)
        if titles.is_plainly_a_step(line) or (line.after_gap and is_deed) or line.number == 1 or line.text[0] == "@":
            return False
        is_below_label = self._section == "prose" and not (line.after_gap and self._draft.description)
        return bool(titles.after_prose(ahead)) or (is_below_label and (line.marker or not is_deed))

    def _take(self, line: Line, ahead: list[Line]) -> None:
        label, row = label_of(line), cells(line.text)
        if fits(r"@[\w:.-]++(?:[ ,]++@[\w:.-]++)*+", line.text):
            is_for_next = self._draft.entries or any(label_of(each).section in ("test", "file") for each in ahead[:1])
            (self._tags if is_for_next else self._draft.tags).extend(re.findall(r"@[\w:.-]+", line.text))
        elif self._loop and line.text.startswith("|"):
            self._loop.table.append(row)
        elif self._is_unmarked_title(line, label, ahead):
            self._begin(line.text.rstrip("."), line)
            self._document.remarks.append((line.line, TAKEN_AS_TITLE))
        elif not line.level and heads_a_block(line.text) and (not label.section or _has_steps_under(line, ahead)):
            self._step(line)
        elif self._is_label(line, label):
            self._labelled(line, label)
        elif line.level:
            self._heading(line, ahead)
        elif len(row) > 1 and (line.text.startswith("|") or self._header or _is_header(row)):
            self._row(line, row)
        elif self._names_a_value(line):
            take_pairs(self._draft, line.text)
        elif line.marker or self._is_plainly_in_section(line) or not self._is_taken_as_title(line, ahead):
            self._step(line)

    def _is_unmarked_title(self, line: Line, label: Label, ahead: list[Line]) -> bool:
        """Whether it is the first line, does not look like a title, and yet is no step."""
        if line is not self._lines[0] or not self._try_reading or not ahead or line.marker or line.level:
            return False
        is_other = label.section or "|" in line.text or line.text.endswith(":") or self._names_a_value(line)
        if (
            is_other
            or titles.is_first_title(line, ahead)
            or (heads_a_block(line.text) and ahead[0].indent > line.indent)
        ):
            return False
        return is_title(line.text, ahead[0].text, self._try_reading)

    def _names_a_value(self, line: Line) -> bool:
        """Whether it is test data with no label above it, such as "PASSWORD: abc". Among steps, one must read it."""
        found = fits(r"(\w{1,60}) ?[:=] ([^,;]+)", line.text)
        if (
            not found
            or fits(f"(?:new )?{GENERATED}|{DATE}", found[2])
            or self._section == "expected"
            or starts_with_verb(found[1])
            or any(placeholders(found[2]))
        ):
            return False
        name, is_constant = key(found[1]), found[1].isupper()
        if self._draft.entries or line.marker:
            return is_constant and name in self._used and name not in self._draft.variables
        return name in self._used or (is_constant and " " not in found[2])

    def _is_plainly_in_section(self, line: Line) -> bool:
        return self._section == "setup" or (self._section == "teardown" and not (line.after_gap and self._teardown))

    def _is_label(self, line: Line, label: Label) -> bool:
        """Among steps or expected results, "Status: Paid" says what must be so, and must not be lost."""
        is_claim = self._section == "expected" and not line.level and not line.after_gap
        if label.section in ("facts", "prose", "url") and label.rest and self._draft.entries:
            return label.section == "url" and self._section != "expected"
        if label.section in ("test", "file") and self._draft.entries:
            return not line.marker and not (is_claim and fits("title.*", line.text))
        return bool(label.section)

    def _is_taken_as_title(self, line: Line, ahead: list[Line]) -> bool:
        draft, is_first = self._draft, self._draft is self._document.shared
        if draft.entries:
            is_title = titles.is_next_title(line, ahead, draft.entries[0].text, after_a_title=bool(draft.name))
        elif is_first or (line.after_gap and not line.text.endswith(".") and ahead[:1] and ahead[0].number == 1):
            is_title = (is_first or not self._level) and titles.is_first_title(line, ahead)
        else:
            is_title = False
        if is_title:
            self._begin(line.text.rstrip(":"), line)
            if starts_with_verb(line.text) and not line.text.endswith(":"):
                self._document.remarks.append((line.line, TAKEN_AS_TITLE))
        elif self._is_below_title and titles.is_description(line, ahead, may_be_of_file=not self._is_labelled_test):
            draft.description.append(line.text)
            self._document.remarks.append((line.line, TAKEN_AS_PROSE))
            return True
        return is_title

    @property
    def _is_below_title(self) -> bool:
        return self._draft is not self._document.shared and not self._draft.entries and self._section == "steps"

    def _step(self, line: Line) -> None:
        is_deed = starts_with_verb(line.text) and not fits(f"(?:{VERIFY}|wait) .*", bare(line.text))
        if (
            self._section == "expected"
            and is_deed
            and (line.number or line.after_gap or titles.is_plainly_a_step(line))
        ):
            self._section = "steps"
        may_be_prose = (self._is_below_title or self._section in PROSE) and not line.marker
        self._add(Entry(line.line, line.text, expected=self._section == "expected", may_be_prose=may_be_prose))

    def _add(self, entry: Entry) -> None:
        if self._draft is self._document.shared and self._section not in ("setup", "teardown"):
            self._begin("", Line(entry.line, ""), self._section)
        self._section = "steps" if self._section in (*PROSE, "data") else self._section
        entry.comment, self._comment = self._comment, ""
        entry.indent, entry.rank, entry.number = self._line.indent, self._line.rank, self._line.number
        if starts_loop(entry.text):
            self._loop = entry
        elif self._loop and (self._loop.table or not is_under(entry, self._loop)):
            self._loop = None
        if always := fits(_WHATEVER_HAPPENS, entry.text[:1000]):
            self._draft.teardown.append(replace(entry, text=always["first"] or always["last"]))
        elif self._section == "teardown":
            self._teardown.append(entry)
        else:
            self._draft.entries.append(entry)
            self._has_own_steps |= self._section != "setup"

    def _begin(self, name: str, line: Line, section: str = "steps") -> None:
        """A title that has no steps of its own before the next is the file's."""
        document, last = self._document, self._draft
        is_above = line.level > self._level or not self._level
        if document.tests == [last] and not document.shared.name and is_above and not self._has_own_steps:
            last.teardown += document.shared.teardown
            last.entries, last.url = document.shared.entries + last.entries, last.url or document.shared.url
            document.shared = document.tests.pop()
        self._draft, self._loop, self._has_own_steps = Draft(name, line.line, tags=self._tags), None, False
        self._section, self._tags, self._level = section, [], line.level
        self._header, self._is_labelled_test = [] if name else self._header, label_of(line).section == "test"
        document.tests.append(self._draft)

    def _labelled(self, line: Line, label: Label) -> None:
        (section, rest), draft, shared = label, self._draft, self._document.shared
        self._loop = None
        if section in ("teardown", "each teardown"):
            is_for_all = section == "each teardown" or 0 < line.level <= self._level
            section, self._teardown = "teardown", (shared if is_for_all else draft).teardown
        if section == "test":
            self._begin(rest, line)
        elif section == "file":
            shared.name, shared.tags, self._tags, self._section = rest, shared.tags + self._tags, [], "file prose"
        elif section == "file data":
            self._draft, self._section = self._document.files.setdefault(rest[len("rows of ") :], Draft()), section
        elif section == "tags":
            draft.tags += [f"@{tag}" for tag in re.findall(r"\w[\w:.-]*", rest)]
        elif section == "url":
            self._start_at(line, rest.strip("\"'`"))
        elif not rest or fits(r"none\.?|n/a|-", rest):
            is_aside = rest or section == "facts"
            self._section, self._header = self._section if is_aside else "prose" if section == "remark" else section, []
        elif section == "data":
            self._data(line, rest)
        elif section == "remark" and draft.entries:
            self._comment = rest
        elif section in ("remark", "prose"):
            draft.description.append(rest)
        elif section != "facts":
            self._section = self._section if section == "expected" else section
            self._add(Entry(line.line, rest, expected=section == "expected"))

    def _start_at(self, line: Line, url: str) -> None:
        if not fits(rf"{ADDRESS}|\$\{{.+", url):
            self._add(Entry(line.line, problem="This is not an address. Write it as https://example.com or /login."))
        elif self._draft.entries:
            self._add(Entry(line.line, f"Go to {url}"))
        else:
            self._draft.url = url

    def _data(self, line: Line, rest: str) -> None:
        if found := fits(DATA_FILE, rest):
            self._draft.data_file = (line.line, found[1])
        elif not take_pairs(self._draft, rest):
            self._add(Entry(line.line, problem=NO_DATA))

    def _heading(self, line: Line, ahead: list[Line]) -> None:
        """In plain text # may start a remark, so there it starts a test only where the steps start afresh."""
        steps = self._draft.entries if self._has_own_steps else []
        is_part = fits(r"(?:step|part|phase) \d+\b.*", line.text)
        is_inner = bool(steps) and 0 < self._level < line.level
        is_remark = not self._markdown and line.level == 1 and not line.underlined and bool(self._document.tests)
        is_afresh = bool(steps) and line.after_gap and titles.starts_afresh(ahead, steps[0].text)
        if is_part or ((is_inner or is_remark) and not is_afresh):
            self._comment, self._section = line.text, "steps"
        else:
            self._begin(line.text, line)

    def _row(self, line: Line, row: list[str]) -> None:
        names = [key(cell) for cell in row]
        if self._header:
            named = [(PARTS[name], cell) for name, cell in zip(self._header, row, strict=False) if cell]
            parts = {part: cell for part, cell in named if part and not (part == "action" and fits(r"\d+\.?", cell))}
            problem = "This row has more cells than its header." if any(row[len(self._header) :]) else ""
            self._add(Entry(line.line, line.text, parts, problem=problem))
        elif _is_header(row):
            self._header = names
        elif self._used.intersection(names) and not self._draft.data:
            self._section = "data"
            take_row(self._draft, line)
        else:
            self._add(Entry(line.line, line.text))

    def _field(self, line: Line) -> bool:
        """Read a line of the list or table that follows "Fill in the form:"."""
        found = fits(r"([^:=]{1,80}?) ?[:=] (.+)", line.text)
        pair = cells(line.text) if line.text.startswith("|") else list(found.groups()) if found else []
        if len(pair) != 2 or line.level or fits(f"{titles.SECTIONS['expected']}|test|scenario", pair[0]):
            self._section = "steps"
            return False
        if [key(cell) for cell in pair] not in (["field", "value"], ["name", "value"]):
            self._add(Entry(line.line, line.text, {"element": pair[0], "action": "set", "value": pair[1]}))
        return True


def _has_steps_under(head: Line, ahead: list[Line]) -> bool:
    """Otherwise "For each row:" gives the data of the whole test."""
    following = next((line for line in ahead if not line.text.startswith("|")), None)
    return head.marker or bool(following and following.indent > head.indent and "," not in following.text)


def _is_header(row: list[str]) -> bool:
    parts = [PARTS.get(key(cell)) for cell in row]
    return None not in parts and "action" in parts
