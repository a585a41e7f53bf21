"""How much one file may ask for. Going past any limit refuses the whole file, and says which limit it was."""

import re
from itertools import islice

from recordings.formats.parsed import Unreadable

MAX_BYTES = 5 * 2**20
MAX_TOKENS = 300_000
"""Words, symbols and line ends. A syntax tree takes up to a kilobyte for each, so they are counted first."""
MAX_PARSE_SECONDS = 5
MAX_NESTING = 100
MAX_CALL_DEPTH = 20
MAX_TESTS = 1_000
MAX_STEPS = 10_000
MAX_NOTES = 10_000
MAX_OPERATIONS = 500_000
MAX_CHARACTERS = 20_000_000
MAX_LOCATOR_PARTS = 50
MAX_PLACEHOLDERS = 200
"""In one f-string. Python 3.11 takes quadratic time to parse them."""
MAX_PATTERN_LENGTH = 2_000

_TOKEN = re.compile(r"^[ \t]*+(?:#|//).*|\w+|\S|(?<=\S)[ \t]*+$", re.MULTILINE)


def exceeded(line: int, what: str, limit: int, unit: str) -> Unreadable:
    return Unreadable(line, f"{what}: the limit is {limit:,} {unit}.")


def too_deep(line: int) -> Unreadable:
    return exceeded(line, "The code is nested too deeply", MAX_NESTING, "levels")


def check_locator_length(line: int, parts: int) -> None:
    if parts > MAX_LOCATOR_PARTS:
        raise exceeded(line, "A locator is too long", MAX_LOCATOR_PARTS, "parts")


def check_length(text: str) -> None:
    if extra := next(islice(_TOKEN.finditer(text), MAX_TOKENS, None), None):
        line = text.count("\n", 0, extra.start()) + 1
        raise exceeded(line, "The file holds too much code", MAX_TOKENS, "words and symbols")


class Nesting:
    """Counts the levels of a recursive walk, which so stops well before Python's own stack would."""

    def __init__(self) -> None:
        self._depth = 0

    def at(self, line: int) -> "Nesting":
        if self._depth >= MAX_NESTING:
            raise too_deep(line)
        return self

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1


class Budget:
    """What a file has used so far. Helpers and constants can make a short file expand exponentially."""

    def __init__(self) -> None:
        self._operations = self._characters = self._steps = self.tests = self._notes = 0

    def spend(self, line: int, operations: int = 1, characters: int = 0) -> None:
        self._operations += operations
        self._characters += characters
        if self._operations > MAX_OPERATIONS:
            raise exceeded(line, "The file's helpers and values expand too far", MAX_OPERATIONS, "operations")
        if self._characters > MAX_CHARACTERS:
            raise exceeded(line, "The file's text expands too far", MAX_CHARACTERS, "characters")

    def add_step(self, line: int) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise exceeded(line, "The file has too many steps", MAX_STEPS, "steps in a file")

    def add_note(self, line: int) -> None:
        self._notes += 1
        if self._notes > MAX_NOTES:
            raise exceeded(line, "Too much of the file cannot be converted", MAX_NOTES, "problems and warnings")

    def add_tests(self, line: int, count: int = 1) -> None:
        self.tests += count
        if self.tests > MAX_TESTS:
            raise exceeded(line, "The file has too many tests", MAX_TESTS, "tests in a file")
