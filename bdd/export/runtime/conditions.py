"""Decides a condition with one look, once the page has settled."""

from collections.abc import Callable

from bdd.export.runtime.alternatives import Element, find_one
from bdd.export.runtime.tabs import Tab
from engine.portable.control import settle_for_condition


def holds(tab: Tab, check: Callable[[], object], *, needs: Element | None = None) -> bool:
    """Say whether the check passes. That the element which it `needs` is missing is a failure, and no answer."""
    settle_for_condition(tab.page, tab.session, None)
    if needs is not None:
        find_one(needs)
    try:
        check()
    except AssertionError:
        return False
    return True
