"""What a rule of the grammar is, and what it is given."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, Protocol

from engine.actions import ACTIONS
from engine.actions.mail import EMAIL_ARRIVALS, MAIL_STEPS
from engine.actions.values import ARITHMETIC
from engine.effects.inputs import LOADS
from engine.model.locators import Described, described
from engine.model.steps import Step, Target
from engine.model.values import Pattern, Template, Value, Variable
from recordings.formats.english.targets import MOST_READINGS, find_target, readings_of, target_of
from recordings.formats.english.wording import HELD, Unclear, Wording, fits, has, is_quoted, key
from recordings.formats.text_values import Text, joined

ADDRESS = (
    r"(?:https?://|/|\./|#/|www\.|localhost\b|\d{1,3}(?:\.\d{1,3}){3})\S*|"
    r"[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|app|edu|gov|co|test|local|example|uk|de|html?|php|aspx?)(?:[:/?#]\S*)?"
)
COMMON_FIELDS = (
    r"user ?name|user id|login|e-?mail(?: address)?|(?:new |current |confirm )?password|(?:first |last |full )?name|"
    r"phone(?: number)?|address|city|zip(?: code)?|post(?:al )?code|quantity|amount|search|(?:coupon |promo )?code|"
    r"country|state|language|currency|category|gender|role|status|size|colou?r"
)
NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
COUNT = rf"\d{{1,6}}|{'|'.join(NUMBERS)}|{HELD}"
ANY_FORMAT = "YYYY-MM-DD"
"""The format of a date for which none is stated. It takes the field's or the page's when it is used."""
OPERAND = "shown_"
"""How the name starts of what a calculation reads for itself, and nobody asked to remember."""
KINDS_OF_INPUT = {
    "fill": "field",
    "fill_date": "field",
    "enter_totp": "field",
    "enter_email_code": "field",
    "enter_asked_code": "field",
    "set_value": "field",
    "press_sequentially": "field",
    "select_option": "list",
}
TURN = "turn"
"""The option that marks a step which only says whose browser the next ones are in. See `users`."""
_NUMBER_MAKERS = (*ARITHMETIC.values(), "random_integer", "column_sum", "column_count")
_DESCRIBED_VALUE = (
    r"(?:(?:an?|the|some|any) )?(?:valid|invalid|random|correct|incorrect|unique|existing|required|appropriate) .+|"
    rf"(?:an?|the|your|my|their|his|her|some|any) (?:\w+ )?(?:{COMMON_FIELDS}|value|text|number|date|option|details)|"
    r"(?:an?|the) (?:wrong|remembered|saved|stored|same) .+|something|anything|whatever|today|tomorrow|today's date|it|"
    r"the [a-z-]+ (?:that )?(?:it|you|i|we|was|from|in) .+"
)


ReadWords = Callable[["Clause", str], list[Step]]


class Calls(Protocol):
    """Reads the calls of flows. `flow_calls` has it."""

    def call(self, clause: "Clause", words: str) -> list[Step] | None: ...

    def read(self, clause: "Clause", words: str, built_in: ReadWords) -> list[Step]: ...


@dataclass(frozen=True)
class Context:
    """What the steps so far mean for the next sentence."""

    is_first: bool = True
    last: Target | None = None
    last_field: Target | None = None
    inputs: Mapping[str, str] = field(default_factory=dict)
    """Whether each name that has been given a value is a field or a list."""
    has_moved_on: bool = False
    """A click or an address has followed the last entry, so the page may now only show what was entered."""
    remembered: frozenset[str] = frozenset()
    mentioned: frozenset[str] = frozenset()
    """The keys of the placeholders that any line of the test has."""
    kinds: Mapping[str, str] = field(default_factory=dict)
    """Whether each is a "number", a "date" in `ANY_FORMAT`, a generated "word", a response's "field" or a "text"."""
    read_from: Mapping[str, str] = field(default_factory=dict)
    """For each element's name, the variable that it was last read into."""
    generated: tuple[str, ...] = ()
    last_value: str = ""
    """The variable that the last step set, if it set one."""
    users: frozenset[str] = frozenset()
    """The keys of the names that browsers have been given."""
    flows: Calls | None = None
    addresses: tuple[Text, ...] = ()
    """The email addresses that steps have typed or waited on, the latest last."""
    has_email: bool = False
    """A step has taken an email."""
    is_at_email: bool = False
    """The last step took or checked it."""
    has_unused_email: bool = False
    """No step has used its link or its code yet."""
    topic: str = ""
    """What the latest steps were about: the page, the test's own request, a page's response, a download, or axe."""
    has_response: bool = False
    has_download: bool = False

    def after(self, steps: Iterable[Step]) -> "Context":
        now = self
        for step in steps:
            if step.action == "new_context":
                now = replace(now, users=now.users | {key(str(step.values[0]))})
            if TURN in step.options:
                is_first = now.is_first or step.options[TURN] == "open"
                now = replace(now, is_first=is_first, users=now.users | {key(str(step.values[0]))})
                continue
            now = replace(
                now, is_first=now.is_first and (step.action == "set_viewport_size" or ACTIONS[step.action].computes)
            )
            now = replace(now, last=step.target or now.last, topic=_topic_of(step) or now.topic)
            now = replace(now, has_response=now.has_response or now.topic in ("request", "response"))
            now = replace(now, has_download=now.has_download or now.topic == "download")
            if step.action in ("click", "goto", "submit", *KINDS_OF_INPUT):
                now = replace(now, has_moved_on=step.action not in KINDS_OF_INPUT)
            if step.target and (kind := KINDS_OF_INPUT.get(step.action)):
                now = replace(now, last_field=step.target, inputs={**now.inputs, key(step.target.name): kind})
            now = now._remembering(step) if ACTIONS[step.action].remembers else replace(now, last_value="")
            now = now._after_mail(step)
        return now

    def kind_of_input(self, target: Target) -> str | None:
        """Return "field" or "list" if an element of this name has just been given a value."""
        is_in_a_row = any(part.noun == "row" for part in readings_of(target)[0]) if target.locators else False
        return None if self.has_moved_on or is_in_a_row else self.inputs.get(key(target.name))

    def unused_name(self, name: str) -> str:
        names = (f"{name}_{number}" if number > 1 else name for number in count(1))
        return next(each for each in names if each not in self.remembered)

    def _remembering(self, step: Step) -> "Context":
        name, first = str(step.values[-1]), step.values[0]
        copied = first.pieces[-1] if step.action == "store" and isinstance(first, Template) else None
        kind = "word" if ACTIONS[step.action].generates else "text"
        if step.action == "date" and step.values[1] == ANY_FORMAT:
            kind = "date"
        elif step.action == "read_response_field":
            kind = "field"
        elif step.action in _NUMBER_MAKERS:
            kind = "number"
        elif isinstance(copied, Variable) and first == Template(pieces=(copied,)):
            kind = self.kinds.get(copied.name, kind)
        is_generated = step.action in ("unique", "fake", "random_integer") and name not in self.generated
        source = (
            {key(step.target.name or step.target.noun): name} if step.target and not name.startswith(OPERAND) else {}
        )
        return replace(
            self,
            remembered=self.remembered | {name},
            kinds={**self.kinds, name: kind},
            read_from={**self.read_from, **source},
            generated=(*self.generated, name) if is_generated else self.generated,
            last_value=name,
        )

    def _after_mail(self, step: Step) -> "Context":
        is_wait, value = step.action in EMAIL_ARRIVALS, step.values[0] if step.values else ""
        is_taking = is_wait and not step.negated
        is_using = step.action in MAIL_STEPS and ACTIONS[step.action].navigates
        is_typed = step.action in KINDS_OF_INPUT and step.target and value
        is_address = is_typed and step.target and re.search(r"(?i)\S@\w|mail", f"{value} {step.target.name}")
        addresses = self.addresses
        if (is_wait or is_address) and not isinstance(value, Pattern):
            addresses = (*(each for each in addresses if each != value), value)
        return replace(
            self,
            addresses=addresses,
            has_email=self.has_email or is_taking,
            is_at_email=step.action in MAIL_STEPS and not is_using and (is_taking or not is_wait),
            has_unused_email=is_taking or (self.has_unused_email and not is_using),
        )


