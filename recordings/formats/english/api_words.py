"""The words that sentences about requests, responses and files share: addresses, JSON, statuses and claims."""

import json
import re
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import quote

from engine.model.errors import StepFailed
from engine.model.values import Template, Variable
from engine.portable.filled_text import JSON_SCALAR, FilledText, TextPiece, as_json
from recordings.formats.english.json_literals import JSON_STRING
from recordings.formats.english.rules import NUMBERS, Clause
from recordings.formats.english.verbs import VERIFY, bare
from recordings.formats.english.wording import HELD, Unclear, fits, has, is_quoted
from recordings.formats.text_values import Text, joined, pieces_of

METHOD = "GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS"
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
ORDINAL = rf"{'|'.join(ORDINALS)}|last|[1-9]\d{{0,5}}(?:st|nd|rd|th)"
AND = r"(?:,? and |, )"
_CODES = {status.phrase.lower(): str(status.value) for status in HTTPStatus if status.value >= 200} | {
    **dict.fromkeys(("unprocessable entity", "unprocessable content"), "422"),
    "unauthorised": "401",
}
REASON = "|".join(sorted(map(re.escape, _CODES), key=len, reverse=True))
_BOUNDS = {
    r"at least|no (?:fewer|less) than|(?:greater|more) than or equal to|>=|a minimum of": "at least",
    r"at most|no more than|less than or equal to|<=|up to|a maximum of": "at most",
    r"(?:more|greater|higher|larger|bigger) than|above|over|>": "more than",
    r"(?:less|fewer|lower|smaller) than|below|under|<": "less than",
}
_CLAIM = re.compile(
    r"(?P<subject>.+?)(?<!\bthe) (?:(?:should|must|shall|will|does|do|to)(?P<no> not|n['’]t| never| no longer)?"
    r"(?: (?:now|still|also))? (?P<verb>be|equals?|have|contain|include|list|return|respond with|answer with|match|"
    r"exist|succeed|fail|say|show|read|mention|hold|start with|begin with|end with|come back with|give)|"
    r"(?P<told>is|are|was|equals|has|have|contains?|includes|lists|returns|returned|responds with|matches|exists|"
    r"succeeds|fails|says|shows|holds|starts with|ends with|==?)(?P<not> not|n['’]t| no longer)?)(?::? (?P<rest>.+))?",
    re.IGNORECASE,
)
_VERBS = {
    "be|is|are|was|equals?|reads?|==?": "be",
    "has|have|contains?|includes?|lists?|mention|holds?": "have",
    "returns?|returned|(?:responds?|answer|come back) with|give": "return",
    "says?|shows?": "say",
    "(?:starts?|begin) with": "start",
    "ends? with": "end",
    "match(?:es)?": "match",
    "exists?": "exist",
    "succeeds?": "succeed",
    "fails?": "fail",
}


class Claim(NamedTuple):
    subject: str
    verb: str
    """One of the values of `_VERBS`."""
    rest: str
    negated: bool


def claim_in(words: str) -> Claim | None:
    """Split "Check that the body does not contain x" into its parts."""
    checked = fits(rf"(?:{VERIFY})s?(?: that| if| whether)?:? (.+)", words)
    found = _CLAIM.fullmatch(bare(checked[1], conjugated=False) if checked else words)
    if not found:
        return None
    verb = next(name for forms, name in _VERBS.items() if fits(forms, found["verb"] or found["told"]))
    rest = re.sub(r"(?i)^(?:equal to|set to|exactly|still|now) ", "", found["rest"] or "")
    return Claim(found["subject"], verb, rest, bool(found["no"] or found["not"]))


class Parts:
    """A sentence from which recognised parts are taken, in any order, until only filler may be left."""

    def __init__(self, words: str) -> None:
        self.words = words

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(rf"(?<![^\s(])(?:{pattern})(?=[,;)]*(?:\s|$))", self.words, re.IGNORECASE)
        if found:
            self.words = f"{self.words[: found.start()]}¦{self.words[found.end() :]}"
        return found

    def take_address(self, clause: Clause) -> Text | None:
        for word in self.words.split():
            if address := address_in(clause, word := word.rstrip(",;:")):
                self.take(re.escape(word) + ":?")
                return address
        return None

    def has_only(self, filler: str) -> bool:
        return all(fits(filler, word) for word in re.findall(r"[^\s¦,;:()]+", self.words))


def address_in(clause: Clause, word: str) -> Text | None:
    """Return the address or the pattern of addresses that the word is. A cell of test data stays text within it."""

    def encoded(cell: str) -> str:
        return quote(cell, safe="@")

    source = clause.wording.source(word) if is_quoted(word) else ""
    text = clause.wording.text(word)
    start = pieces_of(text)[0]
    if isinstance(start, str) and re.match(r"(?:https?://[^/]+)?/\S*$|\*\S*[/.]|api/", start):
        if source:
            return joined(*clause.wording.pieces(source, encoded))
        return joined(*(encoded(p) if isinstance(p, str) and is_quoted(c) else p for c in word for p in _of(clause, c)))
    if isinstance(start, Variable) and re.search("(?i)location|endpoint", start.name):
        return text
    return clause.address(word) if word and "@" not in str(start) else None


def _of(clause: Clause, character: str) -> tuple[str | Variable, ...]:
    return pieces_of(clause.wording.text(character))


def is_json(clause: Clause, words: str) -> bool:
    return is_quoted(words) and bool(re.match(r"\s*(?:\[|\{\s*(?:[\"“'}]|\w+ *:))", clause.wording.source(words)))


