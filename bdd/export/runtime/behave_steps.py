"""Defines a step for behave."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import behave

from bdd.export.runtime.gherkin_steps import Definition, controlled
from bdd.export.runtime.phrases import TYPES
from bdd.export.runtime.variables import masked

behave.register_type(**TYPES)


def step(phrase: str, role: str = "") -> Callable[[Definition], Definition]:
    """Define a step as behave does, but so that a failure never quotes a secret."""

    def register(definition: Definition) -> Definition:
        unless_left_out = controlled(phrase, definition, role)

        @wraps(definition)
        def run(*arguments: Any, **values: Any) -> None:
            try:
                unless_left_out(*arguments, **values)
            except Exception as error:
                if masked(str(error)) == str(error):
                    raise
                raise AssertionError(masked(str(error))) from None

        behave.step(phrase)(run)
        return definition

    return register
