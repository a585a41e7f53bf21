"""The second factor of a login: a code made from a TOTP secret, a code from a person, or a person's go-ahead."""

import asyncio
import time
from functools import partial

from pyotp import TOTP

from engine.actions.base import Action, Needs, Turn
from engine.actions.scripts import calls, helper
from engine.desk import Desk
from engine.errors import Cause, StepFailed
from engine.totp import read_secret, window_at
from engine.values import Template

FRAME_SECONDS = 0.4


async def _enter_totp(turn: Turn) -> None:
    if not isinstance(turn.step.values[0], Template):
        raise StepFailed(
            Cause.DATA_ISSUE, 'Keep the TOTP secret among the project\'s secrets, and name it as in "${TOTP_SECRET}".'
        )
    totp = read_secret(turn.texts[0])
    turn.session.secrets |= {turn.texts[0], totp.secret}
    await _type_code(turn, await _unused_code(turn, totp))


async def _unused_code(turn: Turn, totp: TOTP) -> str:
    """Applications refuse a code that has been used, so each time window serves one login."""

    def claim(window: int, desk: Desk) -> bool:
        return desk.claim_code(totp.byte_secret(), window)

    deadline = time.monotonic() + turn.session.plan.second_factor_seconds + totp.interval
    while time.monotonic() < deadline:
        window, left = window_at(totp, time.time())
        if window is not None and await turn.session.desk(partial(claim, window)):
            return totp.generate_otp(window)
        await asyncio.sleep(left)
    raise StepFailed(Cause.ENV_FAULT, "Other scenarios used every code of this TOTP secret. Let them reuse a login.")


async def _enter_asked_code(turn: Turn) -> None:
    name = turn.step.target.name if turn.step.target else ""
    await _type_code(turn, await _ask(turn, f"Enter the code for “{name}”", wants_code=True))


async def _wait_for_person(turn: Turn) -> None:
    request = turn.session.scrub(turn.texts[0]).strip() or "go ahead"
    await _ask(turn, request[0].upper() + request[1:], wants_code=False)


async def _ask(turn: Turn, prompt: str, *, wants_code: bool) -> str:
    from engine.photos import veiled_picture

    async def listen() -> str | None:
        if turn.page.is_closed():
            raise StepFailed(Cause.ENV_FAULT, "The tab or the browser closed while the step waited for a person.")
        frame = await veiled_picture(turn.session, turn.page)
        return await turn.session.desk(lambda desk: desk.hear(frame))

    await turn.session.desk(lambda desk: desk.ask(prompt, wants_code=wants_code))
    while (answer := await listen()) is None:  # noqa: ASYNC110
        await asyncio.sleep(FRAME_SECONDS)
    return answer


async def _type_code(turn: Turn, code: str) -> None:
    """Key by key, so that a row of one-digit boxes can move the focus along."""
    turn.session.secrets.add(code)
    await turn.session.veil.note_typing(turn.element, [code])
    turn.session.traffic.acting()
    await turn.element.clear(timeout=turn.timeout)
    await turn.element.press_sequentially(code, delay=20, timeout=turn.timeout)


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
