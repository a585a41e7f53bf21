"""Reads the call of a flow into the flow's steps, each of which notes the call that it came from."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from engine.actions import ACTIONS, data_positions
from engine.actions.control import TEARDOWNS, is_control
from engine.actions.phrases import BadPhrase, read_phrase
from engine.model.steps import FlowCall, InFlow, Step
from engine.model.values import Pattern, Template, Value, Variable
from recordings.formats.english.blocks import flattened
from recordings.formats.english.drafts import Entry
from recordings.formats.english.entries import read_entry
from recordings.formats.english.flow_blocks import ONLY_STEPS, entries_of
from recordings.formats.english.flow_titles import Title, nearest, read_title
from recordings.formats.english.rules import Clause, Context, ReadWords
from recordings.formats.english.targets import readings_of, target_of
from recordings.formats.english.values import read_with_values
from recordings.formats.english.verbs import starts_with_verb
from recordings.formats.english.wording import HELD, Row, Unclear, Wording, fits, has, is_quoted, key, placeholders
from recordings.formats.limits import MAX_STEPS, Budget
from recordings.formats.parsed import FlowDefinition, Note, ParsedAction
from recordings.formats.text_values import Text, joined, pieces_of

MAX_DEPTH = 10
MOST_JOINTS = 10
SAMPLES = ("1", "/page", "Enter")
"""A sentence that cannot be read with a variable as its argument may take a number, an address or a key."""
_FRAME = (
    r"(?:(?:given|when|then|and|now),? )*(?:i )?(?:(?:run|call|perform|execute|do|(?:use|follow)(?=.* flow\b)) "
    r"(?:the )?(?:(?:shared )?flow:? )?|(?:verify|check|ensure|make sure) (?:that )?(?=.* should ))(.+)"
)
_NOT_IN_A_VALUE = (
    r"if|unless|should|with (?:the )?password|optional|twice|\w+ times|within \d+ \w+|expected(?: result)?:|"
    r"-+>|→|(?:in|on) (?:\S+ ){1,3}(?:browser|tab|window|session)"
)
_JOINT = re.compile(r"(?i)(?:[,;.]? (?:and then|and|then)|[,;.]) ")


class FlowProblem(Unclear):
    """A line calls a flow, or nearly does, and cannot be read. No other reading of it may be tried."""


@dataclass(frozen=True)
class _Flow:
    title: Title
    text: str


@dataclass(frozen=True)
class FlowCalls:
    """The flows that a file may call."""

    flows: dict[Title, _Flow]
    """By every title that each has had."""
    budget: Budget = field(default_factory=Budget)
    inside: tuple[Title, ...] = ()
    """The flows that are being read, from the outermost."""
    line: int = 1

    @classmethod
    def of(cls, definitions: Sequence[FlowDefinition]) -> "FlowCalls":
        """Of two with the same title, the first counts. A former title counts only while no flow has it."""
        found: dict[str, tuple[Title, _Flow]] = {}
        formers = [(former, each) for each in definitions for former in each.former_titles]
        for said, definition in [(each.title, each) for each in definitions] + formers:
            with suppress(Unclear):
                title = read_title(said)
                found.setdefault(title.key, (title, _Flow(read_title(definition.title), definition.text)))
        return cls(dict(found.values()))

    def call(self, clause: Clause, words: str) -> list[Step] | None:
        """Return the steps of the flow that the words call, or None if they fit none. Raises `FlowProblem`."""
        fitting = self._fitting(clause, words)
        if not fitting:
            return None
        if len(fitting) > 1:
            first, second, *_ = (self.flows[title].title for title in fitting)
            raise FlowProblem(f'This fits two flows: "{first}" and "{second}". Put its values in quotes.')
        [(title, ways)] = fitting.items()
        if len(ways) > 1:
            raise FlowProblem(f'The values for "{title}" can be divided in two ways. Put each in quotes.')
        flow = self.flows[title]
        made, values = list[Step](), []
        for said in ways[0]:
            try:
                steps, value = _argument(replace(clause, context=clause.context.after(made)), said)
            except Unclear as error:
                raise FlowProblem(f'This calls the flow "{flow.title}". {error}') from None
            made += steps
            values.append(value)
        is_reordered = set(title.parameters) == set(flow.title.parameters)
        names = title.parameters if is_reordered else flow.title.parameters
        return made + self._expand(flow, dict(zip(names, values, strict=True)), clause.context.after(made))

    def read(self, clause: Clause, words: str, built_in: ReadWords) -> list[Step]:
        """Read words that may be a call, have one among their clauses, or be a built-in sentence."""
        if steps := self.call(clause, words) or self._with_a_call(clause, words, built_in):
            return steps
        titles = [flow.title for flow in self.flows.values() if flow.title not in self.inside]
        near = min((title for title in titles if title.is_nearly(words)), key=lambda t: t.distance(words), default=None)
        try:
            steps = built_in(clause, words)
        except FlowProblem:
            raise
        except Unclear as error:
            self._refuse_cycle(clause, words)
            if not near and (similar := nearest(titles, words)):
                raise Unclear(f"{error} The nearest flow is: {similar}") from None
            if not near:
                raise
            steps = []
        if any(step.flow for step in steps):
            return steps  # One of its clauses is a call.
        only_checks = bool(steps) and all(ACTIONS[step.action].is_check for step in steps)
        if near and not (only_checks and not has("should|verify|check|ensure", near.text)):
            raise FlowProblem(
                f"This is nearly the flow: {near}. Use its words, with each value in quotes. "
                "If you mean something on the page, put its name in quotes."
            )
        return steps

    def check(self, definition: FlowDefinition) -> tuple[dict[int, list[Step]], list[Note]]:
        """Return the steps of each of a flow's lines, whatever its arguments, and its problems. Its title is line 0."""
        try:
            title = read_title(definition.title)
        except Unclear as error:
            return {}, [Note(0, str(error))]
        inner, names = replace(self, inside=(title,)), title.parameters
        holes: dict[str, Text] = {name: _hole(name) for name in names}
        steps, problems = inner._try(definition.text, holes)
        for sample in SAMPLES if problems and names else ():
            _, also = inner._try(definition.text, dict.fromkeys(names, sample))
            problems = {line: message for line, message in problems.items() if line in also}
        return steps, [Note(*each) for each in problems.items()]

    def _try(self, text: str, arguments: dict[str, Text]) -> tuple[dict[int, list[Step]], dict[int, str]]:
        steps, problems = dict[int, list[Step]](), {}
        for line, outcome in self._read_lines(text, arguments, Context()):
            if isinstance(outcome, Unclear):
                problems[line] = str(outcome)
            else:
                steps.setdefault(line, []).extend(outcome)
        return steps, problems

    def _fitting(self, clause: Clause, words: str) -> dict[Title, list[list[str]]]:
        """Inside a flow, its own words are the built-in sentence, which it may so add to."""
        own = self.inside[-1:]
        titles = [title for title, flow in self.flows.items() if flow.title not in own]
        is_value, found = partial(self._is_value, clause), {}
        for said in dict.fromkeys((_without_frame(clause, words), words, _with_other_verb(words))):
            if found := {title: ways for title in titles if (ways := title.ways(said, is_value))}:
                break
        current = {title: ways for title, ways in found.items() if self.flows[title].title == title}
        return current or found

    def _is_value(self, clause: Clause, words: str) -> bool:
        """Words without quotes are one value only if they do not go on to say something else."""
        if len(words.split()) == 1:
            return True
        if clause.wording.has_quotes(words) or has(_NOT_IN_A_VALUE, words):
            return False
        verbs = {title.tokens[0] for title in self.flows}
        rests = (re.sub(r"(?i)^i ", "", words[joint.end() :]) for joint in _JOINT.finditer(words))
        return not any(starts_with_verb(rest) or rest.split()[0].lower() in verbs for rest in rests if rest)

    def _with_a_call(self, clause: Clause, words: str, built_in: ReadWords) -> list[Step] | None:
        """Read a line such as "Start work as clerk, then click Reports", clause by clause."""
        for joint in list(_JOINT.finditer(words))[:MOST_JOINTS]:
            left, right = words[: joint.start()], words[joint.end() :]
            if self._fitting(clause, left) or self._fitting(clause, right):
                steps = self.read(clause, left, built_in)
                return steps + self.read(replace(clause, context=clause.context.after(steps)), right, built_in)
        return None

    def _refuse_cycle(self, clause: Clause, words: str) -> None:
        if self.inside and replace(self, inside=())._fitting(clause, words):
            raise FlowProblem(f'The flow "{self.inside[-1]}" calls itself.')

    def _expand(self, flow: _Flow, arguments: dict[str, Text], context: Context) -> list[Step]:
        if flow.title in self.inside:
            circle = " → ".join(f'"{each}"' for each in (*self.inside[self.inside.index(flow.title) :], flow.title))
            raise FlowProblem(f"Flows call each other in a circle: {circle}.")
        if len(self.inside) >= MAX_DEPTH:
            raise FlowProblem(f"Flows call each other too deeply: the limit is {MAX_DEPTH} levels.")
        steps = self._steps(flow, arguments, context)
        if self.inside:
            return steps
        free = [name for name in arguments if self._is_only_data(flow, arguments, name, context, steps)]
        general = self._steps(flow, arguments | {name: _hole(name) for name in free}, context) if free else steps
        call = FlowCall(title=flow.title.text, arguments=arguments, fixed=tuple(n for n in arguments if n not in free))
        return [
            _in_flow(
                step,
                call=call,
                values=pattern.values if pattern.values != step.values else (),
                locators=pattern.target.locators if pattern.target and pattern.target != step.target else (),
            )
            for step, pattern in zip(steps, general, strict=True)
        ]

    def _steps(self, flow: _Flow, arguments: dict[str, Text], context: Context) -> list[Step]:
        inner, steps = replace(self, inside=(*self.inside, flow.title)), list[Step]()
        for line, outcome in inner._read_lines(flow.text, arguments, context):
            if isinstance(outcome, Unclear):
                raise FlowProblem(f'In the flow "{flow.title}", line {line}: {outcome}')
            place = (flow.title.text, line)
            steps += (_in_flow(step, lines=(place, *(step.flow.lines if step.flow else ()))) for step in outcome)
            if len(steps) > MAX_STEPS:
                raise FlowProblem(f'The flow "{flow.title}" has too many steps: the limit is {MAX_STEPS:,}.')
        return steps

    def _read_lines(
        self, text: str, arguments: dict[str, Text], outer: Context
    ) -> Iterator[tuple[int, list[Step] | Unclear]]:
        """A flow knows its arguments and what the test has remembered, but not the test's data or its last element."""
        context = replace(outer, flows=self, last=None, last_field=None, inputs={})
        given = {key(name): pieces_of(value) for name, value in arguments.items()}
        for entry, row in flattened(entries_of(text), given):
            self.budget.spend(self.line, 5, len(entry.text))
            try:
                steps = _as_in_gherkin(entry, row) or read_entry(entry, context, row)
                if any(step.action in TEARDOWNS for step in steps):
                    raise Unclear(ONLY_STEPS)
            except Unclear as error:
                yield entry.line, error
            else:
                context = context.after(steps)
                yield entry.line, steps

    def _is_only_data(
        self, flow: _Flow, arguments: dict[str, Text], name: str, context: Context, steps: list[Step]
    ) -> bool:
        """Whether the argument only fills in values and names, and has no say in which steps there are."""
        try:
            general = self._steps(flow, arguments | {name: _hole(name)}, context)
        except Unclear:
            return False
        return [_filled(step, _hole(name), arguments[name]) for step in general] == steps


