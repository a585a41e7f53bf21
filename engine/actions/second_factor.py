"""The second factor of a login: a code made from a TOTP secret, a code from a person, or a person's go-ahead."""

import asyncio

from engine.actions.base import Action, ActionContext, Needs
from engine.actions.exporting import calls, helper
from engine.model.errors import Cause, StepFailed
from engine.model.values import Template
from engine.portable.inputs import type_code
from engine.portable.totp import read_secret, unused_code

FRAME_SECONDS = 0.4


async def _enter_totp(ctx: ActionContext) -> None:
    if not isinstance(ctx.step.values[0], Template):
        raise StepFailed(
            Cause.DATA_ISSUE, 'Keep the TOTP secret among the project\'s secrets, and name it as in "${TOTP_SECRET}".'
        )
    totp = read_secret(ctx.texts[0])
    ctx.session.secrets |= {ctx.texts[0], totp.secret}

    async def claim(window: int) -> bool:
        return await ctx.session.services(lambda services: services.claim_code(totp.byte_secret(), window))

    await type_secret_code(ctx, await unused_code(totp, claim, ctx.session.plan.second_factor_seconds))


async def _enter_asked_code(ctx: ActionContext) -> None:
    name = ctx.step.target.name if ctx.step.target else ""
    await type_secret_code(ctx, await _ask(ctx, f"Enter the code for “{name}”", wants_code=True))


async def _wait_for_person(ctx: ActionContext) -> None:
    request = ctx.session.scrub(ctx.texts[0]).strip() or "go ahead"
    await _ask(ctx, request[0].upper() + request[1:], wants_code=False)


async def _ask(ctx: ActionContext, prompt: str, *, wants_code: bool) -> str:
    from engine.evidence.screenshots import masked_picture

    async def listen() -> str | None:
        if ctx.page.is_closed():
            raise StepFailed(Cause.ENV_FAULT, "The tab or the browser closed while the step waited for a person.")
        frame = await masked_picture(ctx.session, ctx.page)
        return await ctx.session.services(lambda services: services.poll_answer(frame))

    await ctx.session.services(lambda services: services.ask(prompt, wants_code=wants_code))
    while (answer := await listen()) is None:  # noqa: ASYNC110
        await asyncio.sleep(FRAME_SECONDS)
    return answer


async def type_secret_code(ctx: ActionContext, code: str) -> None:
    ctx.session.secrets.add(code)
    await ctx.session.cover.note_typing(ctx.element, [code])
    ctx.session.traffic.acting()
    await type_code(ctx.element, code, ctx.timeout)


# Many pages send a code as soon as its last digit is in, and move on by themselves after an approval.
SECOND_FACTOR_ACTIONS = [
    Action(
        "enter_totp",
        "I enter the one-time code from {0} into {target}",
        _enter_totp,
        Needs.TEXT_ENTRY,
        export=helper("enter_totp"),
        values=1,
        navigates=True,
    ),
    Action(
        "enter_asked_code",
        "I ask a person for the code and enter it into {target}",
        _enter_asked_code,
        Needs.TEXT_ENTRY,
        export=helper("enter_asked_code"),
        navigates=True,
    ),
    Action(
        "wait_for_person",
        "I wait for a person to {0}",
        _wait_for_person,
        export=calls("wait_for_person", timed=False),
        values=1,
        fixed=(0,),
        navigates=True,
    ),
]
SECOND_FACTORS = frozenset(action.name for action in SECOND_FACTOR_ACTIONS)
