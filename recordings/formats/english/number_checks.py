"""Sentences that compare numbers, or say what a column adds up to and how it is ordered."""

import re

from engine.actions.values import ELEMENT_COMPARISONS, VALUE_COMPARISONS
from engine.model.steps import Step
from engine.model.values import Template
from recordings.formats.english.arithmetic import (
    AMOUNT,
    COUNTABLE,
    HOW,
    HOW_COLUMN,
    IN_WORDS,
    OPERATOR,
    SUM_OF,
    Calculation,
    column_in,
    counted_things,
    element_of,
)
from recordings.formats.english.claim_verbs import BE, MODAL, denied, does
from recordings.formats.english.rules import COUNT, NUMBERS, Clause, Rules, step
from recordings.formats.english.wording import HELD, Unclear, fits, has, key
from recordings.formats.text_values import Text

NUMBER_CLAIMS = Rules()
HOW_ORDER = "Name the column and the direction: The Amount column should be sorted in descending order."
_MORE, _LESS = "(?:greater|more|higher|larger|bigger)", "(?:less|fewer|lower|smaller)"
_RELATIONS = {
    ">=": rf"at least|{_MORE} than or equal to|equal to or {_MORE} than|no {_LESS} than|>=|≥",
    "<=": rf"at most|{_LESS} than or equal to|equal to or {_LESS} than|no {_MORE} than|<=|≤",
    ">": rf"{_MORE} than|above|over|>",
    "<": rf"{_LESS} than|below|under|<",
}
_RELATION = "|".join(_RELATIONS.values())
_QUANTITY = (
    "(?:sub)?totals?|sum|amount|balance|price|cost|count|tax|vat|quantity|discount|fee|stock|score|number of|"
    "hours|points|owed|paid|outstanding|remaining|left|available"
)
_NOT_A_FIGURE = "field|input|box|list|dropdown|message|text|heading|title|label|code|status|name|row(?! for)"
_WHAT = r"(?!(?:i |should |must )?(?:not )?see |there )(?P<what>.+?)"
_ROSE = r"increased?|grown?|grew|risen?|rose|(?:go|goe|gone|went)s? up"
_FELL = r"decreased?|drop(?:ped)?|fall(?:en)?|fell|shr[iau]nk|reduced|(?:go|goe|gone|went)s? down"
_ASCENDING = (
    r"asc(?:ending)?|increasing|alphabetical(?:ly)?|chronological(?:ly)?|a ?(?:to|-) ?z|"
    r"(?:low|small|old|earli|cheap)(?:est)? (?:first|to .+)"
)
_DESCENDING = (
    r"desc(?:ending)?|decreasing|reverse (?:alphabetical|chronological)(?:ly)?|z ?(?:to|-) ?a|"
    r"(?:high|large|big+|new|late|most recent|most expensive)(?:e?st)? (?:first|to .+)"
)
_SO_MANY = rf"(?P<value>.+?) (?P<things>{COUNTABLE})s?(?P<than> than .+?)?(?P<where> (?:in|on) .+)?"
_DIRECTION = (
    r"(?:(?:,? (?:alphabetically|numerically))??"
    rf"(?:,? \(?(?:in |from |with the )?(?:{_ASCENDING}|(?P<down>{_DESCENDING}))(?: order)?\)?)"
    rf"(?:,? \(?(?(down)(?:{_DESCENDING})|(?:{_ASCENDING}))\)?)?)"
)


@NUMBER_CLAIMS.on(
    rf"{_WHAT} {BE}(?:sorted|ordered) (?:by|on) (?P<by>.+?){_DIRECTION}?",
    rf"{_WHAT} {BE}(?:sorted|ordered|listed)?{_DIRECTION.replace(',? ', ',? ?')} (?:by|of) (?P<by>.+)",
    rf"{_WHAT} {BE}(?:sorted|ordered){_DIRECTION}?",
    rf"{_WHAT} {BE}(?:listed |shown )?(?=.*\b(?:order|ascending|descending)){_DIRECTION.replace(',? ', ',? ?')}",
    rf"{_WHAT} {BE}sorted (?P<unknown>.+)",
)
def _sorted(clause: Clause) -> list[Step] | None:
    column = column_in(clause, clause["what"]) if not clause["by"] else None
    if clause["by"] and not has("then|and|order|first", clause["by"]):
        table = fits(r"(?:.*\bthe )?(?!the )(.+) (?:table|grid)", clause["what"])
        heading = re.sub(r"(?i)^the | column$", "", clause["by"])
        column = column_in(clause, f"{heading} column" + (f" of the {table[1]} table" if table else ""))
    if not column and fits(r".*\b(?:status|state|order|sort(?:ing)?|direction)", clause["what"]):
        return None  # The page may say "Ordered" or "Ascending".
    if not column or clause["unknown"]:
        raise Unclear(HOW_ORDER)
    order = "descending" if clause["down"] else "ascending"
    return [step("to_have_column_order", None, column[0], order, negated=denied(clause), **column[1])]


