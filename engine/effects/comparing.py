"""Says how one call differs from another. A new version of an API, an empty field and a token are no difference."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from engine.effects.calls import READING
from engine.effects.values import ENTERED, TIME, TOKEN, UNREADABLE, is_digest, is_id_name
from engine.model.effects import Call

VERSION = re.compile(r"v\d+(?:\.\d+)*(?:(?:alpha|beta)\d*)?|\d{4}-\d\d-\d\d")
DATE_OR_TIME = re.compile(rf"[\d]{{1,4}}[-/.:]\d\d?[-/.:]\d{{1,4}}(?:[T ][\d:.+Z-]+)?|{TIME}")
FIELDS_OF_ONE_FORM = 3
FLAGS = ("", "false")
SAYS_NOTHING = (*FLAGS, TOKEN, TIME)
"""A field that comes or goes with one of these values changes nothing."""


class Kind(StrEnum):
    ENDPOINT = "endpoint"
    PATH = "path"
    """One word of the path."""
    RECORD = "record"
    VALUE = "value"
    ADDED = "added"
    DROPPED = "dropped"


class Difference(NamedTuple):
    kind: Kind
    key: str = ""
    """A field's name, or a place in the path such as /2."""
    before: str = ""
    now: str = ""


@dataclass(frozen=True)
class Leeway:
    """What may differ between two calls that do the same."""

    varying: Collection[str] = ()
    records: Collection[tuple[str, str]] = ()
    """Pairs of ids, then and now, that stand for one record."""
    any_record: bool = False
    any_date: bool = False
    added: Collection[str] = field(default_factory=frozenset)
    """Fields that may be new, unless they hold what the test entered."""
    caption: str = ""
    """A field that held this was the pressed button's own, and may have gone."""
    prefilled: Collection[str] = ()
    """Text fields of the page. What they hold is the record's own data, unless the test entered it."""
    pages: tuple[str, str] | None = None
    """The page's path, then and now. A form that posts to its own page, with the same fields, moves along with it."""
    any_added: bool = False
    is_new_record: bool = False
    """The step works on a record under a name that is new in this run. If a call has just one id, that is its id."""

    def allows(self, difference: Difference) -> bool:
        kind, key, before, now = difference
        are_dates = bool(DATE_OR_TIME.fullmatch(before) and DATE_OR_TIME.fullmatch(now))
        # A form may send each field's first value again, under a longer name.
        names = map(field_key, self.prefilled)
        is_prefilled = any(key == name or (are_dates and key.endswith(name)) for name in names)
        is_data = (are_dates and self.any_date) or (is_prefilled and not ENTERED.search(before + now))
        if kind is Kind.RECORD:
            # An id that varies is that of a record which the test makes, so it is newer than the last run's.
            is_newer = key in self.varying and before.isdecimal() and now.isdecimal() and int(now) > int(before)
            return self.any_record or (before, now) in self.records or is_newer or is_data
        if kind is Kind.ADDED and (self.any_added or key in map(field_key, self.added)) and not ENTERED.search(now):
            return True
        if (kind is Kind.DROPPED and before == self.caption) or (kind is Kind.VALUE and is_data):
            return True
        return kind is not Kind.ENDPOINT and key in self.varying


ANY_RECORD = Leeway(any_record=True, any_date=True)


def differences(old: Call, new: Call, leeway: Leeway) -> list[Difference]:
    if (old.path, new.path) == leeway.pages and _fields_in_common(old, new) >= FIELDS_OF_ONE_FORM:
        new = new.model_copy(update={"path": old.path})
    ours, theirs = _segments(old.path), _segments(new.path)
    if (old.method, old.operation, len(ours)) != (new.method, new.operation, len(theirs)):
        return [Difference(Kind.ENDPOINT)]
    found = [*_in_path(ours, theirs), *_in_fields(old.fields, new.fields)]
    if leeway.is_new_record and _count_ids(old) == 1:
        found = [each for each in found if each.kind is not Kind.RECORD]
    return [each for each in found if not leeway.allows(each)]


def _count_ids(call: Call) -> int:
    in_fields = (
        value for name, value in call.fields.items() if is_digest(value) or (is_id_name(name) and _is_id(value))
    )
    return len({*filter(_is_id, _segments(call.path)), *in_fields})


def is_same(old: Call, new: Call, leeway: Leeway) -> bool:
    return not differences(old, new, leeway)


def same_path(old: str, new: str, leeway: Leeway) -> bool:
    return is_same(Call(method="GET", path=old), Call(method="GET", path=new), leeway)


