"""Harmless moves that bring an element within reach: opening a menu, tab or disclosure, and closing a notice."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Literal

from playwright.async_api import ElementHandle, Error, Page

from engine import probe
from engine.browser.session import Session
from engine.effects.comparing import endpoint_of
from engine.locate.candidates import Candidate, Wording
from engine.locate.healing import lexicon
from engine.match.lexicon import DESTRUCTIVE
from engine.match.words import keywords, tokens
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Move, PlannedStep
from engine.model.snapshots import ElementSnapshot
from engine.portable.waiting import Settling

Kind = Literal["open", "hover", "dismiss"]

MOVE_MS = 1500
CALM_SECONDS = 0.12
CLOSING_SIGNS = ("×", "✕", "✖", "x")


class HarmfulMove(StepFailed):
    def __init__(self, reason: str) -> None:
        super().__init__(Cause.SELECTOR_DRIFT, f"The step's element was not found. {reason}")


def is_harmless(opener: ElementSnapshot) -> bool:
    """Whether it is worth opening. What keeps a move harmless is that its writes are held."""
    return opener.role == "tab" or opener.tag == "summary" or not keywords(opener.words) & DESTRUCTIVE


def strategy(kind: Kind, control: ElementSnapshot) -> str:
    """Name the healing strategy that the move belongs to."""
    if kind != "open":
        return {"hover": "reveal hover", "dismiss": "reveal notice"}[kind]
    if control.role == "tab":
        return "reveal tab"
    return "reveal disclosure" if control.tag == "summary" else "reveal menu"


async def make(kind: Kind, control: Candidate) -> Move | None:
    """Make the move, and return it as something that a later run can repeat."""
    session = control.session
    wording = Wording(in_record=control.snapshot.record_kind in ("row", "listitem", "article"))
    with suppress(Error):
        locator = await control.locator(session.plan.fallback_order, wording)
        if locator and (element := await control.handle()):
            async with _without_writes(session, control.frame.page) if kind == "open" else nullcontext():
                session.traffic.acting()
                await (element.hover if kind == "hover" else element.click)(timeout=MOVE_MS)
                await _calm(session, control.frame.page)
            return Move(kind=kind, locator=locator)
    return None


@asynccontextmanager
async def _without_writes(session: Session, page: Page) -> AsyncIterator[None]:
    """Hold what a move sends. Markup can be wrong about a click that only opens something, and words can be foreign."""
    hold, recorder, was_on = session.hold, session.effects, session.hold.is_on
    if obstacle := await hold.start(page.context):
        raise HarmfulMove(f"No menu was opened to look for it, since {obstacle}.")
    noise = {*recorder.attribution().noise, *(each for step in session.plan.steps for each in _noise_of(step))}
    earlier = set(await hold.held())
    try:
        yield
    finally:
        caused = [each for each in await hold.held() if each not in earlier and not each.sent.is_unprompted]
        recorder.attribution()
        calls = [each.sent.call(recorder.values) for each in caused]
        if writes := [call for call in calls if endpoint_of(call) not in noise]:
            await hold.abort()
            raise HarmfulMove(f"Opening a menu to look for it would have sent {writes[0].endpoint}.")
        # Where one endpoint takes everything, what looks like a report may be the work.
        await hold.discard(caused)
        if not was_on:
            await hold.stop()


def _noise_of(planned: PlannedStep) -> tuple[str, ...]:
    return planned.effect.noise if planned.effect else ()


async def way_to(hidden: Candidate) -> tuple[Kind, Candidate] | None:
    """Return the move that the markup says would show a hidden element."""
    way = json.loads(hidden.session.scrub_snapshots(await hidden.ask("wayTo")))
    if way is None:
        return None
    control = Candidate(hidden.session, hidden.frame, way["number"], ElementSnapshot.model_validate(way["snapshot"]))
    return (way["kind"], control) if way["kind"] == "hover" or is_harmless(control.snapshot) else None


async def way_back(opener: Candidate) -> ElementHandle | None:
    """Return what to click to undo opening `opener`: the tab that is selected now, or else the opener again."""
    tab = await opener.ask("selectedTab")
    control = opener if tab is None else Candidate(opener.session, opener.frame, tab, ElementSnapshot())
    return await control.handle()


async def undo(session: Session, page: Page, control: ElementHandle | None) -> None:
    with suppress(Error):
        if control:
            try:
                await control.click(timeout=MOVE_MS / 3)
            except Error:
                # A menu's backdrop covers its own button.
                await page.keyboard.press("Escape")
        await _calm(session, page)


async def way_past_notice(session: Session, covered: ElementHandle) -> Candidate | None:
    """Return the button that closes what covers the element, if that is only a notice."""
    frame = await covered.owner_frame()
    cover = json.loads(session.scrub(await probe.evaluate_on(covered, probe.question("scanCover"))))
    words = frozenset(tokens(cover["text"]))
    if frame is None or cover.get("urgent") or words & lexicon.ALARMS or not words & lexicon.NOTICES:
        return None
    snapshots = map(ElementSnapshot.model_validate, cover["snapshots"])
    controls = [
        Candidate(session, frame, number, snapshot)
        for number, snapshot in zip(cover["numbers"], snapshots, strict=True)
    ]
    closing_may_agree = words & (lexicon.AGREEING - {"subscribe"})
    phrases = lexicon.REFUSALS if closing_may_agree else lexicon.REFUSALS + lexicon.ACKNOWLEDGEMENTS
    return next((each for phrase in phrases for each in controls if _closes_with(each.snapshot, phrase)), None)


def _closes_with(snapshot: ElementSnapshot, phrase: str) -> bool:
    """Whether it is a button that says the phrase, and neither agrees to anything nor leaves the page."""
    said = "close" if snapshot.words.casefold() in CLOSING_SIGNS else " ".join(tokens(snapshot.words))
    agrees = lexicon.AGREEING & set(said.split()) and phrase not in ("necessary", "essential")
    leaves = snapshot.href and not snapshot.href.startswith("#")
    return "click" in snapshot.can and f" {phrase} " in f" {said} " and not agrees and not leaves


async def _calm(session: Session, page: Page) -> None:
    await Settling(quiet=CALM_SECONDS).wait(page, session.traffic, MOVE_MS / 1000, horizon=0.3)
