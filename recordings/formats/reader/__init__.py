"""Turns the shared tree into tests, whatever the language was.

`interpreter` follows the file's statements, with helpers and constants expanded. Each call to Playwright adds a step
to the test's `builder`, or is refused and becomes a problem at its line. A value that only a run
will know, such as a date or a response, is `symbolic`, and becomes steps where the test uses it.
"""

from collections.abc import Iterable

from engine.actions import ACTIONS
from recordings.formats import tree
from recordings.formats.config import Config
from recordings.formats.limits import Budget
from recordings.formats.parsed import Note, ParsedFile, ParsedTest
from recordings.formats.reader import annotated_cases, pytest_cases
from recordings.formats.reader.cases import Case, title
from recordings.formats.reader.interpreter import Interpreter
from recordings.formats.reader.runtime_values import Scope
from recordings.formats.reader.step_builder import Names, StepBuilder
from recordings.formats.reader.teardown import place_finally_blocks

_SHARED_VALUE = "The file makes this value once for its tests, but each test here runs alone and gets its own."
_OTHER_BASE_URL = "This test has another base URL than an earlier one, and a file can have only one."


def read(program: tree.Program, config: Config | None = None) -> ParsedFile:
    top, module, config = StepBuilder(Budget()), Scope(), config or Config()
    interpreter = Interpreter(top, program.language, config)
    top.defaults.test_timeout_ms, top.defaults.to_pass_timeout_ms = config.test_timeout, config.to_pass_timeout
    if config.expect_timeout is not None:
        top.defaults.configured["expect"] = config.expect_timeout
    interpreter.run(program.body, module)
    interpreter.declarations.closed = True
    cases = _collect(interpreter, module)
    parsed = ParsedFile([], title=_shared_group(cases))
    is_script = top.is_script
    if is_script:
        _add(parsed, ParsedTest("", top.drafts[0].line), top)
    if cases or not is_script:
        # The top of the file runs before every test, so what it leaves out could change any of them.
        parsed.problems = _in_order(top.problems)
        parsed.warnings = [] if is_script else _in_order(top.warnings)
    for case in cases:
        interpreter.builder = StepBuilder(top.budget, case.line)
        interpreter.builder.inherit(top)
        case.play()
        interpreter.builder.undo_writes()  # Every test runs alone, so none sees what another assigned.
        test = ParsedTest(_name(case, parsed.title), case.line, tags=list(dict.fromkeys(case.tags)))
        test.skipped, test.description = top.skipped, case.description
        _add(parsed, test, interpreter.builder)
    _number_namesakes(parsed.tests)
    if cases:
        _add_notes(parsed, config)
    return parsed


def _collect(interpreter: Interpreter, module: Scope) -> list[Case]:
    if interpreter.language == "javascript":
        return interpreter.declarations.cases
    if interpreter.language == "python":
        return pytest_cases.collect(interpreter, module)
    return annotated_cases.collect(interpreter, module)


def _add(parsed: ParsedFile, test: ParsedTest, builder: StepBuilder) -> None:
    place_finally_blocks(builder)
    test.actions = builder.finish()
    test.skipped |= builder.skipped
    for draft in builder.drafts:
        if draft.is_shared and ACTIONS[draft.action].generates and draft.action != "date" and parsed.tests:
            builder.warn(_SHARED_VALUE, draft.line)
    context = builder.context or builder.site
    if context and any(own := (context.base_url, context.base_url_variable)):
        if not parsed.base_url and not parsed.base_url_variable:
            parsed.base_url, parsed.base_url_variable = own
        if own != (parsed.base_url, parsed.base_url_variable):
            builder.problem(_OTHER_BASE_URL, test.line)
    test.problems, test.warnings = _in_order(builder.problems), _in_order(builder.warnings)
    parsed.tests.append(test)


def _add_notes(parsed: ParsedFile, config: Config) -> None:
    """Report what the config cannot convert, and name its files in every note at the comment that holds it."""
    parsed.problems += (Note(config.line, message) for message in config.problems)
    parsed.warnings += (Note(config.line, message) for message in config.warnings)
    of_tests = [notes for test in parsed.tests for notes in (test.problems, test.warnings)]
    for notes in (parsed.problems, parsed.warnings, *of_tests) if config.files else ():
        notes[:] = [_from_files(note, config) if note.line == config.line else note for note in notes]


def _from_files(note: Note, config: Config) -> Note:
    return Note(note.line, f"{' or '.join(config.files)}: {note.message}")


def _shared_group(cases: list[Case]) -> str:
    outermost = {case.groups[0] if case.groups else "" for case in cases}
    return outermost.pop() if len(outermost) == 1 else ""


def _name(case: Case, file_title: str) -> str:
    groups = case.groups[1:] if file_title else case.groups
    return title(": ".join(part for part in (*groups, case.name) if part))


def _number_namesakes(tests: list[ParsedTest]) -> None:
    names = Names(numbered="{} ({})")
    for position, test in enumerate(tests, 1):
        test.name = names.claim(test.name or (f"Test {position}" if len(tests) > 1 else ""))


def _in_order(notes: Iterable[Note]) -> list[Note]:
    return sorted(notes, key=lambda note: note.line)