@NUMBER_CLAIMS.on(
    rf"{_WHAT} {does('ha(?:ve)?|contain|list|show')}(?:exactly )?(?P<count>{COUNT}) "
    r"(?:values?|entry|entries|cells?|items?|rows?)"
)
def _column_count(clause: Clause) -> list[Step] | None:
    if not (column := column_in(clause, clause["what"])):
        return None
    count = Calculation(clause).value(clause["count"])
    return [step("to_have_column_count", None, column[0], count, negated=denied(clause), **column[1])]


@NUMBER_CLAIMS.on(
    rf"there {BE}{_SO_MANY}",
    rf"{does('see')}{_SO_MANY}",
    rf"(?P<inside>.+?) {does('ha(?:ve)?|contain|show|list')}{_SO_MANY}",
)
def _calculated_count(clause: Clause) -> list[Step] | None:
    """Such as "There should be ${before} + 1 rows", or "The table should have one more row than before"."""
    value = clause["value"]
    if fits(rf"(?:{COUNT}) (?:more|fewer|less)", value):
        value = f"{value} {clause['than'] or 'than it was'}"
    elif clause["than"] or not re.search(OPERATOR, value) or not is_calculation(clause, value):
        return None
    inside = "" if fits("|(?:the )?page", clause["inside"]) else f"within {clause['inside']}"
    return _compare(clause, f"the number of {clause['things']}s {clause['where'] or inside}".strip(), "==", value)


@NUMBER_CLAIMS.on(rf"{_WHAT} (?P<verb>{MODAL})(?:adds? up to|sums? (?:up )?to|(?<=should )total) (?P<value>.+)")
def _adds_up(clause: Clause) -> list[Step]:
    return _compare(clause, f"the sum of {clause['what']}", "==", clause["value"])


@NUMBER_CLAIMS.on(rf"{_WHAT} {BE}(?:a number )?between (?P<low>.+?) and (?P<high>.+?)(?: inclusive)?")
def _between(clause: Clause) -> list[Step] | None:
    if not _is_number(clause, clause["low"]):
        return None
    if denied(clause):
        raise Unclear('Say which side it is on: "should be less than 10", or "should be greater than 20".')
    return _compare(clause, clause["what"], ">=", clause["low"]) + _compare(
        clause, clause["what"], "<=", clause["high"]
    )


@NUMBER_CLAIMS.on(rf"{_WHAT} {BE}(?:an? )?(?P<sign>positive|negative)(?P<number> number| amount)?")
def _signed(clause: Clause) -> list[Step] | None:
    if not clause["number"] and not has(_QUANTITY, clause["what"]) and not clause.remembered_value(clause["what"]):
        return None
    return _compare(clause, clause["what"], ">" if clause["sign"].lower() == "positive" else "<", "0")


@NUMBER_CLAIMS.on(
    rf"{_WHAT} (?P<verb>{MODAL}(?:(?:have|has|be|is) (?:not )?)?)(?:(?P<rose>{_ROSE})|{_FELL})s?"
    r"(?: by (?:exactly )?(?P<by>.+?))?(?: (?:from|compared (?:to|with)|since) (?P<base>.+))?"
)
def _changed(clause: Clause) -> list[Step] | None:
    if not clause["by"] and not has(_QUANTITY, clause["what"]):
        return None
    base = clause["base"] or "it was"
    if not clause["by"]:
        return _compare(clause, clause["what"], ">" if clause["rose"] else "<", base)
    change = clause["by"] if fits(AMOUNT, clause["by"]) else f"({clause['by']})"
    return _compare(clause, clause["what"], "==", f"({base}) {'+' if clause['rose'] else '-'} {change}")


