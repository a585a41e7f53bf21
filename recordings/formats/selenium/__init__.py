"""Reads a Selenium IDE project, from version 3 (the browser extension) or 4 (the desktop app)."""

import re
from collections import defaultdict
from collections.abc import Iterator

from recordings.formats.json_source import Node, load
from recordings.formats.limits import Budget
from recordings.formats.parsed import Note, ParsedFile, ParsedTest, Unreadable, Upload
from recordings.formats.selenium.command_reader import CommandReader
from recordings.formats.selenium.commands import is_enabled
from recordings.formats.selenium.state import IMPLICIT_WAIT_MS, State
from recordings.formats.step_list import StepList

DEFAULT_SUITE = "@default-suite"
SHARED_SESSION = (
    "Its suite hands this test the browser of the test before it, but here each test starts with a fresh one. "
    "Begin it with a `run` of what it relies on and turn off Persist session, or waive this if it relies on nothing."
)


def parse(upload: Upload) -> ParsedFile:
    root = load(upload.text, located_by="command")
    if not isinstance(root, Node) or "tests" not in root:
        raise Unreadable(1, "This JSON has no `tests`, so it is not a Selenium IDE project.")
    parsed, budget = ParsedFile([], title=_given_name(root), base_url=root.label("url")), Budget()
    tests, tags = root.nodes("tests"), _tags(root)
    budget.add_tests(root.line, len(tests))
    by_name = {test.label("name"): test for test in reversed(tests)}
    helpers = _helpers(tests, by_name, tags)
    inheriting = {each for suite, members in _suites(root) if suite.get("persistSession") for each in members[1:]}
    for test in tests:
        if not any(map(is_enabled, test.nodes("commands"))):
            parsed.warnings.append(Note(test.line, "This test has no commands, so it is left out."))
        elif id(test) not in helpers:
            suites = [tag for tag in _suites_of(test, tags) if tag != DEFAULT_SUITE]
            made = ParsedTest(_given_name(test), test.line, tags=suites)
            if inheriting & {test.label("id"), test.label("name")}:
                made.problems.append(Note(test.line, SHARED_SESSION))
            step_list = StepList(made, budget, IMPLICIT_WAIT_MS)
            # Version 4 of the IDE writes version 3.0 of the format.
            state = State(step_list, first_index=int(root.label("version").startswith(("3", "4"))))
            parsed.tests.append(CommandReader(state, by_name).read(test))
    if not parsed.tests:
        raise Unreadable(root.line, "The project has no test with a command in it.")
    return parsed


def _given_name(node: Node) -> str:
    name = node.label("name")
    return "" if name.lower() in ("untitled", "untitled project", "new test") else name


def _suites(root: Node) -> Iterator[tuple[Node, list[str]]]:
    """Yield each suite with the ids or names of its tests."""
    for suite in root.nodes("suites") if root.get("suites") else ():
        members = suite["tests"] if isinstance(suite.get("tests"), list) else []
        yield suite, [member for member in members if isinstance(member, str)]


def _tags(root: Node) -> dict[str, dict[str, None]]:
    """Return the tags of each test that is in a suite, by its id."""
    tags: dict[str, dict[str, None]] = defaultdict(dict)
    for suite, members in _suites(root):
        tag = "@" + ("-".join(re.findall(r"\w+", suite.label("name").lower()))[:60] or "suite")
        for member in members:
            tags[member][tag] = None
    return tags


def _suites_of(test: Node, tags: dict[str, dict[str, None]]) -> dict[str, None]:
    """The earliest projects list a suite's tests by name."""
    return tags.get(test.label("id") or test.label("name")) or tags.get(test.label("name") or "?", {})


def _helpers(tests: list[Node], by_name: dict[str, Node], tags: dict[str, dict[str, None]]) -> set[int]:
    """Return the identities of the tests that are in no suite, and that another test leads to by `run`."""

    def callees(test: Node) -> list[Node]:
        runs = (each for each in test.nodes("commands") if each.get("command") == "run" and is_enabled(each))
        return [by_name[name] for run in runs if (name := run.label("target")) in by_name]

    called = {id(callee) for test in tests for callee in callees(test)}
    waiting = [test for test in tests if id(test) not in called or _suites_of(test, tags)]
    roots = {id(test) for test in waiting}
    reached = set(roots)
    while waiting:
        for callee in callees(waiting.pop()):
            if id(callee) not in reached:
                reached.add(id(callee))
                waiting.append(callee)
    return reached - roots
