"""Sentences that send a request, or wait for one of the page's: "POST {"name": "Ada"} to /api/users/"."""

import json
import re
from collections.abc import Iterator
from typing import Any

from engine.model.steps import Step
from engine.model.values import Template, Variable
from recordings.formats.english.api_responses import claim_about_response
from recordings.formats.english.api_words import (
    AND,
    METHOD,
    REASON,
    Claim,
    Parts,
    address_in,
    claim_in,
    is_json,
    json_in,
    json_object,
    plain_name,
    plain_value,
    status_in,
)
from recordings.formats.english.rules import Clause, step
from recordings.formats.english.wording import HELD, Unclear, fits, has, is_quoted, key
from recordings.formats.text_values import Text, joined, pieces_of

HOW = (
    'Write a request as: Send a POST request to /api/users/ with the bearer token ${TOKEN}, the header "Accept: '
    'application/json" and the body {"name": "Ada"}.'
)
HOW_TO_WAIT = "Write it as: Wait for the response from POST /api/users/. The next lines may check that response."
FOR_ALL = "request_header_"
"""How the name begins of a variable that holds a header for all later requests."""
_SEND = r"(?:send|make|issue|perform|do|execute|fire|submit|call|hit|run|request|fetch|query|invoke|try)(?:e?s|ing)?"
_PURPOSE = (
    r"(?:create|seed|add|update|change|edit|delete|remove|clean up|get|fetch|read|retrieve|list|log in|sign in|"
    r"authenticate|approve|reset)s?(?: [\w'’-]+){0,5}? "
    r"(?:via|by|through|using|over|with|from)(?: the api)?(?: with| by)?"
)
_FILLER = (
    rf"{_SEND}|an?|the|to|at|on|for|from|against|with|using|via|through|and|as|its|api|rest|http|json|requests?|call|"
    r"endpoint|url|method|again|another|authenticated|authori[sz]ed|passing|including|directly"
)
_VALUE = r"[^\s,;¦]+"
_IS = r"(?: ?[=:] ?| (?:set to|equal to|of|as|to|with (?:the )?value) | )"
_JOINING = r"(?!(?:and|with|the|to|using|as|an?|for|in|without) )"
_PAIR = rf"(?<![^\s&]){_JOINING}([\w.\[\]-]+|{HELD}){_IS}{_JOINING}([^\s,;&¦]+)"
_PAIRS = rf"(?P<pairs>{_PAIR}(?:(?:{AND}|&){_PAIR})*|{HELD}(?:{AND}{HELD})*)"
_HEADER_NAME = rf"[A-Za-z][\w-]*|{HELD}"
_HEADER_VALUE = rf"(?:(?:Bearer|Basic|Token) )?{_JOINING}{_VALUE}"
_TOKEN = r"(?:(?:bearer|api|auth|authori[sz]ation|access|oauth|jwt) )*token"
_EXCHANGE = (
    r"(?:the |an? |its )?(?:page['’]s )?(?:(?:api|network|http|xhr|ajax|successful) )?(?:responses?|requests?|calls?)"
)


def read_request(clause: Clause, words: str) -> list[Step] | None:
    """Return the steps, or None if the words are not about a request."""
    if steps := _header_for_all(clause, words) or _awaited(clause, words):
        return steps
    claim = claim_in(words)
    if claim and (steps := _claimed(clause, claim)):
        return steps
    if not fits(rf"(?:{_SEND}|(?:{METHOD})s?|{_PURPOSE}|using|with|without|via|through)\b.+", words):
        return None
    has_address = any(address_in(clause, word.rstrip(",;:")) for word in words.split())
    is_named = re.search(rf"\b(?:{METHOD})\b", words) or has(rf"api|(?:http|{METHOD}) request", words)
    if has_address and (is_named or (has("request", words) and fits(f"{_SEND} .+", words))):
        return _request(clause, words)
    if has_address and fits(rf"(?:{METHOD}|call|fetch|request)(?:e?s)? (?:{HELD} to )?(?:/|http|api/).*", words):
        return _request(clause, words)
    if has(rf"(?:{METHOD}|http|api) (?:request|call)|(?:via|through|using|over|call) the api", words):
        raise Unclear(HOW)
    return None


