"""Writes calls and values as code, in the language and style of the statement that they go into."""

import re
from collections.abc import Iterable, Mapping

from engine.model.locators import Call, Locator
from engine.model.values import Pattern, Template
from engine.redact.redaction import MASK
from healing.patches.statements import Statement
from healing.patches.syntax import Edit, SourceCall, Span, Unpatchable

RUN_TIME = "Its locator is built at run time, and the heal changes that part."
ESCAPES = {"\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
FLAG_NAMES = {"i": "re.IGNORECASE", "m": "re.MULTILINE", "s": "re.DOTALL"}


class Writer:
    def __init__(
        self, statement: Statement, expressions: Mapping[object, str], run_time_texts: Iterable[str], page: str
    ) -> None:
        """`expressions` has the statement's own code for the values that it computes."""
        self.statement, self._expressions, self._page = statement, expressions, page
        self._run_time_texts = [text for text in run_time_texts if text.strip()]
        self._is_python = statement.is_python

    def chain(self, calls: Iterable[Call], separator: str = ".") -> str:
        return separator.join(map(self.call, calls))

    def call(self, call: Call) -> str:
        if call.args is None:
            return self._name(call.name) + ("" if self._is_python else "()")
        options = [self._option(name, value) for name, value in call.options]
        arguments = [*map(self.value, call.args), *([self._braced(", ".join(options))] if options else [])]
        return f"{self._name(call.name)}({', '.join(arguments)})"

    def value(self, value: object, like: str = "") -> str:
        """`like` is the code that it replaces, whose quotes it takes."""
        if not isinstance(value, int) and value in self._expressions:
            return self._expressions[value]
        match value:
            case bool():
                return str(value) if self._is_python else str(value).lower()
            case int():
                return str(value)
            case str():
                self._check_is_constant(value)
                return self._string(value, like)
            case Pattern():
                self._check_is_constant(value.source.replace("\\", ""))
                return self._pattern(value)
            case Locator() if self._page:
                return f"{self._page}.{self.chain(part.call() for part in value.parts)}"
        raise Unpatchable(RUN_TIME if isinstance(value, Template) else "The page has no name on this line.")

    def rewrite(self, source: SourceCall, ran: Call, new: Call) -> list[Edit]:
        """Return the fewest edits that turn the call into `new`. `ran` has the values that it had."""
        old_values = ran.args or ()
        if source.is_opaque or len(source.arguments) != len(old_values):
            raise Unpatchable(RUN_TIME)
        opening = self.statement.text(Span(source.name_span.end, source.arguments[0].span.start)) if old_values else ""
        has_same_shape = bool(old_values and new.args) or ran.name == new.name
        if not has_same_shape or opening.count("(") > 1:
            return [Edit(source.name_span.start, source.end, self.call(new))]
        is_renamed = source.name != new.name
        edits = [Edit(*source.name_span, self._name(new.name))] if is_renamed else []
        for argument, before, after in zip(source.arguments, old_values, new.args or (), strict=True):
            code = self.statement.text(argument.value_span)
            span = argument.span if is_renamed else argument.value_span
            edits.append(Edit(*span, code if before == after else self.value(after, code)))
        edits += self._rewrite_options(source, dict(ran.options), dict(new.options))
        return [edit for edit in edits if edit.text != self.statement.text(Span(edit.start, edit.end))]

    def _rewrite_options(self, source: SourceCall, old: dict[str, object], new: dict[str, object]) -> list[Edit]:
        text, written = self.statement.text, list(source.options.values())
        added = [self._option(name, value) for name, value in new.items() if name not in source.options]
        after_arguments = source.arguments[-1].span.end if source.arguments else source.end - 1
        if not new:
            return [Edit(after_arguments, source.options_span.end, "")] if source.options_span else []
        if not written:
            separator = self._separator(source.arguments[-1].span.start) if source.arguments else ""
            end = source.options_span.end if source.options_span else after_arguments
            return [Edit(after_arguments, end, separator + self._braced((separator or ", ").join(added)))]
        entries, separators = [], []
        for at, (name, argument) in enumerate(source.options.items()):
            if name in new and new[name] != old.get(name):
                entries.append(self._option(name, new[name], text(argument.value_span)))
            elif name in new or (name not in old and argument.value is False and name == "exact"):
                entries.append(text(argument.span))
            else:
                continue
            separators.append(text(Span(written[at - 1].span.end, argument.span.start)) if at else "")
        separators += [self._separator(written[-1].span.start)] * len(added)
        code = "".join(map("".join, zip(["", *separators[1:]], entries + added, strict=True)))
        return [Edit(written[0].span.start, written[-1].span.end, code)]

    def _separator(self, start: int) -> str:
        """Return what goes between arguments: a new line, if the one that starts here has its own."""
        own_line = re.search(r"\n[ \t]*\Z", self.statement.site.text[:start])
        return f",{own_line[0]}" if own_line else ", "

    def _option(self, name: str, value: object, like: str = "") -> str:
        name, code = self._name(name), self.value(value, like)
        return f"{name}={code}" if self._is_python else name if code == name else f"{name}: {code}"

    def _braced(self, options: str) -> str:
        if self._is_python:
            return options
        is_tight = re.search(r"[(,] ?\{\w", self.statement.site.text)
        return f"{{{options}}}" if is_tight else f"{{ {options} }}"

    def _name(self, name: str) -> str:
        return name if self._is_python else re.sub(r"_(\w?)", lambda found: found[1].upper(), name)

    def _check_is_constant(self, text: str) -> None:
        if MASK in text:
            raise Unpatchable("The new locator holds a secret.")
        if any(re.search(rf"(?<!\w){re.escape(each)}(?!\w)", text) for each in self._run_time_texts):
            raise Unpatchable("The new locator spells out a value that the test only knows at run time.")

    def _string(self, text: str, like: str) -> str:
        quote = like[-1] if like.endswith(('"', "'")) and not _needs_quote(like) else self.statement.site.quote
        other = "'" if quote == '"' else '"'
        quote = other if quote in text and other not in text else quote
        return quote + "".join(f"\\{quote}" if each == quote else self._character(each) for each in text) + quote

    def _character(self, character: str) -> str:
        if character in ESCAPES or character.isprintable():
            return ESCAPES.get(character, character)
        code = ord(character)
        return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}" if self._is_python else f"\\u{{{code:x}}}"

    def _pattern(self, pattern: Pattern) -> str:
        if not self._is_python:
            is_plain = re.fullmatch(r"(?!\*)(?:[^\\\[/]|\\.|\[(?:[^\\\]]|\\.)*+\])++", pattern.source)
            flags = "".join(dict.fromkeys(pattern.flags))
            if is_plain and pattern.source.isprintable():
                return f"/{pattern.source}/{flags}"
            return f"new RegExp({self._string(pattern.source, '')}, {self._string(flags, '')})"
        if not self.statement.site.imports_re:
            raise Unpatchable("The new locator has a regular expression, and the file does not import re.")
        quote, flags = self.statement.site.quote, " | ".join(FLAG_NAMES[flag] for flag in pattern.flags)
        can_be_raw = pattern.source.isprintable() and quote not in pattern.source
        source = f"r{quote}{pattern.source}{quote}" if can_be_raw else self._string(pattern.source, "")
        return f"re.compile({', '.join(filter(None, (source, flags)))})"


def _needs_quote(literal: str) -> bool:
    """Whether the literal has its kind of quote only because the other kind is in it."""
    return {"'", '"'} <= set(literal)