def numbered(actions: list[ParsedAction]) -> list[ParsedAction]:
    """Give each step of a call its place in it, once the test's steps are in their final order."""
    lengths = Counter(id(action.flow.call) for action in actions if action.flow)
    result, seen = [], Counter[int]()
    for action in actions:
        if not action.flow:
            result.append(action)
            continue
        call = id(action.flow.call)
        flow = action.flow.model_copy(update={"position": seen[call], "length": lengths[call]})
        result.append(replace(action, step=action.step.model_copy(update={"flow": flow}), flow=None))
        seen[call] += 1
    return result


def _argument(clause: Clause, words: str) -> tuple[list[Step], Text]:
    """Return a value, and the steps that make it. The words mean what they would if they were typed into a field."""
    if is_quoted(words):
        return [], clause.value(words)

    def keep(inner: Clause, sentence: str) -> list[Step]:
        return [Step(action="store", values=(inner.value(sentence[len("type ") : -len(" into field")]), ""))]

    *made, kept = read_with_values(clause, f"type {words} into field", keep) or []
    assert not isinstance(kept.values[0], Pattern)
    return made, kept.values[0]


def _without_frame(clause: Clause, words: str) -> str:
    """Take away the words that only say that a flow is meant: Run the "Open the till" flow as Mina again."""
    words = re.sub(r"(?i),? (?:again|once more|there|too|as well)\.?$", "", words)
    words = re.sub(r"(?i)\b(log|sign)(s?) (?:back in|in again)\b", r"\1\2 in", words)
    if not (found := fits(_FRAME, words)):
        return words
    first, _, rest = found[1].partition(" ")
    title = clause.wording.text(first) if is_quoted(first) else first
    return re.sub(r"(?i) flow\b", "", f"{title} {rest}", count=1).strip() if isinstance(title, str) else words


