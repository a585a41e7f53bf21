"""Reads a line that has a condition: "If the dialog appears, click Got it", or "Click Got it if it is there"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from engine.actions import ACTIONS
from engine.actions.control import CONDITIONS
from engine.actions.phrases import BadPhrase, read_phrase
from engine.model.literals import read_name, written
from engine.model.locators import described
from engine.model.steps import Step
from recordings.formats.english.rules import Clause
from recordings.formats.english.targets import readings_of, target_of
from recordings.formats.english.verbs import VERIFY, bare, starts_with_verb
from recordings.formats.english.wording import HELD, Unclear, fits

END_IF, OTHERWISE = Step(action="end_if"), Step(action="otherwise")
HOW = 'Write a condition as: If the "Welcome" dialog appears, click Got it. Or as: Click Got it if it is there.'
MOST_CUTS = 12
_IF = r"(?:only )?if|in case|unless|in the event that"
_THERE = (
    r"there|present|visible|shown|showing|displayed|available|open|offered|needed|necessary|required|asked|prompted|"
    r"on (?:the )?(?:page|screen)"
)
_APPEARS = r"appears|shows(?: up)?|pops up|comes up|turns up|opens|exists|has appeared"
_IT_IS_THERE = (
    rf"(?:(?:it|one|that|this|i|you|the (?:button|link|option|field|box))(?: is| am| are|['’]s) )?(?:{_THERE})|any|"
    rf"(?:it|one|that|the (?:button|link|option|field|box)) (?:{_APPEARS})|there(?: is|['’]s) one|"
    r"(?:i|you) (?:can )?see (?:it|one)|"
    r"(?:(?:i|you) see |there is )?(?:an?|the) (?:(?-i:(?!error|warning|success)[a-z'’-]+) "
    rf"){{0,3}}?(?:(?:cookies?|consent|privacy|gdpr)(?: consent)? |(?=banner|notice))"
    rf"(?:banner|notice|bar|dialog|pop-?up|modal|prompt|message)(?: (?:is )?(?:{_THERE}|{_APPEARS}))?"
)
"""A banner or a notice about cookies hardly ever bears that name, so it too is known by the step's button."""
_OF_GHERKIN = (
    rf"the (?:value {HELD}|response|address is) .+|the {HELD} \w+ .*(?:the number|than|at least|at most) {HELD}"
)
_OPTIONAL = r"\(?optional(?:ly| step)?\)?[:,]? (?P<first>.+)|(?P<last>.+?),? \(optional(?: step)?\)"
_CUT = re.compile(r"(?i),? then,? |[,:] | ")

Read = Callable[[Clause, str], list[Step]]
"""Reads words that have no condition, or raises `Unclear`."""


def read_conditional(clause: Clause, words: str, read: Read) -> list[Step] | None:
    """Return the line's steps, or None if it has no condition. A line that is only "If …:" leaves that open."""
    words = re.sub(r"(?i)^(?:(?:given|when|then|and|but|now|next),? )+(?=(?:only )?if |unless )", "", words)
    words = words.rstrip(". ")
    if found := fits(_OPTIONAL, words):
        return _if_it_is_there(read(clause, found["first"] or found["last"]))
    if found := fits(rf"({_IF}) (.+)", words):
        return _condition_first(clause, found[2], read, is_denied=found[1].lower() == "unless")
    for joint in list(re.finditer(rf"(?i),? \(?(?:but )?({_IF}) ", words))[:MOST_CUTS]:
        deed, claim = words[: joint.start()], words[joint.end() :].removesuffix(")")
        if steps := _condition_last(clause, deed, claim, read, is_denied=joint[1].lower() == "unless"):
            return steps
    return None


def _condition_first(clause: Clause, words: str, read: Read, *, is_denied: bool) -> list[Step]:
    if heading := fits(r"(.+?)(?:,? then(?: do(?: the following)?)?:?|(?:, do the following)?:)", words):
        return [_condition(clause, heading[1], read, is_denied=is_denied)]
    words, *other = re.split(r"(?i)[,.;]? (?:otherwise|(?:or )?else|if not),? ", words, maxsplit=1)
    unclear = Unclear(HOW)
    for claim, deed in _cuts(words):
        try:
            if fits(_IT_IS_THERE, claim) and not is_denied:
                condition, *steps, _ = _if_it_is_there(read(clause, deed))
            else:
                condition = _condition(clause, claim, read, is_denied=is_denied)
                steps = read(replace(clause, context=clause.context.after([condition])), deed)
                condition = _or_by_its_button(condition, claim, steps[0])
        except Unclear as error:
            unclear = error if words[len(claim)] == "," else unclear
            continue
        is_nothing = not other or fits(r"(?:just )?(?:do nothing|continue|carry on|go on|skip(?: .+)?)", other[0])
        return [condition, *steps, *([] if is_nothing else [OTHERWISE, *read(clause, other[0])]), END_IF]
    raise unclear


