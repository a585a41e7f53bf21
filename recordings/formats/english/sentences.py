"""Reads a line of English, clause by clause."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise

from engine.actions import ACTIONS
from engine.actions.phrases import BadPhrase, read_phrase
from engine.model.literals import read_name
from engine.model.locators import described
from engine.model.steps import MAIN_TAB, Step
from recordings.formats.english import conditions, loops, users
from recordings.formats.english.accessibility import read_accessibility
from recordings.formats.english.api_requests import read_request
from recordings.formats.english.api_responses import read_response
from recordings.formats.english.assertions import read_assertion, read_outcome, until_gone
from recordings.formats.english.browsing import BROWSING, DURATION, START, milliseconds
from recordings.formats.english.clauses import in_order, joints, next_verb
from recordings.formats.english.downloads import read_download
from recordings.formats.english.inputs import FILL, INPUTS, TYPE
from recordings.formats.english.logins import LOGINS
from recordings.formats.english.mail import read_mail
from recordings.formats.english.mocks import read_mock
from recordings.formats.english.pointer_and_keys import GESTURES
from recordings.formats.english.rewriting.clauses import CLAUSES
from recordings.formats.english.rewriting.lines import LINES
from recordings.formats.english.rewriting.values import VALUES
from recordings.formats.english.rules import Clause, Context
from recordings.formats.english.second_factor import SECOND_FACTOR
from recordings.formats.english.suggestions import suggestion
from recordings.formats.english.targets import NOUNS, target_of
from recordings.formats.english.values import MAKING, read_with_values
from recordings.formats.english.verbs import VERIFY, bare, starts_with_verb
from recordings.formats.english.wording import HELD, Row, Unclear, Wording, fits, has, key

MAX_CLAUSE = 400
MOST_JOINTS = 100
_EXPECTED = re.compile(
    r"(?i)(?:^|[,.;(–—-] ?|\b(?=expect))(?:expected(?: results?| outcomes?| behaviou?r)?|expect|result|outcome|"
    r"assert|verify): ?"
)
_CONDITIONAL = (
    r"(?:if|unless|while|repeat(?! password)|for each|for every|optionally|otherwise|either)\b.*|"
    r".* \(?(?:if|unless) (?:it|there|they|present|visible|needed|shown|any|available|necessary|asked|prompted)\b.*"
)
_SAID_BETTER_HERE = {
    "response_status",
    "response_header_equals",
    "download_has_row",
    "keyboard_press",
    "goto",
    "press_sequentially",
    "to_contain_text",
    "to_have_text",
    "check",
}
"""English means more by these actions' phrases than Gherkin does: `I press "Save"` is a click."""


def read_line(line: str, context: Context, row: Row, *, expected: bool = False) -> list[Step]:
    """Return the steps that the line stands for, or raise `Unclear`. An `expected` line says what must be so."""
    named_here = re.findall(
        r"(?i)\b(?:remember|save|store|capture|note|generate|calculate)\b.{1,200}? as \W{0,2}(\w+)", line[:4000]
    )
    wording = Wording(row, context.remembered | set(map(key, named_here)))
    words, exact = wording.hide(line), _as_gherkin(line, wording)
    if exact and exact[-1].condition:
        exact = None  # Its steps must follow on its line or be set under it, since English has no need of "end if".
    if exact and exact[-1].action == "store" and not has("i", words):
        exact = None  # What is quoted may be the caption of a value.
    if exact and context.is_at_email and exact[-1].action == "click" and fits(r".* link\.?", words):
        exact = None  # It is the email's link, however the sentence is put.
    if exact and (exact[-1].action not in _SAID_BETTER_HERE or exact[-1].options or exact[-1].tab != MAIN_TAB):
        return exact
    clause = Clause(wording, context)
    if context.flows and (called := _call_by_a_user(clause, words) or context.flows.call(clause, words)):
        return called
    plain = VALUES.apply(clause, LINES.apply(clause, sentence := re.sub(r"(?<!\.)\.$", "", words)))
    words = words if plain == sentence else plain

    def read(words: str) -> list[Step]:
        steps = None if expected else conditions.read_conditional(clause, words, read_words)
        return steps or read_words(clause, words, expected=expected)

    try:
        has_condition = has("if|unless", words)
        return (users.read_with_lead(clause, words, read) if has_condition else None) or read(words)
    except Unclear:
        if exact and exact[-1].action not in ("keyboard_press", "goto"):
            return exact
        raise


