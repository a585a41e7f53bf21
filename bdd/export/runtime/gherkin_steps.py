"""What behave and pytest-bdd lack: steps that a condition leaves out, and steps that run after a failure."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, NamedTuple

import parse

from bdd.export.runtime.phrases import TYPES
from bdd.export.runtime.session import Session
from bdd.export.runtime.teardown import cleaning_up
from bdd.export.runtime.variables import control

Definition = Callable[..., None]


class Defined(NamedTuple):
    parser: parse.Parser
    definition: Definition
    role: str


_defined: list[Defined] = []


def controlled(phrase: str, definition: Definition, role: str) -> Definition:
    """Return the definition as one that does nothing where a condition leaves it out. One with a `role` always runs."""

    @wraps(definition)
    def run(*arguments: Any, **values: Any) -> None:
        if role or not control.skips:
            definition(*arguments, **values)

    _defined.append(Defined(parse.compile(phrase, TYPES, case_sensitive=True), run, role))
    return run


def run_remaining_teardowns(
    session: Session, texts: Sequence[str], call: Callable[[int, Definition, dict[str, Any]], None]
) -> None:
    """Run the teardowns that a failure kept the runner from. `call` runs the scenario's step at a position."""
    markers = [each.parser for each in _defined if each.role == "teardown"]
    starts = [
        at for at, text in enumerate(texts) if any(marker.search(text, evaluate_result=False) for marker in markers)
    ]
    for block in list(map(range, starts, [*starts[1:], len(texts)]))[control.teardowns_begun :]:
        with cleaning_up(session):
            for at in block:
                found, defined = next((found, each) for each in _defined if (found := each.parser.parse(texts[at])))
                call(at, defined.definition, found.named)
