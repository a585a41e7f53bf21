"""Reads a line of English: cuts it into clauses, and gives each to the rules."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from engine.locators import described
from engine.phrases import BadPhrase, read_phrase
from engine.steps import MAIN_TAB, Step
from recordings.formats.english.browsing import BROWSING, DURATION, START, milliseconds
from recordings.formats.english.claims import read_claim, read_outcome
from recordings.formats.english.gestures import GESTURES
from recordings.formats.english.inputs import CHOOSE, FILL, INPUTS, TYPE
from recordings.formats.english.rules import Context, Read, Said
from recordings.formats.english.second_factor import ASKING, SECOND_FACTOR
from recordings.formats.english.suggestions import suggestion
from recordings.formats.english.targets import NOUNS, is_region, target_of
from recordings.formats.english.verbs import PLAIN_VERBS, VERIFY, bare, starts_with_verb
from recordings.formats.english.wording import HELD, Pieces, Unclear, Wording, fits, has

MAX_CLAUSE = 400
EXPECTED = r"(?:expected(?: results?| outcomes?| behaviou?r)?|expect|expectation|result|outcome|assert|verify|check)"
_JOINT = re.compile(r"(?i)(?:[.!;] |,? (?=(?:and then|then|and|but|after that) )|, | (?:->|=>|→) | & )")
_SAID_BETTER_HERE = {"keyboard_press", "goto", "press_sequentially", "to_contain_text", "to_have_text", "check"}
"""English means more by these actions' phrases than Gherkin does: `I press "Save"` is a click."""


def read_line(line: str, context: Context, row: Mapping[str, Pieces], *, expected: bool = False) -> list[Step]:
    """Return the steps that the line stands for, or raise `Unclear`. An `expected` line may only check."""
    wording = Wording(row, context.remembered)
    words = wording.hide(line)
    exact = _as_gherkin(line, wording)
    if exact and (exact[-1].action not in _SAID_BETTER_HERE or exact[-1].options or exact[-1].tab != MAIN_TAB):
        return exact
    try:
        return read_words(Said(wording, context), words, expected=expected)
    except Unclear:
        if exact and exact[-1].action not in ("keyboard_press", "goto"):
            return exact
        raise


def read_words(said: Said, words: str, *, expected: bool = False) -> list[Step]:
    if found := fits(rf"(.*?)[ ,.;(–—-]*\b{EXPECTED}:(?<!check:) ?(.+?)", words):
        before = read_words(said, found[1], expected=expected) if bare(found[1]) else []
        outcome = found[2].removesuffix(")") if "(" in words[found.end(1) : found.start(2)] else found[2]
        return before + _clauses(replace(said, context=said.context.after(before)), outcome, expected=True)
    return _clauses(said, words, expected=expected)


def _as_gherkin(line: str, wording: Wording) -> list[Step] | None:
    """Read an action's own phrase, so that every action can be asked for."""
    text = re.sub(r"(?i)^(?:given|when|then|and|but) ", "", line.strip()).translate({0x201C: '"', 0x201D: '"'})
    try:
        steps = read_phrase(text) or read_phrase(f"I {text}")
    except BadPhrase:
        return None
    if not steps or any(step.target and step.target.noun not in {*NOUNS.values(), "slider", "cell"} for step in steps):
        return None
    return [_described(step, wording) for step in steps]


def _described(step: Step, wording: Wording) -> Step:
    target = step.target
    if target and not target.page:
        target = target_of([(described(wording.text(wording.quote(target.name)), target.noun),)])
    return step.model_copy(update={"target": target, "values": tuple(map(wording.bound, step.values))})


def _clauses(said: Said, words: str, *, expected: bool) -> list[Step]:
    steps: list[Step] = []
    words, start, verb = words.removesuffix("."), 0, ""
    words = words.removesuffix("!") if re.search(f"{HELD}!$", words) else words
    for joint in _JOINT.finditer(words):
        left, right = verb + words[start : joint.start()], words[joint.end() :]
        if (carried := _next_verb(left, joint[0], right, expected=expected)) is None:
            continue
        try:
            read = _clause(said, left, expected=expected)
        except Unclear:
            if joint[0][0] in ".;" or has("then", right[:9]):
                raise
            continue
        steps += read
        said = replace(said, context=said.context.after(read))
        is_checking = bool(fits(f"{VERIFY} .*", bare(left))) and not starts_with_verb(right)
        expected = expected or is_checking or (joint[0].strip() in ("->", "=>", "→") and not starts_with_verb(right))
        start, verb = joint.end() + (len(right) - len(bare(right, conjugated=False)) if carried else 0), carried
    return steps + _clause(said, verb + words[start:], expected=expected)


