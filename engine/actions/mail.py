"""Steps about mail. One waits for an email, and those that follow are about that email."""

from dataclasses import replace

from engine.actions.base import Action, ActionContext, Needs
from engine.actions.exporting import StepCode, calls
from engine.actions.second_factor import type_secret_code
from engine.portable.mailbox import NO_EMAIL_MS, EmailPart
from engine.portable.texts import TextOrPattern


def _arrival(name: str, words: str, *parts: EmailPart) -> Action:
    """Declare a wait for an email to the first value, whose `parts` have the other values."""

    async def run(ctx: ActionContext) -> None:
        step, wanted = ctx.step, dict[str, TextOrPattern](zip(parts, ctx.values[1:], strict=True))
        timeout = min(ctx.timeout, NO_EMAIL_MS) if step.negated and step.timeout_ms is None else ctx.timeout
        await ctx.session.mailbox.expect(
            ctx.page,
            ctx.values[0],
            negated=step.negated,
            timeout=timeout,
            latest=bool(step.options.get("latest")),
            **wanted,
        )

    export = calls("expect_email", "{tab}", "{0}", *(f"{part}={{{index}}}" for index, part in enumerate(parts, 1)))
    phrase = f"an email to {{0}}{words} should arrive"
    negative = f"no{phrase.removeprefix('an')}"
    return Action(name, phrase, run, export=export, values=1 + len(parts), options=("latest",), negative=negative)


def _check(name: str, phrase: str, part: EmailPart, *, whole: bool = False) -> Action:
    async def run(ctx: ActionContext) -> None:
        await ctx.session.mailbox.check(ctx.page, part, ctx.values[0], whole=whole, negated=ctx.step.negated)

    export = calls("check_email", "{tab}", f'"{part}"', "{0}", *["whole=True"] * whole, timed=False)
    return Action(name, phrase, run, export=export, values=1, negative=phrase.replace("should", "should not"))


def _link_actions(suffix: str, words: str, *by: str) -> list[Action]:
    """Declare opening and remembering a link. `by` is the argument of `Mailbox.link` that the first value is."""

    def link(ctx: ActionContext) -> str:
        return ctx.session.mailbox.link(**dict(zip(by, ctx.texts, strict=False)))

    def link_code(code: StepCode) -> str:
        arguments = (f", {name}={value}" for name, value in zip(by, code.values, strict=False))
        return f"email_link({code.tab}{''.join(arguments)})"

    async def follow(ctx: ActionContext) -> None:
        address = ctx.session.site.destination(link(ctx))
        ctx.session.guard.check(address)
        await ctx.page.goto(address, timeout=ctx.timeout)

    async def remember(ctx: ActionContext) -> None:
        ctx.session.variables[ctx.texts[-1]] = link(ctx)

    return [
        Action(
            f"open_email_link{suffix}",
            f"I open the email's link{words}",
            follow,
            export=lambda code: code.call(f"{code.tab}.open", link_code(code)),
            values=len(by),
            navigates=True,
        ),
        Action(
            f"remember_email_link{suffix}",
            f"I remember the email's link{words} as {{{len(by)}}}",
            remember,
            export=lambda code: f"remember({code.values[-1]}, {link_code(code)})",
            values=len(by) + 1,
            fixed=(len(by),),
            remembers=True,
        ),
    ]


async def _open(ctx: ActionContext) -> object:
    """People write this as a step of its own. It only needs an email to have been taken."""
    return ctx.session.mailbox.email


async def _has_code(ctx: ActionContext) -> None:
    ctx.session.mailbox.check_code(negated=ctx.step.negated)


async def _enter_code(ctx: ActionContext) -> None:
    await type_secret_code(ctx, ctx.session.mailbox.code())


async def _remember_code(ctx: ActionContext) -> None:
    ctx.session.variables[ctx.texts[0]] = ctx.session.mailbox.code()


_ARRIVALS = [
    _arrival("email_arrives", ""),
    _arrival("email_arrives_with_subject", " with the subject {1}", "subject"),
    _arrival("email_arrives_with_text", " containing {1}", "text"),
    _arrival("email_arrives_with_sender", " from {1}", "sender"),
    _arrival("email_arrives_with_all", " from {1} with the subject {2} containing {3}", "sender", "subject", "text"),
]
_ACTIONS = [
    *_ARRIVALS,
    _check("email_subject_is", "the email's subject should be {0}", "subject", whole=True),
    _check("email_subject_contains", "the email's subject should contain {0}", "subject"),
    _check("email_text_contains", "the email's text should contain {0}", "text"),
    _check("email_sender_is", "the email's sender should be {0}", "sender", whole=True),
    _check("email_sender_contains", "the email's sender should contain {0}", "sender"),
    _check("email_recipient_is", "the email should be addressed to {0}", "recipient", whole=True),
    _check("email_has_attachment", "the email should have the attachment {0}", "attachment"),
    _check("email_has_link", "the email should have a link containing {0}", "link"),
    Action(
        "email_has_code",
        "the email should have a code",
        _has_code,
        export=calls("check_email_code", "{tab}", timed=False),
        negative="the email should not have a code",
    ),
    Action("open_email", "I read the email", _open, export=calls("taken_email", "{tab}", timed=False)),
    *_link_actions("", ""),
    *_link_actions("_named", " that says {0}", "named"),
    *_link_actions("_containing", " containing {0}", "containing"),
    Action(
        "enter_email_code",
        "I enter the email's code into {target}",
        _enter_code,
        Needs.TEXT_ENTRY,
        export=calls("enter_email_code", "{tab}", "{element}"),
        navigates=True,
    ),
    Action(
        "remember_email_code",
        "I remember the email's code as {0}",
        _remember_code,
        export=calls("remember", "{0}", "email_code({tab})", timed=False),
        values=1,
        fixed=(0,),
        remembers=True,
    ),
]
MAIL_MODULE = "bdd.export.runtime.mail"
MAIL_ACTIONS = [replace(action, module=MAIL_MODULE) for action in _ACTIONS]
MAIL_STEPS = frozenset(action.name for action in MAIL_ACTIONS)
EMAIL_ARRIVALS = frozenset(action.name for action in _ARRIVALS)
"""Their first value is the address."""
EMAIL_LOADS = tuple(action.name for action in MAIL_ACTIONS if action.name.startswith("open_email_link"))
