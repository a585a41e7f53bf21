"""Sentences about the values in a column: that every one is so, or that one of them is."""

import re

from engine.model.steps import Step
from recordings.formats.english.api_words import bound_in
from recordings.formats.english.arithmetic import column_in
from recordings.formats.english.claim_verbs import BE, denied, does
from recordings.formats.english.rules import Clause, Rules, listed, step
from recordings.formats.english.wording import HELD, Unclear, fits, has

COLUMN_VALUES = Rules()
HOW = 'Write it as: Every value in the Status column should be "Open". Or: The Status column should contain "Open".'

_EVERY = r"(?:every|each|all(?: of)?(?: the)?) (?:\w+ )??"
_ROWS = rf"{_EVERY}(?:rows?|results?|entry|entries)(?: (?:in|of) the (?:(?P<table>.+?) )?table| shown| listed)?"
_HAS = does("ha(?:ve)?|show|say|read|contain|include|mention|list|hold")
_LABEL = rf"{HELD}|\w+(?: \w+)??"


def _check(clause: Clause, what: str, words: str, *, negated: bool = False) -> Step:
    named = clause["column"] if has("column", clause["column"]) else f"{clause['column']} column"
    column = column_in(clause, named + f" of the {clause['table']} table" * bool(clause["table"]))
    is_described = " " in words and (words[0].islower() or clause.wording.has_quotes(words))
    if fits("an?|the", clause["column"]) or has("(?-i:button|link|checkbox|icon)", words):
        raise Unclear(HOW)
    if not column or (is_described and what != "bound") or fits("empty|blank|unique|different|valid|filled", words):
        raise Unclear(HOW)
    value = bound_in(clause, words) if what == "bound" else clause.value(words)
    return step(f"to_have_column_{what}", None, column[0], value or "", negated=negated, **column[1])


@COLUMN_VALUES.on(
    rf"{_EVERY}\w+ (?:in|of|under) (?P<column>.*\bcolumn\b.*?) (?:{BE}(?:equal to )?)(?P<value>.+)",
    rf"{_EVERY}\w+ (?:in|of|under) (?P<column>.*\bcolumn\b.*?) {_HAS}(?P<value>.+)",
    rf"{_EVERY}(?P<column>{_LABEL}) (?:values?|cells?) {BE}(?P<value>.+)",
    rf"{_ROWS} {_HAS}(?P<value>.+?) (?:in|under|as) (?:the |its |their )?(?P<column>.+)",
    rf"{_ROWS} {_HAS}(?:the |an? )?(?P<column>{_LABEL})(?: of| =|:)? (?P<value>{HELD}|(?-i:[A-Z\d]).*)",
    rf"(?:the )?(?P<column>{_LABEL})(?: column)? (?:of|in) (?:every|each) row {BE}(?P<value>.+)",
    r"(?P<column>.*\bcolumn\b.*?) (?:should |must )?(?:only (?:contain|show|list|ha(?:ve)?)s?|"
    r"(?:contain|show|list|ha(?:ve)?)s? (?:only|nothing but)|all be|(?:is|are) all) (?P<value>.+)",
    r"(?P<column>.*\bcolumn\b.*?) (?:should |must )?(?:be|is|shows?|says?|reads?) (?P<value>.+) (?:in|on|for) "
    r"(?:every|each|all) rows?",
)
def _every(clause: Clause) -> list[Step]:
    value = clause["value"]
    if denied(clause):
        raise Unclear('Write it as: The Status column should not contain "Open".')
    if " " in value and bound_in(clause, value):
        return [_check(clause, "bound", value)]
    return [_check(clause, "part" if fits("contain|include|mention", clause["does"]) else "value", value)]


@COLUMN_VALUES.on(rf"(?P<column>(?!.*\b(?:row|sum|total|number of)\b).*\bcolumn\b.*?) {_HAS}(?P<value>.+)")
def _some(clause: Clause) -> list[Step] | None:
    if not column_in(clause, clause["column"]) or fits(
        r".+ (?:values?|entry|entries|cells?|items?|rows?)", clause["value"]
    ):
        return None
    is_a_sequence = (
        ", " in clause["value"] and fits("read|list", clause["does"]) and not re.search(HELD, clause["value"])
    )
    if is_a_sequence or (has("or", clause["value"]) and not denied(clause)):
        raise Unclear(HOW)
    return [_check(clause, "entry", each, negated=denied(clause)) for each in listed(clause["value"])]
