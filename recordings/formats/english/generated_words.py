"""Turns words such as "a unique email" or "a random company name" into the steps that generate the value."""

import re
from typing import Any

from engine.model.steps import Step
from engine.model.values import Variable
from recordings.formats.english.rules import COUNT, Clause, step
from recordings.formats.english.wording import HELD, Unclear, fits, has
from recordings.formats.text_values import joined

HOW = (
    "Say what to generate: Generate a unique word as tag. It may be a word, a number, an email, a password or a UUID, "
    "or a realistic name, company, phone number, address, city or sentence."
)
_NEW = (
    r"unique|random|fake|realistic|plausible|believable|fresh|(?:randomly |newly |auto-?)generated|dummy|made-up|unused"
)
_ADJECTIVES = rf"(?:(?:new|valid|test|brand new),? )*(?:{_NEW})(?:,? (?:and )?(?:{_NEW}|new|valid|test))*"
_NUMBER = rf"-?\d{{1,15}}|{COUNT}"
_DETAIL = (
    rf" (?:between|from|in the range) (?P<lowest>{_NUMBER})(?: and | to |-)(?P<highest>{_NUMBER})|"
    rf" (?:(?:of|with) (?P<length>{COUNT}) (?:digit|character|letter|char)s?|of length (?P<size>{COUNT}))|"
    rf" (?:at|on|with|in|ending (?:in|with))(?: the)?(?: domain)? @?(?P<domain>[a-z\d-]+(?:\.[a-z\d-]+)+)|"
    r",? (?:(?:starting|beginning|that starts|prefixed) with|with (?:the )?prefix) "
    rf"(?P<prefix>{HELD}|[\w-]+)"
)
_WORD = (
    r"(?!(?:in|into|as|for|on|to|from|with|and|of|at|between|starting|beginning|that|called|named|prefixed)\b)[\w-]+"
)
_ANY_DETAIL = re.sub(r"\(\?P<\w+>", "(?:", _DETAIL)
GENERATED = (
    rf"(?:(?:an?|some|another) )?{_ADJECTIVES}(?: {_WORD}){{1,4}}(?: of birth)?(?:{_ANY_DETAIL})*|"
    r"an? (?:new )?[ug]uid|(?:the current|a) timestamp"
)
_UNIQUE_KINDS = {
    r"e-?mail(?: address| id)?": "email",
    "password|passphrase": "password",
    "[ug]uid": "uuid",
    "timestamp": "timestamp",
    r"hex(?: string| text| value)?": "hex",
}
_FAKE_KINDS = {
    r"user ?name|login(?: name)?|handle": "user name",
    r"(?:first|given) ?name|forename": "first name",
    r"(?:last|family) ?name|surname": "last name",
    r"(?:company|business|organi[sz]ation|vendor|supplier)(?: name)?": "company",
    r"(?:tele)?phone(?: number)?|(?:mobile|cell)(?: number)?": "phone number",
    r"street(?: address| name)?": "street address",
    r"(?:city|town)(?: name)?": "city",
    r"(?:zip|post|postal) ?code|zip": "postcode",
    r"country(?: name)?": "country",
    r"job(?: title)?": "job",
    r"url|website|web address": "url",
    r"domain(?: name)?": "domain name",
    r"(?<!ip )(?<!mac )address": "address",
    r"date of birth|birth ?da(?:te|y)": "date of birth",
    r"(?:credit )?card number": "credit card number",
    "iban": "iban",
    "state": "state",
    r"colou?r": "color name",
    r"sentence|comment|description|note|message": "sentence",
    "paragraph": "paragraph",
    r"^name|(?:full|person(?:'s)?|customer|contact|employee|client|display) name|person": "name",
    r"(?:member|guest|patient|student|visitor|author) name": "name",
}
_WORD_KINDS = (
    r"word|text|string|name|title|tag|label|id|identifier|code|reference|ref|value|suffix|slug|sku|subject|key"
)
_LOCALES = {
    **{"american": "en_US", "us": "en_US", "british": "en_GB", "uk": "en_GB", "german": "de_DE", "french": "fr_FR"},
    **{"spanish": "es_ES", "italian": "it_IT", "dutch": "nl_NL", "japanese": "ja_JP", "indian": "en_IN"},
}


def noun_of(words: str) -> str:
    """Return the "company name" of "a random company name"."""
    words = re.sub(rf"(?i)^(?:(?:an?|some|another|the current) )?(?:{_ADJECTIVES} |new )?", "", words)
    return re.sub(rf"(?i)\b(?:{COUNT})[ -](?:digit|character|letter|char)s? ", "", re.sub(f"(?i){_DETAIL}", "", words))


def generating_steps(clause: Clause, words: str, name: str) -> list[Step] | None:
    """Return the steps that keep such a value under the name, or None if its kind is not known."""
    details = {
        part: text for found in re.finditer(f"(?i){_DETAIL}", words) for part, text in found.groupdict().items() if text
    }
    if sized := re.search(rf"(?i)\b({COUNT})[ -](?:digit|character|letter|char)s? ", words):
        details["length"] = sized[1]
    prefix = details.pop("prefix", "")
    if not (made := _generating(clause, words, details, name)):
        return None
    prefixed = step("store", None, joined(clause.wording.text(prefix), Variable(name=name)), name)
    return [made, prefixed] if prefix else [made]


def _generating(clause: Clause, words: str, details: dict[str, str], name: str) -> Step | None:
    noun = noun_of(words)
    if has(r"invalid|existing|negative|decimal|upper-?case|long|short|weak|wrong", noun):
        return None
    length = details.get("length") or details.get("size")
    options: dict[str, Any] = {"length": clause.number(length)} if length else {}
    options |= {"domain": details["domain"]} if "domain" in details else {}
    is_unique, is_realistic = has("unique|unused|fresh", words), has("realistic|fake", words)
    if "lowest" in details:
        written = (details["lowest"], details["highest"])
        ends = [str(clause.number(end)) if end.isalpha() else clause.wording.text(end) for end in written]
        if options or is_unique:
            raise Unclear("A number in a range may recur. Write: Generate a random number between 1 and 100 as count.")
        return step("random_integer", None, *ends, name)
    if kind := _kind_of(noun, _UNIQUE_KINDS):
        return step("unique", None, kind, name, **options)
    if not options and (kind := _kind_of(noun, _FAKE_KINDS)):
        locale = _LOCALES.get(noun.split()[0].lower())
        return step("fake", None, kind, name, **_given(unique=is_unique or kind == "user name", locale=locale))
    if fits(r"(?:.+ )?(?:amount|quantity|price)", noun) and not is_unique and not options:
        return step("random_integer", None, "1", "99", name)
    if fits(r"(?:.+ )?(?:number|integer|digits|pin)", noun) or has("numeric|digits?", words.replace("-", " ")):
        return step("unique", None, "number", name, **options)
    if fits(rf"(?:.+ )?(?:{_WORD_KINDS})", noun):
        is_real_word = is_realistic and not options
        return (
            step("fake", None, "word", name, unique=True)
            if is_real_word
            else step("unique", None, "word", name, **options)
        )
    return None


def _kind_of(noun: str, kinds: dict[str, str]) -> str | None:
    """A noun's last words say what it is: a "billing address" is an address."""
    return next((kind for words, kind in kinds.items() if re.search(rf"(?i)(?:^| )(?:{words})$", noun)), None)


def _given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value}
