"""Sentences that check the last response, or remember a part of it: "The response's status field should be Draft"."""

import re
from typing import NamedTuple

from engine.model.steps import Step
from engine.model.values import Pattern
from recordings.formats.english.api_words import (
    AND,
    ORDINAL,
    Claim,
    bound_in,
    claim_in,
    is_json,
    json_in,
    json_object,
    plain_name,
    plain_value,
    position_of,
    status_in,
)
from recordings.formats.english.rules import Clause, step
from recordings.formats.english.verbs import VERIFY
from recordings.formats.english.wording import HELD, Unclear, fits, has, is_quoted, key
from recordings.formats.text_values import Text, joined

HOW = (
    'Write it as: The response status should be 201. Or as: The response field items[0].name should be "Ada". '
    "Or as: Remember the response field id as id."
)
REMEMBER = r"(?:remember|save|store|capture|note(?: down)?|record|keep|read|get|take|extract|grab)s?"
WHOLE = "$"
_RESPONSE = (
    r"(?:(?:the|that|this) )?(?:(?:last|latest|api|http|json|server)(?:['’]s)? )*"
    r"(?:response(?:(?:['’]s)? (?:json )?(?:body|json|payload))?|json(?: body)?)"
)
_FIELD = r"(?:json )?(?:field|property|key|attribute|json ?path|path)"
_NAME = rf"(?:[\w$.\[\]*@-]|{HELD})+"
_SET_TO = r"(?::| =| of| is| equal to| set to| with(?: the| a)? value(?: of)?)?"
_WITH_VALUE = (
    rf"(?:an? |the )?(?:{_FIELD} )?({_NAME})(?: {_FIELD})?{_SET_TO} ({HELD}|[-\d.]+|true|false|null|(?-i:[A-Z])\S*)"
)
_ITEMS = r"(?!characters?|letters?|digits?|bytes?)[a-z]+"
_TYPES = {"string|text": "string", "number|numeric": "number", "boolean": "boolean", "list|array": "list"}
_OF_THE_PAGE = r"url|title|page|address|heading|dialog|alert|message|text|button|link|table|list|form|user|i"


class Part(NamedTuple):
    """A part of the response."""

    kind: str
    """status, header, body, field or count."""
    name: Text = WHOLE


def read_response(clause: Clause, words: str) -> list[Step] | None:
    """Return the steps, or None if the words are not about a response."""
    lead = fits(rf"(?:in|from) {_RESPONSE},? (.+)", words)
    words = re.sub(r"(?i)\bresponse\.(?:body\.|json\.)?(?=\w)", "response's ", lead[1] if lead else words)
    is_said = bool(lead)
    if steps := _remembered(clause, words, is_said=is_said) or _received(clause, words):
        return steps
    claim = claim_in(words)
    part = claim and _part(clause, claim.subject, is_said=is_said, claim=claim)
    if claim and part:
        return _check(clause, part, claim)
    # A page may show a response too, as a survey's or a chat's.
    is_plain = has(r"(?:api|http|json) response|response(?:['’]s)? (?:status|code|body|header|json)|status code", words)
    is_mentioned = is_plain or (clause.context.has_response and has("response(?:['’]s)?", words))
    subject = claim.subject if claim else words
    is_deed = fits(r"(?:click|type|enter|fill|select|choose|set|press|tick|open|go|hover) .+", words)
    if is_said or (is_mentioned and not is_deed and not has("button|link|heading|tab|column", subject)):
        raise Unclear(HOW)
    return None


def claim_about_response(clause: Clause, claim: Claim) -> list[Step]:
    return _check(clause, Part("body"), claim)


def _received(clause: Clause, words: str) -> list[Step] | None:
    """Read "I should get a 404", and "expect 201" after a request."""
    found = fits(rf"(?:(?:should )?(?:get|receive)s?(?: back)?|(?:{VERIFY})s?(?: for)?) (.+)", words)
    is_awaited = clause.context.topic == "response" and has(r"status|[1-5]\d\d", words)
    is_said = found and (has("response|status code|http", words) or clause.context.topic == "request" or is_awaited)
    status = (
        status_in(clause, re.sub(r"(?i)^(?:an? |the )?response with ", "", found[1])) if found and is_said else None
    )
    if not status and clause.context.topic == "request" and re.search(r"\d{3}", words):
        status = status_in(clause, words)
    return [step("response_status", None, status)] if status else None


