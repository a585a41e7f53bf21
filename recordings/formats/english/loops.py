"""Reads the line that starts a loop. A loop is unrolled as it is read, so its items must be written out."""

import re
from typing import NamedTuple

from recordings.formats.english.rules import COUNT, Clause, Context
from recordings.formats.english.verbs import starts_with_verb
from recordings.formats.english.wording import HELD, Pieces, Row, Unclear, Wording, fits, key

MOST_ROUNDS = 1000
HOW = 'Write a loop as "For each name in Ada, Bo and Cy:" or "Repeat 3 times:", and indent its steps below it.'
_LEAD = r"(?:(?:given|when|then|and|now|next),? )?(?:i )?"
_STARTS = (
    rf"{_LEAD}(?:(?:(?:loop|do)\b.{{0,40}}? )?for (?:each|every|all)\b|repeat\b(?! password)|loop (?:over|through) |"
    r"(?:with|using) each (?:of |row of)|for \w+ in [^:]+,[^:]+:$|"
    r"do .{0,30}(?: times|twice)\b).*"
)
_THESE = r"(?: (?:the following|the next|these|this|the)(?: \w+)??(?: steps?)?(?: below)?| steps?)?"
_FOR_EACH = rf"{_LEAD}(?:(?:(?:repeat|loop|do){_THESE},? )?for (?:each|every|all)|loop (?:over|through))"
_TABLE = r"(?:the |this |these )?(?:following )?(?:data )?(?:table|rows?|data|list|following)(?: below)?"
_DO = r"(?:,? (?:do|repeat)(?: the following| this| these)?(?: steps)?)?"
_TIMES = rf"(?:(?P<count>{COUNT}) times|(?P<twice>twice))"


class Loop(NamedTuple):
    rounds: list[Row] | None
    """What each round gives its names, or None if a table below the line does."""
    step: str = ""
    """The loop's only step, if it is on the same line."""


def starts_loop(line: str) -> bool:
    return bool(fits(_STARTS, line[:400]))


def read_loop(line: str, row: Row) -> Loop | None:
    """Return the loop that the line starts, or None if it starts none. Raises `Unclear`."""
    wording = Wording(row)
    head, step = _split(line)
    if not starts_loop(head):
        return None
    words = wording.hide(head).rstrip(":. ")
    if found := fits(rf"{_LEAD}(?:repeat|do|loop){_THESE},? {_TIMES}", words):
        count = 2 if found["twice"] else Clause(wording, Context()).number(found["count"])
        return Loop([{}] * _within_limit(count), step)
    if fits(
        rf"{_FOR_EACH}(?: of (?:the following|these))?(?: \w+){{0,2}}(?: (?:(?:in|of|from) )?{_TABLE})?{_DO}", words
    ):
        return Loop(None, step)
    found = fits(
        rf"{_FOR_EACH}(?: of)?(?: the following| these| the)?(?: (?P<name>[\w ]{{1,40}}?|{HELD}))??"
        rf"(?: (?:in|of|from|among)(?: the list| the following| these)?:? |: | (?=[(\[]|{HELD}))(?P<items>.+?){_DO}",
        words,
    )
    if not found:
        raise Unclear(HOW)
    name = key(str(wording.text(found["name"]))) if found["name"] else "item"
    items = [_pieces(wording, item) for item in _items(found["items"])]
    _within_limit(len(items))
    names = (name, re.sub("ies$", "y", name).removesuffix("s"), name.removesuffix("es"))
    return Loop([dict.fromkeys(names, item) for item in items], step)


def rounds_of(table: list[list[str]], row: Row) -> list[Row]:
    """Return a round for each row of the table but the first, which has the names."""
    if len(table) < 2:
        raise Unclear(HOW + " Or put a table below it, with a header and at least one row.")
    names, *rows = table
    if any(len(cells) != len(names) for cells in rows):
        raise Unclear("A row of this loop's table has another number of cells than its header.")
    _within_limit(len(rows))
    return [{key(name): Wording(row).pieces(cell) for name, cell in zip(names, cells, strict=True)} for cells in rows]


def _split(line: str) -> tuple[str, str]:
    """Cut a line into its loop and its step, which may come before or after that."""
    line = re.sub(r"(?i)(?<=each )(?:\$?\{+|<)(\w[\w ]{0,40})(?:\}+|>)", r"\1", line)
    line = re.sub(r"(?i)^(repeat\b[\w ]{0,30}? for) (?=the |these )", r"\1 each of ", line)
    line = re.sub(r"(?i)^(for each[\w ]{0,40}) [-–—] (.+?) [-–—] ", r"\1: \2: ", line)
    line = re.sub(r"(?i)^for (?!each|every|all)(\w+ in [^:]+,[^:]+:)$", r"for each \1", line[:4000])
    line = re.sub(
        r"(?i)^(?:(?:repeat(?: the following| this)? )?for|with|using) each of (.+?),? (?:as|called) \W{0,2}(\w+)\W??"
        r"(:|: .+|)$",
        r"for each \2 in \1\3",
        line,
    )
    line = re.sub(r"(?i)^(?:with|using) (each of these rows|each row of)", r"for \1", line)
    line = re.sub(
        r"(?i)^(for each of (?:the|these) (?!following|list|rows)(?-i:[a-z]+s)) (?=(?-i:[A-Z/\d]))", r"\1 in ", line
    )
    unquoted = re.sub(r'"[^"]*+"|“[^“”]*+”', lambda quoted: "_" * len(quoted[0]), line)
    if starts_loop(line):
        for cut in re.finditer(r"[:,] ", unquoted):
            rest = line[cut.end() :]
            is_deed = starts_with_verb(rest[:100]) and " " in rest.partition(",")[0] and not fits("repeat .*", rest)
            if (is_deed and (rest[0].islower() or cut[0] == ": ")) or fits(r"[^,]* should .+", rest):
                return line[: cut.start()], rest
    elif found := re.search(r"(?i),? (?:for (?:each|every) [\w ]{1,40}? (?:in|of):? .*(?:,| and ).*)$", unquoted):
        return line[found.start() :].lstrip(", "), line[: found.start()]
    return line, ""


def _items(words: str) -> list[str]:
    """Split a list at its commas, and at the "and" before its last item."""
    *items, last = re.split(r" ?[,;](?!\d{3}\b) ?", words.strip("[]() "))
    items += re.split(r"(?i)^(?:and|&) | (?:and|&) ", last) if not last.lower().startswith("and ") else [last[4:]]
    if len(items) < 2 or not all(items) or any(fits(r".+\.\.\.?.+|.* to \d+|etc\.?|\.\.\.", item) for item in items):
        raise Unclear(f"A loop goes over a list that the test writes out, of two or more. {HOW}")
    return items


def _pieces(wording: Wording, item: str) -> Pieces:
    text = wording.text(item)
    return (text,) if isinstance(text, str) else text.pieces


def _within_limit(count: int) -> int:
    if not 1 <= count <= MOST_ROUNDS:
        raise Unclear(f"A loop has from 1 to {MOST_ROUNDS:,} rounds.")
    return count