def _topic_of(step: Step) -> str | None:
    if "download" in step.action:
        return "download"
    if step.action.endswith("accessible"):
        return "accessibility"
    topic = {"send_request": "request", "wait_for_response": "response"}.get(step.action)
    return topic or ("page" if step.target or step.action in (*LOADS, "keyboard_press") else None)


@dataclass(frozen=True)
class Clause:
    """A clause, and how a rule's pattern matched it."""

    wording: Wording
    context: Context
    groups: Mapping[str, str | None] = field(default_factory=dict)

    def __getitem__(self, group: str) -> str:
        return (self.groups.get(group) or "").strip()

    def target(self, words: str, noun: str = "element") -> Target:
        if fits("it|there", words) and self.context.last:
            return self.context.last
        if found := fits(r"(?:(.+) (?:in|on|of|within) )?(?:that|this|the same|its) row", words):
            return self._in_last_row(found[1], noun)
        if noun == "element" and fits(
            r".+ (?:(?:from|in) the (?:url|address bar)|from the (?-i:heading|title))", words
        ):
            raise Unclear("A part of a text or of the address cannot be picked out. Name an element that has only it.")
        return find_target(self.wording, words, noun)

    def subject(self, words: str) -> Target:
        """Return what a check is of. "Ada's Role" and "the Role of Ada" are a cell, unless the page has that label."""
        target = self.target(words)
        name = rf"(?P<row>{HELD}|(?-i:[A-Z\d])[\w.@-]*(?: [\w.@-]+){{0,3}}?)"
        column = rf"(?P<column>{HELD}|\w+(?: \w+){{0,2}}?)"
        found = fits(rf"{name}['’]s {column}", words) or fits(rf"(?:the )?{column} (?:of|for) {name}", words)
        if not found or target.noun != "element" or len(readings_of(target)[0]) > 1:
            return target
        readings = readings_of(target)
        row = described(self.wording.text(found["row"]), "row")
        cell = (row, described(self.wording.text(found["column"]), "element"))
        return target_of([readings[0], cell, *readings[1:]][:MOST_READINGS])

    def _in_last_row(self, words: str | None, noun: str) -> Target:
        last = readings_of(self.context.last)[0] if self.context.last else ()
        rows = [position for position, part in enumerate(last) if part.noun == "row"]
        if not rows:
            raise Unclear("Say which row: Click Edit in the row for Ada.")
        inner = readings_of(find_target(self.wording, words, noun)) if words else [()]
        return target_of([(*last[: rows[-1] + 1], *reading) for reading in inner])

    def value(self, words: str) -> Text:
        """Return what is typed, chosen or expected. Words that only describe a value are not one."""
        words = re.sub(rf"^(?:the )?(?:value|text|words?|number|date|string|option) (?={HELD}$|\d\S*$)", "", words)
        if variable := self.variable(words):
            return variable
        if fits(r"nothing|blank|empty|an empty (?:string|value)", words) and words.islower():
            return ""
        if not is_quoted(words) and fits(_DESCRIBED_VALUE, words) and words[0].islower():
            raise Unclear('Give the value itself, in quotes or as a ${VARIABLE}: Type "ada@example.com" into Email.')
        return self.wording.text(words)

    def number(self, words: str) -> int:
        """Return the number that matched `COUNT`, which may be a cell of the test's data."""
        text = self.wording.text(words)
        if isinstance(text, str) and text.lower() in NUMBERS:
            return NUMBERS.index(text.lower())
        if isinstance(text, str) and re.fullmatch(r"\s*[0-9]{1,7}\s*", text):
            return int(text)
        raise Unclear("This must be a whole number, written out or in a cell of the test's data.")

    def variable(self, words: str) -> Text | None:
        earlier = fits(
            r"(?:the (?:remembered |saved |stored |captured |noted |generated |calculated )?|"
            r"remembered |saved |stored )(.+)",
            words,
        )
        if earlier and (name := key(str(self.wording.text(earlier[1])))) in self.context.remembered:
            return Template(pieces=(Variable(name=name),))
        if earlier and words.startswith("the ") and (cell := self.wording.row.get(key(earlier[1]))):
            return joined(*cell)
        named = re.fullmatch(r"(?i:(?:the )?(?:secret|(?:environment )?variable)) ([A-Z][A-Z0-9_]+)", words)
        return Template(pieces=(Variable(name=named[1]),)) if named else None

    def remembered_value(self, words: str) -> Template | None:
        """Return the variable that the words are. With a capital, "the Total" is the page's and not a variable."""
        is_label = re.match(r"(?i:the) [A-Z][a-z]", words)
        text = None if is_label else self.variable(words)
        if words in self.context.remembered:
            text = Template(pieces=(Variable(name=words),))
        text = text or self.wording.text(words)
        return text if isinstance(text, Template) and len(text.pieces) == 1 else None

    def subject_variable(self, words: str, compared_with: str) -> Template | None:
        """Return the variable that a check is of. It is never what it is compared with, which would always pass."""
        variable = self.remembered_value(words)
        if variable is None or is_quoted(words):
            return variable
        name = getattr(variable.pieces[0], "name", "")
        if has("remembered|saved|stored|captured|noted", words):
            return variable
        others = (self.wording.text(each) for each in re.findall(HELD, compared_with))
        is_compared = variable in others or has(re.escape(name), compared_with)
        return None if is_compared or self.context.read_from.get(name) == name else variable

    def kind_of(self, words: str) -> str | None:
        """Return which of `Context.kinds` the words are, if they are a remembered value."""
        variable = self.remembered_value(words)
        return self.context.kinds.get(getattr(variable.pieces[0], "name", "")) if variable else None

    def address(self, words: str) -> Text | None:
        """Return the address that the words are, if they are one."""
        text = self.wording.text(words)
        if isinstance(text, Template):
            start = text.pieces[0]
            is_address = fits(ADDRESS, start) if isinstance(start, str) else re.search("(?i)url|host|link", start.name)
            return text if is_address or "/" in str(text.pieces[1:2]) else None
        if not fits(ADDRESS, text):
            return None
        if fits(r"(?:https?://|[/.#]).*|[\w-]+\.(?:html?|php|aspx?)\b.*", text):
            return text
        return ("http://" if fits(r"(?:localhost|\d+\.\d+\.).*", text) else "https://") + text