def _call_by_a_user(clause: Clause, words: str) -> list[Step] | None:
    """Read "Start work as manager in another browser", whose last words are no part of the flow's argument."""

    def call(words: str) -> list[Step]:
        steps = clause.context.flows and clause.context.flows.call(clause, words)
        if not steps:
            raise Unclear
        return steps

    with suppress(Unclear):
        steps = users.read_clause(clause, words.rstrip("."), call)
        return steps if steps and not all(map(users.turn_of, steps)) else None
    return None


def read_words(clause: Clause, words: str, *, expected: bool = False) -> list[Step]:
    built_in = partial(_read_built_in, expected=expected)
    return clause.context.flows.read(clause, words, built_in) if clause.context.flows else built_in(clause, words)


def _read_built_in(clause: Clause, words: str, *, expected: bool) -> list[Step]:
    label = _EXPECTED.search(words)
    if not label:
        return _clauses(clause, words, expected=expected)
    deed, outcome = words[: label.start()].rstrip(" ,.;"), words[label.end() :]
    steps = _clauses(clause, deed, expected=expected) if bare(f"{deed} ").strip() else []
    outcome = outcome.rstrip(".").removesuffix(")") if "(" in label[0] else outcome
    return steps + _clauses(replace(clause, context=clause.context.after(steps)), outcome, expected=True)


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
    if target and not target.name.strip():
        raise Unclear("The element's name is empty.")
    if target and not target.page:
        target = target_of([(described(wording.filled(read_name(target.name)), target.noun),)])
    return step.model_copy(update={"target": target, "values": tuple(map(wording.bound, step.values))})


def _clauses(clause: Clause, words: str, *, expected: bool) -> list[Step]:
    steps: list[Step] = []
    words = re.sub(rf"(?<!\.)\.$|(?<={HELD})!$", "", words).strip()
    start, verb, found = 0, "", list(joints(words))
    if len(found) > MOST_JOINTS:
        raise Unclear("This is too much for one line. Write a step a line, and put long values in quotes.")
    for joint in found:
        left, right = verb + words[start : joint.start], words[joint.end :]
        if len(left) > MAX_CLAUSE or (carried := next_verb(left, joint, right[:MAX_CLAUSE])) is None:
            continue
        try:
            read = _clause(clause, left, expected=expected)
        except Unclear:
            if joint.is_firm:
                raise
            continue
        is_of_cells = has("rows? (?:where|whose|with)", left) and not starts_with_verb(right)
        if not joint.is_firm and (is_of_cells or (has("where|whose", left) and _checks_content(read[-1]))):
            continue
        steps += read
        clause, start, verb = replace(clause, context=clause.context.after(read)), joint.end, carried
        is_checking = expected or joint.is_arrow or bool(fits(f"{VERIFY} .*", bare(left)))
        expected = is_checking and not carried and not starts_with_verb(right)
    steps += _clause(clause, verb + words[start:], expected=expected)
    moves_to_page = any(_checks_content(a) and b.target and ACTIONS[b.action].is_check for a, b in pairwise(steps))
    if moves_to_page and not has("see|page|shown|displayed|visible", words):
        raise Unclear("Put each check on a line of its own, and say if it is about the response, the file or the page.")
    return steps


def _checks_content(step: Step) -> bool:
    return step.action.startswith(("response_", "download_")) and ACTIONS[step.action].is_check


def _clause(clause: Clause, words: str, *, expected: bool) -> list[Step]:
    if len(words) > MAX_CLAUSE:
        raise Unclear("This is too long for one step. Write a step a line, and put long values in quotes.")
    if clause.context.flows and (steps := clause.context.flows.call(clause, words.strip(" ,;"))):
        return steps
    if steps := users.read_clause(clause, words.strip(" ,;"), partial(_clause, clause, expected=expected)):
        return steps
    is_given = not expected and (clause.context.is_first or fits("given .*", words))
    words = bare(words.strip(" ,;"))
    if fits(_CONDITIONAL, words):
        raise Unclear(loops.HOW if fits("(?:while|repeat|for).*", words) else conditions.HOW)
    steps = []
    for plain in CLAUSES.apply(clause, words).split("\n"):
        later = replace(clause, context=clause.context.after(steps))
        steps += _plain_clause(later, plain, expected=expected, is_given=bool(is_given))
    return steps


