"""Turns a file's bytes into JSON that a database can hold, within limits that are checked first."""

import json
import math
from collections import Counter
from typing import IO, Any, NoReturn

from operations.state.findings import Finding, Invalid, brief
from recordings.formats.json_source import UNSTORABLE

MAX_BYTES = 200 * 2**20
MAX_VALUES = 10_000_000
MAX_NESTING = 100

TOO_LARGE = f"The file is larger than the limit of {MAX_BYTES // 2**20} MB."
TOO_MANY = f"The file holds too much: the limit is {MAX_VALUES:,} values."
TOO_DEEP = f"The file is nested too deeply: the limit is {MAX_NESTING} levels."


def excess(data: bytes) -> str:
    """Name the limit that a file is past, if any. A comma or a bracket stands for a value, even inside text."""
    if len(data) > MAX_BYTES:
        return TOO_LARGE
    return TOO_MANY if sum(map(data.count, (b",", b"[", b"{"))) > MAX_VALUES else ""


def read_document(file: IO[bytes]) -> dict[str, Any]:
    document = read_json(file.read(MAX_BYTES + 1))
    if not isinstance(document, dict):
        _refuse("A state file is one JSON object, with a schema_version.")
    return document


def read_json(data: bytes) -> Any:
    if limit := excess(data):
        _refuse(limit)
    try:
        document = json.loads(data, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        _refuse(f"This is not valid JSON. Line {error.lineno}, column {error.colno}: {cause}.")
    except UnicodeDecodeError:
        _refuse("The file is not Unicode text. Save it again as UTF-8.")
    except RecursionError:
        _refuse(TOO_DEEP)
    except ValueError:
        _refuse("The file holds a number that is too long to read.")
    _check([document], [])
    return document


def _object(members: list[tuple[str, Any]]) -> dict[str, Any]:
    made = dict(members)
    if len(made) < len(members):
        twice = Counter(key for key, _ in members).most_common(1)[0][0]
        _refuse(f"An object has the key {brief(twice)!r} twice, so one of its values would be lost.")
    return made


def _check(holder: dict[str, Any] | list[Any], trail: list[str | int]) -> None:
    if len(trail) > MAX_NESTING:
        _refuse(TOO_DEEP)
    if isinstance(holder, dict) and UNSTORABLE.search("".join(holder)):
        _refuse("A key holds a NUL or half of a surrogate pair.", trail)
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        kind = type(value)
        if kind is str and UNSTORABLE.search(value):
            _refuse("Text cannot hold a NUL or half of a surrogate pair.", [*trail, key])
        elif kind is float and not math.isfinite(value):
            _refuse("A number must be finite.", [*trail, key])
        elif (kind is dict or kind is list) and value:
            _check(value, [*trail, key])


def _refuse(message: str, trail: list[str | int] | None = None) -> NoReturn:
    path = "".join(f"[{key}]" if isinstance(key, int) else f".{brief(key)}" for key in (trail or [])[1:])
    raise Invalid([Finding(path.removeprefix("."), message)]) from None
