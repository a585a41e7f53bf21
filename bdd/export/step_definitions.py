"""Writes one step definition for each kind of line in the features, for behave or pytest-bdd."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeGuard

from bdd.export.control import role_of
from bdd.export.library import Library, parameter_names
from bdd.export.source import Names, block, docstring, literal
from bdd.export.statements import line_code
from bdd.export.support import imports, names_in_use
from bdd.flows import parameters_of
from bdd.gherkin import line_text, placeholders_of
from bdd.lines import Line, Role, Slot
from engine.model.literals import as_cell

BROWSER = "browser"


@dataclass
class Definition:
    line: Line
    parameters: dict[str, str]
    """The identifier for each value in the line, by the name of its slot."""
    phrases: dict[str, None] = field(default_factory=dict)
    """An outline spells some characters in its own way, so there may be several."""


def step_modules(library: Library, *, behave: bool) -> dict[str, list[str]]:
    """Return a module for each page object that steps start on, by name."""
    grouped: dict[str, list[Definition]] = defaultdict(list)
    for definition in _definitions(library):
        owner = library.owner_of(definition.line)
        grouped[f"{owner.name if owner else BROWSER}_steps"].append(definition)
    heading = [*imports(), "from pages.app import App", "from support.phrases import details"]
    heading += ["from support.steps import step", "from behave.runner import Context"]
    modules = {}
    for name, definitions in sorted(grouped.items()):
        owner, names = library.owner_of(definitions[0].line), Names((*names_in_use(), "step"))
        about = docstring(f"Steps that start on {owner.class_name}." if owner else "Steps that need no element.")
        functions = [line for each in definitions for line in _function(library, each, names, behave)]
        modules[name] = [*about, *heading, *functions]
    return modules


def _definitions(library: Library) -> list[Definition]:
    found: dict[tuple[object, ...], Definition] = {}
    for line, in_outline, from_examples in _uses(library):
        # Lines that a runner could not tell apart must share a definition, whatever their slots are called.
        key = tuple(part.numeric if _is_parameter(part) else str(part) for part in line.parts)
        if key not in found:
            names = parameter_names()
            slots = [part for part in line.parts if _is_parameter(part)]
            found[key] = Definition(line, {slot.name: names.add(slot.name) for slot in slots})
        found[key].phrases[_phrase(line, found[key], in_outline, from_examples)] = None
    return list(found.values())


def _uses(library: Library) -> Iterator[tuple[Line, bool, Collection[int]]]:
    for document in library.contents.documents:
        yield from ((line, False, ()) for line in document.background)
        for each in document.blocks:
            placeholders = placeholders_of(each)
            for row in each.rows:
                yield from ((line, bool(each.columns), placeholders.get(at, ())) for at, line in enumerate(row.lines))


def _is_parameter(part: str | Slot) -> TypeGuard[Slot]:
    return isinstance(part, Slot) and part.role is not Role.ELEMENT


def _phrase(line: Line, definition: Definition, in_outline: bool, from_examples: Collection[int]) -> str:
    """Return the pattern for the line as a runner sees it, once an example has been filled in."""
    names, pieces, slot = iter(definition.parameters.values()), [], -1
    for part in line.parts:
        slot += isinstance(part, Slot)
        if _is_parameter(part):
            pieces.append(f"{{{next(names)}:Number}}" if part.numeric else f'"{{{next(names)}:Text}}"')
            continue
        text, _ = line_text(replace(line, parts=(part,), table=()), {}, outline=in_outline)
        text = f'"{as_cell(part.value)}"' if isinstance(part, Slot) and slot in from_examples else text
        pieces.append(re.sub("[{}]", r"\g<0>\g<0>", text))
    return "".join(pieces)


def _function(library: Library, definition: Definition, names: Names, behave: bool) -> list[str]:
    line, given = definition.line, dict(definition.parameters)
    kinds = {slot.name: "float" if slot.numeric else "str" for slot in line.slots}
    signature = ["context: Context" if behave else "app: App", *(f"{n}: {kinds[name]}" for name, n in given.items())]
    body = []
    if line.table:
        signature += [] if behave else ["datatable: list[list[str]]"]
        body = [f"given = details({'context.table' if behave else 'datatable[1:]'})"]
        given |= dict(_from_table(line, given))
    body += line_code(library, line, given, "context.app" if behave else "app")
    words = "".join(str(part) for part in line.parts if not _is_parameter(part))
    name = names.add(re.sub(r"^I |\bthe |\(.*\)$", "", words), "step")
    role = role_of([call.step for call in line.calls])
    body += ["context.app.session.prepare_teardown()" if behave else "app.session.prepare_teardown()"] * (
        role == "teardown"
    )
    decorators = [f"@step({literal(phrase)}{f', role={role!r}' if role else ''})" for phrase in definition.phrases]
    return [*decorators, *block(f"def {name}({', '.join(signature)}) -> None:", body)]


def _from_table(line: Line, said: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield the code that reads each parameter from the table. One that has a default may be missing there."""
    for parameter in parameters_of(line.flow) if line.flow else ():
        if parameter.name not in said:
            name = literal(parameter.name)
            otherwise = f" if {name} in given else {literal(parameter.default)}" if parameter.default else ""
            yield parameter.name, f"given[{name}]{otherwise}"