def _plain_clause(clause: Clause, words: str, *, expected: bool, is_given: bool) -> list[Step]:
    if steps := read_with_values(clause, words, _beyond_the_page, lifts_expected=True):
        return steps
    words, timeout = _time_limit(clause, in_order(words))
    if is_given and (found := fits(r"(?:am|is|are) (?:on|at) (.+)", words)):
        steps = BROWSING.read(clause, f"open {found[1]}")
        steps = [START, *steps] if steps and steps[0].action != "goto" and clause.context.is_first else steps
    else:
        steps = MAKING.read(clause, words) or read_with_values(clause, words, partial(_read, expected=expected))
    if not steps:
        raise Unclear(suggestion(words, expected=expected))
    return [step.model_copy(update={"timeout_ms": timeout}) for step in steps] if timeout else steps


def _beyond_the_page(clause: Clause, words: str) -> list[Step] | None:
    """Read a clause about mail, a mock, a request, a download's content, accessibility or a response."""
    if about_mail := read_mail(clause, words):
        return about_mail
    words, timeout = _time_limit(clause, words)
    for read in (read_mock, read_request, read_download, read_accessibility, read_response):
        if steps := read(clause, words):
            if timeout and not any(step.action in ("send_request", "wait_for_response") for step in steps):
                raise Unclear("Only a request, or a wait for a response, can have a time limit. Put it on that line.")
            return [step.model_copy(update={"timeout_ms": timeout}) for step in steps]
    return None


def _time_limit(clause: Clause, words: str) -> tuple[str, int | None]:
    found = fits(rf"(.+?),? \(?(?:within|for up to|for at most|in under) {DURATION}\)?(?P<rest>)", words)
    found = found or fits(rf"(wait) (?:for )?(?:up to|at most) {DURATION}(?P<rest> (?:for|until) .+)", words)
    return (
        (found[1] + found["rest"], milliseconds(replace(clause, groups=found.groupdict()))) if found else (words, None)
    )


def _read(clause: Clause, words: str, *, expected: bool) -> list[Step] | None:
    if found := fits(r"wait (?:for|until|till) (.+)", words):
        return SECOND_FACTOR.read(clause, words) or BROWSING.read(clause, words) or _waited_for(clause, found[1])
    if found := fits(rf"({VERIFY})(?: (that|if|whether|for|to see (?:that|if)))?:? (.+)", words):
        claim = bare(found[3], conjugated=False)
        if found[2] or expected or not fits("check|confirm", found[1]):
            return read_outcome(clause, claim, may_be_bare=False)
        # "Check" ticks a box, unless a whole assertion follows it.
        is_box = fits(r".+ (?:check ?)?box", claim)
        return (
            BROWSING.read(clause, words)
            or (None if is_box else read_assertion(clause, claim))
            or INPUTS.read(clause, words)
        )
    if expected:
        return read_outcome(clause, words, may_be_bare=True)
    # "Search results should be shown" only begins like a command.
    is_claim = fits(r".+ (?:should|must) \w.*|.+ (?:is|are) (?:not )?(?:displayed|visible|shown)", words)
    if not is_claim or fits(f"(?:{TYPE}|{FILL}|set|click) .+", words):
        for rules in (SECOND_FACTOR, LOGINS, BROWSING, INPUTS, GESTURES):
            if steps := rules.read(clause, words):
                return steps
    return read_assertion(clause, words)


def _waited_for(clause: Clause, words: str) -> list[Step] | None:
    claim = f"{words} finishes" if fits("(?:the|a) download", words) else bare(words, conjugated=False)
    try:
        steps = read_outcome(clause, claim, may_be_bare=True)
    except Unclear:
        raise Unclear(
            'Steps wait for their elements by themselves. Quote any words: Wait for "Report ready".'
        ) from None
    return steps and until_gone(steps)
