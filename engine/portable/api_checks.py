"""Checks the last response, and reads values from it. What is missing fails a negated check too."""

import re
from decimal import Decimal
from typing import Any

from engine.model.errors import Cause, StepFailed
from engine.portable.api_exchange import last_exchange, response_failure
from engine.portable.filled_text import as_json
from engine.portable.json_fields import (
    MissingField,
    field_at,
    field_mentions,
    field_reads_as,
    field_text,
    json_includes,
    json_text,
    parse_json,
    same_json,
)
from engine.portable.number_bounds import is_within_bound, plain_number
from engine.portable.step_tab import StepTab, content_matches
from engine.portable.texts import TextOrPattern, expectation

JSON_TYPES = {
    "string": (str,),
    "number": (int, Decimal),
    "boolean": (bool,),
    "list": (list,),
    "object": (dict,),
    "null": (type(None),),
}


def _require_of_response(tab: StepTab, holds: bool, negated: bool, subject: str, wanted: object, found: str) -> None:
    if holds == negated:
        expected = expectation(wanted, negated=negated)
        raise response_failure(tab.session, f"The response's {subject} is not as expected.", expected, found)


async def read_response_status(tab: StepTab) -> str:
    return str(last_exchange(tab.session).status)


async def read_response_header(tab: StepTab, name: str) -> str:
    headers = last_exchange(tab.session).headers
    if name.lower() not in headers:
        raise response_failure(tab.session, f"The response has no header {name}.", name, ", ".join(headers))
    return headers[name.lower()]


async def read_response_body(tab: StepTab) -> str:
    exchange = last_exchange(tab.session)
    if exchange.unreadable:
        message = f"The response's body cannot be read: {exchange.unreadable}."
        raise response_failure(tab.session, message, "a body", "none", Cause.DATA_ISSUE)
    return exchange.body


async def read_response_field(tab: StepTab, path: str) -> str:
    return field_text(await _response_field(tab, path))


async def _response_json(tab: StepTab) -> Any:
    body = await read_response_body(tab)
    try:
        return parse_json(body)
    except ValueError:
        kind = last_exchange(tab.session).headers.get("content-type", "other text") if body else "an empty body"
        raise response_failure(tab.session, "The response is not JSON.", "JSON", kind) from None


async def _response_field(tab: StepTab, path: str) -> Any:
    try:
        return field_at(await _response_json(tab), path)
    except MissingField as missing:
        raise response_failure(tab.session, f"The response has no field {path}.", path, str(missing)) from None


async def response_status(tab: StepTab, wanted: TextOrPattern, *, negated: bool = False) -> None:
    """`wanted` is a number, a class such as 4xx, "ok" for 2xx, "error" for 400 and above, or several with "or"."""
    status = await read_response_status(tab)
    if isinstance(wanted, str):
        choices = wanted.lower().replace("ok", "2xx").replace("error", "4xx or 5xx").split(" or ")
        if not all(re.fullmatch("[1-5][0-9x]{2}", each.strip()) for each in choices):
            raise StepFailed(Cause.DATA_ISSUE, 'A status is a number, "ok", "error" or such as "4xx".', found=wanted)
        holds = any(re.fullmatch(each.strip().replace("x", "."), status) for each in choices)
    else:
        holds = await content_matches(tab, status, wanted)
    _require_of_response(tab, holds, negated, "status", wanted, status)


async def response_header_equals(tab: StepTab, name: str, wanted: TextOrPattern, *, negated: bool = False) -> None:
    found = await read_response_header(tab, name)
    _require_of_response(tab, await content_matches(tab, found, wanted), negated, f"header {name}", wanted, found)


async def response_header_contains(tab: StepTab, name: str, wanted: TextOrPattern, *, negated: bool = False) -> None:
    found = await read_response_header(tab, name)
    holds = await content_matches(tab, found, wanted, contains=True)
    _require_of_response(tab, holds, negated, f"header {name}", wanted, found)


async def response_has_header(tab: StepTab, name: str, *, negated: bool = False) -> None:
    headers = last_exchange(tab.session).headers
    _require_of_response(tab, name.lower() in headers, negated, "list of headers", name, ", ".join(headers))


