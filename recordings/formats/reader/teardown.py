"""Code that runs after a failure too: hooks, the second half of a fixture, and `finally`.

A scenario's teardowns come last, each after a marker. One that is due only from some point on has a `defer` there.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import partial

from recordings.formats import tree
from recordings.formats.reader import events
from recordings.formats.reader.invocation import Runner
from recordings.formats.reader.runtime_values import (
    Builtin,
    ContextManager,
    Draft,
    Finally,
    Milestone,
    Returned,
    RuntimeValue,
    Scope,
    Unconvertible,
)
from recordings.formats.reader.step_builder import StepBuilder, is_harmless

ON_YIELD = f"{tree.HIDDEN}yield"
"""In a context manager's scope, the function that reads the `with` block."""

_INSIDE_FINALLY = "A finally with steps cannot be converted inside another finally."


class Teardowns:
    """What has to be undone after a test. The last to be added runs first."""

    def __init__(self, builder: StepBuilder) -> None:
        self._builder = builder
        self._pending: list[tuple[str, Milestone, Callable[[], object]]] = []

    def add(self, name: str, work: Callable[[], object]) -> None:
        """Have `work` run at the end, if the test gets as far as it is now."""
        self._pending.append((name, self._builder.milestone(), work))

    def run(self) -> None:
        while self._pending:
            name, milestone, work = self._pending.pop()
            with tearing_down(self._builder, name, milestone):
                work()

    def set_up(
        self, name: str, body: Sequence[tree.Statement], read: Callable[[Sequence[tree.Statement]], RuntimeValue]
    ) -> RuntimeValue:
        """Read a fixture up to where it yields, and return its value. The rest is its teardown."""
        self._builder.spend(len(body))
        at = next((at for at, statement in enumerate(body) if tree.yields(statement)), None)
        if at is None:
            return self._builder.remember(read(body), name)
        statement, slot = body[at], len(self._pending)
        if isinstance(statement, tree.Try):
            read(body[:at])
            self.add(name, partial(read, statement.final))
            value = self.set_up(name, statement.body, read)
        else:
            value = self._builder.remember(read((*body[:at], tree.Return(statement.line, statement.value))), name)
            slot = len(self._pending)
        self._pending.insert(slot, (name, self._builder.milestone(), partial(read, body[at + 1 :])))
        return value


@contextmanager
def tearing_down(builder: StepBuilder, name: str = "", milestone: Milestone | None = None) -> Iterator[None]:
    """Make the steps that are added meanwhile a teardown. With a milestone, it runs only if that was passed."""
    place_finally_blocks(builder)
    start, line = len(builder.drafts), builder.line
    builder.anchor()
    with _after_any_step(builder):
        try:
            yield
        except Unconvertible as refusal:
            builder.problem(str(refusal))
    if _has_steps(builder.drafts[start:]):
        builder.drafts.insert(start, _heading(builder, name, milestone, _first_line(builder.drafts[start:])))
        place_finally_blocks(builder)
    else:
        del builder.drafts[start:]
    builder.line = line


def read_try(runner: Runner, statement: tree.Try, scope: Scope) -> None:
    builder = runner.builder
    entered, first = builder.milestone(), len(builder.drafts)
    try:
        runner.run_block(statement.body, scope)
    finally:  # The body may return.
        start, earlier = len(builder.drafts), len(builder.finally_blocks)
        anchor = builder.anchor()
        with _after_any_step(builder):
            runner.run_block(statement.final, scope)
        if len(builder.finally_blocks) > earlier:
            builder.problem(_INSIDE_FINALLY, statement.line)
        elif start > first and _has_steps(builder.drafts[start:]):
            builder.finally_blocks.append(Finally(entered, builder.drafts[start:]))
        elif not anchor.then:
            del builder.drafts[start]


def read_with(runner: Runner, statement: tree.With, value: RuntimeValue, scope: Scope) -> None:
    """Read a `with` block. A context manager of the file's own has it read where its function yields."""
    returned: list[Returned] = []

    def read_block(entered: RuntimeValue) -> None:
        runner.bind(statement.target, entered, scope)
        try:
            runner.run_block(statement.body, scope)
        except Returned as result:
            returned.append(result)

    if isinstance(value, ContextManager):
        value.scope.names[ON_YIELD] = Builtin(lambda arguments, _: read_block(arguments[0]))
        runner.run(value.closure.function.body, value.scope)
        if value.scope.names.pop(ON_YIELD, None):
            raise Unconvertible("This context manager does not yield.")
    else:
        read_block(value)
        runner.builder.line = statement.line
        events.wait(runner.builder, value)
    if returned:
        raise returned[0]


def place_finally_blocks(builder: StepBuilder) -> None:
    """End the test, or one of its teardowns, with a teardown for each `finally` in it."""
    blocks, builder.finally_blocks = builder.finally_blocks, []
    teardowns: list[Draft] = []
    for block in reversed(blocks):
        while builder.drafts[-1].action == "close" and builder.drafts[-1] is not block.steps[-1]:
            builder.drafts.pop()
        steps = block.steps
        if builder.drafts[-len(steps) :] == steps:
            del builder.drafts[-len(steps) :]
        else:
            steps = _unless_begun(builder, steps)
        teardowns[:0] = [_heading(builder, "finally", block.entered, _first_line(block.steps)), *steps]
    builder.drafts += teardowns


def _unless_begun(builder: StepBuilder, steps: list[Draft]) -> list[Draft]:
    """Other steps follow this `finally`, so it stays where it is. Return a copy for when a failure skips it."""
    builder.spend(len(builder.drafts))
    line, before = _first_line(steps), builder.drafts[builder.drafts.index(steps[0]) - 1]
    condition = builder.passed(Milestone(before, line))
    condition.negated = True
    for _ in steps:
        builder.budget.add_step(line)
    return [condition, *map(copy, steps), builder.marker("end_if", line=line)]


def _heading(builder: StepBuilder, name: str, milestone: Milestone | None, line: int) -> Draft:
    if milestone is None or milestone.after is None:
        return builder.marker("teardown", line=line)
    name = builder.teardown_names.claim(name)
    milestone.after.then.append(builder.marker("defer", name, line=milestone.line))
    return builder.marker("named_teardown", name, line=line)


def _has_steps(drafts: Sequence[Draft]) -> bool:
    """A run closes its own pages."""
    return any(draft.action != "close" and not is_harmless(draft) for draft in drafts)


def _first_line(drafts: Sequence[Draft]) -> int:
    return next((draft for draft in drafts if not draft.is_implied), drafts[0]).line


@contextmanager
def _after_any_step(builder: StepBuilder) -> Iterator[None]:
    """Read code that may run after any step has failed, and so may not see what the test assigned later."""
    outer = builder.unsure_writes
    builder.spend(len(builder.writes) // 10)
    builder.unsure_writes = {(id(one.holder), one.key): one for one in builder.writes if one.is_first_after_a_step}
    builder.moment += 1
    builder.latest_request = builder.latest_download = None
    try:
        yield
    finally:
        builder.unsure_writes = outer
