"""Sentences that make a value, and values that a sentence needs on the way: "Type a unique email into Email"."""

import re
from collections.abc import Callable
from dataclasses import replace

from engine.model.locators import described
from engine.model.steps import Step, Target
from engine.model.values import Variable
from recordings.formats.english import arithmetic, date_words, generated_words
from recordings.formats.english.arithmetic import COUNTED, Calculation, reference
from recordings.formats.english.date_words import DATE, SHOWN_BY_PAGES, date_expression, name_for_date, without_format
from recordings.formats.english.generated_words import GENERATED, generating_steps, noun_of
from recordings.formats.english.inputs import CHOOSE, FILL, TYPE
from recordings.formats.english.number_checks import is_calculation
from recordings.formats.english.rules import ANY_FORMAT, Clause, Rules, step
from recordings.formats.english.targets import readings_of, target_of
from recordings.formats.english.wording import HELD, Unclear, fits, has, key
from recordings.formats.text_values import Text, joined

MAKING = Rules()
_KEEP = r"(?:remember|save|store|keep|note(?: down)?|record|capture)"
_NAMED = (
    rf"(?:,? (?:and )?(?:{_KEEP} (?:it|this|that|the result) )?(?:as|in(?:to)? (?:the |a )?variable)|"
    rf",? (?:and )?(?:called|named|call it|name it)|,? and {_KEEP} it in)(?: (?:the |a )?variable)?(?: the)? "
    rf"(?P<name>{HELD}|[\w -]{{1,60}})"
)
_ENTERING = rf"(?:{TYPE}|{FILL}|set|change|update|search|log ?in|sign ?(?:in|up)|register|replace|append)\b.*"
_BEFORE_VALUE = (
    rf"(?:^{TYPE}|^{CHOOSE}|:|\b(?:with|to|as|for|of|sees?|be|is|named|called|password|e-?mail|before|after|than|by|"
    r"(?:contain|show|display|say|read|equal|include)s?)) "
)
_AFTER_VALUE = r"(?=$|,| (?:into|in|as|for|on|to|from|within|with|and|is|should|appears)\b)"
_POINTING = r"(?:(?:double|right)[ -])?(?:click|press|tap|hit|hover|go|open|navigate|tick|scroll)\b.*"
_EXPECTING = r"(.*\b(?:response|json|api)\b.*? (?:be|is|equals?)(?: \w+ than| at least| at most| equal to)? )(.+)()"
_ABOUT_DATES = r"\w*date|due|deadline|calendar|birthday|expir\w+|check-?(?:in|out)|day"
_PLAINLY_A_DATE = (
    r"\b(?:today|tomorrow|yesterday)(?:['’]s date| ?\+| ?- ?\d| plus | minus )|"
    r"\b(?:days|weeks) from (?:today|now)"
)
_REFERRING = r"the (?:generated|same|unique|random|fake|new)|that|this|the"

Read = Callable[[Clause, str], list[Step] | None]