async def response_body_equals(tab: StepTab, wanted: TextOrPattern, *, negated: bool = False) -> None:
    found = await read_response_body(tab)
    _require_of_response(tab, await content_matches(tab, found, wanted), negated, "body", wanted, found)


async def response_body_contains(tab: StepTab, wanted: TextOrPattern, *, negated: bool = False) -> None:
    """JSON is searched as it was sent, and also with its escapes undone."""
    found = await read_response_body(tab)
    holds = await content_matches(tab, found, wanted, contains=True)
    if not holds and isinstance(wanted, str) and "\\" in found:
        try:
            holds = field_mentions(parse_json(found), wanted)
        except (ValueError, RecursionError):
            holds = False
    _require_of_response(tab, holds, negated, "body", wanted, found)


async def response_has_field(tab: StepTab, path: str, *, negated: bool = False) -> None:
    """A field is absent only if all that should hold it is there, so that a wrong path proves nothing."""
    try:
        found = json_text(field_at(await _response_json(tab), path))
    except MissingField as missing:
        if negated and missing.is_last:
            return
        raise response_failure(tab.session, f"The response has no field {path}.", path, str(missing)) from None
    if negated:
        raise response_failure(tab.session, f"The response has the field {path}.", "no such field", found)


async def response_field_equals(
    tab: StepTab, path: str, wanted: TextOrPattern, *, json: bool = False, negated: bool = False
) -> None:
    """With `json`, `wanted` is JSON, and the types must be the same."""
    found = await _response_field(tab, path)
    if not isinstance(wanted, str):
        holds = await content_matches(tab, field_text(found), wanted)
    else:
        holds = same_json(found, parse_json(as_json(wanted))) if json else field_reads_as(found, wanted)
    _require_of_response(tab, holds, negated, f"field {path}", wanted, json_text(found))


async def response_field_contains(
    tab: StepTab, path: str, wanted: TextOrPattern, *, json: bool = False, negated: bool = False
) -> None:
    """With `json`, `wanted` is JSON: an item of a list, or some of an object's fields."""
    found = await _response_field(tab, path)
    if not isinstance(wanted, str):
        holds = await content_matches(tab, field_text(found), wanted)
    elif json:
        part = parse_json(as_json(wanted))
        if negated and isinstance(part, dict):
            _require_known_fields(tab, found, part)
        holds = json_includes(found, part)
    else:
        holds = field_mentions(found, wanted)
    _require_of_response(tab, holds, negated, f"field {path}", wanted, json_text(found))


def _require_known_fields(tab: StepTab, found: Any, part: dict[str, Any]) -> None:
    items = found if isinstance(found, list) else [found]
    for name in part if items else ():
        if not any(isinstance(item, dict) and name in item for item in items):
            raise response_failure(tab.session, f"The response has no field {name} there.", name, json_text(found))


async def response_field_is_empty(tab: StepTab, path: str, *, negated: bool = False) -> None:
    found = await _response_field(tab, path)
    _require_of_response(tab, found in (None, "", [], {}), negated, f"field {path}", "empty", json_text(found))


async def response_field_type(tab: StepTab, path: str, kind: str, *, negated: bool = False) -> None:
    if kind not in JSON_TYPES:
        raise StepFailed(Cause.DATA_ISSUE, f"A field's type is one of: {', '.join(JSON_TYPES)}.", found=kind)
    found = await _response_field(tab, path)
    _require_of_response(tab, type(found) in JSON_TYPES[kind], negated, f"field {path}", kind, json_text(found))


async def response_field_number(tab: StepTab, path: str, bound: str, *, negated: bool = False) -> None:
    """The field may be a number in quotes, as amounts often are."""
    found = await _response_field(tab, path)
    if (number := plain_number(field_text(found))) is None:
        raise response_failure(tab.session, f"The response's field {path} is no number.", bound, json_text(found))
    _require_of_response(tab, is_within_bound(number, bound), negated, f"field {path}", bound, json_text(found))


async def response_field_count(tab: StepTab, path: str, bound: str, *, negated: bool = False) -> None:
    found = await _response_field(tab, path)
    if not isinstance(found, list):
        raise response_failure(tab.session, f"The response's field {path} is no list.", "a list", json_text(found))
    holds = is_within_bound(len(found), bound)
    _require_of_response(tab, holds, negated, f"list {path}", f"{bound} items", f"{len(found)} items")