@NUMBER_CLAIMS.on(
    rf"{_WHAT} {BE}within (?P<margin>{AMOUNT}) of (?P<value>.+)",
    rf"{_WHAT} (?:{BE}|(?:should )?equals? )(?:about |approximately |roughly |close to )?(?P<value>.+?),? \(?"
    rf"(?:±|\+/-|give or take|plus or minus|(?:to )?within|with a tolerance of) ?(?P<margin>{AMOUNT})\)?",
    rf"{_WHAT} {BE}(?:about|approximately|roughly|close to) (?P<value>.+)",
)
def _close_to(clause: Clause) -> list[Step] | None:
    if not _is_number(clause, clause["value"]):
        return None
    margin = fits(r"\D?(\d+(?:\.\d+)?)", clause["margin"])
    if not margin:
        raise Unclear("Say how close, as a number: The Total should be within 0.01 of ${expected}.")
    return _compare(clause, clause["what"], "==", clause["value"], tolerance=float(margin[1]))


@NUMBER_CLAIMS.on(
    rf"{_WHAT} (?:{BE}|(?:should )?shows? (?=an? ))(?:an? (?:number|value|amount) )?"
    rf"(?P<how>{_RELATION}) ?(?P<value>.+)",
    rf"{_WHAT} (?P<verb>{MODAL})(?P<how>exceed)s? (?P<value>.+)",
    rf"{_WHAT} {BE}(?P<value>.+) or (?:(?P<more>{_MORE}|above)|{_LESS}|below)",
    rf"(?P<what>{HELD}(?: [-+*/] \S+)*|[\w ]+?) (?P<how>[<>]=?) (?P<value>.+)",
)
def _related(clause: Clause) -> list[Step] | None:
    how, value = clause["how"] or (">=" if clause["more"] else "<="), clause["value"]
    # "Under review" is a status, and "above the footer" a place.
    is_comparative = has("than|exceed|at least|at most", how) and how.islower()
    if not _is_number(clause, value) and not (is_comparative or has(_QUANTITY, value)):
        return None
    sign = next((sign for sign, words in _RELATIONS.items() if fits(words, how)), ">")
    return _compare(clause, clause["what"], sign, value)


@NUMBER_CLAIMS.on(
    rf"{_WHAT} {BE}(?P<equal>equal to |the same as )?(?:exactly )?(?P<value>.+)",
    rf"{_WHAT} {does('(?P<equal>equal)|match|show|display|read')}(?P<value>.+)",
    r"(?P<what>.+?) (?P<equal>==?) (?P<value>.+)",
)
def _equal(clause: Clause) -> list[Step] | None:
    """Anything else that "should be" something is a text."""
    what, value = (
        re.sub(r"(?i)^(.+ column)(?:['’]s)? (?:total|sum)$", r"the sum of \1", clause["what"]),
        clause["value"],
    )
    if fits("it", what):
        return None
    is_quantity = has(_QUANTITY, what)
    if is_quantity and fits(r"unchanged|the same(?: as before)?", value):
        value = "it was"
    elif not (
        _is_calculation(clause, what, is_quantity=False)
        or (clause["equal"] in ("=", "==") and clause.remembered_value(what) and _is_number(clause, value))
        or _is_calculation(clause, value, is_quantity=is_quantity)
        or (counted_things(clause, what) and fits(f"the .+|{HELD}", value))
        or _is_plain_number(clause, what, value)
        or (counted_things(clause, what) and _is_number(clause, value))
        or (is_quantity and bool(clause["equal"] or clause["does"].lower() == "match") and _is_quantity(clause, value))
    ):
        return None
    return _compare(clause, what, "==", value)


def _is_plain_number(clause: Clause, what: str, value: str) -> bool:
    """Whether "The total should be 40" is meant of a number, which the page may show as $40.00."""
    if (
        denied(clause)
        or fits("show|display|read", clause["does"])
        or has(_NOT_A_FIGURE, str(clause.wording.text(what)))
    ):
        return False
    is_quantity = has(_QUANTITY, str(clause.wording.text(what)))
    is_figure = fits(r"-?(?:0|[1-9][\d,]*)(?:\.\d+)?", value) or (clause.kind_of(value) == "field" and is_quantity)
    if not is_figure or clause.subject_variable(what, value):
        return bool(is_figure and is_quantity and not fits(HELD, value))
    return is_quantity and not clause.context.kind_of_input(clause.target(what))