@MAKING.on(
    rf"(?P<verb>generate|create|make(?: up)?|invent|pick|choose|get|use|calculate|compute|work out|count|{_KEEP}) "
    rf"(?P<what>.+?){_NAMED}",
    rf"(?P<verb>let) (?P<name>{HELD}|\w+) (?:be|=|equal) (?P<what>.+)",
    rf"(?P<verb>set|define) (?:(?:the )?variable (?=\w)|(?={HELD}))(?P<name>{HELD}|\w+) (?:to|as|=) (?P<what>.+)",
    rf"(?P<verb>calculate|compute|work out) (?:the )?(?P<name>{HELD}|[\w ]+?)(?: as| =|:) (?P<what>.+)",
    r"(?P<verb>generate|make up|invent|create|calculate|compute|work out|remember) (?P<what>.+?)"
    r"(?: for (?:the .+|later))?",
)
def _make(clause: Clause) -> list[Step] | None:
    verb, what, given = clause["verb"].lower(), clause["what"], clause.wording.text(clause["name"])
    if verb in ("set", "define") and fits(HELD, clause["name"]) and not _is_placeholder(clause, clause["name"]):
        return None
    name = key(given if isinstance(given, str) else getattr(given.pieces[0], "name", ""))
    is_calculating = fits("calculate|compute|work out", verb)
    if fits("generate|make up|invent", verb) and not fits(f"{GENERATED}|{DATE}.*", what) and fits("an? .+", what):
        what = re.sub(r"(?i)^an? (?:new )?", "a random ", what)
    undated, pattern = without_format(clause, what)
    if fits(DATE, undated) and (not fits("pick|choose|use|create|count", verb)):
        expression = date_expression(clause, undated)
        return [step("date", None, expression, pattern or ANY_FORMAT, name or name_for_date(expression))]
    if fits(GENERATED, what) and (what[0].islower() or not fits(_KEEP, verb)):
        steps = generating_steps(clause, what, name or clause.context.unused_name(f"generated_{key(noun_of(what))}"))
        if not steps:
            raise Unclear(generated_words.HOW)
        return None if fits("pick|choose|use", verb) and not clause["name"].islower() else steps
    if fits("generate|invent", verb) and name:
        raise Unclear(generated_words.HOW)
    if not name:
        return None
    if fits("it|this|that|the result", what) and clause.context.last_value:
        return [step("store", None, reference(clause.context.last_value), name)]
    what = f"the number of {re.sub('(?i)^(?:all )?the ', '', what)}" if verb == "count" else what
    is_counting = fits(rf"{COUNTED}|(?:the )?(?:number|count) of .*\bcolumn\b.*", what)
    if is_counting or is_calculation(clause, what) or (is_calculating and re.search(arithmetic.OPERATOR, what)):
        calculation = Calculation(clause)
        result = calculation.value(what)
        *before, last = calculation.steps or [step("store", None, result, name)]
        return [*before, last.model_copy(update={"values": (*last.values[:-1], name)})]
    if has("date", what) and has("today|now|ago|tomorrow|yesterday|format", what) and fits(_KEEP, verb):
        raise Unclear(date_words.HOW)
    if verb in ("let", "set", "define") and fits(rf"{HELD}|{arithmetic.AMOUNT}", what):
        return [step("store", None, clause.wording.text(what), name)]
    return None


@MAKING.on(
    rf"(?:(?P<add>add) (?P<right>.+?) to|subtract (?P<right2>.+?) from) (?P<left>.+?){_NAMED}",
    rf"(?:(?P<times>multiply)|divide) (?P<left>.+?) by (?P<right>.+?){_NAMED}",
)
def _operate(clause: Clause) -> list[Step] | None:
    right = clause["right"] or clause["right2"]
    if not clause.remembered_value(clause["left"]) and not clause.remembered_value(right):
        return None
    sign = "+" if clause["add"] else "-" if clause["right2"] else "*" if clause["times"] else "/"
    groups = {"verb": "calculate", "what": f"({clause['left']}) {sign} ({right})", "name": clause["name"]}
    return _make(replace(clause, groups=groups))


def read_with_values(clause: Clause, words: str, read: Read, *, lifts_expected: bool = False) -> list[Step] | None:
    """Put first the steps that make the clause's values. `read` takes the rest, with variables in their place.

    With `lifts_expected`, that goes for a calculation after "should be" too, which `read` has no rule for.
    """
    made: list[Step] = []
    has_values = not fits(_POINTING, words)
    if has_values:
        words = _with_its_field(words)
        for lift in (_lift_date, _lift_generated, _lift_reference, _lift_calculation):
            words = lift(replace(clause, context=clause.context.after(made)), words, made)
    if lifts_expected and (found := fits(_EXPECTING, words)):
        words = _with_result(replace(clause, context=clause.context.after(made)), found, made)
    clause = replace(clause, context=replace(clause.context.after(made), last_value=clause.context.last_value))
    if not (steps := read(clause, words)):
        return None
    if has_values and re.search(_PLAINLY_A_DATE, words, re.IGNORECASE):
        raise Unclear(date_words.HOW)
    steps = [_with_dates(clause, each) for each in steps]
    dates = [str(each.values[-1]) for each in made if each.action == "date" and each.values[1] == ANY_FORMAT]
    if any(_needs_a_format(each, name) for each in steps for name in dates):
        raise Unclear(f"A date can be typed into a field or looked for, and otherwise needs a format. {date_words.HOW}")
    return [*made, *steps]