def json_in(clause: Clause, words: str) -> Text:
    """Return the JSON that the words stand for. Keys may lack quotes, and a cell of test data is escaped."""
    pieces: list[str | Variable] = []
    for position, part in enumerate(re.split(f"({JSON_STRING})", clause.wording.source(words))):
        if position % 2:
            inner = part[1:-1] if part[0] != "'" else part[1:-1].replace("\\'", "'").replace('"', '\\"')
            pieces += ['"', *clause.wording.pieces(inner, _inside_string), '"']
        else:
            keyed = re.sub(r"((?<![${])\{ *|, *)([A-Za-z_]\w*)(?= *:)", r'\1"\2"', part)
            pieces += clause.wording.pieces(keyed, _as_scalar)
    try:
        as_json(FilledText.of(*(TextPiece(p if isinstance(p, str) else "1", not isinstance(p, str)) for p in pieces)))
    except StepFailed:
        raise Unclear('This is not valid JSON. Write it on one line, as in {"name": "Ada", "id": ${id}}.') from None
    return joined(*pieces)


def json_object(clause: Clause, pairs: list[tuple[str, str]]) -> Text:
    """Return the fields as JSON. A number or a variable is text only if it stands in quotes."""
    pieces: list[str | Variable] = []
    for name, words in pairs:
        value = plain_value(clause, words)
        is_bare = not clause.wording.has_quotes(words) and len(pieces_of(value)) == 1
        pieces += [", " if pieces else "{", json.dumps(name, ensure_ascii=False), ": ", '"' * (not is_bare)]
        pieces += [
            (_as_scalar if is_bare else _inside_string)(p) if isinstance(p, str) else p for p in pieces_of(value)
        ]
        pieces.append('"' * (not is_bare))
    return joined(*pieces, "}")


def _inside_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _as_scalar(text: str) -> str:
    return text if JSON_SCALAR.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def plain_value(clause: Clause, words: str) -> Text:
    """Return a value. Several words without quotes are one only if they read as a name, and not as a description."""
    words = re.sub(rf"(?i)^(?:the |a )?(?:value|text|string|word|number|line)(?: of)? (?={HELD}$|\S+$)", "", words)
    if variable := clause.variable(words):
        return variable
    is_description = " " in words and (words[0].islower() or has("and|or|than|from|days?|ago|plus|minus", words))
    if not words or is_description or (len(re.findall(HELD, words)) > 1 and clause.wording.has_quotes(words)):
        raise Unclear('Give one value, in quotes or as a ${VARIABLE}: The response field status should be "Draft".')
    return clause.value(words)


def plain_values(clause: Clause, words: str) -> list[Text]:
    return [plain_value(clause, each) for each in re.split(AND, words)]


def plain_name(clause: Clause, words: str) -> str:
    name = clause.wording.text(words)
    if isinstance(name, Template):
        raise Unclear("This name must be written out, and cannot come from a variable.")
    return name


def status_in(clause: Clause, words: str) -> Text | None:
    """Return what `response_status` takes for "201 Created", "a 404 error", "successful" or "200 or 204"."""
    text = clause.wording.text(words)
    if isinstance(text, Template):
        return text if re.search("(?i)status|code", str(text.pieces[0])) and len(text.pieces) == 1 else None
    choices = []
    for choice in re.split(r",? or |, ", text.lower().removeprefix("either ")):
        choice = re.sub(
            r"^(?:with )?(?:an? |the )?(?:http )?(?:status |response |error )?(?:code )?(?:of )?", "", choice
        )
        choice = re.sub(r"(?: status| code| response)+$", "", choice)
        if found := fits(rf"([1-5](?:\d\d|xx))(?: \(?(?:{REASON})\)?)?(?: error)?", choice):
            choices.append(found[1])
        elif fits("ok|okay|success(?:ful)?", choice):
            choices.append("ok")
        elif found := fits("(?:(client|server) )?error", choice):
            choices.append({"client": "4xx", "server": "5xx"}.get(found[1], "error"))
        elif (reason := choice.removesuffix(" error")) in _CODES or choice in _CODES:
            choices.append(_CODES.get(choice) or _CODES[reason])
        else:
            return None
    return " or ".join(choices)


def bound_in(clause: Clause, words: str) -> Text | None:
    """Return what `is_within_bound` takes for "three", "no", "at least 2" or "2 or more"."""
    if found := fits(r"(\S+) or (?:(more)|fewer|less)", words):
        words = f"{'at least' if found[2] else 'at most'} {found[1]}"
    lead, amount = "", re.sub(r"(?i)^(?:exactly|only|just) ", "", words)
    for forms, name in _BOUNDS.items():
        if found := fits(rf"(?:{forms}) (\S+)", words):
            lead, amount = f"{name} ", found[1]
            break
    amount = {"no": "0", **{name: str(number) for number, name in enumerate(NUMBERS)}}.get(amount.lower(), amount)
    value = clause.wording.text(amount) if fits(rf"-?\d+(?:\.\d+)?|{HELD}", amount) else None
    is_number = isinstance(value, Template) or fits(r"-?\d+(?:\.\d+)?", value or "")
    return joined(lead, value) if value and is_number else None


def position_of(ordinal: str) -> int:
    """Return 1 for "first" or "1st", and -1 for "last"."""
    ordinal = ordinal.lower()
    return -1 if ordinal == "last" else ORDINALS.index(ordinal) + 1 if ordinal in ORDINALS else int(ordinal[:-2])
