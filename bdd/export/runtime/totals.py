"""Checks of everything that fits a description: that there is nothing of the kind, or how many there are."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from bdd.export.runtime.descriptions import Described
from bdd.export.runtime.searches import Match
from engine.portable.page_search import has_undrawn_match
from engine.portable.waiting import Deadline
from engine.probe import evaluate

LEAVING_SECONDS = 1.5
"""How long something that must not be seen may take to fade away, once the page has loaded."""
HTTP_STATUS = "() => performance.getEntriesByType('navigation')[0]?.responseStatus ?? 200"


def check_total(
    element: Described,
    check: Callable[[Sequence[Match]], None],
    deadline: Deadline,
    *,
    every: bool,
    hidden_too: bool = False,
    must_not_show: bool = False,
) -> None:
    """Wait until `check` accepts the matches on a page that is at rest, and that has every region of the description.

    With `must_not_show`, a match that the page has just put up is not waited out, as a toast could be.
    """
    busy_at = time.monotonic()
    while True:
        is_last = deadline.has_passed
        busy_at = busy_at if element.tab.has_loaded() else time.monotonic()
        if element.is_calm(deadline) and (found := element.search(every=every)).is_complete:
            try:
                check([*found.meant, *(found.hidden if hidden_too else ())])
            except AssertionError:
                has_stayed = time.monotonic() - busy_at > LEAVING_SECONDS
                if is_last or (must_not_show and has_stayed and found.is_fresh):
                    raise
            else:
                if element.is_at_rest(deadline):
                    return _require_a_page(element)
        if is_last:
            why = "was still loading" if element.latest.is_complete else "has no such region"
            raise AssertionError(f"The page {why}, so nothing can be said of {element}.")
        element.tab.wait(50)


def check_undrawn_rows(element: Described, deadline: Deadline, *, every: bool) -> None:
    """Fail if a list that draws only the rows in view has a match, which is then neither absent nor counted."""
    frames, session = element.latest.frames, element.tab.session
    is_loading = partial(session.is_loading, element.tab.page.context)
    if has_undrawn_match(frames, lambda: element.search(every=every), is_loading, deadline.left_ms):
        raise AssertionError(f"A list that draws only the rows in view has {element}.")


def _require_a_page(element: Described) -> None:
    """Fail on an error page or an empty one, whose lacks prove nothing, unless a step has found something there."""
    page, found = element.page, element.latest
    status = evaluate(page, HTTP_STATUS)
    is_error = status == 404 or status >= 500 or page.url.startswith("chrome-error:")
    if not found.is_known and (is_error or found.is_blank):
        raise AssertionError(f"The page is empty or an error, so nothing can be said of {element}.")