def _with_its_field(words: str) -> str:
    """Spell out the field that a value's own words name: "Enter a unique email", "Enter a due date of tomorrow"."""
    if (found := fits(rf"{TYPE} ({GENERATED})", words)) and fits("(?:an?|some) .+", found[1]):
        return f"type {found[1]} into the {noun_of(found[1]).replace('email address', 'email')} field"
    if found := fits(rf"(?:{TYPE}|{CHOOSE}|set|use) (?:an?|the) (\w+ date)(?: of| that is|:)? ({DATE})", words):
        return f"type {found[2]} into the {found[1]} field"
    return words


def _is_placeholder(clause: Clause, words: str) -> bool:
    """Whether the words are a variable of the test's own. One in capitals is the project's, and may name a field."""
    variable = None if clause.wording.has_quotes(words) else clause.remembered_value(words)
    return variable is not None and not getattr(variable.pieces[0], "name", "").isupper()


def _needs_a_format(read: Step, name: str) -> bool:
    """Whether the date would be typed, or searched for in a page, mail or file, in a format that nobody chose."""
    is_shown = read.target is not None or bool(re.search("keyboard_|email|download", read.action))
    return is_shown and read.action not in ("fill_date", "to_have_date") and repr(Variable(name=name)) in repr(read)


def _in_value_places(pattern: str, words: str, swap: Callable[[str], str]) -> str:
    """Replace what matches where a value would stand: after "type", "with" or "be", and before "into" or the end."""
    place = rf"(?P<lead>{_BEFORE_VALUE})(?P<value>{pattern}){_AFTER_VALUE}"
    return re.sub(place, lambda found: found["lead"] + swap(found["value"]), words, flags=re.IGNORECASE)


def _held(clause: Clause, name: str, prefix: Text = "") -> str:
    return clause.wording.hold(joined(prefix, Variable(name=name)))


def _lift_date(clause: Clause, words: str, made: list[Step]) -> str:
    undated, pattern = without_format(clause, words)
    is_about_dates = has(_ABOUT_DATES, words) or pattern is not None
    count = len(made)

    def swap(phrase: str) -> str:
        is_typed = fits(_ENTERING, words) and phrase[0].islower()
        if fits(SHOWN_BY_PAGES, phrase) and not is_about_dates and not is_typed:
            return phrase
        if fits(HELD, phrase) and (pattern is None or clause.kind_of(phrase) != "date"):
            return phrase
        expression = date_expression(clause, phrase)
        name = clause.context.after(made[count:]).unused_name(name_for_date(expression))
        made.append(step("date", None, expression, pattern or ANY_FORMAT, name))
        return _held(clause, name)

    leading = fits(rf"({DATE})( (?:should|must|is|appears)\b.*)", undated)
    if leading and has("today|tomorrow|yesterday|current", leading[1]) and has("date", leading[1]):
        undated = f"{swap(leading[1])}{leading[2]}"
    lifted = _in_value_places(f"{DATE}|{HELD}", undated, swap)
    return lifted if len(made) > count else words


def _lift_generated(clause: Clause, words: str, made: list[Step]) -> str:
    if not fits(_ENTERING, words):
        return words

    def make(phrase: str) -> str | None:
        name = clause.context.after(made).unused_name(f"generated_{key(noun_of(phrase))}")
        made.extend(steps := generating_steps(clause, phrase, name) or ())
        return name if steps else None

    def append(found: re.Match[str]) -> str:
        name = make(found["value"])
        prefix = clause.wording.text(found["text"])
        return _held(clause, name, prefix if fits(HELD, found["text"]) else joined(prefix, " ")) if name else found[0]

    def swap(phrase: str) -> str:
        is_label = not fits("an? .*|the .*", phrase) and phrase[0].isupper()  # Such as "Random Name".
        if not is_label and (name := make(phrase)):
            return _held(clause, name)
        return phrase

    following = (
        rf"(?P<text>{HELD}|(?<= )(?-i:[A-Z])[\w-]*) (?:followed by|plus|\+) (?P<value>{GENERATED}){_AFTER_VALUE}"
    )
    return _in_value_places(GENERATED, re.sub(following, append, words, flags=re.IGNORECASE), swap)


