"""Text, numbers and regular expressions, worked out as far as they can be before a run."""

import re
import warnings
from collections.abc import Iterable
from typing import Literal, TypeGuard

from engine.model.values import FLAGS, Pattern, Template, Variable
from recordings.formats.limits import MAX_PATTERN_LENGTH
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Context,
    GlobalPattern,
    Reading,
    RuntimeValue,
    Unconvertible,
    Unknown,
)
from recordings.formats.reader.step_builder import PendingText, StepBuilder, length
from recordings.formats.text_values import joined

UNKEPT = "Only text, a value, an attribute, a count, the address or the title, exactly as read, can be used later."

_FLAGS: tuple[Literal["i", "m", "s"], ...] = ("i", "m", "s")
_REGEX_TOKEN = re.compile(
    r"\\k<(?P<js>\w+)>|\(\?P=(?P<python>\w+)\)|\\.|\[(?:\\.|[^\]\\])*+\]?|(?P<group>\((?:\?P?<(?P<name>\w+)>|(?!\?)))",
    re.DOTALL,
)


def is_number(thing: RuntimeValue) -> TypeGuard[int | float]:
    return isinstance(thing, int | float) and not isinstance(thing, bool) and abs(thing) < 1e15


def digits(number: float) -> str:
    return str(int(number)) if number == int(number) else str(number)


def join(builder: StepBuilder, things: Iterable[RuntimeValue]) -> str | Template | Unknown:
    pieces: list[str | Variable] = []
    for thing in map(builder.remember, things):
        thing = thing.as_text(builder) if isinstance(thing, PendingText) else thing
        builder.spend(1, length(thing))
        if isinstance(thing, Template):
            pieces += thing.pieces
        elif isinstance(thing, str):
            pieces.append(thing)
        elif is_number(thing) and (isinstance(thing, int) or thing != int(thing)):  # Languages differ on 1.0.
            pieces.append(str(thing))
        elif isinstance(thing, Reading):
            return Unknown(UNKEPT, inert=True)
        else:
            return thing if isinstance(thing, Unknown) else COMPUTED
    return joined(*pieces)


def environment_variable(builder: StepBuilder, name: RuntimeValue) -> Template:
    if not isinstance(name, str) or not re.fullmatch(r"\w{1,200}", name):
        raise builder.refusal(name, "The name of a variable may hold only letters, digits and underscores.")
    if name in builder.made:
        raise Unconvertible("This environment variable has the same name as a value that the test reads or makes.")
    builder.variables.reserve(name)
    return Template(pieces=(Variable(name=name),))


def lone_variable(thing: RuntimeValue) -> Variable | None:
    match thing:
        case Template(pieces=[Variable() as variable]):
            return variable
    return None


def with_default(builder: StepBuilder, thing: RuntimeValue, default: RuntimeValue) -> RuntimeValue:
    """Return a value that falls back on `default` where the variable in `thing` is not set."""
    variable = lone_variable(thing)
    if variable is None or variable.default is not None:
        return thing if isinstance(thing, Unknown) else COMPUTED
    if variable.name in builder.made:
        return thing if default == "" else COMPUTED
    if default is None:
        return thing
    text = join(builder, [default])
    return Template(pieces=(Variable(name=variable.name, default=text),)) if isinstance(text, str) else COMPUTED


def base_url_of(context: Context) -> str | Template:
    """Return the value of a test runner's fixture. Without one, an address that is built on it stays relative."""
    if not context.base_url_variable:
        return context.base_url
    return Template(pieces=(Variable(name=context.base_url_variable, default=context.base_url),))


def escaped(text: str) -> str:
    """Unlike `re.escape`, write only escapes that JavaScript reads too."""
    return re.sub(r"[\\^$.*+?()\[\]{}|]", r"\\\g<0>", text)


def compiled(builder: StepBuilder, source: str, flags: RuntimeValue) -> Pattern:
    """Return the pattern with `flags`, which are letters or the bits of Python's."""
    if isinstance(flags, int):
        other = "?" if flags & ~int(re.IGNORECASE | re.MULTILINE | re.DOTALL | re.UNICODE) else ""
        flags = other + "".join(letter for letter, flag in FLAGS.items() if flags & int(flag))
    return pattern(builder, source, flags if isinstance(flags, str) else "?")


def pattern(builder: StepBuilder, source: str, flags: str = "") -> Pattern:
    if len(source) > MAX_PATTERN_LENGTH:
        raise Unconvertible(f"A regular expression may have at most {MAX_PATTERN_LENGTH:,} characters.")
    if set(flags) - set("imsgdu"):  # The last three do not change whether a pattern that Python accepts matches.
        raise Unconvertible("A regular expression may have only the flags for ignore case, multiline and dot-all.")
    # Compiling a wide range of characters takes Python about as long as a thousand operations do.
    builder.spend(len(source) + 1000 * len(re.findall(r"-(?:[^\x00-\u0fff]|\\[uUN])", source)))
    source = _without_group_names(source)
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(source)
    except (re.error, RecursionError, OverflowError, ValueError):
        raise Unconvertible("This regular expression uses syntax that Python and the browser do not share.") from None
    kind = GlobalPattern if "g" in flags else Pattern
    return kind(source=source, flags=tuple(flag for flag in _FLAGS if flag in flags))


def _without_group_names(source: str) -> str:
    """Python compiles the pattern and the browser runs it, and each rejects the other's way to name a group."""
    names: list[str | None] = []

    def rewrite(found: re.Match[str]) -> str:
        if found["group"]:
            names.append(found["name"])
            return "("
        name = found["js"] or found["python"]
        return f"(?:\\{names.index(name) + 1})" if name and name in names else found[0]

    return _REGEX_TOKEN.sub(rewrite, source)
