"""The clock: timestamps, and dates relative to now. A date becomes a step for each format that it is written in."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from pydantic import JsonValue

from engine.model.values import Template
from recordings.formats.reader.arithmetic import Number
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import COMPUTED, Draft, Library, RuntimeValue, Unconvertible
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.strings import SLICING, sliced
from recordings.formats.reader.symbolic import Symbolic
from recordings.formats.reader.texts import is_number, join
from recordings.formats.tree import api_name

_DAY = "YYYY-MM-DD"
_INSTANT = "YYYY-MM-DDTHH:mm:ss.SSS[Z]"
_SECONDS_IN = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_UNITS = ("year", "month", *_SECONDS_IN)
_MOVE = re.compile(rf"(?:(add|plus)|sub|minus)_({'|'.join(_UNITS)})s")
_TOKENS = ("MMMM", "MMM", "MM", "M", "HH", "H", "hh", "h", "mm", "ss")
_TOKENS_BY_LIBRARY = {
    "unicode": {"yyyy": "YYYY", "yy": "YY", "dd": "DD", "d": "D", "do": "Do", "EEEE": "EEEE", "EEE": "EEE", "a": "A"},
    "dayjs": {"YYYY": "YYYY", "YY": "YY", "DD": "DD", "D": "D", "dddd": "EEEE", "ddd": "EEE", "A": "A", "T": "T"},
    "csharp": {"yyyy": "YYYY", "yy": "YY", "dd": "DD", "d": "D", "dddd": "EEEE", "ddd": "EEE", "tt": "A", "T": "T"},
}
_FORMAT_TOKEN = re.compile(r"'[^']*'|\[[^\]]*\]|do|([A-Za-z])\1*|%")
_UNKNOWN_FORMAT = "This format for a date cannot be converted."
_LOCAL_DIGITS = {"en-US": "M/D/YYYY", "en-GB": "DD/MM/YYYY", "en-CA": _DAY, "sv-SE": _DAY, "de-DE": "D.M.YYYY"}
_LOCAL_DIGITS["fr-FR"] = "DD/MM/YYYY"
_PARTS = {"year": "YYYY", "full_year": "YYYY", "month": "M", "day": "D", "date": "D"}

Moves = tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Duration(Symbolic):
    moves: Moves


@dataclass(frozen=True)
class Instant:
    anchor: Draft
    """Where the test reads the clock."""
    moves: Moves = ()
    is_utc: bool = False

    def moved(self, moves: Moves, sign: int = 1) -> "Instant":
        if len(self.moves) > 20:
            raise Unconvertible("This date is moved too often.")
        return replace(self, moves=(*self.moves, *((count * sign, unit) for count, unit in moves if count)))

    def written(self, builder: StepBuilder, pattern: str) -> RuntimeValue:
        moves = (f" {'+-'[count < 0]} {abs(count)} {unit}{'s' * (abs(count) != 1)}" for count, unit in self.moves)
        options: dict[str, JsonValue] = {"utc": True} if self.is_utc else {}
        return builder.compute_at(self.anchor, "date", ["now" + "".join(moves), pattern], "date", options)


@dataclass(frozen=True)
class Timestamp(Symbolic):
    instant: Instant
    per_second: int = 1000
    is_whole: bool = True
    is_numeric = True

    def operate(self, builder: StepBuilder, sign: str, left: RuntimeValue, right: RuntimeValue) -> RuntimeValue:
        other = right if left is self else left
        if not is_number(other):
            return NotImplemented if sign == "+" and not isinstance(other, Symbolic) else COMPUTED
        if (sign, other, self.per_second) == ("*", 1000, 1):
            return replace(self, per_second=1000)
        if (sign, other, self.per_second) == ("/", 1000, 1000) and left is self:
            return replace(self, per_second=1, is_whole=False)
        if (sign == "+" or (sign == "-" and left is self)) and other % self.per_second == 0:
            moves = _in_largest_unit(int(other // self.per_second))
            return replace(self, instant=self.instant.moved(moves, 1 if sign == "+" else -1))
        return COMPUTED

    def parsed(self, builder: StepBuilder, options: dict[str, bool]) -> RuntimeValue:
        return replace(self, is_whole=self.is_whole or options["whole"])

    def rounded(self, builder: StepBuilder) -> RuntimeValue:
        return replace(self, is_whole=True)

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        if self.instant.moves:
            return COMPUTED
        stamp = builder.compute_at(self.instant.anchor, "unique", ["timestamp"], "timestamp")
        if self.per_second == 1000:
            return stamp if self.is_whole else COMPUTED
        seconds = builder.compute_at(self.instant.anchor, "slice", [stamp], "seconds", {"end": -3})
        return seconds if self.is_whole else join(builder, [seconds, ".", sliced(builder, stamp, -3, None)])


@dataclass(frozen=True)
class Part(Symbolic):
    """A date's year, month or day, with what the test has added to it."""

    instant: Instant
    token: str
    added: int = 0
    is_numeric = True

    def operate(self, builder: StepBuilder, sign: str, left: RuntimeValue, right: RuntimeValue) -> RuntimeValue:
        if left is self and sign in ("+", "-") and is_number(right) and isinstance(right, int):
            return replace(self, added=self.added + (right if sign == "+" else -right))
        return NotImplemented

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        if self.token == "YYYY":
            return self.instant.moved(((self.added, "year"),)).written(builder, self.token)
        return COMPUTED if self.added else self.instant.written(builder, self.token)

    def as_number(self, builder: StepBuilder) -> RuntimeValue:
        text = self.as_text(builder)
        return Number(text, is_whole=True) if isinstance(text, Template) else None

    def call(self, call: Invocation) -> RuntimeValue:
        is_padded = (call.name, call.arguments) in (("pad_start", [2, "0"]), ("zfill", [2]), ("format_as", ["02d"]))
        if is_padded and self.token != "YYYY":
            return replace(self, token=self.token[0] * 2).as_text(call.builder)
        return NotImplemented

    def stringified(self, builder: StepBuilder) -> RuntimeValue:
        return _PartText(self)


