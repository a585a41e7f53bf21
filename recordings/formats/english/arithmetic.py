"""Turns a calculation, such as "${before} + 40" or "the sum of the Amount column", into the steps that work it out."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from engine.actions.values import ARITHMETIC
from engine.model.steps import Step, Target
from engine.model.values import Template, Variable
from engine.portable.numbers import CURRENCY_SIGN, write_number
from recordings.formats.english.rules import COUNT, NUMBERS, OPERAND, Clause, step
from recordings.formats.english.wording import HELD, Unclear, fits, has, key
from recordings.formats.text_values import Text

HOW = "Write a calculation with numbers, variables and + - * /, as in: The Total should be ${before} + 40."
HOW_COLUMN = "Name the column by its heading, as in: The Total should be the sum of the Amount column."
AMOUNT = rf"[-−]?(?:{CURRENCY_SIGN} ?)?-?\d(?:[\d.,]*\d)?(?: ?(?:{CURRENCY_SIGN}|%|USD|EUR|GBP|dollars?|euros?))?"
COLUMN = (
    r"(?:(?:all )?(?:of )?(?:the )?\w+ (?:in|of|from|under) )?(?:the )?"
    r"(?:column (?P<after>.+?)|(?P<before>.+?) column(?: values)?)"
    r"(?: (?:of|in|on) the (?:(?P<table>.+) )?(?:table|grid|list))?"
)
SUM_OF = r"(?:the )?(?:sum|total) of"
COUNTABLE = "row|card|tile|link|button|image|option|tab"
COUNTED = (
    rf"(?:the )?(?:(?:number|count) of (?P<things>(?:.+ )?(?:{COUNTABLE}))s|"
    r"(?P<kind>row) count)(?P<where> (?:in|on|of|within) .+)?"
)
_SUMS = {"+": r" ?\+ ?| plus | increased by ", "-": r" [-−–] | minus | less | (?:decreased|reduced) by "}
_PRODUCTS = {"*": r" ?[*×] ?| x | times | multiplied by ", "/": r" [/÷] | divided by "}
OPERATOR = "|".join((*_SUMS.values(), *_PRODUCTS.values()))
_MORE, _LESS = "more|greater|higher|larger|bigger", "less|fewer|lower|smaller"
IN_WORDS = (
    rf"(?:the )?(?:sum of|difference (?:between|of)|product of|average of) .+|{SUM_OF} .*\bcolumn\b.*|"
    rf"(?:twice|double|half(?: of)?) (?:the .+|{HELD})|(?:{AMOUNT}|{COUNT})(?: percent)? (?:{_MORE}|{_LESS}) than .+|"
    rf"[\d.]+(?: ?%| percent) of (?:the .+|{HELD})|.+ rounded to .+"
)
"""Calculations that have no sign."""
_PERCENT = r"([\d.]+)(?: ?%| percent)"
_EARLIER = (
    r"before|(?:what )?it was(?: before| earlier)?|"
    r"(?:the|its) (?:previous|earlier|original|old|initial|remembered|saved|stored|noted) (.+)"
)


def reference(name: str) -> Template:
    return Template(pieces=(Variable(name=name),))


def column_in(clause: Clause, words: str) -> tuple[Text, dict[str, Any]] | None:
    """Return the heading that the words name, and the option that names its table."""
    if not (found := fits(COLUMN, words)):
        return None
    table = clause.wording.text(found["table"] or "")
    if not isinstance(table, str):
        raise Unclear("A table's name cannot be a variable.")
    return clause.wording.text(found["after"] or found["before"]), {"table": table} if table else {}


def counted_things(clause: Clause, words: str) -> Target | None:
    """Return what "the number of rows in the Orders table" counts."""
    if not (found := fits(COUNTED, words)) or has("column", words):
        return None
    where = re.sub(r"(?i)^ of ", " in ", found["where"] or "")
    target = clause.target(f"the {found['things'] or found['kind']}{where}", "text")
    return target.model_copy(update={"locators": target.locators[:1]})


def element_of(clause: Clause, words: str) -> Target:
    """Return the element whose number or date is meant. One that has been typed into is a field."""
    words = re.sub(
        r"(?i)^(?:the )?(?:(?:value|text|number|amount) (?:of|in|shown in|shown as)|new|current) ", "", words
    )
    target = clause.subject(words)
    is_field = target.noun == "element" and clause.context.kind_of_input(target) == "field"
    return clause.target(words, "field") if is_field else target


@dataclass
class Calculation:
    """The steps that one clause's numbers need."""

    clause: Clause
    subject: str = ""
    """What is compared, and so what "before" is the earlier value of."""
    steps: list[Step] = field(default_factory=list)

    def value(self, words: str) -> Text:
        """Add the steps for the words, and return what stands for their result."""
        words = _unbracketed(words.strip())
        if fits(AMOUNT, words):
            return _literal(words)
        if found := fits(rf"(.+?),? rounded(?: to ({COUNT}) (?:decimal(?: place)?s?|places?|dp))?", words):
            return self.operate(self.value(found[1]), "round", str(self.clause.number(found[2] or "0")))
        if found := fits(rf"({AMOUNT}|{COUNT})( percent)? (?:(?P<more>{_MORE})|{_LESS}) than (?P<base>.+)", words):
            return self.changed(self.value(found["base"]), "+" if found["more"] else "-", found[1] + (found[2] or ""))
        for signs in (_SUMS, _PRODUCTS):
            if cut := _last_operator(words, signs):
                left, sign, right = cut
                if signs is _SUMS:
                    return self.changed(self.value(left), sign, right)
                return self.operate(self._factor(left), sign, self._factor(right))
        return self._in_words(words) or self._operand(words)

    def changed(self, base: Text, sign: str, by: str) -> Text:
        """Add or subtract. A percentage is one of the base."""
        change = self.operate(base, "*", self._factor(by)) if fits(_PERCENT, by) else self.value(by)
        return self.operate(base, sign, change)

    def operate(self, left: Text, sign: str, right: Text) -> Text:
        names = {"+": "sum", "-": "difference", "*": "product", "/": "quotient", "round": "rounded"}
        return self._keep(ARITHMETIC[sign], None, left, right, name=f"calculated_{names[sign]}")

    def earlier(self, name: str = "") -> Template:
        """Return what was last remembered of the subject, or of the element with that name."""
        context = self.clause.context
        known = context.read_from.get(key(name)) or (key(name) in context.remembered and key(name))
        if variable := known or (fits("|value|amount|number|count|one", name) and context.read_from.get(self.subject)):
            return reference(str(variable))
        raise Unclear("Say what to compare it with: Remember the Total as before. The Total should be ${before} + 40.")

    def _factor(self, words: str) -> Text:
        if found := fits(_PERCENT, words):
            return write_number(Decimal(found[1]) / 100) if fits(r"\d+(?:\.\d+)?", found[1]) else words
        return write_number(Decimal(words)) if fits(r"\d\.\d{3}", words) else self.value(words)

    def _in_words(self, words: str) -> Text | None:
        if (found := fits(rf"{SUM_OF} (.+)", words)) and (column := column_in(self.clause, found[1])):
            return self._keep("column_sum", None, column[0], name="column_sum", **column[1])
        if (found := fits(r"(?:the )?average of (.+)", words)) and column_in(self.clause, found[1]):
            return self.operate(self.value(f"sum of {found[1]}"), "/", self.value(f"count of {found[1]}"))
        if (found := fits(r"(?:the )?(?:number|count) of (.+)", words)) and (
            column := column_in(self.clause, found[1])
        ):
            return self._keep("column_count", None, column[0], name="column_count", **column[1])
        if things := counted_things(self.clause, words):
            return self._keep("count", things, name=f"{key(things.noun)}_count")
        if found := fits(r"(?:the )?(sum of|product of|difference (?:between|of)) (.+,? and .+)", words):
            first, *others = map(self.value, re.split(r"(?i),? and |, ", found[2]))
            for other in others:
                first = self.operate(first, {"s": "+", "p": "*", "d": "-"}[found[1][0].lower()], other)
            return first
        if found := fits(r"(twice|double|half)(?: of)? (.+)", words):
            return self.operate(self.value(found[2]), "/" if found[1].lower() == "half" else "*", "2")
        if found := fits(rf"({_PERCENT}) of (?P<base>.+)", words):
            return self.operate(self.value(found["base"]), "*", self._factor(found[1]))
        return None

    def _operand(self, words: str) -> Text:
        clause = self.clause
        if words.lower() in NUMBERS:
            return str(clause.number(words))
        if variable := clause.remembered_value(words):
            return variable
        if found := fits(_EARLIER, words):
            return self.earlier(found[1] or "")
        text = clause.wording.text(words)
        if fits(HELD, words) and (isinstance(text, Template) or re.search(r"\d", text)):
            return text
        if has("sum|average|column|all|each|every", words):
            raise Unclear(HOW_COLUMN)
        if (re.search(r"[\d()]", words) and not fits("the .+", words)) or not isinstance(text, str):
            raise Unclear(HOW)
        target = element_of(clause, words)
        action = "input_value" if target.noun in ("field", "list") else "inner_text"
        return self._keep(action, target, name=f"{OPERAND}{key(target.name)}"[:50])

    def _keep(self, action: str, target: Target | None, *values: Text, name: str, **options: Any) -> Template:
        name = self.clause.context.after(self.steps).unused_name(name)
        self.steps.append(step(action, target, *values, name, **options))
        return reference(name)


def _literal(words: str) -> str:
    """In English a comma separates thousands, whatever the page's language."""
    return words.replace(",", "") if fits(r"-?[$£]?[1-9]\d{0,2},\d{3}", words) else words


def _depth(words: str, end: int) -> int:
    return words.count("(", 0, end) - words.count(")", 0, end)


def _unbracketed(words: str) -> str:
    is_enclosed = words[:1] + words[-1:] == "()" and all(_depth(words, end) for end in range(1, len(words)))
    return _unbracketed(words[1:-1].strip()) if is_enclosed else words


def _last_operator(words: str, signs: dict[str, str]) -> tuple[str, str, str] | None:
    cuts = [
        (found.start(), found.end(), sign)
        for sign, pattern in signs.items()
        for found in re.finditer(pattern, words, re.IGNORECASE)
        if not _depth(words, found.start())
    ]
    if not cuts:
        return None
    start, end, sign = max(cuts)
    if not start or end == len(words):
        raise Unclear(HOW)
    return words[:start], sign, words[end:]