def _is_number(clause: Clause, words: str) -> bool:
    if fits(HELD, words):
        text = clause.wording.text(words)
        return isinstance(text, Template) or bool(fits(AMOUNT, text))
    is_plain = fits(AMOUNT, words) or words.lower() in NUMBERS or clause.remembered_value(words)
    return bool(is_plain) or _is_calculation(clause, words, is_quantity=True)


def _is_quantity(clause: Clause, words: str) -> bool:
    """Whether the words are a bare number or another figure of the page, and not a text to match letter by letter."""
    return bool(fits(r"-?(?:0|[1-9][\d,]*)(?:\.\d+)?|before|(?:what )?it was.*", words)) or (
        bool(fits("the .+", words)) and has(_QUANTITY, words) and not clause.remembered_value(words)
    )


def _is_calculation(clause: Clause, words: str, *, is_quantity: bool) -> bool:
    """Whether the words calculate, or name a result. "2 x 4" and "Paid - late" may as well be what a page says."""
    if fits(IN_WORDS, words) and not fits(rf"{HELD} (?:{_MORE}|{_LESS}) than", words):
        return True
    parts = [part.strip("() ") for part in re.split(OPERATOR, words, flags=re.IGNORECASE)]
    kinds = [clause.kind_of(part) for part in parts]
    if len(parts) == 1 or {"word", "date"} & set(kinds):
        return kinds == ["number"]
    has_variable = any(clause.remembered_value(part) for part in parts)
    is_made_of_numbers = all(fits(AMOUNT, part) or part in NUMBERS or clause.remembered_value(part) for part in parts)
    has_plain_sign = bool(re.search(r"(?i)[+*×]| (?:plus|minus|times|by) ", words))
    names_quantities = all(has(_QUANTITY, part) or fits(AMOUNT, part) for part in parts) and has(_QUANTITY, words)
    return (has_variable and is_made_of_numbers) or (
        is_quantity and (has_plain_sign or names_quantities or has_variable)
    )


def is_calculation(clause: Clause, words: str) -> bool:
    return _is_calculation(clause, words, is_quantity=False)


def _compare(clause: Clause, what: str, sign: str, words: str, **options: float) -> list[Step]:
    negated, summed = denied(clause), [fits(rf"{SUM_OF} (.+)", side) for side in (what, words)]
    left, right = (found and not re.search(OPERATOR, found[1]) and column_in(clause, found[1]) for found in summed)
    if sign == "==" and left and not right and not _is_number(clause, words):
        what, words, left, right = words, what, right, left
    is_value = bool(clause.subject_variable(what, words)) or _is_calculation(clause, what, is_quantity=True)
    things = None if is_value else counted_things(clause, what)
    is_value = is_value or bool(fits(AMOUNT, what)) or (has("column", what) and has("number|count", what))
    if not is_value and has("column|all|each|every|length|characters", what):
        raise Unclear(HOW_COLUMN if has("column", what) else HOW)
    target = None if is_value else things or element_of(clause, what)
    if sign == "==" and right and target and not things:
        return [step("to_have_total", target, right[0], negated=negated, **right[1], **options)]
    calculation = Calculation(clause, key(target.name or target.noun) if target else "")
    wanted = calculation.value(words)
    if sign == "==" and left and not options:
        check = step("to_have_column_sum", None, left[0], wanted, negated=negated, **left[1])
    elif target is None:
        check = step(VALUE_COMPARISONS[sign], None, calculation.value(what), wanted, negated=negated, **options)
    elif things:
        check = _count_check(step("to_have_count", things, negated=negated), sign, wanted, calculation)
    else:
        check = step(ELEMENT_COMPARISONS[sign], target, wanted, negated=negated, **options)
    return [*calculation.steps, check]


def _count_check(check: Step, sign: str, wanted: Text, calculation: Calculation) -> Step:
    if sign in ("<", ">"):
        wanted = calculation.operate(wanted, "+" if sign == ">" else "-", "1")
    if isinstance(wanted, str) and not wanted.isdecimal():
        raise Unclear(HOW)
    action = {">": "to_have_count_at_least", "<": "to_have_count_at_most", "=": "to_have_count"}[sign[0]]
    return check.model_copy(update={"action": action, "values": (wanted,)})