def _with_other_verb(words: str) -> str:
    """Signing in and logging in are one thing."""
    other = {"log": "sign", "sign": "log"}
    return re.sub(
        r"(?i)\b(log|sign)(s?)[ -]?(in|out)\b", lambda f: f"{other[f[1].lower()]}{f[2]} {f[3]}", words, count=1
    )


def _in_flow(step: Step, **changes: object) -> Step:
    return step.model_copy(update={"flow": (step.flow or InFlow()).model_copy(update=changes)})


def _hole(parameter: str) -> Template:
    return Template(pieces=(Variable(name=f"<{parameter}>"),))


def _filled(step: Step, hole: Template, argument: Text) -> Step:
    def fill(value: Value) -> Value:
        if isinstance(value, str | Pattern):
            return value
        return joined(*(argument if piece in hole.pieces else piece for piece in value.pieces))

    data, target = data_positions(step), step.target
    values = tuple(fill(value) if at in data else value for at, value in enumerate(step.values))
    if target and target.locators:
        readings = readings_of(target)
        named = [tuple(part.model_copy(update={"name": fill(part.name)}) for part in each) for each in readings]
        target = target if named == readings else target_of(named)
    return step.model_copy(update={"values": values, "target": target})


def _as_in_gherkin(entry: Entry, row: Row) -> list[Step]:
    """A step's own phrase after a keyword means what it does in a feature, where it names an element of the library."""
    found = None if entry.problem or entry.parts else fits(r"(?:given|when|then|and|but) (.+)", entry.text)
    try:
        steps = (read_phrase(found[1]) if found else None) or []
    except BadPhrase:
        return []
    names = (name for step in steps if step.target for name in placeholders(step.target.name))
    if any(map(is_control, steps)) or any(name in row for name in names) or re.search(HELD, entry.text):
        return []
    return [step.model_copy(update={"values": tuple(map(Wording(row).bound, step.values))}) for step in steps]