def same_records(old_page: str, new_page: str) -> list[tuple[str, str]]:
    """Pair the ids in two addresses of one page. A record that the test has just made has a new id in each run."""
    found = differences(Call(method="GET", path=old_page), Call(method="GET", path=new_page), Leeway())
    return [(each.before, each.now) for each in found] if all(each.kind is Kind.RECORD for each in found) else []


def endpoint_of(call: Call) -> str:
    """Return the call's method, path and operation, without versions and ids."""
    path = "/".join("*" if _is_id(segment) else segment for segment in _segments(call.path))
    return f"{call.method} /{path} {call.operation}".strip()


def contradicts(old: Call, new: Call, leeway: Leeway) -> bool:
    """Whether `new` does something else through what is plainly the same API, which a redesign does not explain."""
    ours, theirs = (["*" if _is_id(each) else each for each in _segments(call.path)] for call in (old, new))
    if ours != theirs:
        shorter, longer = sorted((ours, theirs), key=len)
        is_same_folder = len(ours) > 1 and ours[:-1] == theirs[:-1]
        return is_same_folder or (bool(shorter) and shorter == longer[: len(shorter)])
    if old.operation != new.operation or (old.method == "DELETE") != (new.method == "DELETE"):
        return True
    found = differences(old, new.model_copy(update={"method": old.method}), leeway)
    return any(each.kind is Kind.VALUE and each.before and each.now for each in found)


def is_comparable(call: Call) -> bool:
    """Whether enough of it can be read to tell it from another. A read with a token may be a report in disguise."""
    values = [value for value in call.fields.values() if value]
    if call.method in READING:
        return TOKEN not in values
    return UNREADABLE not in values and call.fields.get("(body)") != TOKEN


def field_key(name: str) -> str:
    """Return a field's name, with `spawn_rate` and `spawnRate` made the same."""
    return re.sub(r"[-_]", "", name).casefold()


def contrast(old: Call, new: Call, leeway: Leeway) -> tuple[str, str]:
    """Write both calls, with only the fields in which they differ."""
    found = differences(old, new, leeway)
    is_elsewhere = any(each.kind in (Kind.ENDPOINT, Kind.PATH) for each in found)
    keys = set() if is_elsewhere else {each.key for each in found}

    def written(call: Call) -> str:
        fields = {name: value for name, value in call.fields.items() if field_key(name) in keys}
        return str(call.model_copy(update={"fields": fields}))

    return written(old), written(new)


def closest(call: Call, among: Collection[Call]) -> Call:
    def distance(other: Call) -> tuple[bool, bool, int]:
        found = differences(call, other, ANY_RECORD)
        return endpoint_of(call) != endpoint_of(other), call.path != other.path, len(found)

    return min(among, key=distance)


def _fields_in_common(old: Call, new: Call) -> int:
    return sum(value not in SAYS_NOTHING and new.fields.get(name) == value for name, value in old.fields.items())


def _segments(path: str) -> list[str]:
    *folders, last = [segment for segment in path.split("/") if segment] or [""]
    return [*(folder for folder in folders if not VERSION.fullmatch(folder)), last]


def _is_id(segment: str) -> bool:
    return any(map(str.isdigit, segment))


def _in_path(ours: list[str], theirs: list[str]) -> Iterator[Difference]:
    for place, (before, now) in enumerate(zip(ours, theirs, strict=True)):
        if before != now:
            # The ids of one kind of record have the same words around them, as report-6.pdf and report-7.pdf do.
            words = [re.findall(r"[^\W\d]{3,}", each) if each.islower() else [] for each in (before, now)]
            is_record = _is_id(before) and _is_id(now) and words[0] == words[1]
            yield Difference(Kind.RECORD if is_record else Kind.PATH, f"/{place}", before, now)


def _in_fields(old: dict[str, str], new: dict[str, str]) -> Iterator[Difference]:
    if UNREADABLE in old.values():
        return
    ours, theirs = ({field_key(name): value for name, value in fields.items()} for fields in (old, new))
    ids = {field_key(name) for name in (*old, *new) if is_id_name(name)}
    # Two buttons of one form may differ only in the name of a field with no value, as `_save` and `_delete` do.
    lost_a_flag = any(value in FLAGS and key not in theirs for key, value in ours.items())
    for key in ours | theirs:
        before, now = ours.get(key, ""), theirs.get(key, "")
        swaps_a_flag = lost_a_flag and key not in ours and now in FLAGS
        if not swaps_a_flag and (before == now or (before in SAYS_NOTHING and now in SAYS_NOTHING)):
            continue
        if key not in ours or key not in theirs:
            kind = Kind.DROPPED if key in ours else Kind.ADDED
        else:
            are_ids = (key in ids and _is_id(before) and _is_id(now)) or (is_digest(before) and is_digest(now))
            kind = Kind.RECORD if are_ids else Kind.VALUE
        yield Difference(kind, key, before, now)
