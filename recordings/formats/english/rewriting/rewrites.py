"""A table of rewrites, each of which puts one way of saying something into the way that the rules read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from recordings.formats.english.rules import Clause

LONGEST = 400
"""Longer words are left as they are, so that reading stays quick."""
Reword = Callable[[Clause], str | None]


@dataclass
class Rewrite:
    pattern: str
    result: str | Reword
    """A template that names the pattern's groups in braces, or a function, which may pass by returning None."""

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.IGNORECASE)


class Rewrites(list[Rewrite]):
    """Each is applied at most once, in order. A pattern must fit all the words, and cannot see inside quotes."""

    def add(self, result: str | Reword, *patterns: str) -> None:
        self.extend(Rewrite(pattern, result) for pattern in patterns)

    def on(self, *patterns: str) -> Callable[[Reword], Reword]:
        def add(reword: Reword) -> Reword:
            self.add(reword, *patterns)
            return reword

        return add

    def apply(self, clause: Clause, words: str) -> str:
        for rewrite in self if len(words) <= LONGEST else ():
            if not (found := rewrite.regex.fullmatch(words)):
                continue
            if isinstance(rewrite.result, str):
                words = rewrite.result.format_map(found.groupdict(""))
            else:
                words = rewrite.result(replace(clause, groups={"all": words, **found.groupdict()})) or words
        return words