def _claimed(clause: Clause, claim: Claim) -> list[Step] | None:
    """Read "GET /api/x should return 404", which sends it, and "The request to /api/x should…", which does not."""
    parts = Parts(claim.subject)
    method, address = parts.take(METHOD), parts.take_address(clause)
    if not address or not (method or has("requests?|calls?|response|calling|endpoint|api", parts.words)):
        return None
    is_made = claim.verb == "be" and fits("(?:been )?(?:sent|made|called|received|fired|triggered)", claim.rest)
    is_the_pages = is_made or (fits("the .+", claim.subject) and has("requests?|calls?|response", parts.words))
    is_plain = parts.has_only(f"{_FILLER}|response|of|page['’]s")
    if is_the_pages and is_plain and not (is_made and claim.negated):
        first = [_wait(address, method[0] if method else "")]
        if clause.context.topic == "request":
            raise Unclear(
                'This may be the test\'s own request or the page\'s. Start with "The response", or "Wait for".'
            )
        return first if is_made else [*first, *claim_about_response(clause, claim)]
    follows_input = clause.context.topic == "page" and is_plain and method and method[0].upper() != "GET"
    if is_made or follows_input:
        raise Unclear(f"{HOW_TO_WAIT} To send it from the test, start with Send.")
    return [*_request(clause, claim.subject), *claim_about_response(clause, claim)]


def _awaited(clause: Clause, words: str) -> list[Step] | None:
    found = fits(r"waits? (?:for|until|till) (.+)", words)
    if not found:
        return None
    parts = Parts(found[1])
    method, address = parts.take(METHOD), parts.take_address(clause)
    is_about_traffic = has("responses?|requests?|calls?|api|endpoint|responds?|returns?|answers?", found[1])
    if not address or not (method or is_about_traffic or has("finish|complete", found[1])) or has("url", found[1]):
        if fits(_EXCHANGE, found[1]) and has("api|network|http|xhr|ajax", found[1]):
            raise Unclear(HOW_TO_WAIT)
        return None
    status = parts.take(rf"[1-5]\d\d(?: (?:{REASON}))?|successful(?:ly)?|succeeds?")
    filler = (
        rf"{_FILLER}|responses?|of|page['’]s|network|xhr|ajax|(?:finish|complete|respond|return|answer|arrive|load)"
        r"(?:e?s|e?d)?|page|received|got|gets|comes?|back|is|has|be|done|sent|made|status|code"
    )
    if not parts.has_only(filler):
        raise Unclear(HOW_TO_WAIT)
    checks = [step("response_status", None, status_in(clause, status[0]) or "ok")] if status else []
    return [_wait(address, method[0] if method else ""), *checks]


def _wait(address: Text, method: str) -> Step:
    return Step(action="wait_for_response", values=(address,), options={"method": method.upper()} if method else {})


def _header_for_all(clause: Clause, words: str) -> list[Step] | None:
    """Read "Use the bearer token ${TOKEN} for all API requests"."""
    found = fits(r"(?:set|use|add|authenticate|authori[sz]e) (.+)", words)
    is_header = has(r"(?:\w+-[\w-]+|authorization|accept) header|header (?:\w+-[\w-]+|authorization|accept)", words)
    if not found or not (
        is_header or has("bearer|request header", words) or (has("api", words) and has("with|for", words))
    ):
        return None
    parts = Parts(found[1])
    headers = list(_headers(clause, parts))
    if not headers or not parts.has_only(f"{_FILLER}|all|every|following|later|subsequent|calls"):
        return None
    return [step("store", None, value, FOR_ALL + key(name)) for name, value in headers]


