"""Rewrites a clause about requests, responses and mocks."""

from engine.model.values import Variable
from recordings.formats.english.api_words import METHOD
from recordings.formats.english.rewriting.patterns import (
    ADDRESS,
    CHECK,
    HAS,
    LABEL,
    MANY,
)
from recordings.formats.english.rewriting.rewrites import Rewrites
from recordings.formats.english.rules import Clause
from recordings.formats.english.wording import HELD, fits, key
from recordings.formats.text_values import joined

REQUESTS = Rewrites()
TOKEN_VARIABLE = "API_TOKEN"

REQUESTS.add("the response {rest}", r"its (?:json|body)(?= should| must| has) (?P<rest>.+ (?:equal to|set to|=) .+)")
REQUESTS.add(
    "the response field {list} {has} {many} items",
    rf"the (?:response|json) (?P<has>{HAS}) (?P<many>{MANY}) \w+ (?:in|under) (?P<list>{HELD})",
)
REQUESTS.add(
    "the response's {name} of the {place} item in {list} should be {value}",
    rf"the (?P<place>first|second|third|last) \w+ (?:in|of) (?P<list>{HELD}|(?-i:[a-z_]+)) (?:should have|has) "
    rf"(?:the |an? )?(?P<name>\w+|{HELD})(?: equal to| of| set to)? (?P<value>{HELD}|\d\S*)",
)
REQUESTS.add(
    "the status code is {status}",
    r"(?:(?:response |http )?status(?: code)?(?::| =)|response:|->|→) (?P<status>[1-5]\d\d\b.*)",
)
REQUESTS.add(
    "the response field {rest}", r"the (?:json|response) (?:says|shows|reports)(?: that)? (?P<rest>[\w.\[\]]+ is .+)"
)
REQUESTS.add("{request}", rf"(?:api:?|request:|call:) (?P<request>(?:{METHOD}) .+)")
REQUESTS.add(
    "{method} {rest}", r"(?:create|add|seed|update|change) [\w ]+? by (?P<method>post|put|patch)t?ing (?P<rest>.+)"
)
REQUESTS.add(
    "{before} the token {after}",
    rf"(?P<before>.*/.+) (?:an?|the) (?:invalid|wrong|bad|fake|expired) (?:bearer )?token,? (?P<after>{HELD}.*)",
)
REQUESTS.add(
    "{before} is {sign} {value}",
    r"(?P<before>(?:\w+ )?(?:json|response) .+?)(?<! is)(?<! be) (?P<sign>[<>]=?) (?P<value>\S+)",
)


@REQUESTS.on(
    r"(?P<before>(?:.* )?the )(?:answer|reply|returned (?:list|array)|list in the response)"
    r"(?P<after>(?:['’]s)?(?: .+)?)"
)
def _the_response(clause: Clause) -> str | None:
    is_response = clause.context.topic in ("request", "response") and not fits(
        " (?:field|box|button).*", clause.groups["after"] or ""
    )
    return f"{clause['before']} response{clause.groups['after']}" if is_response else None


_IS_REQUEST = rf"(?=.*(?:(?-i:\b(?:{METHOD})\b)|\brequest\b| /api))"
REQUESTS.add("GET {rest}", r"(?:ask|query) the api for (?P<rest>/.+)")
REQUESTS.add(
    "{before} {inside}{after}",
    rf"{_IS_REQUEST}(?P<before>.+?) \((?P<inside>[^()]*\b(?:bearer|token|session|auth)\b[^()]*)\)(?P<after>.*)",
)
REQUESTS.add(
    "{request}",
    rf"(?P<request>.*(?-i:\b(?:{METHOD})\b).* /.+?),? to (?:remove|delete|create|add|seed|restore|reset|undo|clean|"
    r"put|get|"
    r"fetch|read|list|cancel|update)(?: [a-z'’-]+){1,6}",
)


@REQUESTS.on(
    rf"{_IS_REQUEST}(?P<before>(?:.+ )?(?:with|using|and|via|by)) (?:the |our |my |an? )?(?:valid |project['’]s )?"
    rf"(?:api |bearer )*token(?P<after>(?:,|: (?=[A-Z]+ /)| and | with | to | on | should | body ).*|)"
)
def _the_token(clause: Clause) -> str | None:
    """A token that is not given is the project's, unless the test has remembered one."""
    if any("token" in name for name in clause.context.remembered):
        return None
    token = clause.wording.hold(joined(Variable(name=TOKEN_VARIABLE)))
    return f"{clause['before']} the token {token}{clause.groups['after']}"


