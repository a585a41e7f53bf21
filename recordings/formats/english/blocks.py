"""Turns the lines that are set under a condition or a loop into a flat list, with each loop unrolled."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from recordings.formats.english.drafts import Entry
from recordings.formats.english.loops import read_loop, rounds_of, starts_loop
from recordings.formats.english.wording import Row, Unclear, fits, has, key, placeholders

MAX_DEPTH = 10
NO_STEPS = 'No steps are under this line. Indent those that belong to it, or put "End" after the last.'
_IF = r"(?:(?:and|then|now|next),? )?(?:(?:only )?if|unless|in case) .+(?::|\bthen)"
_OTHERWISE = r"(?:otherwise|else|if not)\b[:,]? ?(?P<rest>.*)"
_END = r"(?:(?:and|then) )?end(?: ?(?:of )?(?:the )?(?:if|for(?: ?each)?|loop|repeat|condition))?\.?"
_STEP_RANGE = re.compile(r"(?i)\b(repeat|do) steps (\d{1,3}) ?(?:to|through|and|[-–]) ?(\d{1,3})\b(?: below)?")


def heads_a_block(line: str) -> bool:
    return starts_loop(line) or bool(fits(f"{_IF}|{_OTHERWISE}|{_END}", line[:4000]))


def flattened(entries: Sequence[Entry], row: Row, depth: int = 0) -> Iterator[tuple[Entry, Row]]:
    """Yield each entry to read, with the values of its test's row of data and of the loops around it."""
    position = 0
    while position < len(entries):
        entry, start = entries[position], position
        position += 1
        try:
            head = _STEP_RANGE.sub(r"\1 these steps", entry.text)
            loop = None if entry.parts or entry.problem else read_loop(head, row)
            if depth > MAX_DEPTH:
                raise Unclear(f"Conditions and loops are nested too deeply: the limit is {MAX_DEPTH} levels.")
            if loop:
                body, position = ([replace(entry, text=loop.step)], position) if loop.step else _under(entries, start)
                position += _is_end(entries, position)
                rounds = loop.rounds or rounds_of(entry.table, row)
                body = _with_its_values(body, rounds[0])
                for values in rounds:
                    yield from flattened(body, {**row, **values}, depth + 1)
            elif fits(_IF, entry.text):
                body, position = _under(entries, start)
                other, position = _otherwise(entries, position)
                position += _is_end(entries, position)
                yield entry, row
                yield from flattened(body, row, depth + 1)
                yield from [(Entry(other[0].line, "otherwise"), row)] if other else []
                yield from flattened(other, row, depth + 1)
                yield Entry(entry.line, "end if"), row
            elif fits("if .+", entry.text) and _is_one_line_otherwise(entries, position):
                yield replace(entry, text=f"{entry.text.rstrip('.')}. {entries[position].text}"), row
                position += 1
            else:
                yield entry, row
        except Unclear as error:
            yield Entry(entry.line, problem=str(error)), row
            while position < len(entries) and is_under(entries[position], entry):
                position += 1


def _with_its_values(body: Sequence[Entry], values: Row) -> Sequence[Entry]:
    """Where no step names the value of a loop over a list, "it" does, as in "open it"."""
    if not values or any(name in values for entry in body for name in placeholders(entry.text)):
        return body
    first, *others = body
    name = next(iter(values))
    said = (
        r"(?i)^((?:open|visit|go to|search for|type|enter|choose|select|click)) "
        rf"(?:it|(?:the|that) {name.removesuffix('s')})\b"
    )
    text = re.sub(said, rf"\1 <{name}>", first.text)
    is_named = any(has(f"the (?:{'|'.join(values)})", entry.text) for entry in body)
    if text == first.text and not is_named:
        raise Unclear("No step of this loop uses its values. Write one as <name>, with the name that the loop gives.")
    return [replace(first, text=text), *others]


def _under(entries: Sequence[Entry], head: int) -> tuple[Sequence[Entry], int]:
    """Return the entries that belong to a heading, and the position after them."""
    if numbers := _STEP_RANGE.search(entries[head].text):
        return _numbered(entries, head, range(int(numbers[2]), int(numbers[3]) + 1))
    end = head + 1
    while end < len(entries) and is_under(entries[end], entries[head]) and not _is_other_branch(entries, head, end):
        end += 1
    end = end if end > head + 1 else _closing(entries, head)
    if end == head + 1 and starts_loop(entries[head].text):
        end = _last_using_loop(entries, head)
    if end == head + 1:
        raise Unclear(NO_STEPS)
    return entries[head + 1 : end], end


def _numbered(entries: Sequence[Entry], head: int, numbers: range) -> tuple[Sequence[Entry], int]:
    """Return the steps that a heading names by their numbers, and the position after them."""
    end = head + 1 + len(numbers)
    if not numbers or [entry.number for entry in entries[head + 1 : end]] != list(numbers):
        raise Unclear("The steps that this line names must come right below it, one a line.")
    return entries[head + 1 : end], end


def _last_using_loop(entries: Sequence[Entry], head: int) -> int:
    """Return the end of a loop that is not indented, which is plain only if the test's last step uses its values."""
    end = next((at for at in range(head + 1, len(entries)) if entries[at].rank < 0), len(entries))
    loop = entries[head]
    names = set(map(key, loop.table[0] if loop.table else re.findall(r"(?i)(?:each|every) \W{0,2}(\w+)", loop.text)))
    return end if names.intersection(placeholders(entries[end - 1].text)) else head + 1


def _is_other_branch(entries: Sequence[Entry], head: int, position: int) -> bool:
    """An "Otherwise" belongs to the last condition that is not indented further than it is."""
    entry = entries[position]
    if not fits(_OTHERWISE, entry.text) or not fits(_IF, entries[head].text):
        return False
    return not any(fits("if .+", each.text) and each.indent <= entry.indent for each in entries[head + 1 : position])


def _closing(entries: Sequence[Entry], head: int) -> int:
    """Return the position of the line that ends a block which is not indented."""
    open_blocks = 1
    for position in range(head + 1, len(entries)):
        text = entries[position].text
        open_blocks += bool(fits(_IF, text) or (starts_loop(text) and text.endswith(":"))) - _is_end(entries, position)
        if not open_blocks or (open_blocks == 1 and fits(_IF, entries[head].text) and fits(_OTHERWISE, text)):
            return position
    return head + 1


def _otherwise(entries: Sequence[Entry], position: int) -> tuple[Sequence[Entry], int]:
    if position == len(entries) or not (found := fits(_OTHERWISE, entries[position].text)):
        return [], position
    if found["rest"] and not fits(_IF, found["rest"]):
        return [replace(entries[position], text=found["rest"])], position + 1
    body, end = _under(entries, position)
    if not found["rest"]:
        return body, end
    _, end = _otherwise(entries, end)
    return [replace(entries[position], text=found["rest"]), *entries[position + 1 : end]], end


def _is_one_line_otherwise(entries: Sequence[Entry], position: int) -> bool:
    found = fits(_OTHERWISE, entries[position].text) if position < len(entries) else None
    return bool(found and found["rest"])


def _is_end(entries: Sequence[Entry], position: int) -> bool:
    return position < len(entries) and bool(fits(_END, entries[position].text))


def is_under(entry: Entry, head: Entry) -> bool:
    """One space more may only line up the numbers 9 and 10."""
    if abs(entry.indent - head.indent) > 1:
        return entry.indent > head.indent
    return entry.rank > head.rank