def _remembered(clause: Clause, words: str, *, is_said: bool) -> list[Step] | None:
    words = re.sub(rf"(?i),? and {REMEMBER} it as ", " as ", words)
    found = fits(rf"{REMEMBER} (?P<what>.+?)(?: (?:as|in(?:to)? (?:the |a )?variable) (?:the )?(?P<name>.+?))?", words)
    if not found:
        return None
    name = found["name"] or ""
    if late := fits(rf"(.+) from {_RESPONSE}", name):
        name, is_said = late[1], True
    part = _part(clause, re.sub(r"(?i) for later$", "", found["what"]), is_said=is_said)
    if not part:
        return None
    name = variable_name(clause, name) if name else key(re.split(r"[.\]]", str(part.name))[-1])
    if not name or (not found["name"] and not isinstance(part.name, str)):
        raise Unclear(HOW)
    if part.kind in ("status", "body"):
        if part.kind == "status" and not has("code|http", found["what"]) and fits(".*['’]s status", found["what"]):
            raise Unclear('Say "the status code" or "the field status", since this may be either.')
        return [step(f"read_response_{part.kind}", None, name)]
    path = joined(part.name, ".length") if part.kind == "count" else part.name
    return [step("read_response_header" if part.kind == "header" else "read_response_field", None, path, name)]


def variable_name(clause: Clause, words: str) -> str:
    text = clause.wording.text(words)
    name = key(text if isinstance(text, str) else getattr(text.pieces[0], "name", ""))
    if not name or len(name) > 60 or has("and", words):
        raise Unclear("Remember one value a line, under a short name.")
    return name


def _part(clause: Clause, words: str, *, is_said: bool, claim: Claim | None = None) -> Part | None:
    """Return the part of the response that the words name. Unless they say so, it must follow from the last step."""
    context = clause.context
    follows = context.topic == "request"
    if fits(_RESPONSE, words):
        is_plain = has("api|http|json|body", words) or (claim and status_in(clause, claim.rest))
        return Part("body") if context.has_response or is_plain else None
    if fits("(?:the )?(?:api|server|endpoint|request|call|body|result)|it", words):
        is_answer = claim and claim.verb in ("return", "succeed", "fail") and context.has_response
        return Part("body") if follows or is_answer else None
    if found := fits(r"(?:the )?(?:number|count) of (\w+) (?:in|of) (.+)|(?:the )?(?:length|size) of (.+)", words):
        counted = _part(clause, found[2] or found[3], is_said=is_said)
        return Part("count", counted.name) if counted and counted.kind in ("body", "field") else None
    found = (
        fits(rf"(.+) (?:of|in|from|on|within) {_RESPONSE}", words)
        or fits(rf"{_RESPONSE}(?:['’]s)? (.+)", words)
        or fits(r"(?:the )?returned (.+)", words)
    )
    if found:
        is_sure = context.has_response or has("json|api|http|status|code|header", words)
        return _inner_part(clause, found[1], claim) if is_sure else None
    part = _inner_part(clause, re.sub(r"(?i)^its ", "", words), claim)
    if not part or is_said:
        return part
    if part.kind == "status":
        return part if has("status code|http", words) or follows or (context.topic == "response" and claim) else None
    if part.kind == "header":
        return part if follows or (context.has_response and fits(r"\w+-[\w-]+|location", str(part.name))) else None
    name = str(part.name)
    is_like_a_key = not name[:1].isupper() and " " not in name and not fits(_OF_THE_PAGE, name)
    is_like_a_key &= has(_FIELD, words) or not is_quoted(words) or name.isidentifier()
    is_seen = claim and has("visible|displayed|shown|hidden|enabled|disabled|checked", claim.rest)
    is_on_page = key(name) in context.inputs or (not claim and has("text", words))
    is_remembered = claim and not has(_FIELD, words) and not isinstance(clause.wording.text(words), str)
    return part if follows and is_like_a_key and not (is_seen or is_on_page or is_remembered) else None


def _inner_part(clause: Clause, words: str, claim: Claim | None) -> Part | None:
    words = re.sub(r"(?i)^(?:the )?(?:value (?:of|at|in) )?(?:the )?", "", words)
    if fits(r"(?:http )?status code|http (?:status|code)", words):
        return Part("status")
    if fits("status|code", words) and (not claim or status_in(clause, claim.rest) or claim.rest[:1].isdigit()):
        return Part("status")
    if found := fits(rf"header ({_NAME})|({_NAME}) header|(content[ -]type)", words):
        return Part("header", plain_name(clause, found[1] or found[2]) if not found[3] else "Content-Type")
    if fits("body|text|content", words):
        return Part("body")
    if found := fits(rf"({ORDINAL}) (?:item|element|entry|record|result|object)", words):
        return Part("field", _index(found[1]))
    if fits(r"(?:time|duration|size|headers)\b.*", words):
        return None
    if found := fits(
        rf"(?P<name>{_NAME}) of the (?P<at>{ORDINAL}) \w+(?: (?:in|of) (?P<list>{_NAME}))?", words
    ) or fits(rf"(?P<at>{ORDINAL}) \w+['’]s (?P<name>{_NAME})(?P<list>)(?: field)?", words):
        index = _index(found["at"]) + "."
        return Part(
            "field", joined(clause.wording.text(found["list"] or ""), index, clause.wording.text(found["name"]))
        )
    found = fits(rf"{_FIELD} ({_NAME})|({_NAME}(?: [a-z]+)??)(?: (?:{_FIELD}|value|list|array))?", words)
    return (
        Part("field", clause.wording.text(found[1] or found[2])) if found and not has("every|each|all", words) else None
    )