def _cuts(words: str) -> Iterator[tuple[str, str]]:
    """Yield the ways to cut the words into a claim and what follows from it: at a comma, or else before a verb."""
    cuts = [cut for cut in _CUT.finditer(words) if cut[0] != " " or starts_with_verb(words[cut.end() :][:100])]
    for cut in sorted(cuts, key=lambda cut: cut[0] == " ")[:MOST_CUTS]:
        yield words[: cut.start()], words[cut.end() :]


def _condition_last(clause: Clause, deed: str, claim: str, read: Read, *, is_denied: bool) -> list[Step] | None:
    """The "if" may as well be part of a text that is checked or typed, so only what is plainly a condition is one."""
    if fits(VERIFY + "(?: to see)?", bare(deed)):
        return None
    try:
        steps = read(clause, deed)
        takes_text = ACTIONS[steps[-1].action].is_check or bool(steps[-1].values)
        if fits(_IT_IS_THERE, claim) and not is_denied:
            return _if_it_is_there(steps)
        subject = replace(clause, context=clause.context.after(steps[:1]))
        claim = claim if not fits(r"(?:not |already )*\w+", claim) else f"it is {claim}"
        condition = _condition(subject, claim, read, is_denied=is_denied)
    except Unclear:
        if starts_with_verb(deed) and not fits(rf"(?:type|enter|fill|set|search|{VERIFY}) .*", bare(deed)):
            raise
        return None
    last = steps[-1].values[-1] if steps[-1].values else steps[-1].target and steps[-1].target.name
    if takes_text and isinstance(last, str) and deed.endswith(last) and not fits(f".*{HELD}", deed):
        raise Unclear('This may be a condition or part of a text. Put the text in quotes, or start with "If".')
    return [_or_by_its_button(condition, claim, steps[0]), *steps, END_IF]


def _or_by_its_button(condition: Step, claim: str, first: Step) -> Step:
    """A dialog that is only described, as "the survey popup" is, is also known by the button that the step clicks."""
    dialog, button = condition.target, first.target
    is_shown = condition.action == "to_be_visible" and not condition.negated
    if not (dialog and button and is_shown and first.action == "click") or re.search(HELD, claim):
        return condition
    any_dialog, readings = described("", "dialog"), readings_of(button)
    if dialog.noun != "dialog" or not dialog.name or readings[0][:-1] not in ((), (any_dialog,)):
        return condition
    by_button = [(any_dialog, each[-1]) for each in readings]
    return condition.model_copy(update={"target": target_of([*readings_of(dialog), *by_button])})


def _if_it_is_there(steps: list[Step]) -> list[Step]:
    """Make the steps depend on the first one's element. A check that did would hold either way."""
    first = steps[0]
    if not first.target or ACTIONS[first.action].is_check:
        raise Unclear(HOW)
    return [Step(action="to_be_visible", target=first.target, condition=True), *steps, END_IF]


def _condition(clause: Clause, claim: str, read: Read, *, is_denied: bool) -> Step:
    claim = re.sub(r"(?i) (?:already|still|currently)\b", "", claim)
    claim = re.sub(
        r"(?i)\b(?:shows(?: up)?|pops up|comes up|turns up|has appeared|is there|is showing)$", "appears", claim
    )
    claim = re.sub(r"(?i)^it['’]s ", "it is ", claim)
    check, *others = _own_phrase(clause, claim) or read(clause, f"verify that {claim}")
    if check.action == "to_be_hidden":
        check = check.model_copy(update={"action": "to_be_visible", "negated": not check.negated})
    if others or check.action not in CONDITIONS:
        raise Unclear("A condition asks one thing: whether something is shown, its state or text, or the address.")
    return check.model_copy(update={"condition": True, "negated": check.negated != is_denied})


def _own_phrase(clause: Clause, claim: str) -> list[Step] | None:
    """Read a claim that is a condition's phrase in Gherkin, as `the value "${n}" is at least "3"` is."""
    spelt_out = re.sub(HELD, lambda held: written(clause.wording.text(held[0])), claim)
    try:
        steps = read_phrase(f"if {spelt_out}") if fits(_OF_GHERKIN, claim) else None
    except BadPhrase:
        return None
    if steps and (target := steps[0].target) and not target.page:
        own = described(clause.wording.filled(read_name(target.name)), target.noun)
        return [steps[0].model_copy(update={"target": target_of([(own,)])})]
    return steps
