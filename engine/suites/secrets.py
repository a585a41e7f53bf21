"""Learns a suite's secrets from its environment and from what it types, and keeps them out of what is stored."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePath

from engine.model.journal import storable
from engine.model.locators import Locator
from engine.model.steps import Step
from engine.model.values import Template, Value, Variable
from engine.redact.redaction import MASK, SECRET_NAME, Masker, is_distinctive, map_strings, mask_secrets
from engine.redact.url_hashes import hash_urls

COLOURS = re.compile(r"\x1b\[[\d;]*m")
PLAIN_ADDRESS = re.compile(r"https?://[^@?#]*")
LONGEST = 2000


class SuiteSecrets:
    def __init__(self) -> None:
        self.known: set[str] = set()
        self._names: dict[str, str] = {}
        """The values of the variables that are named like secrets. A weak one counts only once it is typed."""

    def note_environment(self, environment: Mapping[str, str]) -> None:
        for name, value in environment.items():
            is_place = PurePath(value).is_absolute() and re.search(r"PWD$|PATH|FILE|DIR|SOCK|AUTHORITY", name)
            if value and SECRET_NAME.search(name) and not is_place and not PLAIN_ADDRESS.fullmatch(value):
                self._names[value] = name
                self.known |= {value} if is_distinctive(value) else set()

    def note_typing(self, values: Iterable[Value], *, is_password: bool) -> None:
        texts = (each for each in values if isinstance(each, str) and each)
        self.known.update(text for text in texts if is_password or text in self._names)

    def are_in(self, locator: Locator) -> bool:
        return Masker(self.known, weak="ignore").finds(str(locator))

    def text(self, text: str, *, weak: bool = False) -> str:
        """Mask a text. Unless it is `weak`, a secret that is an ordinary word stays, as a mask would point to it."""
        masked = mask_secrets(COLOURS.sub("", text), self.known, weak="exact" if weak else "ignore", remnants=True)
        return storable(hash_urls(masked), LONGEST)

    def source(self, text: str) -> str:
        """Mask a statement of the suite's source, and change nothing else of it."""
        quoted = (f"{quote}{each}{quote}" for each in self.known for quote in "\"'`" if not is_distinctive(each))
        for literal in quoted:
            text = text.replace(literal, f"{literal[0]}{MASK}{literal[0]}")
        return mask_secrets(text, self.known, weak="ignore")

    def locator(self, locator: Locator) -> Locator:
        if not self.are_in(locator):
            return locator
        return Locator.model_validate(map_strings(locator.dump(), self.text, keep={"kind", "flags"}))

    def step(self, step: Step) -> Step:
        return step.model_copy(update={"values": tuple(map(self._value, step.values))})

    def _value(self, value: Value) -> Value:
        if not isinstance(value, str):
            return type(value).model_validate(map_strings(value.dump(), self.text))
        if value not in self.known:
            return self.text(value)
        name = self._names.get(value, "")
        return Template(pieces=(Variable(name=name if name.isidentifier() else "password"),))
