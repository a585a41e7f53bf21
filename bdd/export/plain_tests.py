"""Writes scenarios as plain pytest functions."""

import keyword
import re
from collections.abc import Mapping, Sequence

from bdd.export.control import with_ifs, with_teardowns
from bdd.export.library import Library, parameter_names
from bdd.export.source import Names, block, comment, docstring, literal
from bdd.export.statements import line_code, number_literal
from bdd.export.support import imports
from bdd.layout import Block, Document, Row
from bdd.lines import Line, Role
from engine.model.values import Template

Arguments = Mapping[tuple[int, int], str]
"""The parameter that fills each place of an outline."""


def tests_module(library: Library, document: Document) -> list[str]:
    feature, names = document.feature, Names()
    code = [*docstring(feature.name, feature.description), *imports(), "import pytest", "from pages.app import App"]
    code += [f"pytestmark = [{', '.join(map(mark, feature.tags))}]"] if feature.tags else []
    for each in document.blocks:
        if _is_a_table(each):
            code += _parametrized(library, document, each, names)
        else:
            code += [line for row in each.rows for line in _test(library, document, row, names)]
    return code


def body_of(library: Library, document: Document, row: Row, arguments: Arguments | None = None) -> list[str]:
    """Write a test's statements, with a blank line wherever Gherkin would change its keyword."""
    code: list[str] = []
    for position, line in enumerate([*document.background, *row.lines], -len(document.background)):
        given = {
            slot.name: name for at, slot in enumerate(line.slots) if (name := (arguments or {}).get((position, at)))
        }
        code += [""] * bool(code and (line.comment or line.keyword in ("When", "Then")))
        code += [*comment(line.comment), *line_code(library, line, given)]
    return with_teardowns(with_ifs(code)) or ["pass"]


def mark(tag: str) -> str:
    name = tag.removeprefix("@")
    is_plain = name.isascii() and name.isidentifier() and not keyword.iskeyword(name)
    return f"pytest.mark.{name}" if is_plain else f"getattr(pytest.mark, {literal(name)})"


def _test(library: Library, document: Document, row: Row, names: Names) -> list[str]:
    scenario = row.scenario
    body = [*docstring(scenario.name, scenario.description), *body_of(library, document, row)]
    head = f"def {names.add(f'test {scenario.name}')}(app: App) -> None:"
    return [*(f"@{mark(tag)}" for tag in row.tags), *block(head, body)]


def _is_a_table(outline: Block) -> bool:
    """Say whether the rows differ only in data. An element is not data, and a variable has no value yet."""
    columns = [column for column in outline.columns if column.places]
    lines: Sequence[Line] = outline.rows[0].lines
    slots = [lines[line].slots[slot] for column in columns for line, slot in column.places]
    is_data = all(slot.role is not Role.ELEMENT for slot in slots)
    is_known = not any(isinstance(value, Template) for column in columns for value in column.values)
    kinds = ({lines[line].slots[slot].numeric for line, slot in column.places} for column in columns)
    same_defaults = all([ln.defaults for ln in row.lines] == [ln.defaults for ln in lines] for row in outline.rows)
    return bool(columns) and is_data and is_known and same_defaults and all(len(kind) == 1 for kind in kinds)


def _parametrized(library: Library, document: Document, outline: Block, names: Names) -> list[str]:
    first, parameters = outline.rows[0], parameter_names()
    columns = {parameters.add(column.name): column for column in outline.columns if column.places}
    numeric = {name: first.lines[c.places[0][0]].slots[c.places[0][1]].numeric for name, c in columns.items()}
    shared = [tag for tag in first.tags if all(tag in row.tags for row in outline.rows)]
    cases = []
    for index, row in enumerate(outline.rows):
        values = [(number_literal if numeric[name] else literal)(str(c.values[index])) for name, c in columns.items()]
        own = [mark(tag) for tag in row.tags if tag not in shared]
        marks = [f"marks=[{', '.join(own)}]"] if own else []
        cases.append(f"pytest.param({', '.join([*values, f'id={literal(row.scenario.name)}', *marks])}),")
    arguments = {place: name for name, column in columns.items() for place in column.places}
    signature = ", ".join(f"{name}: {'float' if numeric[name] else 'str'}" for name in columns)
    name = names.add("test " + re.sub(r"<\w+>", "", outline.title))
    body = [*docstring(outline.title, first.scenario.description), *body_of(library, document, first, arguments)]
    listed = literal(tuple(columns) if len(columns) > 1 else next(iter(columns)))
    return [
        *(f"@{mark(tag)}" for tag in shared),
        f"@pytest.mark.parametrize({listed}, [{' '.join(cases)}])",
        *block(f"def {name}(app: App, {signature}) -> None:", body),
    ]
