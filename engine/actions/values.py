"""Steps that make a value or calculate one, and checks of numbers, dates and columns.

The last value of a step that is no check names its variable. A number may be written as a page writes it, so one that
comes from code is best written with `portable.numbers.write_number`.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from engine.actions.base import Action, ActionContext, Needs
from engine.actions.exporting import Export, StepCode, calls, helper
from engine.actions.memory import remembering
from engine.portable.columns import assert_column, assert_column_total, column_count, column_sum
from engine.portable.generated import fake_value, random_integer, unique_value
from engine.portable.page_values import assert_date, assert_number, calculate, compare_numbers, date_text, fill_date

RELATION_WORDS = {">": "greater than", ">=": "at least", "<": "less than", "<=": "at most"}
VALUE_COMPARISONS = {sign: f"to_be_{words.replace(' ', '_')}" for sign, words in RELATION_WORDS.items()}
VALUE_COMPARISONS["=="] = "to_equal_number"
ELEMENT_COMPARISONS = {sign: f"to_have_number_{words.replace(' ', '_')}" for sign, words in RELATION_WORDS.items()}
ELEMENT_COMPARISONS["=="] = "to_have_number"
ELEMENT_VALUE_CHECKS = (*ELEMENT_COMPARISONS.values(), "to_have_date", "to_have_total")
"""They read a field's value as they do any other element's text."""
ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "round": "round"}

Read = Callable[[ActionContext], Awaitable[object]]


def _generating(name: str, phrase: str, make: Read, making: Export, **traits: Any) -> Action:
    """Declare a step whose value differs from run to run. A repeat takes the one that its run had."""

    async def read(ctx: ActionContext) -> object:
        earlier = ctx.session.repeated_values.get(ctx.texts[-1])
        return earlier.pop(0) if earlier else await make(ctx)

    return remembering(name, phrase, read, making, computes=True, generates=True, **traits)


async def _unique(ctx: ActionContext) -> str:
    return unique_value(ctx.texts[0], **ctx.options)


async def _fake(ctx: ActionContext) -> str:
    return fake_value(ctx.texts[0], **ctx.options)


async def _random_integer(ctx: ActionContext) -> str:
    return random_integer(ctx.texts[0], ctx.texts[1])


async def _slice(ctx: ActionContext) -> str:
    return ctx.texts[0][ctx.options.get("start") : ctx.options.get("end")]


def _exported_slice(code: StepCode) -> str:
    return f"({code.values[0]})[{code.options.get('start', '')}:{code.options.get('end', '')}]"


def _arithmetic(sign: str, words: str) -> Action:
    return remembering(
        ARITHMETIC[sign],
        f"I remember {{0}} {words} as {{2}}",
        lambda ctx: calculate(ctx.page, ctx.texts[0], sign, ctx.texts[1]),
        calls("calculate", "{page}", "{0}", repr(sign), "{1}", timed=False),
        values=3,
        fixed=(2,),
        computes=True,
    )


def _of_column(measure: Callable[..., Awaitable[str]], words: str) -> Action:
    def reading(code: StepCode) -> str:
        return code.call(f"read_{measure.__name__}", code.page, code.values[0])

    return remembering(
        measure.__name__,
        f"I remember {words} the column {{0}} as {{1}}",
        lambda ctx: measure(ctx.waiter(), ctx.texts[0], **ctx.options),
        reading,
        values=2,
        options=("table",),
    )


def _check(name: str, phrase: str, run: Read, export: Export, needs: Needs = Needs.NOTHING, **traits: Any) -> Action:
    negative = phrase.replace("should", "should not", 1)
    reads_text = needs is not Needs.NOTHING
    return Action(name, phrase, run, needs, export=export, negative=negative, reads_text=reads_text, **traits)


def _how(ctx: ActionContext) -> dict[str, Any]:
    return ctx.options | {"negated": ctx.step.negated, "timeout": ctx.timeout}


def _comparisons(sign: str) -> list[Action]:
    """Declare the comparison for a value and for an element. With `tolerance`, numbers that close are equal."""
    words = "equal the number" if sign == "==" else f"be {RELATION_WORDS[sign]}"
    options = ("tolerance",) if sign == "==" else ()

    async def of_value(ctx: ActionContext) -> None:
        await compare_numbers(ctx.page, ctx.texts[0], sign, ctx.texts[1], negated=ctx.step.negated, **ctx.options)

    async def of_element(ctx: ActionContext) -> None:
        await assert_number(ctx.element, sign, ctx.texts[0], is_described=ctx.waits_for_state, **_how(ctx))

    value_code = calls("compare_numbers", "{page}", "{0}", repr(sign), "{1}", timed=False)
    element_code = calls("expect_number", "{element}", repr(sign), "{0}")
    value_phrase, element_phrase = f"the value {{0}} should {words} {{1}}", f"{{target}} should {words} {{0}}"
    return [
        _check(VALUE_COMPARISONS[sign], value_phrase, of_value, value_code, values=2, options=options),
        _check(
            ELEMENT_COMPARISONS[sign],
            element_phrase,
            of_element,
            element_code,
            Needs.PRESENCE,
            values=1,
            options=options,
        ),
    ]


def _column_check(what: str, words: str) -> Action:
    return _check(
        f"to_have_column_{what}",
        f"the column {{0}} should {words}",
        lambda ctx: assert_column(ctx.page, ctx.texts[0], what, ctx.texts[1], **_how(ctx)),
        calls("assert_column", "{page}", "{0}", repr(what), "{1}"),
        values=2,
        options=("table",),
        fixed=(0, 1) if what == "order" else (0,),
    )


VALUE_ACTIONS = [
    # A word, number, email, password, hex, uuid or timestamp, which is in milliseconds.
    _generating(
        "unique",
        "I generate a unique {0} as {1}",
        _unique,
        calls("unique_value", "{0}", timed=False),
        values=2,
        options=("length", "domain"),
    ),
    _generating(
        "fake",
        "I generate a realistic {0} as {1}",
        _fake,
        calls("fake_value", "{0}", timed=False),
        values=2,
        options=("locale", "unique"),
    ),
    _generating(
        "random_integer",
        "I generate a number from {0} to {1} as {2}",
        _random_integer,
        calls("random_integer", "{0}", "{1}", timed=False),
        values=3,
        fixed=(2,),
    ),
    # Such as "today + 30 days" or "now - 2 hours", in a format such as "%d %b %Y" or "YYYY-MM-DDTHH:mm:ss.SSS[Z]".
    _generating(
        "date",
        "I remember the date {0} in the format {1} as {2}",
        lambda ctx: date_text(ctx.page, ctx.texts[0], ctx.texts[1], **ctx.options),
        calls("date_text", "{page}", "{0}", "{1}", timed=False),
        values=3,
        fixed=(1, 2),
        options=("utc",),
    ),
    # `start` and `end` are those of a Python slice.
    remembering(
        "slice",
        "I remember part of {0} as {1}",
        _slice,
        _exported_slice,
        values=2,
        fixed=(1,),
        options=("start", "end"),
        computes=True,
    ),
    _arithmetic("+", "plus {1}"),
    _arithmetic("-", "minus {1}"),
    _arithmetic("*", "times {1}"),
    _arithmetic("/", "divided by {1}"),
    _arithmetic("round", "rounded to {1} places"),
    _of_column(column_sum, "the sum of"),
    _of_column(column_count, "the number of values in"),
    Action(
        "fill_date",
        "I enter the date {0} into {target}",
        lambda ctx: fill_date(ctx.element, ctx.texts[0], timeout=ctx.timeout),
        Needs.TEXT_ENTRY,
        export=helper("enter_date"),
        values=1,
    ),
    *(action for sign in VALUE_COMPARISONS for action in _comparisons(sign)),
    _check(
        "to_have_date",
        "{target} should show the date {0}",
        lambda ctx: assert_date(ctx.element, ctx.texts[0], **_how(ctx)),
        helper("expect_date"),
        Needs.PRESENCE,
        values=1,
    ),
    _check(
        "to_show_date",
        "the page should show the date {0}",
        lambda ctx: assert_date(ctx.page, ctx.texts[0], **_how(ctx)),
        calls("assert_date", "{page}", "{0}"),
        values=1,
    ),
    _check(
        "to_have_total",
        "{target} should be the sum of the column {0}",
        lambda ctx: assert_column_total(ctx.element, ctx.texts[0], is_described=ctx.waits_for_state, **_how(ctx)),
        helper("expect_total"),
        Needs.PRESENCE,
        values=1,
        fixed=(0,),
        options=("table", "tolerance"),
    ),
    _column_check("sum", "add up to {1}"),
    _column_check("count", "have {1} values"),
    _column_check("entry", "include the value {1}"),
    _column_check("value", "have only the value {1}"),
    _column_check("part", "have {1} in every value"),
    _column_check("bound", "have only numbers that are {1}"),
    _column_check("order", "be in {1} order"),
]
