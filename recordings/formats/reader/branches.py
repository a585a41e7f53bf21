"""Loops and branches. A loop is unrolled. A branch is decided here if the file says enough, and else by a step."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from functools import partial

from recordings.formats import tree
from recordings.formats.reader.comparisons import as_comparison, compare_values, known_truth, simplified
from recordings.formats.reader.elements import STATE_READINGS
from recordings.formats.reader.invocation import Invocation, Runner
from recordings.formats.reader.runtime_values import (
    UNSET,
    Comparison,
    Element,
    Instance,
    Reading,
    Returned,
    RuntimeValue,
    Scope,
    Unconvertible,
    Unknown,
    Write,
)
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.sums import many, read_adding_loop
from recordings.formats.reader.symbolic import Symbolic

_SET_IN_BRANCH = Unknown("This value is set inside a branch, so it cannot be converted outside it.")
_MORE_THAN_STEPS = (
    "A branch that depends on the page may hold only steps. It cannot open or close a tab, change a setting or a list, "
    "or skip the test."
)
_STATES = {"is_hidden": ("to_be_visible", True), "is_visible": ("to_be_visible", False)} | {
    f"is_{state}": (f"to_be_{state}", False) for state in ("checked", "enabled", "disabled")
}

Work = Callable[[], object]


def read_for(runner: Runner, loop: tree.For, items: RuntimeValue, scope: Scope) -> None:
    def read_round(item: RuntimeValue) -> None:
        own = scope if runner.language == "python" else Scope(scope)
        runner.bind(loop.target, item, own)
        runner.run_block(loop.body, own)
        if loop.counts and isinstance(loop.target, tree.Name) and own.names[loop.target.name] != item:
            raise Unconvertible("A loop that changes its own counter cannot be converted.")

    if isinstance(items, dict) and runner.language == "python":
        items = list(items)
    for_each(runner.builder, items, read_round)


def for_each(builder: StepBuilder, items: RuntimeValue, read: Callable[[RuntimeValue], object]) -> None:
    """Read a loop's body for each item. A teardown passes over those that the test did not get as far as adding."""
    if texts := many(items):
        read_adding_loop(builder, texts, read)
        return
    if not isinstance(items, list):
        raise builder.refusal(items, tree.LOOP)
    count, unsure = len(items), builder.unsure_writes
    for position, item in enumerate(items[:]):
        builder.spend()
        if write := unsure.get((id(items), position)):
            builder.drafts.append(builder.passed(write.milestone))
            _branches(builder, partial(read, item), lambda: None)
        else:
            read(item)
    if len(items) != count:
        raise Unconvertible("A loop that changes its own list cannot be converted.")


def read_while(runner: Runner, loop: tree.While, scope: Scope) -> None:
    """Read a loop that empties a list, as a teardown's `while (ids.length)` does."""
    builder = runner.builder
    while truth := known_truth(runner, simplified(builder, as_comparison(runner.evaluate(loop.value, scope)))):
        start = len(builder.writes)
        runner.run_block(loop.body, scope)
        shortened = [
            one for one in builder.writes[start:] if isinstance(one.old, list) and len(one.holder) < len(one.old)
        ]
        if not shortened:
            raise Unconvertible(tree.LOOP)
    if truth is None:
        raise Unconvertible(tree.LOOP)


def read_if(runner: Runner, branch: tree.If, scope: Scope) -> None:
    builder, write = runner.builder, _unsure_write(runner, branch.value, scope)
    if write is None:
        _decide(runner, branch, scope)
        return

    def before_the_write() -> None:
        builder.write(write.holder, write.key, None if write.old is UNSET else write.old)
        _decide(runner, branch, scope)

    builder.drafts.append(builder.passed(write.milestone))
    _branches(builder, partial(_decide, runner, branch, scope), before_the_write)


def _unsure_write(runner: Runner, condition: tree.Expression, scope: Scope) -> Write | None:
    """Return the assignment that a teardown's condition asks about, as in `if (created)`."""
    unsure = runner.builder.unsure_writes
    match condition:
        case tree.Operation("not" | "==" | "!=", (tested, *_)):
            return _unsure_write(runner, tested, scope)
        case tree.Name(name) if holder := scope.holding(name):
            return unsure.get((id(holder.names), name))
        case tree.Attribute(tree.Name() as owner, name) | tree.Index(tree.Name() as owner, tree.Constant(str(name))):
            found = runner.evaluate(owner, scope)
            return unsure.get((id(found.fields if isinstance(found, Instance) else found), name))
    return None


