"""Assertions about an element or the page. Each is Playwright's matcher of the same name."""

import json
import re
from collections.abc import Callable
from typing import Any

from playwright.async_api import expect

from engine.actions import exact
from engine.actions.base import Action, ActionContext, Needs
from engine.actions.exporting import StepCode, helper
from engine.model.steps import Step
from engine.network.urls import normalized
from engine.portable.assertions import assert_at_least, assert_indeterminate

TEXT_OPTIONS = ("ignore_case", "use_inner_text", "each", "exact", "trim")
"""With `each`, the values are a list, one for each element that the locator matches.

With `exact`, white space counts, except that `trim` drops what is at either end of the element's text.
"""


def _check(
    name: str,
    phrase: str,
    needs: Needs,
    arguments: Callable[[ActionContext], list[Any]] | None = None,
    *,
    matcher: str = "",
    inner: str = "",
    written: Callable[[StepCode], list[str]] = lambda code: list(code.values),
    **traits: Any,
) -> Action:
    """Declare a check that is one of Playwright's matchers, which `matcher` names if `name` does not.

    `inner` selects the part of the element to check. `written` gives an export what `arguments` gives a run.
    """
    matcher = matcher or name

    async def run(ctx: ActionContext) -> None:
        if ctx.options.get("exact"):
            return await exact.check(ctx)
        options = {name: value for name, value in ctx.options.items() if name not in ("exact", "trim")}
        values = [ctx.values] if options.pop("each", False) else arguments(ctx) if arguments else ctx.values
        options.pop("json", None)
        subject = ctx.page if needs is Needs.NOTHING else ctx.element.locator(inner) if inner else ctx.element
        check = getattr(expect(subject), f"not_{matcher}" if ctx.step.negated else matcher)
        await check(*values, **options, timeout=ctx.timeout)

    def export(code: StepCode) -> str:
        if code.step.options.get("exact"):
            return exact.export(code)
        values = _listed(code) if code.step.options.get("each") else written(code)
        subject = code.page if needs is Needs.NOTHING else code.element + (f'.locator("{inner}")' if inner else "")
        check = f"expect({subject}).{'not_' * code.step.negated}{matcher}"
        return code.call(check, *values, without=("each", "json", "exact", "trim"))

    negative = phrase.replace(" should ", " should not ", 1)
    return Action(name, phrase, run, needs, export=export, negative=negative, **traits)


def _listed(code: StepCode) -> list[str]:
    return [f"[{', '.join(code.values)}]"]


def _state(state: str, words: str = "", needs: Needs = Needs.PRESENCE, **traits: Any) -> Action:
    return _check(f"to_be_{state}", f"{{target}} should be {words or state}", needs, **traits)


def _text(name: str, words: str, **traits: Any) -> Action:
    traits = {"values": 1, "reads_text": True, "fixed": (0,) if traits.get("values") == 2 else ()} | traits
    return _check(name, f"{{target}} should {words}", Needs.PRESENCE, **traits)


def _count(name: str, words: str, *, is_upper_limit: bool) -> Action:
    async def run(ctx: ActionContext) -> None:
        count, negated = ctx.whole(0), ctx.step.negated
        if is_upper_limit:
            count, negated = count + 1, not negated
        await assert_at_least(ctx.element, count, negated=negated, timeout=ctx.timeout)

    phrase = f"{{target}} should appear {words} {{0}} times"
    negative = phrase.replace("should", "should not")
    return Action(
        name,
        phrase,
        run,
        Needs.PRESENCE,
        export=helper(f"expect_{words.replace(' ', '_')}"),
        values=1,
        numeric=True,
        negative=negative,
        reads_text=True,
    )


def _address(ctx: ActionContext) -> list[Any]:
    address = ctx.session.site.address(ctx.values[0])
    return [normalized(address) if isinstance(address, str) else address]


def _property(ctx: ActionContext) -> list[Any]:
    return [ctx.texts[0], json.loads(ctx.texts[1]) if ctx.step.options.get("json") else ctx.values[1]]


def _written_property(code: StepCode) -> list[str]:
    name, value = code.values
    return [name, f"json.loads({value})" if code.step.options.get("json") else value]