def _request(clause: Clause, words: str) -> list[Step]:
    purpose = not re.match(METHOD, words) and fits(
        rf"(?P<deed>{_PURPOSE}) (?P<rest>.*\b(?:{METHOD}|api)\b.*|/api.*)", words
    )
    parts = Parts(purpose["rest"] if purpose else re.sub(rf"(?i)^({METHOD})s\b", r"\1", words))
    options, is_anonymous = _manner(parts)
    expected = parts.take(rf"expecting (?P<status>(?:an? )?(?:status |http )?(?:code )?\d{{3}}(?: (?:{REASON}))?)")
    login = parts.take(
        rf"basic auth(?:entication)?(?: as| for)?(?: user(?:name)?)? (?P<user>[^\s,:¦]+)"
        rf"(?::| / |(?:,| and| with)(?: the)?(?: password)? )(?P<password>{_VALUE})"
    )
    headers = list(_headers(clause, parts))
    named, address = parts.take(METHOD), parts.take_address(clause)
    method = named[0].upper() if named else "DELETE" if fits("(?:delete|remove) .+", words) else "GET"
    content = list(_content(clause, parts, method))
    has_body = any(each.action != "request_query" for each in content)
    is_unsaid = not named and (has_body or (purpose and not fits("(?:get|fetch|read|ret|list|del|rem).*", words)))
    if not address or is_unsaid or not parts.has_only(_FILLER):
        raise Unclear(HOW)
    own = {key(name) for name, _ in headers} | ({"authorization"} if is_anonymous or login else set())
    for name in sorted(clause.context.remembered):
        if name.startswith(FOR_ALL) and (header := name.removeprefix(FOR_ALL)) not in own:
            headers.append((header.replace("_", "-"), Template(pieces=(Variable(name=name),))))
    steps = [step("request_header", None, name, value) for name, value in headers]
    if login:
        steps.append(step("request_login", None, clause.value(login["user"]), clause.value(login["password"])))
    steps += [*content, step("send_request", None, method, address, **options)]
    return steps + ([step("response_status", None, status_in(clause, expected["status"]) or "")] if expected else [])


def _manner(parts: Parts) -> tuple[dict[str, Any], bool]:
    """Return the options that the sentence asks for, and whether the request is to come from nobody."""
    options: dict[str, Any] = {}
    without = r"(?:without|with no|no(?= auth| token))(?: an?| the| any)?"
    if parts.take(rf"{without} [cx]srf(?: token| header)?"):
        options["csrf"] = False
    if parts.take(r"(?:without following|not following|do not follow|don['’]t follow)(?: the| any)? redirects?"):
        options["max_redirects"] = 0
    is_anonymous = parts.take(
        rf"{without} (?:(?:session (?:or|and) )?{_TOKEN}(?: (?:or|and no) (?:session|cookies))?|auth\w*(?: header)?|"
        r"credentials|(?:logging|signing) in|being (?:logged|signed) in)|"
        r"anonymous(?:ly| user)?|unauthenticated"
    )
    if is_anonymous or parts.take(rf"{without} (?:browser['’]s )?(?:cookies|session)"):
        options["cookies"] = False
    elif parts.take(
        r"(?:in )?(?:the |my |our )?(?:(?:browser|user)(?:['’]s)? |current |same |existing |(?:logged|signed)[ -]in )*"
        r"(?:session(?: cookies?)?|cookies)|as the (?:current|(?:logged|signed)[ -]in) user"
    ):
        options["cookies"] = True
    return options, bool(is_anonymous)


def _headers(clause: Clause, parts: Parts) -> Iterator[tuple[str, Text]]:
    known = r"authorization|accept|cookie|content-type|accept-language|x-[\w-]+"
    while found := (
        parts.take(rf"headers?:? (?P<name>{_HEADER_NAME})(?: ?[=:] ?| (?:set to|to|of) )(?P<value>{_HEADER_VALUE})")
        or parts.take(rf"(?P<name>{known})(?: header)?{_IS}(?!header|token)(?P<value>{_HEADER_VALUE})")
        or parts.take(rf"{_JOINING}(?P<name>[A-Za-z]+-[\w-]+|{HELD}) header{_IS}(?P<value>{_HEADER_VALUE})")
        or parts.take(rf"(?P<value>{HELD}) (?:in|as) the (?P<name>{_HEADER_NAME}) header")
        or parts.take(rf"header (?P<name>{_HEADER_NAME}) (?P<value>{HELD})")
    ):
        yield plain_name(clause, found["name"]), clause.wording.text(found["value"])
    while found := parts.take(rf"headers?:? (?P<listed>{HELD}(?:{AND}{HELD})*)|(?P<one>{HELD}) header"):
        for each in re.findall(HELD, found[0]):
            yield from _fields_in(clause, each, ":")
    if found := (
        parts.take(rf"(?P<token>{HELD}) as (?:the |an? )?{_TOKEN}")
        or parts.take(rf"(?:{_TOKEN}|bearer)(?::| to)? {_JOINING}(?!token)(?P<token>{_VALUE})")
        or parts.take(rf"(?:authenticated|authori[sz]ed) (?:with|by|using) (?P<token>{HELD})")
        or parts.take(rf"(?P<token>the (?:remembered |saved |stored )?{_TOKEN})")
    ):
        said = re.sub(rf"(?<={HELD})[:)]$", "", found["token"])
        token = clause.variable(said) if " " in said else clause.wording.text(said)
        if not token:
            raise Unclear("Say which token, as in: with the bearer token ${API_TOKEN}.")
        has_scheme = fits("bearer .*", str(pieces_of(token)[0]))
        yield "Authorization", token if has_scheme else joined("Bearer ", token)


