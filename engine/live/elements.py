"""Finds the element that a person means, in any frame or shadow root, and describes it as a run would."""

import asyncio
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any

from playwright.async_api import Error, Frame, Page

from engine import probe
from engine.actions import ACTIONS
from engine.browser.session import Session
from engine.evidence.screenshots import mark_in, photograph
from engine.locate.candidates import Candidate, Wording
from engine.model.errors import Cause, StepFailed
from engine.model.plans import FoundElement, Route
from engine.model.snapshots import Box, ElementSnapshot, Photo
from engine.model.values import Frozen

AS_DOTS = "field => (field.closest('label')?.control ?? field).style.setProperty('-webkit-text-security', 'disc')"
"""Keeps a password out of the picture even if the page has a button that shows it."""


class Content(Frozen):
    """What an element holds now."""

    value: str
    text: str
    is_checked: bool
    is_read_only: bool
    is_concealed: bool
    multiple: bool
    options: tuple[str, ...]
    selected: tuple[str, ...]
    has_selection: bool


class _Found(Frozen):
    around: tuple[int, ...]
    inset: tuple[float, float] | None
    box: Box
    snapshot: ElementSnapshot


@dataclass(frozen=True)
class LiveElement:
    candidate: Candidate
    around: tuple[int, ...]
    """The probe's numbers for it and for its nearest ancestors."""
    box: Box
    """From the corner of the tab's viewport."""

    @property
    def snapshot(self) -> ElementSnapshot:
        return self.candidate.snapshot

    def is_same(self, other: "LiveElement | None") -> bool:
        """A new document starts its numbers afresh, so the element's place must agree too."""
        if other is None or other.candidate.frame is not self.candidate.frame:
            return False
        return (other.candidate.number, other.snapshot.path) == (self.candidate.number, self.snapshot.path)

    async def content(self) -> Content:
        return Content.model_validate(await _ask(self.candidate.frame, "content", self.candidate.number))

    async def show_as_dots(self) -> None:
        if handle := await self.candidate.handle():
            await probe.evaluate_on(handle, AS_DOTS)

    async def describe(self, action: str) -> FoundElement:
        """Return its sturdiest locator, its fingerprint and its fallbacks."""
        candidate, session = self.candidate, self.candidate.session
        is_unheaded = self.snapshot.unheaded_column is not None
        wording = Wording(
            by_own_text=not ACTIONS[action].reads_text, in_record=is_unheaded or bool(self.snapshot.column)
        )
        # The value in the next cell may change or repeat, so no locator may take it for a caption.
        to_locate = (
            replace(candidate, snapshot=self.snapshot.model_copy(update={"label": ""})) if is_unheaded else candidate
        )
        locators, seen = await asyncio.gather(
            to_locate.fallbacks(session.plan.fallback_order, wording), candidate.fingerprint()
        )
        if not locators:
            raise StepFailed(Cause.SELECTOR_DRIFT, "That element cannot be told from others, so no step was recorded.")
        seen = seen.model_copy(update={"open_requests": session.traffic.open_keys()})
        return FoundElement(Route(locator=locators[0]), seen, fallbacks=locators)

    async def photograph(self) -> Photo | None:
        """Take its picture without scrolling, which would move the page under the person's pointer."""
        photo = await photograph(self.candidate.session, self.candidate.frame.page)
        return await mark_in(photo, await self.candidate.handle())


async def element_at(session: Session, page: Page, x: float, y: float, *, control: bool = True) -> LiveElement:
    """With `control`, return the button or the field that the point is in, and not the icon or the text there."""
    return await _descend(session, page.main_frame, (x, y), control=control)


async def focused_element(session: Session, page: Page) -> LiveElement:
    return await _descend(session, page.main_frame, None, control=True)


async def _descend(session: Session, frame: Frame, at: tuple[float, float] | None, *, control: bool) -> LiveElement:
    left = top = 0.0
    while True:
        asked = _ask(frame, "at", at[0] - left, at[1] - top, control) if at else _ask(frame, "focused")
        found = _Found.model_validate_json(session.scrub_snapshots(await asked))
        candidate = Candidate(session, frame, found.around[0], found.snapshot)
        if found.inset is None:
            x, y, width, height = found.box
            return LiveElement(candidate, found.around, (x + left, y + top, width, height))
        holder = await candidate.handle()
        if not holder or not (inner := await holder.content_frame()):
            raise Error("The frame has gone.")
        frame, left, top = inner, left + found.inset[0], top + found.inset[1]


async def _ask(frame: Frame, name: str, *values: object) -> Any:
    return await probe.evaluate(frame, _script(), name, *values)


@cache
def _script() -> str:
    return files(__package__).joinpath("elements.js").read_text(encoding="utf-8")