def _decide(runner: Runner, branch: tree.If, scope: Scope) -> None:
    builder = runner.builder
    try:
        comparison = simplified(builder, as_comparison(runner.evaluate(branch.value, scope)))
    except Unconvertible as refusal:
        _refuse(runner, branch, scope, refusal)
        return
    truth = known_truth(runner, comparison)
    if truth is not None:
        runner.run_block(branch.body if truth else branch.otherwise, scope)
        return
    ways: list[Work] = [partial(runner.run_block, body, scope) for body in (branch.body, branch.otherwise)]
    try:
        _add_condition(Invocation(runner, "if"), comparison)
    except Unconvertible as refusal:
        if _matters(builder, ways, scope):
            _refuse(runner, branch, scope, refusal)
    else:
        _branches(builder, *ways)


def _refuse(runner: Runner, branch: tree.If, scope: Scope, refusal: Unconvertible) -> None:
    """Report the condition, and go on as if it were false. After an early return, that is the rest of the test."""
    runner.builder.problem(str(refusal), branch.line)
    runner.run_block(branch.otherwise, scope)


def _matters(builder: StepBuilder, ways: list[Work], scope: Scope) -> bool:
    """Whether either way does anything to the test. Often one only logs a failure."""
    start, writes, problems = len(builder.drafts), len(builder.writes), len(builder.problems)
    pages, settings = {page: page.closed for page in builder.pages}, (builder.skipped, deepcopy(builder.defaults))
    builder.anchor()
    _branches(builder, *ways)
    assigns = any(
        one.holder is not scope.names or one.old not in (UNSET, _SET_IN_BRANCH) for one in builder.writes[writes:]
    )
    matters = assigns or len(builder.drafts) > start or len(builder.problems) > problems
    del builder.drafts[start:]
    if matters:
        builder.undo_writes(writes)
        builder.skipped, builder.defaults = settings
        builder.pages = dict.fromkeys(pages)
        for page, closed in pages.items():
            page.closed = closed
        while len(builder.problems) > problems:
            builder.problems.popitem()
    return matters


def _add_condition(call: Invocation, comparison: Comparison) -> None:
    builder, left = call.builder, comparison.left
    if isinstance(left, Reading) and left.method in STATE_READINGS:
        if left.method not in _STATES or comparison.relation != "holds" or not isinstance(left.source, Element):
            raise Unconvertible(tree.BRANCH)
        if left.moment != builder.moment:
            raise Unconvertible("This asks about what was read before another step. Ask straight after reading it.")
        action, is_opposite = _STATES[left.method]
        if action != "to_be_visible":
            builder.add("to_be_attached", left.source, timeout_ms=left.timeout_ms)
        builder.add(action, left.source, negated=comparison.negated != is_opposite)
    else:
        kept = builder.remember(left)
        if not builder.is_remembered(kept) and not isinstance(kept, Symbolic):
            raise builder.refusal(kept, tree.BRANCH)
        compare_values(call, replace(comparison, left=kept))
    builder.drafts[-1].condition = True
    builder.drafts[-1].timeout_ms = builder.drafts[-1].default_timeout_ms = None


def _branches(builder: StepBuilder, taken: Work, otherwise: Work) -> None:
    """Read both ways on from the condition that is the last step. What either assigns is unknown afterwards."""
    line, start, settings = builder.line, len(builder.drafts), _settings(builder)
    changed: list[Write] = []
    with _undone(builder, changed):
        taken()
    middle = len(builder.drafts)
    builder.drafts.append(builder.marker("otherwise", line=line))
    with _undone(builder, changed):
        otherwise()
    if len(builder.drafts) == middle + 1:
        builder.drafts.pop()
    elif middle == start:
        builder.drafts[start - 1].negated ^= True
        del builder.drafts[middle]
    if len(builder.drafts) == start:
        builder.drafts.pop()
    else:
        builder.drafts.append(builder.marker("end_if", line=line))
    builder.moment += 1
    for write in changed:
        if isinstance(write.holder, dict):
            builder.write(write.holder, write.key, _SET_IN_BRANCH)
    if settings != _settings(builder) or any(isinstance(write.holder, list) for write in changed):
        builder.problem(_MORE_THAN_STEPS, line)


@contextmanager
def _undone(builder: StepBuilder, changed: list[Write]) -> Iterator[None]:
    start = len(builder.writes)
    try:
        yield
    except Returned:
        builder.problem("Returning from inside this branch cannot be converted.")
    except Unconvertible as refusal:
        builder.problem(str(refusal))
    changed += builder.undo_writes(start)


def _settings(builder: StepBuilder) -> object:
    builder.spend(len(builder.pages))
    pages = [page.closed for page in builder.pages]
    return builder.skipped, deepcopy(builder.defaults), pages, builder.budget.tests