@REQUESTS.on(rf"{CHECK}(?P<before>.*?)\b(?:json|body)\.(?P<after>[\w\[].+)")
def _json_path(clause: Clause) -> str | None:
    is_subject = fits("|remember|save|store", clause["before"]) and clause.context.has_response
    return f"{clause['check']} {clause['before']} the response field {clause['after']}".strip() if is_subject else None


REQUESTS.add("{before} {status}", r"(?P<before>(?:should )?(?:get|receive)s?) (?P<status>an? \d{3}.*) back")
REQUESTS.add(
    "{subject} return {rest}",
    r"(?P<subject>.*\b(?:api|server|endpoint|request|call|it) (?:should|must)(?: not)?) (?:answer|reply|respond)"
    r"(?: with)? (?P<rest>(?:an? |status |http )*\d{3}.*)",
)
REQUESTS.add(
    "{subject} returns {rest}",
    r"(?P<subject>.*\b(?:api|server|endpoint|request|call)) (?:answers|replies|responds|gives)(?: with)? "
    r"(?P<rest>(?:an? |status |http )*\d{3}.*)",
)
REQUESTS.add(
    "{verb} the {rest}",
    r"(?P<verb>remember|save|store|note|keep) the (?:new|created) \w+['’]s (?P<rest>\S+ (?:from the response )?as .+)",
)
REQUESTS.add(
    "wait for the response from {address}",
    rf"wait (?:for|until) the page (?:to |has )?(?:call|request|fetch|load)(?:s|es|ed)? (?P<address>{ADDRESS})",
)


REQUESTS.add(
    "delay {address} by {time}",
    rf"add (?:an? )?(?:delay of )?(?P<time>\d+ ?\w+)(?: delay)? to (?P<address>(?:requests to )?{ADDRESS})",
)
REQUESTS.add(
    "{verb} {address} {rest}",
    r"(?P<verb>make|mock|stub|delay|slow down|block) the [a-z -]+? \((?P<address>(?:[A-Z]+ )?/[^\s()]+)\)"
    r" ?(?P<rest>.*)",
)
REQUESTS.add(
    "{verb} {rest}",
    r"(?P<verb>make|mock|stub|delay|slow down|block) the (?!next|first|second)[a-z]+(?: [a-z]+)? (?:request|call|"
    r"endpoint|api|service) "
    r"(?:to |at |for )?(?P<rest>(?:[A-Z]+ )?/.+)",
)
REQUESTS.add(
    "mock {address} {rest}",
    r"(?:when(?:ever)? )?the (?:page|browser|app|widget) (?:requests|calls|asks for|fetches|loads) "
    rf"(?P<address>{ADDRESS}), "
    r"(?P<rest>(?:answer|respond|reply|return|fail|delay|make it) .+)",
)
REQUESTS.add(
    "make {address} fail",
    rf"(?:cut|kill|break) (?:off )?(?:the )?(?:connection|network) (?:for|to) (?P<address>{ADDRESS})",
)
REQUESTS.add(
    "make {address} fail", rf"(?:pretend|simulate)(?: that)? (?P<address>{ADDRESS}) (?:is|being) (?:down|unavailable)"
)
REQUESTS.add(
    "stop mocking {address}",
    rf"let (?:requests to )?(?P<address>{ADDRESS}) (?:(?:work|answer|respond|behave)(?: normally)?|"
    r"(?:go )?through)(?: again)?",
    rf"restore (?P<address>(?:(?:{METHOD}) )?/\S*)",
)


@REQUESTS.on(rf"(?P<field>{LABEL}) ?= ?(?P<value>{HELD}|\S+)")
def _field_equals(clause: Clause) -> str | None:
    is_typed_into = key(str(clause.wording.text(clause["field"]))) in clause.context.inputs
    is_of_response = clause.context.topic == "request" and not is_typed_into
    return f"{clause['field']} is {clause['value']}" if is_of_response and not fits(HELD, clause["field"]) else None