def _index(ordinal: str) -> str:
    position = position_of(ordinal)
    return f"[{position - (position > 0)}]"


def _check(clause: Clause, part: Part, claim: Claim) -> list[Step]:
    readers = {"status": _of_status, "header": _of_header, "body": _of_whole, "field": _of_field, "count": _of_count}
    steps = readers[part.kind](clause, part.name, claim)
    if not steps or (claim.negated and len(steps) > 1):
        raise Unclear(HOW)
    return [each.model_copy(update={"negated": each.negated != claim.negated}) for each in steps]


def _of_status(clause: Clause, name: Text, claim: Claim) -> list[Step] | None:
    status = status_in(clause, claim.rest) or (is_quoted(claim.rest) and clause.wording.text(claim.rest))
    return [step("response_status", None, status)] if status and claim.verb in ("be", "return") else None


def _of_count(clause: Clause, path: Text, claim: Claim) -> list[Step] | None:
    bound = bound_in(clause, claim.rest)
    return [step("response_field_count", None, path, bound)] if bound and claim.verb == "be" else None


def _of_header(clause: Clause, name: Text, claim: Claim) -> list[Step] | None:
    if claim.verb == "exist" or fits("present|set|there", claim.rest):
        return [step("response_has_header", None, name)]
    if claim.verb in ("start", "end"):
        return [step("response_header_equals", None, name, _edge(clause, claim))]
    value = plain_value(clause, claim.rest)
    if fits("content-type", str(name)) and isinstance(value, str) and ";" not in value and claim.verb == "be":
        # A charset may follow the type, and "JSON" or "CSV" is its second half.
        kind = Pattern(source=rf"(^|[/+]){re.escape(value)}\s*(;|$)", flags=("i",))
        return [step("response_header_equals", None, name, kind)]
    action = {"be": "response_header_equals", "have": "response_header_contains"}.get(claim.verb)
    return [step(action, None, name, value)] if action else None


def _edge(clause: Clause, claim: Claim) -> Pattern:
    text = re.escape(plain_name(clause, claim.rest))
    return Pattern(source=f"^{text}" if claim.verb == "start" else f"{text}$")


def _of_whole(clause: Clause, name: Text, claim: Claim) -> list[Step] | None:
    verb, rest = claim.verb, claim.rest
    if verb in ("succeed", "fail") and not rest:
        return [step("response_status", None, "ok" if verb == "succeed" else "error")]
    rest = re.sub(r"(?i)^(?:rejected|refused|denied|failed) (?=with )", "", rest)
    is_status = verb != "have" or has("status|code", rest)
    is_text = is_quoted(rest) and (has("body", claim.subject) or not str(clause.wording.text(rest))[:1].isdigit())
    if is_status and not is_text and (status := status_in(clause, rest)):
        return [step("response_status", None, status)]
    if (both := fits(r"(.+?) (?:with|and) (.+)", rest)) and is_status and (status := status_in(clause, both[1])):
        more = _of_whole(clause, name, claim._replace(verb="have", rest=both[2]))
        return [step("response_status", None, status), *more] if more else None
    if verb == "be" and fits("(?:valid |in )?json(?: format)?", rest):
        return [step("response_has_field", None, WHOLE)]
    if verb == "be" and fits("empty", rest):
        return [step("response_body_equals", None, Pattern(source=r"^\s*(\[\s*\]|\{\s*\})?\s*$"))]
    if found := fits(rf"(?:an? |the )?(?:header ({_NAME})|({_NAME}) header)(?:{_SET_TO} (.+))?", rest):
        header = plain_name(clause, found[1] or found[2])
        return _of_header(clause, header, Claim("", "be" if found[3] else "exist", found[3] or "", negated=False))
    if verb in ("have", "say") and not is_json(clause, rest) and (texts := _texts(clause, rest)):
        return [step("response_body_contains", None, text) for text in texts]
    if verb in ("be", "return") and is_quoted(rest) and not is_json(clause, rest):
        return [step("response_body_equals", None, clause.wording.text(rest))]
    return _of_field(clause, WHOLE, claim._replace(verb="have") if verb == "return" and " " in rest else claim)


