"""Unrolls the loops among a scenario's lines of Gherkin. A loop's names are filled in as an outline's columns are."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from engine.model.literals import as_cell
from recordings.formats.english.blocks import MAX_DEPTH
from recordings.formats.english.loops import read_loop, rounds_of, starts_loop
from recordings.formats.english.wording import Unclear, fits, key
from recordings.formats.text_values import joined

Node = Mapping[str, Any]
SUGGESTED = ('for each item in "", ""', "I repeat 2 times", "end for")
_END = r"end(?: ?(?:of )?(?:the )?(?:for(?: ?each)?|loop|repeat))\.?"


class Line(NamedTuple):
    node: Node
    row: Mapping[str, str] | None
    problem: str = ""


def unrolled(lines: Sequence[Line], table_of: Callable[[Node], list[list[str]]], depth: int = 0) -> Iterator[Line]:
    position = 0
    while position < len(lines):
        (node, row, _), position = lines[position], position + 1
        if not starts_loop(node["text"]):
            yield lines[position - 1]
            continue
        try:
            if depth >= MAX_DEPTH:
                raise Unclear(f"Loops are nested too deeply: the limit is {MAX_DEPTH} levels.")
            loop = read_loop(node["text"], {key(name): (cell,) for name, cell in (row or {}).items()})
            assert loop is not None
            if loop.step:
                body = [Line({**node, "text": loop.step, "dataTable": {}}, row)]
            else:
                end = _end_of(lines, position)
                body, position = list(lines[position:end]), end + 1
            for values in loop.rounds or rounds_of(table_of(node), {}):
                cells = {name: as_cell(joined(*pieces)) for name, pieces in values.items()}
                yield from unrolled([_bound(each, cells) for each in body], table_of, depth + 1)
        except Unclear as error:
            yield Line(node, row, str(error))


def _end_of(lines: Sequence[Line], start: int) -> int:
    open_loops = 1
    for position in range(start, len(lines)):
        text = lines[position].node["text"]
        loop = read_loop(text, {}) if starts_loop(text) else None
        open_loops += bool(loop and not loop.step) - bool(fits(_END, text))
        if not open_loops and position > start:
            return position
    raise Unclear('This loop needs its steps below it, and then "And end for".')


def _bound(line: Line, cells: Mapping[str, str]) -> Line:
    def placeholder(found: re.Match[str]) -> str:
        name = key(found[1] or found[2])
        return f"<{name}>" if name in cells else found[0]

    text = re.sub(r"(?<!\\)\$\{([\w ]+)\}|<([\w ]+)>", placeholder, line.node["text"])
    return Line({**line.node, "text": text}, {**(line.row or {}), **cells} or None)