@dataclass(frozen=True)
class _PartText(Symbolic):
    part: Part

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        return self.part.as_text(builder)

    def call(self, call: Invocation) -> RuntimeValue:
        return self.part.call(call)


@dataclass(frozen=True)
class _IsoText(Symbolic):
    """What `toISOString` gives. Most tests keep only its day."""

    instant: Instant

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        return self.instant.written(builder, _INSTANT)

    def call(self, call: Invocation) -> RuntimeValue:
        if call.name in SLICING and call.arguments == [0, 10]:
            return self.instant.written(call.builder, _DAY)
        if call.name == "split" and call.arguments == ["T"]:
            return [self.instant.written(call.builder, half) for half in _INSTANT.split("T")]
        return NotImplemented


@dataclass(frozen=True, eq=False)
class Date(Symbolic):
    state: dict[str, RuntimeValue]
    """Holds its instant, which JavaScript can change in place."""
    has_time: bool = True
    tokens: str = "unicode"
    changes_itself: bool = False
    """Adding to it gives no new date, as for moment."""

    @property
    def instant(self) -> Instant:
        if not isinstance(instant := self.state["instant"], Instant):
            raise Unconvertible("This date is changed inside a branch, so it cannot be converted outside it.")
        return instant

    def at(self, instant: Instant) -> "Date":
        return replace(self, state={"instant": instant})

    def moved(self, moves: Moves, sign: int) -> RuntimeValue:
        if not self.has_time and any(_SECONDS_IN.get(unit, 86_400) < 86_400 for _, unit in moves):
            return COMPUTED
        return self.at(self.instant.moved(moves, sign))

    def operate(self, builder: StepBuilder, sign: str, left: RuntimeValue, right: RuntimeValue) -> RuntimeValue:
        if left is self and isinstance(right, Duration) and sign in ("+", "-"):
            return self.moved(right.moves, 1 if sign == "+" else -1)
        return NotImplemented

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        return COMPUTED if self.has_time or self.tokens == "csharp" else self.instant.written(builder, _DAY)

    def attribute(self, builder: StepBuilder, written: str) -> RuntimeValue:
        is_part = written.lower() in ("year", "month", "day") and self.tokens != "dayjs"
        return Part(self.instant, _PARTS[written.lower()]) if is_part else NotImplemented

    def call(self, call: Invocation) -> RuntimeValue:
        builder, instant = call.builder, self.instant
        if move := _MOVE.fullmatch(call.name):
            return self.moved(((call.integer(call.take("amount")), move[2]),), 1 if move[1] else -1)
        match call.name, call.arguments:
            case "add" | "subtract", [amount, str(unit)] if unit.removesuffix("s") in _UNITS:
                moved = instant.moved(
                    ((call.integer(amount), unit.removesuffix("s")),), 1 if call.name == "add" else -1
                )
                if self.changes_itself:
                    builder.write(self.state, "instant", moved)
                return self if self.changes_itself else self.at(moved)
            case "strftime" | "format_as", [str(pattern)] if "%" in pattern:
                return instant.written(builder, _strftime(pattern, has_time=self.has_time))
            case "format" | "to_string", [str(pattern)] if len(pattern) > 1 and call.runner.language != "python":
                return instant.written(builder, _translated(pattern, self.tokens))
            case "isoformat", [] if not call.options and not self.has_time:
                return instant.written(builder, _DAY)
            case "isoformat", [] if not call.options and not instant.is_utc:
                return instant.written(builder, "%Y-%m-%dT%H:%M:%S.%f")
            case "to_iso_string" | "to_json", []:
                return _IsoText(replace(instant, is_utc=True))
            case "to_locale_date_string", [str(locale), *options]:
                return instant.written(builder, _local_format(locale, *options[:1]))
            case "date" | "to_local_date", [] if call.runner.language != "javascript":
                return replace(self.at(instant), has_time=False)
            case "get_time" | "value_of" | "to_epoch_milli" | "to_unix_time_milliseconds", []:
                return Timestamp(instant)
            case "timestamp", []:
                return Timestamp(instant, per_second=1, is_whole=False)
            case "get_date" | "get_full_year" | "get_month", [] if call.runner.language == "javascript":
                return Part(instant, _PARTS[call.name.removeprefix("get_")], -(call.name == "get_month"))
            case "set_date", [Part(token="D") as part] if self._is_same_day(part.instant):
                builder.write(self.state, "instant", instant.moved(((part.added, "day"),)))
                return COMPUTED
            case name, _ if name.startswith("set_") or self.changes_itself:
                raise call.unknown()
        return NotImplemented

    def _is_same_day(self, other: Instant) -> bool:
        """The clock may have been read twice, as in `tomorrow.setDate(today.getDate() + 1)`."""
        return (other.moves, other.is_utc) == (self.instant.moves, self.instant.is_utc)


