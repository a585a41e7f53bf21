"""Fills in ${name}. What the file itself stores is put in at once, and the rest is left for the run."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from engine.model.values import Template, Variable
from recordings.formats.json_source import UNSTORABLE, Unconverted, load
from recordings.formats.parsed import Unreadable
from recordings.formats.step_list import StepList
from recordings.formats.text_values import Text, joined

REFERENCE = re.compile(r"\$\{([^{}]{1,200})\}")
ESCAPES = {"\\\\": "\\", "\\n": "\n", "\\r": "\r"}
FROM_PROJECT = "The test does not store a variable that this uses, so it is read from the project's variables."


class Variables:
    def __init__(self, step_list: StepList) -> None:
        self.step_list = step_list
        self._constants: dict[str, Any] = {"nbsp": "\xa0"}
        self._at_run_time: dict[str, str] = {}
        self._counts: set[str] = set()
        self._in_branch = False

    def fill(self, text: str) -> Text:
        """Each odd piece is a name."""
        pieces = REFERENCE.split(text)
        return joined(*(self.value(piece) if odd % 2 else _unescaped(piece) for odd, piece in enumerate(pieces)))

    def value(self, name: str) -> str | Variable:
        root, *path = [name] if name in self._constants else re.findall(r"[^.\[\]]+", name) or [name]
        if root in self._constants:
            text = _member(self._constants[root], path)
            self.step_list.budget.spend(self.step_list.line, characters=len(text))
            return text
        self.step_list.budget.spend(self.step_list.line, characters=50)
        if name in self._at_run_time:
            return Variable(name=self._at_run_time[name])
        if not re.fullmatch(r"\w+", name):
            raise Unconverted("This uses a variable that the test does not store, or a part of one that a script made.")
        self.step_list.warn(FROM_PROJECT)
        return Variable(name=name)

    def store(self, name: str, value: Text) -> None:
        if isinstance(value, Template) or self._in_branch:
            self.step_list.add("store", None, value, self.declare(name))
        else:
            self.store_constant(name, value)

    def store_constant(self, name: str, value: Any) -> None:
        self._constants[_checked(name)] = value

    def store_returned(self, name: str, script: str) -> bool:
        """Store what a script returns if that is a literal list, as one for `forEach` is. Say whether it was."""
        found = re.fullmatch(r"return\s*(\[.*\])\s*;?", script, re.DOTALL)
        if found and name:
            self.store_json(name, found[1] if re.search(r'["\\]', found[1]) else found[1].replace("'", '"'))
        return bool(found and name)

    def items_of(self, name: str) -> list[Any]:
        if not isinstance(items := self._constants.get(name), list):
            raise Unconverted("A loop is converted only over a list that the file itself stores.")
        return items

    def is_number(self, name: str) -> bool:
        return type(self._constants[name]) in (int, float) if name in self._constants else name in self._counts

    @contextmanager
    def left_to_the_run(self) -> Iterator[None]:
        """Read a branch. The run stores what it stores, and it may change no value that was put in at once."""
        before, was_in_branch, self._in_branch = dict(self._constants), self._in_branch, True
        try:
            yield
        finally:
            self._in_branch = was_in_branch
        if any(self._constants.get(name) is not value for name, value in before.items()):
            raise Unconverted("A branch that changes a value which the file stored before it is not converted.")
        self._constants = before

    def store_json(self, name: str, source: str) -> None:
        try:
            if REFERENCE.search(source):
                raise Unconverted("JSON with variables in it is not supported.")
            self._constants[_checked(name)] = load(source)
        except Unreadable:
            raise Unconverted("What this stores is not valid JSON.") from None

    def declare(self, name: str, *, is_count: bool = False) -> str:
        """Note that only a run will know the variable, and return its name there."""
        self._constants.pop(_checked(name), None)
        self._counts = self._counts | {name} if is_count else self._counts - {name}
        plain = name if re.fullmatch(r"\w+", name) else re.sub(r"\W", "_", name) + f"_{len(self._at_run_time)}"
        return self._at_run_time.setdefault(name, plain)


def _checked(name: str) -> str:
    if not 0 < len(name) <= 200:
        raise Unconverted("This needs the name of a variable, of at most 200 characters.")
    return name


def _unescaped(text: str) -> str:
    return re.sub(r"\\[\\nr]", lambda escape: ESCAPES[escape[0]], text)


def _member(value: Any, path: list[str]) -> str:
    try:
        for key in path:
            sized = key == "length" and isinstance(value, list | str)
            value = len(value) if sized else value[int(key) if isinstance(value, list) else key]
    except (LookupError, TypeError, ValueError):
        raise Unconverted("The stored value has no such part.") from None
    if isinstance(value, dict | list) or UNSTORABLE.search(str(value)):
        raise Unconverted("A list or an object cannot be used as text.")
    return value if isinstance(value, str) else json.dumps(value)
