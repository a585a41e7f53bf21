"""Gathers a failed step's symptoms. A step that passes pays nothing for this."""

import asyncio
import json
from contextlib import suppress

from playwright.async_api import Error, Frame, Page

from engine import probe
from engine.actions import ACTIONS
from engine.actions.timeouts import element_wait_ms
from engine.browser.session import Session
from engine.browser.settling import live_frames
from engine.locate.discovery.explaining import NotInRecord
from engine.model import locators
from engine.model.errors import StepFailed
from engine.model.journal import storable
from engine.model.plans import LIKELY, Answer, Outcome, PlannedStep
from engine.model.symptoms import Message, Shown, Symptoms
from engine.redact.url_hashes import hash_tokens, hash_urls
from engine.run.failures import Blocked
from engine.run.trials import Disproved

LOOK_SECONDS = 3


async def examine(session: Session, planned: PlannedStep, outcome: Outcome, failure: StepFailed) -> Symptoms:
    step, before = planned.step, planned.fingerprint
    page = session.open_page(step.tab)
    in_frame = any(isinstance(part, locators.Frame) for known in planned.known for part in known.route.locator.parts)
    record = next(iter(before.snapshot.record), "") if before and not in_frame else ""
    proposal = outcome.heal_result if outcome.heal_result and outcome.heal_result.answer is Answer.PROPOSE else None
    shown = await _shown(session, page, record, in_frame=in_frame) if page else Shown()
    hint = (
        await session.setting_hints.for_failure(planned, page, failure, shown)
        if page and session.has_our_settings
        else None
    )
    return Symptoms(
        cause=failure.cause,
        obstacle=failure.obstacle if isinstance(failure, Blocked) else "",
        neighbours=failure.neighbours if isinstance(failure, Blocked) else (),
        is_check=ACTIONS[step.action].is_check,
        timeout_ms=element_wait_ms(step, session.plan.timeout_ms),
        proposal=proposal is not None,
        is_unlikely=proposal is not None and proposal.confidence < LIKELY,
        is_disproved=isinstance(failure, Disproved),
        url=hash_urls(session.scrub_evidence(page.url[:8000]))[:500] if page else "",
        status=session.traffic.statuses.get(page.main_frame, 0)
        if page and not session.page_requests.is_mocked(page)
        else 0,
        shown=shown,
        former_heading=before.page.heading if before else "",
        has_record=isinstance(failure, NotInRecord),
        was_in_record=bool(before and before.snapshot.record_kind),
        was_on_login=before.page.asks_password if before else None,
        browser_lost=await _is_lost(session),
        setting=hint and hint.model_copy(update={"said": session.scrub(hint.said)}),
    )


async def _is_lost(session: Session) -> bool:
    """Say whether the browser has gone, by asking it. Playwright calls it connected even if the driver has died."""
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(session.context.cookies(), LOOK_SECONDS)
    except Error:
        return True
    return False


async def _shown(session: Session, page: Page, record: str, *, in_frame: bool) -> Shown:
    """Return what the page shows, and what its frames do if the step works inside one."""
    frames = live_frames(page) if in_frame else [page.main_frame]
    main, *inner = await asyncio.gather(*(_ask(session, frame, record) for frame in frames))
    if said := session.dialogs.alert:
        text = storable(" ".join(session.scrub_evidence(said).split()), 160)
        inner.insert(0, Shown(messages=(Message(text=text, tone="alert", fresh=True),)))
    lists = ("messages", "invalid", "busy", "empty", "bare")
    return main.model_copy(
        update={name: tuple(sign for each in (*inner, main) for sign in getattr(each, name))[:5] for name in lists}
    )


async def _ask(session: Session, frame: Frame, record: str) -> Shown:
    """Return what a frame shows. It is only evidence, so failing to get it changes no verdict."""
    with suppress(Error, TimeoutError, ValueError):
        answer = await asyncio.wait_for(probe.ask(frame, "symptoms", record), LOOK_SECONDS)
        return Shown.model_validate(_scrubbed(json.loads(str(answer)), session))
    return Shown()


def _scrubbed(data: object, session: Session) -> object:
    if isinstance(data, dict):
        return {name: value if name == "tone" else _scrubbed(value, session) for name, value in data.items()}
    if isinstance(data, list):
        return [_scrubbed(each, session) for each in data]
    return hash_tokens(session.scrub_evidence(data)) if isinstance(data, str) else data
