"""Finds a field in JSON by its path, and compares it with what a step expects."""

import json
import re
from decimal import Decimal
from typing import Any

from engine.model.errors import Cause, StepFailed
from engine.portable.number_bounds import plain_number

PATH_PART = re.compile(r"""\[(?:"([^"]*)"|'([^']*)'|([^\]"']+))\]|(?:^|\.)([^.\[\]]+)""")
MOST_KEYS_NAMED = 15


class MissingField(LookupError):
    def __init__(self, message: str, *, is_last: bool) -> None:
        super().__init__(message)
        self.is_last = is_last
        """Everything before the path's last part is there."""


def parse_json(text: str) -> Any:
    """Read JSON with its numbers as they were written. Raises `ValueError`."""
    try:
        return json.loads(text, parse_float=Decimal)
    except (RecursionError, ArithmeticError):
        raise ValueError("It is nested too deeply, or has a number that is too large.") from None


def json_text(value: Any) -> str:
    return str(value) if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False, default=float)


def field_text(value: Any) -> str:
    """Return a string as it is, and anything else as JSON."""
    return value if isinstance(value, str) else json_text(value)


def field_at(document: Any, path: str) -> Any:
    """Follow a path such as `items[0].name`, `items[-1]`, `items[*].name` or `items.length`. `$` is the whole."""
    if isinstance(document, dict) and path in document:
        return document[path]
    path = re.sub(r"^\$(?=[.\[]|$)", "", path.strip())
    if PATH_PART.sub("", path):
        raise StepFailed(Cause.DATA_ISSUE, "Write a field's path as in items[0].name.", found=path)
    return _follow_path(document, ["".join(groups) for groups in PATH_PART.findall(path)])


def _follow_path(value: Any, parts: list[str]) -> Any:
    for position, part in enumerate(parts, 1):
        if part == "*" and isinstance(value, list):
            try:
                return [_follow_path(each, parts[position:]) for each in value]
            except MissingField as missing:  # The other items may have it.
                raise MissingField(str(missing), is_last=False) from None
        value = _part_of(value, part, is_last=position == len(parts))
    return value


def _part_of(value: Any, part: str, *, is_last: bool) -> Any:
    if isinstance(value, dict):
        # A person writes "due date" for due_date or dueDate.
        alike = [name for name in value if " " in part and _key_letters(name) == _key_letters(part)]
        if part in value or len(alike) == 1:
            return value[part if part in value else alike[0]]
        names = ", ".join(list(value)[:MOST_KEYS_NAMED]) or "none"
        raise MissingField(f"no field {part}; the fields there are: {names}", is_last=is_last)
    if part == "length" and isinstance(value, list | str):
        return len(value)
    if isinstance(value, list) and re.fullmatch(r"-?[0-9]{1,9}", part):
        if -len(value) <= int(part) < len(value):
            return value[int(part)]
        raise MissingField(f"no item {part} in a list of {len(value)}", is_last=is_last)
    kind = "a list, which needs an index such as [0]" if isinstance(value, list) else "a value that has no fields"
    raise MissingField(f"no field {part} in {kind}", is_last=False)


def _key_letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def same_json(found: Any, wanted: Any, *, partly: bool = False) -> bool:
    """Compare by type and value, so that true is not 1. With `partly`, an object may have more fields."""
    if isinstance(found, dict) and isinstance(wanted, dict):
        has_keys = wanted.keys() <= found.keys() if partly else wanted.keys() == found.keys()
        return has_keys and all(same_json(found[name], wanted[name], partly=partly) for name in wanted)
    if isinstance(found, list) and isinstance(wanted, list):
        pairs = zip(found, wanted, strict=False)
        return len(found) == len(wanted) and all(same_json(one, other, partly=partly) for one, other in pairs)
    return isinstance(found, bool) == isinstance(wanted, bool) and bool(found == wanted)


def field_reads_as(found: Any, text: str) -> bool:
    """Compare a field with text, which is read as the field's own type: 42 is "42.00", but "42" is not."""
    if isinstance(found, str):
        return found == text
    if found is None or isinstance(found, bool):
        return json_text(found) == text.strip().lower()
    if isinstance(found, int | Decimal):
        return found == plain_number(text)
    try:
        return same_json(found, parse_json(text))
    except ValueError:
        return False


def json_includes(found: Any, wanted: Any) -> bool:
    """Say whether a string has this text, a list this item, or an object these fields."""
    if isinstance(found, list):
        return any(same_json(each, wanted, partly=True) for each in found)
    if isinstance(found, str):
        return isinstance(wanted, str) and wanted in found
    return same_json(found, wanted, partly=True)


def field_mentions(found: Any, text: str) -> bool:
    """Say whether a string has the text within it, or a list or an object has a value that does."""
    if isinstance(found, str):
        return text in found
    if isinstance(found, list | dict):
        return any(field_mentions(each, text) for each in (found.values() if isinstance(found, dict) else found))
    return field_reads_as(found, text)
