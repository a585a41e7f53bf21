"""Writes how a step finds its element: by one locator, by several, or by a person's words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bdd.export.identities import Identity, identities_for
from bdd.export.selectors import TrustedSelector, selectors_for
from bdd.export.source import comment, literal
from components.models import Selector
from engine.actions.values import ELEMENT_VALUE_CHECKS
from engine.locate.discovery.sweeps import need_of
from engine.model.locators import Described, Locator
from engine.model.steps import Step
from engine.model.values import Template

HEALED = "An approved heal comes first. The locators after it serve older versions of the application."


class ElementCode(NamedTuple):
    """A property of a page object."""

    kind: str
    body: tuple[str, ...]


def element_code(step: Step, selectors: Sequence[TrustedSelector]) -> ElementCode:
    described, stored = selectors_for(step, selectors)
    judged = [(selector, identities_for(step, selector, stored, selectors)) for selector in stored]
    usable = [(selector, identities) for selector, identities in judged if identities is not None]
    lists = dict.fromkeys(tuple(identities) for _, identities in usable if identities)
    names = {identities: f"the_same{f'_{number}' * (number > 1)}" for number, identities in enumerate(lists, 1)}
    head = [f"{name} = [{', '.join(map(_identity, identities))}]" for identities, name in names.items()]
    routes = [
        _route(selector, names.get(tuple(identities), ""), is_first=selector is stored[0])
        for selector, identities in usable
    ]

    if described:
        arguments = ["self.app", *describing(step, [selector.route.locator for selector in described], literal)]
        arguments += [f"known_by=[{', '.join(routes)}]"] * bool(routes)
        return ElementCode("Described", (*head, f"return Described({', '.join(arguments)})"))
    if routes == [literal(stored[0].route.locator)]:
        return ElementCode("Locator", (f"return {routes[0]}",))
    labels = {value: label for selector in stored for seen in selector.seen for value, label in seen.snapshot.options}
    arguments = ["self.app", *routes, *[f"labels={literal(labels)}"] * bool(labels)]
    notes = comment(HEALED) if stored[0].source == Selector.Source.APPROVED else []
    return ElementCode("Alternatives", (*notes, *head, f"return Alternatives({', '.join(arguments)},)"))


def describing(step: Step, locators: Sequence[Locator], code_of: Callable[[str | Template], str]) -> list[str]:
    """Return the arguments of `Described` that follow its tab. `code_of` writes a name."""
    arguments = [_reading(locator, code_of) for locator in locators]
    arguments += [f"need={need_of(step)!r}"] * (need_of(step) != "any")
    return arguments + ["or_field=True"] * _may_be_of_a_field(step)


def _may_be_of_a_field(step: Step) -> bool:
    if step.action in ELEMENT_VALUE_CHECKS:
        return True
    return step.action in ("to_have_text", "to_contain_text") and not step.negated and len(step.values) == 1


def _route(selector: TrustedSelector, identities: str, *, is_first: bool) -> str:
    moves = [
        f"({'hover' if move.kind == 'hover' else 'click'!r}, {literal(move.locator)})" for move in selector.route.reveal
    ]
    extras = [f"after=[{', '.join(moves)}]"] if moves else []
    if identities:
        extras += [
            f"only_if={identities}",
            *["is_own=True"] * (is_first and selector.source == Selector.Source.RECORDED),
        ]
    locator = literal(selector.route.locator)
    return f"Route({', '.join([locator, *extras])})" if extras else locator


def _identity(identity: Identity) -> str:
    arguments = [f"says=[{', '.join(map(literal, identity.says))}]"] * bool(identity.says)
    arguments += [f"caption={literal(identity.caption)}"] * bool(identity.caption)
    arguments += [f"section={literal(identity.section)}"] * bool(identity.section)
    arguments += [f"not_rows={literal(list(identity.not_rows))}"] * bool(identity.not_rows)
    if identity.row != ():
        arguments.append(f"row={literal(identity.row and list(identity.row))}")
    return f"Identity({', '.join(arguments)})"


def _reading(locator: Locator, code_of: Callable[[str | Template], str]) -> str:
    def written(part: Described) -> str:
        position = [] if part.index is None else [f"position={part.index}"]
        arguments = [code_of(part.name) if part.name else "None", literal(part.noun), *position]
        return f"Part({', '.join(arguments)})"

    return f"[{', '.join(written(part) for part in locator.parts if isinstance(part, Described))}]"
