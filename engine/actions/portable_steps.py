"""Declares an action that is one function of `engine.portable`, which a run awaits and an export calls alike."""

import re
from collections.abc import Awaitable, Callable
from inspect import signature
from typing import Any

from engine.actions.base import Action, ActionContext
from engine.actions.exporting import Export, calls
from engine.actions.memory import remembering
from engine.model.values import Template, resolve
from engine.portable.filled_text import FilledText, TextPiece

PortableFunction = Callable[..., Awaitable[object]]
"""It takes a `StepTab` and the step's values. Its keyword parameters are the step's options."""
NOT_OPTIONS = ("negated", "timeout")


def portable_action(function: PortableFunction, phrase: str, **traits: Any) -> Action:
    """Declare the action of the function's name. If the function takes `negated`, it is a check."""
    parameters = signature(function).parameters

    async def run(ctx: ActionContext) -> None:
        offered = {"negated": ctx.step.negated, "timeout": ctx.timeout}
        await function(ctx, *_filled_values(ctx), **ctx.options, **{n: offered[n] for n in offered if n in parameters})

    negative = phrase.replace("should", "should not", 1) if "negated" in parameters else ""
    values = None if "{all}" in phrase else _count_values(phrase)
    traits = {"negative": negative, "values": values, **_traits_of(function), **traits}
    return Action(function.__name__, phrase, run, export=_call_of(function, "{values}"), **traits)


def portable_reading(function: PortableFunction, phrase: str) -> Action:
    """Declare an action that remembers what the function returns."""
    count = _count_values(phrase)
    reading = _call_of(function, *(f"{{{position}}}" for position in range(count - 1)))

    def read(ctx: ActionContext) -> Awaitable[object]:
        return function(ctx, *ctx.texts[:-1], **ctx.options)

    traits = {"fixed": tuple(range(count)), **_traits_of(function)}
    return remembering(function.__name__, phrase, read, reading, count, **traits)


def _count_values(phrase: str) -> int:
    return len(re.findall(r"\{\d\}", phrase))


def _traits_of(function: PortableFunction) -> dict[str, Any]:
    keywords = (name for name, each in signature(function).parameters.items() if each.kind is each.KEYWORD_ONLY)
    return {"options": tuple(name for name in keywords if name not in NOT_OPTIONS), "module": function.__module__}


def _call_of(function: PortableFunction, *arguments: str) -> Export:
    return calls(function.__name__, "{tab}", *arguments, timed="timeout" in signature(function).parameters)


def _filled_values(ctx: ActionContext) -> list[str | re.Pattern[str]]:
    def filled(template: Template) -> FilledText:
        texts = (str(resolve(Template(pieces=(piece,)), ctx.session.variables)) for piece in template.pieces)
        return FilledText.of(*map(TextPiece, texts, (not isinstance(piece, str) for piece in template.pieces)))

    pairs = zip(ctx.step.values, ctx.values, strict=True)
    return [filled(value) if isinstance(value, Template) else resolved for value, resolved in pairs]
