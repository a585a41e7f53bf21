"""pytest: finding a file's tests, and what their marks say."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import prod

from recordings.formats.limits import MAX_TESTS
from recordings.formats.parsed import Note
from recordings.formats.reader.cases import Case, row_name, tag, title, words
from recordings.formats.reader.interpreter import UNKNOWN_DECORATOR, Interpreter
from recordings.formats.reader.pytest_fixtures import Fixtures
from recordings.formats.reader.runtime_values import Class, Closure, Library, Mark, RuntimeValue, Scope, Unknown
from recordings.formats.reader.step_builder import StepBuilder

_MARK = "pytest.mark."
_NOT_TAGS = (
    *("parametrize", "skip", "skipif", "xfail", "usefixtures", "browser_context_args"),
    *("asyncio", "anyio", "filterwarnings", "timeout"),
)
_BAD_ROWS = "These parameters cannot be converted. Write them as a list in this file."


@dataclass(frozen=True)
class _Row:
    values: dict[str, RuntimeValue]
    label: str = ""
    marks: tuple[Mark, ...] = ()
    problem: Note | None = None


def collect(interpreter: Interpreter, module: Scope) -> list[Case]:
    marks = _marks(module.names.get("pytestmark", []), 1)
    return list(_collect(interpreter, module, [], marks))


def _collect(interpreter: Interpreter, module: Scope, classes: list[Class], marks: list[Mark]) -> Iterator[Case]:
    for found in (classes[-1].scope if classes else module).definitions:
        interpreter.builder.spend(1 + len(marks))
        if isinstance(found, Closure):
            if found.function.name.startswith("test") and not found.mark("pytest.fixture"):
                yield from _cases(interpreter, module, classes, found, [*marks, *found.marks])
        elif found.definition.name.startswith("Test") or _inherits_and_has_tests(found):
            own = _marks(found.scope.names.get("pytestmark", []), found.definition.line)
            yield from _collect(interpreter, module, [*classes, found], [*marks, *found.marks, *own])


def _inherits_and_has_tests(kind: Class) -> bool:
    is_derived = kind.definition.inherits or kind.definition.is_test_case
    return is_derived and any(name.startswith("test") for name in kind.scope.names)


def _marks(thing: RuntimeValue, line: int) -> list[Mark]:
    things = thing if isinstance(thing, list) else [thing]
    return [
        one if isinstance(one, Mark) else Mark(one.path if isinstance(one, Library) else "", line) for one in things
    ]


def _cases(
    interpreter: Interpreter, module: Scope, classes: list[Class], test: Closure, marks: list[Mark]
) -> Iterator[Case]:
    builder, line = interpreter.builder, test.function.line
    builder.line = line
    tables = [_rows(builder, mark) for mark in reversed(marks) if mark.path == f"{_MARK}parametrize"]
    builder.budget.add_tests(line, min(prod(map(len, tables)), MAX_TESTS + 1))
    name = words(test.function.name.removeprefix("test"))
    groups = [words(kind.definition.name.removeprefix("Test")) for kind in classes]
    for number, rows in enumerate(product(*tables), 1):
        every = [*marks, *(mark for row in rows for mark in row.marks)]
        builder.spend(len(every) + sum(len(row.values) for row in rows))
        play = partial(_play, interpreter, module, classes, test, every, rows)
        yield Case(_row_name(name, rows, number), line, play, [group for group in groups if group], _tags(every))


def _row_name(name: str, rows: tuple[_Row, ...], number: int) -> str:
    """A row goes by its id or its number, and never by its values, which might be passwords."""
    if not rows:
        return name
    label = title(", ".join(row.label for row in rows)) if all(row.label for row in rows) else f"example {number}"
    return row_name(name, label)


def _tags(marks: list[Mark]) -> list[str]:
    names = [mark.path.removeprefix(_MARK) for mark in marks if mark.path.startswith(_MARK)]
    return [tag(name) for name in names if name not in _NOT_TAGS]


def _rows(builder: StepBuilder, mark: Mark) -> list[_Row]:
    given = dict(zip(("argnames", "argvalues", "indirect", "ids"), mark.arguments, strict=False)) | mark.keywords
    written, table, ids = given.get("argnames"), given.get("argvalues"), given.get("ids")
    if isinstance(written, str):
        builder.spend(len(written))
    listed = written.split(",") if isinstance(written, str) else written if isinstance(written, list) else []
    builder.spend(len(listed))
    names = [name.strip() for name in listed if isinstance(name, str) and name.strip()]
    refused = _Row(dict.fromkeys(names, Unknown(_BAD_ROWS)), problem=Note(mark.line, _BAD_ROWS))
    if not names or not isinstance(table, list) or not table or given.get("indirect"):
        return [refused]
    builder.spend(len(table) * len(names))
    labels = ids if isinstance(ids, list) and len(ids) == len(table) else [None] * len(table)
    single = isinstance(written, str) and len(names) == 1
    return [_row(builder, names, row, label, single) or refused for row, label in zip(table, labels, strict=True)]


def _row(builder: StepBuilder, names: list[str], row: RuntimeValue, label: RuntimeValue, single: bool) -> _Row | None:
    marks: list[Mark] = []
    if isinstance(row, Mark) and row.path == "pytest.param":
        marks, label = _marks(row.keywords.get("marks", []), row.line), row.keywords.get("id", label)
        row = list(row.arguments)
        builder.spend(len(marks) + len(row))
    elif single:
        row = [row]
    if not isinstance(row, list) or len(row) != len(names):
        return None
    return _Row(dict(zip(names, row, strict=True)), title(label) if isinstance(label, str) else "", tuple(marks))


def _play(
    interpreter: Interpreter,
    module: Scope,
    classes: list[Class],
    test: Closure,
    marks: list[Mark],
    rows: tuple[_Row, ...],
) -> None:
    builder = interpreter.builder
    for kind in classes:
        if kind.definition.inherits:
            builder.problem("A test class that inherits from another cannot be converted.", kind.definition.line)
    for mark in marks:
        _apply(builder, mark)
    for note in (row.problem for row in rows if row.problem):
        builder.problem(note.message, note.line)
    values = {key: value for row in rows for key, value in row.values.items()}
    Fixtures(interpreter, module, classes, marks, values).run(test)


def _apply(builder: StepBuilder, mark: Mark) -> None:
    name = mark.path.removeprefix(_MARK)
    condition = mark.arguments[0] if mark.arguments else mark.keywords.get("condition", True)
    if name == "skip" or (name == "skipif" and condition is True):
        builder.skipped = True
    elif name == "skipif" and condition is not False:
        builder.problem("Skipping a test on a condition cannot be converted.", mark.line)
    elif name == "xfail" and condition is not False:
        builder.problem("A test that is expected to fail cannot be converted.", mark.line)
    elif not name:
        builder.problem(UNKNOWN_DECORATOR, mark.line)
