"""Runs a test's teardown, whatever has happened, so that its failure hides no earlier one."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from bdd.export.runtime.session import Session


@contextmanager
def cleaning_up(session: Session) -> Iterator[None]:
    """Keep a failure of the block for the test's end, or add it to the one that is being raised."""
    earlier = sys.exception()
    session.prepare_teardown()
    try:
        yield
    except Exception as error:  # Whatever it is, the next teardown must run.
        session.soft_failures.append(f"Teardown failed: {error}")
        if earlier:
            earlier.add_note(session.soft_failures[-1])
