"""Writes a feature as Gherkin that every common runner reads the same way."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, takewhile

from bdd.implied_pages import lay_out_to_read
from bdd.layout import Block, Document, lay_out
from bdd.lines import Line, Slot
from bdd.models import Feature, Scenario
from engine.model.literals import as_cell, coded

TABLE_HEADER = ("field", "value")
# A description cannot start like anything else that Gherkin has. Some runners ignore letter case.
_NOT_PROSE = re.compile(
    r"""[@#|*]|"{3}|'{3}|`{3}|(?:given|when|then|and|but)|(?:feature|rule|background|scenario|example)[\w ]*:""", re.I
)


def feature_text(feature: Feature) -> str:
    """Return what a person last saved, with their own layout, for as long as it is still true."""
    if feature.typed and feature.typed_digest == digest_of(document_text(lay_out(feature))):
        return feature.typed
    text = document_text(lay_out_to_read(feature))
    # Any other comment is stored with the step below it.
    ending = takewhile(lambda line: line.strip()[:1] in ("", "#"), reversed(feature.typed.splitlines()))
    return text + "".join(f"{line}\n" for line in reversed(list(ending)) if line.strip())


def scenario_text(scenario: Scenario) -> str:
    return document_text(lay_out_to_read(scenario.feature, only=scenario))


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def document_text(document: Document) -> str:
    feature = document.feature
    lines = _heading(feature.tags, "Feature", feature.name, feature.description)
    if document.background:
        lines += ["", "  Background:", *_indented(_steps(document.background, {}), 4)]
    for block in document.blocks:
        lines += ["", *_indented(_block(block), 2)]
    return "\n".join(lines) + "\n"


def line_text(line: Line, placeholders: Mapping[int, str], *, outline: bool) -> tuple[str, list[tuple[str, str]]]:
    """Return the line and its table, with a column's name in place of each slot that has one."""
    names = iter(placeholders.get(index) for index in range(len(line.slots)))

    def say(part: str | Slot) -> str:
        if isinstance(part, Slot) and (name := next(names)):
            return f"<{name}>" if part.numeric else f'"<{name}>"'
        # In an outline, a runner would take any other bracket for the start of a placeholder.
        return re.sub(r"\\?.", _unbracketed, str(part)) if outline else str(part)

    text = "".join(map(say, line.parts))
    return text, [(slot.name, f"<{name}>" if (name := next(names)) else as_cell(slot.value)) for slot in line.table]


def placeholders_of(block: Block) -> dict[int, dict[int, str]]:
    """For each of the block's lines, the columns that fill its slots."""
    found: dict[int, dict[int, str]] = {}
    for column in block.columns:
        for line, slot in column.places:
            found.setdefault(line, {})[slot] = column.name
    return found


def _unbracketed(found: re.Match[str]) -> str:
    return coded("<") if found[0].endswith("<") else found[0]


def _block(block: Block) -> list[str]:
    first = block.rows[0]
    tags = [tag for tag in first.tags if all(tag in row.tags for row in block.rows)]
    lines = _heading(tags, "Scenario Outline" if block.columns else "Scenario", block.title, first.scenario.description)
    lines += [""] * bool(first.scenario.description)
    lines += _indented(_steps(first.lines, placeholders_of(block), outline=bool(block.columns)), 2)
    numbered = enumerate(block.rows if block.columns else ())
    for own, rows in groupby(numbered, lambda each: [tag for tag in each[1].tags if tag not in tags]):
        cells = [[as_cell(column.values[index]) for column in block.columns] for index, _ in rows]
        table = _table([[column.name for column in block.columns], *cells])
        lines += ["", *_indented([*_tag_line(own), "Examples:", *_indented(table, 2)], 2)]
    return lines


def _steps(
    lines: Sequence[Line], placeholders: Mapping[int, Mapping[int, str]], outline: bool = False
) -> Iterator[str]:
    for position, line in enumerate(lines):
        yield from (f"# {comment}".rstrip() for comment in line.comment.splitlines())
        text, table = line_text(line, placeholders.get(position, {}), outline=outline)
        yield f"{line.keyword} {text}"
        yield from _indented(_table([TABLE_HEADER, *table]) if table else (), 2)


def _heading(tags: Iterable[str], keyword: str, name: str, description: str) -> list[str]:
    prose = (" ".join(line.split()) for line in description.splitlines())
    described = [f"  – {line}" if _NOT_PROSE.match(line) else f"  {line}" for line in prose if line]
    return [*_tag_line(tags), f"{keyword}: {' '.join(name.split())}", *described]


def _tag_line(tags: Iterable[str]) -> list[str]:
    line = " ".join("@" + re.sub(r"[\s@#]+", "-", tag.removeprefix("@")) for tag in tags)
    return [line] if line else []


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    return [
        "| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |" for row in rows
    ]


def _indented(lines: Iterable[str], spaces: int) -> list[str]:
    return [" " * spaces + line if line else "" for line in lines]