Read = Callable[[Clause], list[Step] | None]


@dataclass
class Rule:
    pattern: str
    read: Read

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern, re.IGNORECASE)


class Rules(list[Rule]):
    """They are tried in order. A rule whose pattern fits may still pass, by returning None."""

    def on(self, *patterns: str) -> Callable[[Read], Read]:
        def add(read: Read) -> Read:
            self.extend(Rule(pattern, read) for pattern in patterns)
            return read

        return add

    def read(self, clause: Clause, words: str) -> list[Step] | None:
        for rule in self:
            found = rule.regex.fullmatch(words)
            if found and (steps := rule.read(replace(clause, groups={"all": words, **found.groupdict()}))) is not None:
                return steps
        return None


def step(action: str, target: Target | None = None, *values: Value, negated: bool = False, **options: Any) -> Step:
    assert action in ACTIONS
    return Step(action=action, target=target, values=values, negated=negated, options=options)


def own_part(target: Target) -> Described:
    part = target.locators[0].parts[-1]
    assert isinstance(part, Described)
    return part


def listed(words: str) -> list[str]:
    """Split a list of quoted things. Unquoted words stay whole, since "Terms and conditions" is one name."""
    return re.findall(HELD, words) if fits(rf"{HELD}(?:(?:,|,? and|,? or) {HELD})+", words) else [words]
