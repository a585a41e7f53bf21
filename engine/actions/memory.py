"""Values that a step keeps for later ones, and checks on them. The last value names the variable."""

from collections.abc import Awaitable, Callable
from typing import Any

from engine.actions.base import Action, ActionContext, Needs
from engine.actions.exporting import Export, StepCode, calls
from engine.portable.texts import require_text


def remembering(
    name: str,
    phrase: str,
    read: Callable[[ActionContext], Awaitable[object]],
    reading: Export,
    values: int = 1,
    **traits: Any,
) -> Action:
    """Declare a step that keeps what `read` gives. `reading` writes that as an expression."""

    async def run(ctx: ActionContext) -> None:
        found = await read(ctx)
        ctx.session.variables[ctx.texts[-1]] = "" if found is None else str(found)

    def export(code: StepCode) -> str:
        return f"remember({code.values[-1]}, {reading(code)})"

    traits = {"fixed": (0, 1)} | traits
    return Action(name, phrase, run, export=export, values=values, remembers=True, **traits)


def _of_element(method: str, phrase: str, **traits: Any) -> Action:
    def read(ctx: ActionContext) -> Any:
        return getattr(ctx.element, method)(*ctx.texts[:-1], timeout=ctx.timeout)

    def reading(code: StepCode) -> str:
        return code.call(f"{code.element}.{method}", *code.values[:-1])

    return remembering(method, phrase, read, reading, needs=Needs.PRESENCE, reads_text=True, **traits)


async def _given(ctx: ActionContext) -> str:
    return ctx.texts[0]


async def _address(ctx: ActionContext) -> str:
    return ctx.page.url


def _comparison(name: str, words: str, *, contains: bool) -> Action:
    async def run(ctx: ActionContext) -> None:
        message = "The value is not as expected."
        await require_text(ctx.page, ctx.texts[0], ctx.values[1], message, contains=contains, negated=ctx.step.negated)

    phrase = f"the value {{0}} should {words} {{1}}"
    export = calls("{tab}.expect_value", "{values}", *["contains=True"] * contains, timed=False)
    return Action(name, phrase, run, export=export, values=2, negative=phrase.replace("should", "should not"))


MEMORY_ACTIONS = [
    _of_element("inner_text", "I remember the text of {target} as {0}"),
    _of_element("text_content", "I remember the raw text of {target} as {0}"),
    _of_element("input_value", "I remember the value of {target} as {0}"),
    _of_element("get_attribute", "I remember the attribute {0} of {target} as {1}", values=2),
    remembering(
        "count",
        "I remember how often {target} appears as {0}",
        lambda ctx: ctx.element.count(),
        lambda code: f"{code.element}.count()",
        needs=Needs.PRESENCE,
    ),
    remembering("url", "I remember the address as {0}", _address, lambda code: f"{code.page}.url"),
    remembering(
        "title", "I remember the title as {0}", lambda ctx: ctx.page.title(), lambda code: f"{code.page}.title()"
    ),
    remembering(
        "store", "I remember {0} as {1}", _given, lambda code: code.values[0], values=2, fixed=(1,), computes=True
    ),
    # With a pattern, both hold when it matches anywhere in the value.
    _comparison("to_equal", "be", contains=False),
    _comparison("to_contain", "contain", contains=True),
]
