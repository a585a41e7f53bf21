"""Takes the numbers, bullets and Markdown off a text's lines, and joins those that were wrapped."""

import re
from dataclasses import dataclass

from recordings.formats.english.verbs import starts_with_verb
from recordings.formats.limits import exceeded

MAX_LINES = 10_000
_MARKER = re.compile(
    r"(?:>\s*+)*+(?P<marker>(?:[-*+–—]\s++|[•◦▪·‣]\s*+)(?:\[[ xX]?\]\s*+)?|\[[ xX]\]\s++)?"
    r"(?P<counter>\**(?:step\s*+#?(?P<step>\d{1,4})\s*+[:.)–—-]?|\(?(?P<number>\d{1,4})(?:\.\d{1,3})*+(?:[.):]|"
    r"\s+[-–]|(?=\t)|(?<=\.\d))(?!\d)|\(?[a-z][.)](?=\s))\**\s*+)?",
    re.IGNORECASE,
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\u2060\u00ad"))


@dataclass
class Line:
    line: int
    text: str
    raw: str = ""
    marker: bool = False
    """It is an item of a list."""
    number: int | None = None
    level: int = 0
    """Of a heading."""
    underlined: bool = False
    after_gap: bool = False
    rank: int = 0
    """Among lines that are indented alike, 5.1 or "a." is under 5., and a bullet is under either."""

    @property
    def indent(self) -> int:
        spaced = self.raw[:200].expandtabs(4)
        return len(spaced) - len(spaced.lstrip())


def lines_of(text: str) -> list[Line]:
    if text.count("\n") > MAX_LINES:
        raise exceeded(MAX_LINES, "The file is too long", MAX_LINES, "lines")
    lines: list[Line] = []
    gap = True
    for number, raw in enumerate(_without_comments(text.translate(_INVISIBLE)).split("\n"), 1):
        stripped = raw.strip()
        if lines and _is_more_json(lines[-1].text, stripped):
            lines[-1].text += f" {stripped}"
        elif re.fullmatch(r"={3,}|-{3,}", stripped) and not gap and _may_be_underlined(lines[-1]):
            lines[-1].level, lines[-1].underlined = 1 if stripped[0] == "=" else 2, True
        elif re.fullmatch(r"[-=*_#,;\s]*+", stripped):
            gap = True
        elif not re.fullmatch(r"[-|:+\s]++|(?:```|~~~)\s*+\w*+|//.*", stripped):
            line = _line(number, raw, gap)
            if lines and _continues(lines[-1], line):
                lines[-1].text += f" {line.text}"
            elif line.text:
                lines.append(line)
            gap = False
    return lines


def _is_more_json(last: str, text: str) -> bool:
    """Whether the text starts the JSON that the line before announces, or goes on with JSON that is still open."""
    if len(last) >= 4000 or not re.match(r"""["{}\[\]]|\w+: """, text):
        return False
    if re.match(r'\{\s*(?:"|$)|\[\s*(?:\{|$)', text) and re.search(
        r"(?i)(?:body|json|payload|with|return|data|:)$", last[-10:]
    ):
        return True
    unquoted = re.sub(r'"[^"]*+"', "", last) if last[-1] in '{[,"}]' or text[0] in "}]" else ""
    return unquoted.count("{") + unquoted.count("[") > unquoted.count("}") + unquoted.count("]")


def _without_comments(text: str) -> str:
    first, *others = text.split("<!--")
    cut = (part.partition("-->") for part in others)
    return first + "".join("\n" * inside.count("\n") + after if end else f"<!--{inside}" for inside, end, after in cut)


def _may_be_underlined(line: Line) -> bool:
    return line.after_gap and not line.marker and "|" not in line.text


def _line(number: int, raw: str, gap: bool) -> Line:
    text = raw.strip()
    if heading := re.match(r"(#{1,6})(?![#/\d])\s*+", text):
        title = " ".join(text[heading.end() :].rstrip("# ").replace("**", "").split())
        return Line(number, title, raw, level=len(heading[1]), after_gap=gap)
    found = _MARKER.match(text)
    assert found is not None
    text = re.sub(r"^(\*\*|__)([^*_]{1,200})\1(?=:|$)|^(\*\*|__)([^*_]{1,60}:)\3", r"\2\4", text[found.end() :])
    if (bold := re.match(r"\*\*([\w -]{1,20})\*\*(?= )", text)) and starts_with_verb(bold[1]) and " " not in bold[1]:
        text = bold[1] + text[bold.end() :]
    text = re.sub(r"\[[^\][]{1,200}\]\(((?:https?:/)?/[^\s()]{0,2000})\)|<(https?://[^\s<>]{1,2000})>", r"\1\2", text)
    counter = found["step"] or found["number"]
    is_item = bool(found["marker"] or found["counter"])
    is_whole_number = bool(counter) and not re.search(r"\d\.\d", found["counter"])
    rank = 1 if is_whole_number else 2 if found["counter"] else 3 if is_item else 0
    return Line(number, text, raw, is_item, int(counter) if counter else None, after_gap=gap, rank=rank)


def _continues(last: Line, line: Line) -> bool:
    if line.after_gap or line.marker or line.level or last.level or re.search(r"[|\t]", line.text + last.text[-200:]):
        return False
    is_hanging = bool(re.search(r"(?i) (?:into|the|with|from|and|for|that)$", last.text[-10:]))
    may_end_a_title = last.after_gap and not last.marker and not re.search(r'["“]|(?:into|the|and)$', last.text)
    if may_end_a_title and line.text[:1].isupper() and not starts_with_verb(last.text[:100]):
        return False  # "A parcel shows where it came from"
    is_cut_off = len(last.raw) >= 70 and last.text[0].isupper() and last.text[-1].isalpha() and "/" not in last.text
    is_wrapped = (last.marker and line.raw[:1].isspace()) or is_cut_off
    is_new = (
        starts_with_verb(line.text[:100])
        or re.match(r"(?i)i |the |if |end|expect|[\w ]+:", line.text)
        or last.text[-1] in ".:"
    )
    return len(last.text) < 4000 and (
        is_hanging
        or bool(
            is_wrapped
            and not is_new
            and not line.text[:1].isupper()
            and " " in last.text
            and "," not in line.text.replace(", ", "")
        )
    )