def _in_largest_unit(seconds: int) -> Moves:
    unit = next(unit for unit, size in _SECONDS_IN.items() if unit != "week" and seconds % size == 0)
    return ((seconds // _SECONDS_IN[unit], unit),)


def _strftime(pattern: str, *, has_time: bool) -> str:
    """Accept the codes that mean the same on every machine. A date without a time would write midnight."""
    codes = "YymdbBaAjUWGVuw%" + "HIMSfp" * has_time
    if any(code not in codes for code in re.findall("%-?(.?)", pattern, re.DOTALL) if code) or pattern.endswith("%"):
        raise Unconvertible(_UNKNOWN_FORMAT)
    return pattern


def _translated(pattern: str, library: str) -> str:
    """Write a library's format with the letters that a step takes."""

    def token(found: re.Match[str]) -> str:
        written = found[0]
        if written[0] == ("[" if library == "dayjs" else "'") and len(written) > 2:
            return written
        follows_hour = re.search("[Hh][:.]?$", pattern[: found.start()]) is not None
        if written in _TOKENS and (written.upper() != "MM" or follows_hour == (written == "mm")):
            return written
        if written not in _TOKENS_BY_LIBRARY[library]:
            raise Unconvertible(_UNKNOWN_FORMAT)
        return _TOKENS_BY_LIBRARY[library][written]

    if len(pattern) > 100:
        raise Unconvertible(_UNKNOWN_FORMAT)
    return _FORMAT_TOKEN.sub(token, pattern)


def _local_format(locale: str, options: RuntimeValue = None) -> str:
    if options is None and locale in _LOCAL_DIGITS:
        return _LOCAL_DIGITS[locale]
    match options:
        case {"day": "numeric" | "2-digit" as day, "month": str(month), "year": "numeric", **rest} if not rest:
            day_token = "D" if day == "numeric" else "DD"
            # British English shortens September to Sept, which no token does.
            formats = {
                ("en-US", "short"): f"MMM {day_token}, YYYY",
                ("en-US", "long"): f"MMMM {day_token}, YYYY",
                ("en-US", "2-digit"): f"MM/{day_token}/YYYY",
                ("en-GB", "long"): f"{day_token} MMMM YYYY",
                ("en-GB", "2-digit"): "DD/MM/YYYY",
                ("de-DE", "2-digit"): f"{day_token}.MM.YYYY",
            }
            if (locale, month) in formats:
                return formats[locale, month]
    raise Unconvertible(_UNKNOWN_FORMAT)


def now(builder: StepBuilder, *, has_time: bool = True, is_utc: bool = False, tokens: str = "unicode") -> Date:
    return Date({"instant": Instant(builder.anchor(), is_utc=is_utc)}, has_time, tokens)


def _clock(**traits: bool) -> Callable[[Invocation], Date]:
    def read(call: Invocation) -> Date:
        zone = call.take("tz")
        call.finish()
        if zone not in (None, Library("datetime.timezone.utc"), Library("datetime.UTC")):
            raise call.unknown()
        has_time, is_utc = traits.get("has_time", True), traits.get("is_utc", zone is not None)
        return now(call.builder, has_time=has_time, is_utc=is_utc)

    return read


def _new_date(call: Invocation) -> RuntimeValue:
    tokens = "unicode" if call.name == "Date" else "dayjs"
    match call.arguments:
        case []:
            return replace(now(call.builder, tokens=tokens), changes_itself=call.name == "moment")
        case [Date(instant=instant) | Timestamp(instant, 1000)]:
            return Date({"instant": instant}, tokens=tokens, changes_itself=call.name == "moment")
    raise call.unknown()


def _duration(call: Invocation) -> Duration:
    if call.name == "datetime.timedelta" and call.arguments:
        call.options["days"] = call.take("days")
    moves = tuple((call.integer(call.options.pop(f"{unit}s")), unit) for unit in _UNITS if f"{unit}s" in call.options)
    call.finish()
    return Duration(moves)


def _timestamp(per_second: int) -> Callable[[Invocation], Timestamp]:
    return lambda call: Timestamp(Instant(call.builder.anchor()), per_second, is_whole=per_second > 1)


def call_date_function(call: Invocation) -> RuntimeValue:
    """Read a function of date-fns, which is a date's method with the date as its first argument."""
    date = call.instance(call.take("date"), Date, "a date")
    result = date.call(Invocation(call.runner, api_name(call.name.partition(".")[2]), call.arguments))
    if result is NotImplemented:
        raise call.unknown()
    return result


PROPERTIES: dict[str, Callable[[StepBuilder], Date]] = {
    **dict.fromkeys(("DateTime.Now", "DateTimeOffset.Now"), lambda builder: now(builder, tokens="csharp")),
    **dict.fromkeys(("DateTime.UtcNow", "DateTimeOffset.UtcNow"), lambda b: now(b, is_utc=True, tokens="csharp")),
    "DateTime.Today": lambda builder: now(builder, has_time=False, tokens="csharp"),
}
HANDLERS: dict[str, Callable[[Invocation], RuntimeValue]] = {
    **dict.fromkeys(("datetime.date.today", "LocalDate.now"), _clock(has_time=False)),
    **dict.fromkeys(("datetime.datetime.now", "datetime.datetime.today", "LocalDateTime.now"), _clock()),
    **dict.fromkeys(("datetime.datetime.utcnow", "Instant.now"), _clock(is_utc=True)),
    **dict.fromkeys(("Date", "dayjs", "moment"), _new_date),
    **dict.fromkeys(("datetime.timedelta", "dateutil.relativedelta"), _duration),
    "Date.now": _timestamp(1000),
    "time.time": _timestamp(1),
    "time.time_ns": lambda call: join(call.builder, [_timestamp(1000)(call), "000000"]),
    "time.strftime": lambda call: now(call.builder).call(Invocation(call.runner, "strftime", call.arguments)),
    "DateTimeFormatter.ofPattern": lambda call: call.take("pattern") if len(call.arguments) == 1 else COMPUTED,
}