def _fields_in(clause: Clause, held: str, sign: str) -> Iterator[tuple[str, Text]]:
    """Read names and values from one quotation: flat JSON, "Name: value" or "a=1&b=2"."""
    if is_json(clause, held):
        variables = [piece for piece in pieces_of(json_in(clause, held)) if isinstance(piece, Variable)]
        marks = iter(range(len(variables)))
        pieces = (p if isinstance(p, str) else f"\\u0000{next(marks)}\\u0000" for p in pieces_of(json_in(clause, held)))
        try:
            fields = json.loads("".join(pieces), parse_float=str, parse_int=str)
        except ValueError:
            raise Unclear('Put each variable here between quotes: {"page": "${page}"}.') from None
        if not isinstance(fields, dict) or not all(isinstance(value, str) for value in fields.values()):
            raise Unclear(HOW)
        for name, value in fields.items():
            yield name, joined(*(variables[int(p)] if at % 2 else p for at, p in enumerate(value.split("\0"))))
        return
    source = clause.wording.source(held)
    for each in source.split("&") if sign == "=" else [source]:
        name, has_sign, value = each.partition(sign)
        if not has_sign:
            raise Unclear(HOW)
        yield name.strip(), joined(*clause.wording.pieces(value.strip()))


def _pairs(clause: Clause, words: str) -> list[tuple[str, Text]]:
    if fits(rf"{HELD}(?:{AND}{HELD})*", words):
        return [pair for held in re.findall(HELD, words) for pair in _fields_in(clause, held, "=")]
    return [(plain_name(clause, name), plain_value(clause, value)) for name, value in re.findall(_PAIR, words, re.I)]


def _content(clause: Clause, parts: Parts, method: str) -> Iterator[Step]:
    """Yield the steps that give the request its query and its body."""
    lists = {
        "request_query": r"(?:query |url )?(?:parameters?|params?)|query(?: string)?",
        "request_form_field": r"form(?:-encoded)?(?: data| fields?| body| values)?",
    }
    others = r"(?!(?:body|payload|json|form|query|headers?)\b)"
    listed = _PAIRS.replace(rf"(?:{AND}|&)", rf"(?:{AND}|&){others}")
    for action, names in reversed(lists.items()):
        while found := parts.take(rf"(?:{names}):? {listed}"):
            yield from (step(action, None, name, value) for name, value in _pairs(clause, found["pairs"]))
    body = r"(?:(?:json|request|raw|text|following|this) )*(?:body|payload|data|json)"
    if parts.take(rf"an empty {body}|(?:no|without an?) {body}"):
        return
    found = parts.take(rf"{body}(?: of|:)? (?P<held>{HELD})")
    literal = next((word for word in re.findall(HELD, parts.words) if is_json(clause, word)), None)
    if found := found or (literal and parts.take(rf"(?P<held>{literal})(?: as (?:the |its )?{body})?")) or None:
        held = found["held"]
        is_variable = is_quoted(held) and isinstance(pieces_of(clause.wording.text(held))[0], Variable)
        if is_json(clause, held):
            yield step("request_json", None, json_in(clause, held))
        else:
            is_text = has("raw|text", found[0]) or not (is_variable or has("json", found[0]))
            yield step("request_text" if is_text else "request_json", None, clause.wording.text(held))
    elif found := parts.take(rf"(?:with|and|setting)(?: the)?(?: (?:{body}|(?:json )?fields?):?)? {listed}"):
        pairs = [(plain_name(clause, name), value) for name, value in re.findall(_PAIR, found["pairs"], re.I)]
        # "with admin rights" has the shape of a field and its value.
        is_sure = "=" in found[0] or all(fits(rf"{HELD}|[-\d.]+|true|false|null", value) for _, value in pairs)
        is_credential = any(has("key|user|role|timeout|token|auth", name) for name, _ in pairs) and len(pairs) == 1
        if not pairs or not is_sure or is_credential:
            raise Unclear(HOW)
        if method in ("GET", "HEAD", "DELETE"):
            yield from (step("request_query", None, name, plain_value(clause, value)) for name, value in pairs)
        else:
            yield step("request_json", None, json_object(clause, pairs))