CHECKS = [
    _check("to_be_visible", "I should see {target}", Needs.SIGHT),
    _state("hidden", needs=Needs.SIGHT),
    _state("attached", "on the page"),
    _state("in_viewport", "in view", options=("ratio",)),
    _state("checked"),
    Action(
        "to_be_indeterminate",
        "{target} should be partly checked",
        lambda ctx: assert_indeterminate(ctx.element, negated=ctx.step.negated, timeout=ctx.timeout),
        Needs.PRESENCE,
        export=helper("expect_indeterminate"),
        negative="{target} should not be partly checked",
    ),
    _state("enabled"),
    _state("disabled"),
    _state("editable"),
    _state("focused"),
    _state("empty", reads_text=True),
    _text("to_have_text", "read {all}", values=None, options=TEXT_OPTIONS),
    _text("to_contain_text", "contain {all}", values=None, options=TEXT_OPTIONS),
    _text("to_match_aria_snapshot", "match the outline {0}"),
    _text("to_have_accessible_name", "be named {0}", options=("ignore_case",)),
    _text("to_have_accessible_description", "be described as {0}", options=("ignore_case",), reads_text=False),
    _text("to_have_accessible_error_message", "have the error {0}", options=("ignore_case",), reads_text=False),
    _text("to_have_selected", "have {0} selected", matcher="to_have_text", inner="option:checked", reads_text=False),
    # With `json`, the value is a number, a list or the like, written as JSON.
    _text(
        "to_have_js_property",
        "have the property {0} set to {1}",
        values=2,
        arguments=_property,
        written=_written_property,
        options=("json",),
    ),
    _text(
        "to_have_any_attribute",
        "have the attribute {0}",
        matcher="to_have_attribute",
        arguments=lambda ctx: [ctx.texts[0], re.compile(".*")],
        written=lambda code: [code.values[0], 're.compile(".*")'],
        reads_text=False,
    ),
    _text("to_have_value", "have the value {0}", reads_text=False),
    _text(
        "to_have_values",
        "have the values {all}",
        values=None,
        arguments=lambda ctx: [ctx.values],
        written=_listed,
        reads_text=False,
    ),
    _text(
        "to_have_attribute",
        "have the attribute {0} set to {1}",
        values=2,
        options=("ignore_case", "exact"),
        reads_text=False,
    ),
    _text("to_have_class", "have the classes {all}", values=None, options=("each",), reads_text=False),
    _text("to_contain_class", "have the class {all}", values=None, options=("each",), reads_text=False),
    _text("to_have_id", "have the id {0}", reads_text=False),
    _text("to_have_role", "have the role {0}", reads_text=False),
    _text("to_have_css", "have the style {0} set to {1}", values=2, reads_text=False),
    _text(
        "to_have_count",
        "appear {0} times",
        numeric=True,
        arguments=lambda ctx: [ctx.whole(0)],
        written=lambda code: [code.whole(0)],
    ),
    _count("to_have_count_at_least", "at least", is_upper_limit=False),
    _count("to_have_count_at_most", "at most", is_upper_limit=True),
    _check(
        "to_have_url",
        "the address should be {0}",
        Needs.NOTHING,
        _address,
        written=lambda code: [f"{code.tab}.normal_address({code.values[0]})"],
        values=1,
        options=("ignore_case", "exact"),
    ),
    _check("to_have_title", "the title should be {0}", Needs.NOTHING, values=1, options=("exact",)),
]


def checks_absence(step: Step) -> bool:
    """Whether the step passes when its locator matches nothing, so that a stale locator would pass it too."""
    if step.condition:
        return False
    if step.action == "to_have_count":
        return (step.values == ("0",)) != step.negated
    if step.action in ("to_be_hidden", "to_have_count_at_most"):
        return not step.negated
    return step.negated and step.action in (
        "to_be_visible",
        "to_be_attached",
        "to_be_in_viewport",
        "to_have_count_at_least",
    )


def claims_by_locator(step: Step) -> bool:
    """Whether the locator is itself what the step claims, so that another way to the element would prove nothing."""
    return step.action in ("to_be_visible", "to_be_hidden", "to_be_attached", "to_be_in_viewport") or checks_many(step)


def checks_many(step: Step) -> bool:
    """Whether the step is about every element that its locator matches."""
    return step.action.startswith(("count", "to_have_count", "sum_texts")) or bool(step.options.get("each"))
