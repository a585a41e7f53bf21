"""Runs a test that has no conftest.py to lean on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import pytest

from bdd.export.runtime.app import App
from bdd.export.runtime.browser import launch
from bdd.export.runtime.session import Session
from bdd.export.runtime.suite import SETUPS
from bdd.export.runtime.variables import hidden, masked


@contextmanager
def open_app() -> Iterator["App"]:
    with launch() as browser, closing(Session(browser, list(SETUPS))) as session:
        try:
            session.start()
            yield App(session)
            session.finish()
        except Exception as error:
            if not any(hidden):
                raise
            # A traceback shows each function's arguments, secrets among them.
            raise pytest.fail.Exception(masked(str(error)), pytrace=False) from None