def _next_verb(left: str, joint: str, right: str, *, expected: bool) -> str | None:
    """Return None if no clause starts here, or else the verb that it leaves out, as in "Type a into A and b into B"."""
    first, rest = bare(left), bare(right)
    if not first or not rest or fits(rf"{ASKING}|(?:in|on|within|inside|under|for|from) [^,]+", first):
        return None
    is_firm = joint[0] in ".!;" or bool(fits(r"(?:and )?(?:then|after that)\b.*", right))
    has_ended = bool(fits(rf".*(?:{HELD}|\b(?:button|link|field|checkbox|displayed|visible|shown|page))", first))
    is_claim = fits(r"(?:(?:should|must|can(?:not)?) |sees? |it |which opens ).+|.{1,80}? (?:should|must) .+", rest)
    is_stated = fits(
        r"(?:the |an? |[\ue000-\uf8ff]).{0,80}? (?:is|are|appears?|shows?|contains?|opens?|disappears?)\b.*", rest
    )
    is_name = fits(r"(?:click|press|tap|hit|tick|check|select|open|see|should see) .*", first) and not has_ended
    if starts_with_verb(right) and (is_firm or not is_name or fits(f"(?:{PLAIN_VERBS}) .+", rest)):
        return "" if " " in rest or fits("submit|reload|refresh|logout", rest) else None
    if is_claim or (is_stated and (is_firm or has_ended or joint.strip() in ("->", "=>", "→"))):
        return ""
    if is_firm and (
        has_ended
        or joint[0] not in ".!"
        or (len(rest.split()) > 2 and not fits("(?:should )?see .*", first) and not expected)
    ):
        return ""
    if has_ended and joint.strip() in ("->", "=>", "→") and not fits(rf"{HELD}(?: (?:->|→) .*)?", rest):
        return ""
    return _left_out(first, rest)


def _left_out(first: str, rest: str) -> str | None:
    shapes = (
        (TYPE, ".+ (?:into|in|as) .+"),
        (TYPE, rf"[\w ]+:? {HELD}.*"),
        (FILL, ".+ with .+"),
        ("set|change", ".+ to .+"),
        (CHOOSE, ".+ (?:from|as) .+"),
        (
            r"(?:un)?(?:tick|check)|click(?: on)?|(?:should )?(?:not )?see",
            r"the .+ (?:button|link|checkbox|heading|field).*",
        ),
    )
    for verbs, shape in shapes:
        found = fits(f"({verbs}) (?:{shape})", first)
        if found and fits(shape, _JOINT.split(rest)[0] if shape.startswith("the") else rest):
            return f"{found[1]} "
    return None


def _clause(said: Said, words: str, *, expected: bool) -> list[Step]:
    if len(words) > MAX_CLAUSE:
        raise Unclear("This is too long for one step. Write a step a line, and put long values in quotes.")
    is_given = bool(fits("given .*", words)) or said.context.is_first
    words = _in_order(bare(words.strip(" ,;")))
    if fits(
        r"(?:if|unless|while|repeat|for each|for every|optionally|otherwise|either)\b.*|.* (?:if|unless) (?:it|there|they|present|visible|needed|shown|any|available|necessary|asked|prompted)\b.*",
        words,
    ):
        raise Unclear("A test has no conditions or loops. Write each case as a test, or give it a table of data.")
    if (found := fits(rf"(.+?),? \(?(?:within|for up to|for at most|in under) {DURATION}\)?", words)) or (
        found := fits(rf"(wait) (?:for )?(?:up to|at most) {DURATION}(?P<rest> (?:for|until) .+)", words)
    ):
        timeout = milliseconds(replace(said, groups=found.groupdict()))
        steps = _clause(said, found[1] + (found.groupdict().get("rest") or ""), expected=expected)
        return [step.model_copy(update={"timeout_ms": timeout}) for step in steps]
    if is_given and not expected and (found := fits(r"(?:am|is|are) (?:on|at) (.+)", words)):
        steps = BROWSING.read(said, f"open {found[1]}") or []
        return [START, *steps] if steps[0].action != "goto" and said.context.is_first else steps
    for attempt in _attempts(words, expected=expected):
        if steps := attempt(said) or []:
            return steps
    raise Unclear(suggestion(words, expected=expected))


