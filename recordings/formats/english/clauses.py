"""Finds where a sentence holds several steps, and puts the words of each in the order that the rules expect."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recordings.formats.english.inputs import CHOOSE, FILL, TYPE
from recordings.formats.english.second_factor import ASKING
from recordings.formats.english.targets import is_region
from recordings.formats.english.verbs import PLAIN_VERBS, bare, starts_with_verb
from recordings.formats.english.wording import HELD, fits, has

_JOINT = re.compile(r"(?i)(?:[.!;,]? (?:and then|then|and|but|after that|&),?|[.!;,]| (?:->|=>|→)) ")
_PLACE = "in|on|within|inside|under|for|from"
_STATES = "is|are|should|must|appears?|shows?|contains?|says|opens?|disappears?"
_HAS_ENDED = rf".*(?:{HELD}|\b(?:button|link|field|checkbox|displayed|visible|shown|page))"
_ABBREVIATIONS = (
    "mr|mrs|ms|mx|dr|prof|rev|hon|capt|jr|sr|st|mt|ft|ave|rd|blvd|apt|inc|ltd|co|corp|bros|dept|no|vs|approx"
)
_SHAPES = (
    (TYPE, ".+ (?:into|in|as) .+"),
    (TYPE, rf"[\w ]+:? {HELD}.*"),
    (FILL, ".+ with .+"),
    ("set|change", ".+ to .+"),
    (CHOOSE, ".+ (?:from|as) .+"),
    (
        r"(?:un)?(?:tick|check)|click(?: on)?|(?:should )?(?:not )?see",
        r"the [^,]+? (?:button|link|checkbox|heading|field)\b.*",
    ),
)
"""A verb may be left out of a clause that has the same shape as the one before."""


class Joint(NamedTuple):
    """What stands between two clauses, or perhaps only between two words of a name."""

    start: int
    end: int
    words: str

    @property
    def is_firm(self) -> bool:
        return self.words[0] in ".!;" or has("then|after that", self.words)

    @property
    def is_arrow(self) -> bool:
        return self.words.strip() in ("->", "=>", "→")


def joints(words: str) -> Iterator[Joint]:
    return (Joint(*found.span(), found[0]) for found in _JOINT.finditer(words))


def next_verb(left: str, joint: Joint, right: str) -> str | None:
    """Return None if no clause starts at the joint, or else the verb that the clause leaves out, if any."""
    first, rest = bare(left), bare(right)
    if not first or not rest or fits(f"{ASKING}|(?:{_PLACE}) [^,]+", first):
        return None
    if fits(r"(?:remember|save|store) it as .+", rest) and fits(r"(?:get|read|copy|extract|take|grab) .*mail", first):
        return None
    if joint.words.strip() in (".", "!") and _goes_on(first, rest):
        return None
    if has("response", first) and fits(r"(?:extract|get|read|take|grab) .+", first) and fits(r"\w+ it as .+", rest):
        return None
    has_ended = bool(fits(_HAS_ENDED, first))
    may_be_name = fits(r"(?:click|press|tap|hit|tick|check|select|open|see|should see) .*", first) and not has_ended
    if starts_with_verb(right) and (joint.is_firm or not may_be_name or fits(f"(?:{PLAIN_VERBS}) .+", rest)):
        return "" if " " in rest or fits("submit|reload|refresh|logout", rest) else None
    if fits(r"(?:should|must|can(?:not)?|sees?|it|which opens) .+|.{1,80}? (?:should|must) .+", rest):
        return ""
    is_statement = has(_STATES, rest.partition(" ")[2][:100])
    if is_statement and (has_ended or joint.is_arrow or (has(_STATES, first) and not has("see", first))):
        return ""
    if joint.is_arrow and has_ended and not fits(rf"{HELD}(?: (?:->|→) .*)?", rest):
        return ""
    # A full stop may be part of a text, as in "I should see Thank you. Your order is on its way".
    is_full_stop = joint.words[0] in ".!" and not has("then", joint.words)
    if joint.is_firm and (has_ended or not is_full_stop or (len(rest.split()) > 2 and not has("see", first))):
        return ""
    first = re.sub(r"^[A-Z]\w+ (?:then |now )?(enter|type|fill|set|choose|select|pick|tick|click)s ", r"\1 ", first)
    shared = (fits(f"({verbs}) (?:{shape})", first) for verbs, shape in _SHAPES if fits(shape, rest))
    return next((f"{found[1]} " for found in shared if found), None)


def _goes_on(first: str, rest: str) -> bool:
    """Whether a full stop is part of a value or a name: it ends an abbreviation, or the field is yet to be named."""
    if fits(rf"(?:{PLAIN_VERBS}) .+", rest) or has("should|must", rest):
        return False
    lacks_field = fits(rf"{TYPE} .*(?<!{HELD})", first) and not has("into|in|as|with", first.partition(" ")[2])
    is_abbreviated = fits(rf".* (?:{_ABBREVIATIONS}|(?-i:[A-Z])|(?:\w\.)+\w)", first) and not starts_with_verb(rest)
    return bool(is_abbreviated or (lacks_field and has("into", rest) and not starts_with_verb(rest)))


def in_order(words: str) -> str:
    """Move a place that leads the clause to where it belongs: "In the Billing dialog, click Save"."""
    verb = rf"(?:I |the user )?(?:{PLAIN_VERBS}|should|see|set|open)s?"
    found = fits(rf"({_PLACE}) (.+?),? ({verb} .+)", words)
    found = fits(rf"({_PLACE}) ([^,]+), (.+)", words) or found
    if not found:
        return words
    word, place, rest = found[1].lower(), found[2], bare(found[3])
    if fits(r".+ (?:page|screen)", place):
        return rest
    is_field = not is_region(place) or fits(".* (?:box|list)", place)
    if is_field and fits(f"{TYPE} .+", rest) and not has("into|with", rest):
        return f"{rest} into {place}"
    if is_field and fits(f"{CHOOSE} .+", rest) and not has("from", rest):
        return f"{rest} from {place}"
    if fits(r"(?:the )?.+ (?:column|cell) (?:should|must|is|shows|says|reads)\b.*", rest) and has("row", place):
        return re.sub(r"(?i) (?:column|cell) ", lambda _: f" in {place} ", rest, count=1)
    cut = fits(r"((?:fill|set|change) .+?)( (?:with|to) .+)", rest)
    if cut := cut or fits(r"((?!should|see|click).+?)( (?:should|is|are) .+)", rest):
        return f"{cut[1]} within {place}{cut[2]}"
    return f"{rest} {'in' if is_region(place) or word == 'on' else 'within'} {place}"
