"""Keeps a suite's own way of naming a row, where a heal names the same row in the healer's way."""

from engine.model.locators import ByRole, ByText, Filter, Locator, Part, chain
from engine.model.plans import Route


def in_own_scope(route: Route, own: Locator) -> Route:
    """The row has not changed, so the code for it, which is often a shared helper's, should not."""
    moves = tuple(move.model_copy(update={"locator": _rescoped(move.locator, own)}) for move in route.reveal)
    return Route(locator=_rescoped(route.locator, own), reveal=moves)


def _rescoped(new: Locator, own: Locator) -> Locator:
    for length in (1, 2):
        scope = own.parts[:length]
        if len(own.parts) > length and len(new.parts) > 2 and new.parts[:2] == _as_the_healer_writes(scope):
            return chain(*scope, *new.parts[2:])
    return new


def _as_the_healer_writes(scope: tuple[Part, ...]) -> tuple[Part, ...] | None:
    container: Part
    match scope:
        case (ByRole(name=words) as row,) if words and row == ByRole(kind="role", role=row.role, name=words):
            container = ByRole(kind="role", role=row.role)
        case (container, Filter(has_text=words) as only) if words and only == Filter(kind="filter", has_text=words):
            pass
        case _:
            return None
    return container, Filter(kind="filter", has=chain(ByText(kind="text", text=words, exact=True)))
