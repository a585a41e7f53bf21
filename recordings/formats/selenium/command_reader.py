"""Follows a test's commands, into the tests that it runs, and through its simple branches and loops."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from engine.actions import ACTIONS
from engine.actions.selenium import ON_THE_WINDOW
from recordings.formats.json_source import Node, Unconverted
from recordings.formats.limits import MAX_CALL_DEPTH, exceeded
from recordings.formats.parsed import Note, ParsedTest
from recordings.formats.selenium import windows
from recordings.formats.selenium.commands import is_enabled, reader_of
from recordings.formats.selenium.conditions import read_condition
from recordings.formats.selenium.state import RULES, Command, State

OPENERS = ("if", "while", "times", "forEach", "do", "try")
CLOSERS = ("end", "repeatIf")
BRANCHES = ("else", "elseIf", "catch", "finally")
BLOCK = "Of branches and loops, only if, times and forEach are converted. The commands inside this one are left out."
UNPAIRED = "This has no `end`, or belongs to no `if`."
ENDS_ELSEWHERE = "The commands of a branch must end in the window and the frame that they began in."
MAX_ROUNDS = 1000
NO_PAGE = "This comes before the test opens any page. Each test starts in a fresh browser, so begin it with `open`."

Branch = tuple[Node, list[Node]]
"""A command that starts a block or a branch of it, and the commands that are inside."""


class CommandReader:
    def __init__(self, state: State, tests: dict[str, Node]) -> None:
        self.state, self.step_list, self.tests = state, state.step_list, tests
        self._running: list[Node] = []
        self._depth = 0

    def read(self, test: Node) -> ParsedTest:
        self._follow(test)
        played = self.step_list.finish()
        for action in played.actions:
            if action.step.action == "goto":
                break
            if action.step.target or action.step.action == "to_have_title":
                played.problems.insert(0, Note(action.line, NO_PAGE))
                break
        return played

    def _follow(self, test: Node) -> None:
        self._running.append(test)
        self._read_all(test.nodes("commands"))
        self._running.pop()

    def _read_all(self, nodes: Sequence[Node]) -> None:
        position = 0
        while position < len(nodes):
            node, position = nodes[position], position + 1
            with self.step_list.at(node.line):
                if not is_enabled(node):
                    self.step_list.comment = self.step_list.comment if node.get("command") else node.label("comment")
                elif _name(node) in OPENERS:
                    branches, position = _branches(nodes, position - 1)
                    self._block(branches)
                elif _name(node) in (*BRANCHES, *CLOSERS):
                    raise Unconverted(UNPAIRED)
                else:
                    self._read(self._command(node))

    def _block(self, branches: list[Branch]) -> None:
        if not branches:
            raise Unconverted(UNPAIRED)
        (head, body), *others = branches
        command, variables = self._command(head), self.state.variables
        with self._nested(head):
            if command.name == "if":
                self._if(branches)
            elif command.name == "times" and not others:
                for _ in range(_rounds(str(variables.fill(command.target)))):
                    self._read_all(body)
            elif command.name == "forEach" and not others:
                _rounds(str(len(items := variables.items_of(command.target))))
                for item in items:
                    variables.store_constant(command.value, item)
                    self._read_all(body)
            else:
                raise Unconverted(BLOCK)

    @contextmanager
    def _nested(self, node: Node) -> Iterator[None]:
        if self._depth >= MAX_CALL_DEPTH:
            raise exceeded(node.line, "Branches and loops are nested too deeply", MAX_CALL_DEPTH, "levels")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def _if(self, branches: list[Branch]) -> None:
        if not branches:
            return
        (head, body), *others = branches
        with self.step_list.at(head.line), self._nested(head):
            if _name(head) not in ("if", "elseIf", "else") or (_name(head) == "else" and others):
                raise Unconverted(UNPAIRED)
            condition = _name(head) == "else" or read_condition(self._command(head).target, self.state.variables)
            if isinstance(condition, bool):
                return self._read_all(body) if condition else self._if(others)
            self.step_list.add(condition.action, None, *condition.values, negated=condition.negated, condition=True)
            self._branch(lambda: self._read_all(body))
            if others:
                self.step_list.add("otherwise")
                self._branch(lambda: self._if(others))
            self.step_list.add("end_if")

    def _branch(self, read: Callable[[], None]) -> None:
        """Read commands that may not run, so that nothing which is settled while reading may depend on them."""
        line, place = self.step_list.line, (self.step_list.tab, self.state.frame)
        with self.state.variables.left_to_the_run():
            read()
            self.step_list.line = line
        if place != (self.step_list.tab, self.state.frame):
            raise Unconverted(ENDS_ELSEWHERE)

    def _command(self, node: Node) -> Command:
        name, target, value = (node.text(key, "").strip() for key in ("command", "target", "value"))
        command = Command(name, target, value, node)
        fallbacks = command.fallbacks
        size = len(target) + len(value) + len(node.label("comment")) + sum(map(len, fallbacks))
        self.step_list.budget.spend(node.line, len(node.array("targets")), size)
        return command

    def _read(self, command: Command) -> None:
        self.step_list.comment = command.node.label("comment") or self.step_list.comment
        if command.name == "run":
            self._run(command)
            return
        if command.name == "executeScript" and self.state.variables.store_returned(command.value, command.target):
            return
        if not (read := reader_of(command.name)):
            raise Unconverted("Selenium IDE has no such command. A plugin may have added it.")
        latest = self.step_list.items[-1:]
        read(self.state, command)
        if self.step_list.items[-1:] != latest:
            self._note_cause()
        if command.node.get("opensWindow"):
            windows.note_popup(self.state, command)

    def _note_cause(self) -> None:
        item = self.step_list.items[-1]
        action = ACTIONS[item.step.action]
        if self.state.cause and action.name in ON_THE_WINDOW:
            item.step = item.step.model_copy(update={"options": item.step.options | RULES})
        if not action.is_check and not action.awaits and item is not self.state.announced:
            self.state.cause, self.state.visible = item, None

    def _run(self, command: Command) -> None:
        test = self.tests.get(command.node.label("target"))
        if test is None:
            raise Unconverted("The project has no test of this name.")
        if any(test is running for running in self._running):
            raise Unconverted("This runs a test that is already running, so it would never end.")
        if len(self._running) > MAX_CALL_DEPTH:
            raise exceeded(command.node.line, "Tests run one another too deeply", MAX_CALL_DEPTH, "levels")
        self._follow(test)


def _name(node: Node) -> str:
    return node.label("command") if is_enabled(node) else ""


def _branches(nodes: Sequence[Node], start: int) -> tuple[list[Branch], int]:
    """Return the branches of the block that starts here, or none if it has no end, and the position after it."""
    branches: list[Branch] = [(nodes[start], [])]
    depth = 1
    for position in range(start + 1, len(nodes)):
        name = _name(nodes[position])
        depth += (name in OPENERS) - (name in CLOSERS)
        if not depth:
            return branches, position + 1
        if depth == 1 and name in BRANCHES:
            branches.append((nodes[position], []))
        else:
            branches[-1][1].append(nodes[position])
    return [], len(nodes)


def _rounds(count: str) -> int:
    if not (count.isascii() and count.isdecimal() and len(count) < 9 and int(count) <= MAX_ROUNDS):
        raise Unconverted(
            f"A loop is converted if the file itself gives its rounds, and they are at most {MAX_ROUNDS}."
        )
    return int(count)