def _in_order(words: str) -> str:
    """Move a place that leads the sentence to its end: "In the Billing dialog, click Save"."""
    found = fits(
        r"(in|on|within|inside|under|for|from) (.+?),? ((?:I |the user )?(?:"
        + PLAIN_VERBS
        + r"|should|see|set|open)s? .+)",
        words,
    )
    found = found or fits(r"(in|on|within|inside|under|for|from) ([^,]+), (.+)", words)
    if not found:
        return words
    word, place, rest = found[1].lower(), found[2], bare(found[3])
    if fits(r".+ (?:page|screen)", place):
        return rest
    if (
        fits(f"{TYPE} .+", rest)
        and not has("into|in|with|as", rest.partition(" in ")[2] or rest)
        and not fits(r".* (?:form|dialog|section)", place)
    ):
        return f"{rest} into {place}"
    if fits(f"{CHOOSE} .+", rest) and not has("from", rest):
        return f"{rest} from {place}"
    if cut := fits(r"((?:fill|set|change) .+?)( (?:with|to) .+)", rest) or fits(
        r"((?!should|see).+?)( (?:should|is|are) .+)", rest
    ):
        return f"{cut[1]} within {place}{cut[2]}"
    return f"{rest} {'in' if is_region(place) or word == 'on' else 'within'} {place}"


def _attempts(words: str, *, expected: bool) -> Iterator[Read]:
    if not expected:
        yield lambda said: SECOND_FACTOR.read(said, words)
    if found := fits(r"wait (?:for|until|till) (.+)", words):
        yield lambda said: BROWSING.read(said, words)
        yield lambda said: _waited(said, found[1])
    elif checking := fits(rf"({VERIFY})(?: (that|if|whether|for|to see (?:that|if)))?:? (.+)", words):
        claim, is_plain = bare(checking[3], conjugated=False), not fits("check|confirm", checking[1]) or checking[2]
        if is_plain:
            yield lambda said: read_outcome(said, claim, may_be_bare=claim[:1].isupper())
        else:
            yield lambda said: BROWSING.read(said, words) or _unless_unclear(said, claim) or INPUTS.read(said, words)
    else:
        if not expected or (starts_with_verb(words) and fits(f"(?:{PLAIN_VERBS}) .+", words)):
            yield lambda said: _command(said, words)
        yield lambda said: read_outcome(said, words, may_be_bare=True) if expected else read_claim(said, words)


def _command(said: Said, words: str) -> list[Step] | None:
    # "Search results should be shown" and "Open orders is displayed" only begin like commands.
    if fits(
        r".+ (?:should|must) (?:not )?\w+.*|.+ (?:is|are) (?:not )?(?:displayed|visible|shown)", words
    ) and not fits(f"(?:{TYPE}|{FILL}|set|click) .+", words):
        return None
    return BROWSING.read(said, words) or INPUTS.read(said, words) or GESTURES.read(said, words)


def _unless_unclear(said: Said, claim: str) -> list[Step] | None:
    """ "Check" ticks a box unless a whole claim follows it."""
    if fits(r".+ (?:check ?)?box", claim):
        return None
    return read_claim(said, claim)


def _waited(said: Said, words: str) -> list[Step] | None:
    if fits("(?:the|a) download", words):
        words += " finishes"
    with suppress(Unclear):
        return read_outcome(said, bare(words, conjugated=False), may_be_bare=True)
    raise Unclear(
        'Steps wait for their elements by themselves. To wait for words, quote them: Wait for "Report ready".'
    )
