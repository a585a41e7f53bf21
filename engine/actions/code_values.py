"""What a test's code does with text that it has read: replace, match, parse and add up."""

from engine.actions.base import ActionContext, Needs
from engine.actions.exporting import calls
from engine.actions.memory import remembering
from engine.portable.code_values import match_text, parse_literal, replace_text, sum_texts

_MODULE = replace_text.__module__


async def _parse(ctx: ActionContext) -> str:
    return parse_literal(ctx.texts[0], **ctx.options)


CODE_VALUE_ACTIONS = [
    remembering(
        "replace_text",
        "I remember {0} without {1} as {2}",
        lambda ctx: replace_text(ctx.page, ctx.texts[0], ctx.values[1], **ctx.options),
        calls("replace_text", "{page}", "{0}", "{1}", timed=False),
        values=3,
        fixed=(1, 2),
        patterns=(1,),
        options=("replacement", "once"),
        module=_MODULE,
    ),
    remembering(
        "match_text",
        "I search {0} for {1} and remember the match as {2}",
        lambda ctx: match_text(ctx.page, ctx.texts[0], ctx.values[1], **ctx.options),
        calls("match_text", "{page}", "{0}", "{1}", timed=False),
        values=3,
        fixed=(1, 2),
        patterns=(1,),
        options=("group",),
        module=_MODULE,
    ),
    remembering(
        "parse_literal",
        "I parse {0} as the number {1}",
        _parse,
        calls("parse_literal", "{0}", timed=False),
        values=2,
        fixed=(1,),
        options=("whole", "leading"),
        module=_MODULE,
    ),
    remembering(
        "sum_texts",
        "I add up every match of {target} as {0}",
        lambda ctx: sum_texts(ctx.element, **ctx.options),
        calls("sum_texts", "find_all({element})", timed=False),
        needs=Needs.PRESENCE,
        reads_text=True,
        options=("without", "whole", "leading", "use_inner_text"),
        module=_MODULE,
    ),
]