def _texts(clause: Clause, words: str) -> list[Text] | None:
    """Read quotations, or a name such as Acme Ltd. A word in lower case may as well be a field's name."""
    words = re.sub(r"(?i)^(?:the |an? )?(?:text|string|word|(?:error )?message|error) (?=\S)", "", words)
    each = re.split(AND, words)
    is_text = all(
        fits(HELD, text) or re.fullmatch(rf"[A-Z][\w.@-]*(?: (?:[A-Z][\w.-]*|{HELD}))*", text) for text in each
    )
    return [clause.wording.text(text) for text in each] if is_text else None


def _of_field(clause: Clause, path: Text, claim: Claim) -> list[Step] | None:
    verb, rest = "be" if claim.verb in ("return", "say") else claim.verb, claim.rest
    if verb == "exist" or fits("present|there|missing|absent", rest):
        return [step("response_has_field", None, path, negated=has("missing|absent", rest))]
    if verb in ("start", "end"):
        return [step("response_field_equals", None, path, _edge(clause, claim))]
    if is_json(clause, rest):
        action = "response_field_equals" if verb == "be" else "response_field_contains"
        return [step(action, None, path, json_in(clause, rest), json=True)]
    counted = fits(rf"(?:an? (?:list|array) (?:of|with) )(.+) (?:{_ITEMS})", rest)
    counted = counted or (fits(rf"(?:a )?length (?:of )?(.+)|(.+) (?:{_ITEMS})", rest) if verb == "have" else None)
    if counted and (bound := bound_in(clause, next(filter(None, counted.groups())))) and not has(_FIELD + "s?", rest):
        return [step("response_field_count", None, path, bound)]
    if fits("an empty (?:list|array)", rest):
        return [step("response_field_count", None, path, "0")]
    if verb == "have":
        return _members(clause, path, rest) or (
            None if path == WHOLE else [step("response_field_contains", None, path, plain_value(clause, rest))]
        )
    return _state(clause, path, rest) if verb == "be" else None


def _state(clause: Clause, path: Text, words: str) -> list[Step] | None:
    if fits("empty|blank|non-empty|set", words) and words.islower():
        return [step("response_field_is_empty", None, path, negated=words in ("non-empty", "set"))]
    for forms, kind in (_TYPES | {"object": "object"}).items():
        if fits(rf"(?:an? |of type )(?:json )?(?:{forms})|numeric", words) and has(forms, words):
            return [step("response_field_type", None, path, kind)]
    if found := fits(r"between (\S+) and (\S+)", words):
        bounds = [bound_in(clause, f"at least {found[1]}"), bound_in(clause, f"at most {found[2]}")]
        return [step("response_field_number", None, path, each) for each in bounds if each] if all(bounds) else None
    words = {"positive": "more than 0", "negative": "less than 0"}.get(words, words)
    if " " in words and (bound := bound_in(clause, words)):
        return [step("response_field_number", None, path, bound)]
    if path == WHOLE:
        return None
    if re.fullmatch(r"-?(?:0|[1-9]\d*)\.\d+", words):  # Without quotes, 43.5 is also the amount "43.50".
        return [step("response_field_number", None, path, words)]
    return [step("response_field_equals", None, path, plain_value(clause, re.sub(r"(?i)^the same as ", "", words)))]


def _members(clause: Clause, path: Text, words: str) -> list[Step] | None:
    """Read what an object or a list has: "a field id", "the fields id and name", "an item with name "Ada""."""

    def inside(name: str) -> Text:
        return clause.wording.text(name) if path == WHOLE else joined(path, ".", clause.wording.text(name))

    if item := fits(rf"an? \w+ (?:with|whose|where|having) {_WITH_VALUE}|an? \w+ (?:named|called) ({HELD}|\S+)", words):
        wanted = json_object(clause, [(plain_name(clause, item[1] or "name"), item[2] or item[3])])
        return [step("response_field_contains", None, path, wanted, json=True)]
    if found := fits(
        r"(?:the )?(?:fields|properties|keys):? (.+)|(?:an? |the )?(.+) (?:fields|properties|keys)", words
    ):
        names = re.split(AND, found[1] or found[2])
        return (
            [step("response_has_field", None, inside(n)) for n in names] if all(fits(_NAME, n) for n in names) else None
        )
    steps = []
    for each in re.split(AND, words):
        if found := fits(
            rf"(?:an? |the )?(?:{_FIELD}(?: named| called)? ({_NAME})|({_NAME}) {_FIELD})|an? ({_NAME})", each
        ):
            steps.append(step("response_has_field", None, inside(next(filter(None, found.groups())))))
        elif (found := fits(_WITH_VALUE, each)) and (str(path)[-1] in "$]" or has(_FIELD, each)):
            steps.append(step("response_field_equals", None, inside(found[1]), plain_value(clause, found[2])))
        else:
            return None
    return steps