def _lift_reference(clause: Clause, words: str, made: list[Step]) -> str:
    """Read "it" and "the same email" as the value that was last generated, or last generated of that kind."""
    context = clause.context
    is_made = context.kinds.get(context.last_value, "text") != "text"
    if is_made and (found := fits(rf"({TYPE}|{FILL} .+ with|set .+ to|search for) it((?: .+)?)", words)):
        return f"{found[1]} {_held(clause, context.last_value)}{found[2]}"

    def swap(phrase: str) -> str:
        lead = re.match(rf"(?i)(?:{_REFERRING}) ", phrase)
        assert lead is not None
        noun = key(phrase[lead.end() :]).replace("e_mail", "email").replace("email_address", "email")
        own = [
            name
            for name in context.generated
            if re.search(rf"(?:^|_){noun}(?:_address|_name|_number)?(?:_\d+)?$", name)
        ]
        is_marked = not fits("the |this ", lead[0])
        own = own or ([*context.generated] if noun in ("word", "value") and has("unique|generated", lead[0]) else [])
        is_typed = fits(rf"{TYPE} {re.escape(phrase)} in.+", words)
        if len(own) > 1 and is_marked:
            raise Unclear(
                "Several such values were generated. Name the one that is meant: Generate a unique word as tag."
            )
        return _held(clause, own[0]) if len(own) == 1 and (is_marked or is_typed) else phrase

    return _in_value_places(rf"(?:{_REFERRING}) [\w-]+(?: (?:name|address|number))?", words, swap)


def _lift_calculation(clause: Clause, words: str, made: list[Step]) -> str:
    found = fits(rf"({TYPE} )(.+?)( in(?:to)? .+)", words) or fits(
        rf"((?:set|change|{FILL}) .+? (?:to|with) )(.+)()", words
    )
    return _with_result(clause, found, made) if found else words


def _with_result(clause: Clause, found: re.Match[str], made: list[Step]) -> str:
    """Replace the second of the three groups with its result, if it is a calculation."""
    words = found.string
    if fits(HELD, found[2]) or not is_calculation(clause, found[2]):
        return words
    # Between two texts, a dash or a slash may be meant to be typed.
    if re.search(r" [-–/x] ", found[2]) and not re.search(r" [-–/x] \d", found[2]):
        return words
    calculation = Calculation(clause)
    result = calculation.value(found[2])
    made += calculation.steps
    return f"{found[1]}{clause.wording.hold(result)}{found[3]}"


def _with_dates(clause: Clause, read: Step) -> Step:
    """Let a date that has no stated format take the field's when it is typed, and the page's when it is looked for."""

    def is_date(value: object) -> bool:
        return any(value == reference(name) for name, kind in clause.context.kinds.items() if kind == "date")

    target = read.target
    if not target:
        return read
    if len(read.values) == 1 and is_date(read.values[0]):
        if read.action in ("fill", "set_value", "select_option"):
            return step("fill_date", _as_field(read), *read.values)
        if read.action in ("to_have_text", "to_contain_text", "to_have_value"):
            target = _as_field(read) if read.action == "to_have_value" else target
            return step("to_have_date", target, *read.values, negated=read.negated)
    readings = readings_of(target)
    if read.action == "to_be_visible" and is_date(date := readings[0][-1].name):
        places = [
            (
                *around[:-1],
                around[-1].model_copy(update={"noun": "element"}) if around[-1].noun == "value" else around[-1],
            )
            for *around, _ in readings
            if around
        ]
        if places:
            return step("to_have_date", target_of(places), date, negated=read.negated)
        return step("to_show_date", None, date, negated=read.negated)
    return read


def _as_field(read: Step) -> Target:
    assert read.target is not None
    readings = readings_of(read.target)
    return target_of([(*around, described(own.name, "field", own.index)) for *around, own in readings])
