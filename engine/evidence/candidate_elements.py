"""Gathers the elements that a reviewer may point at, when a step has failed for want of its own.

The page is gone by the time that anyone looks, so each element's locator is written, and tried, now.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from playwright.async_api import Error, Frame, Page

from engine import probe
from engine.actions import ACTIONS
from engine.actions.base import Needs
from engine.browser.session import Session
from engine.browser.settling import live_frames
from engine.evidence.screenshots import photograph
from engine.locate.candidates import Candidate, Wording
from engine.locate.discovery.usage import is_always_described, is_claim
from engine.match import claims
from engine.match.missing import PRESENCE_CHECKS, missing_element
from engine.model.candidates import CandidateElement, CandidateElements
from engine.model.errors import Cause
from engine.model.locators import Locator
from engine.model.plans import Answer, HealResult, Outcome, PlannedStep
from engine.model.snapshots import Box, ElementSnapshot, PageSnapshot, Photo
from engine.model.values import Frozen
from engine.redact.page_cover import private_parts
from engine.redact.redaction import is_distinctive

MOST_CANDIDATES = 80
MOST_IN_A_LIVE_PAGE = 400
AT_A_TIME = 10
USUAL_SECONDS = 1.5
"""No more locators are begun after this. The likeliest elements come first, and the first few are always tried."""
MOST_SECONDS = 8
CONTROLS = ("click", "fill", "tick", "choose", "file", "disclose")
ABILITIES = {
    Needs.TEXT_ENTRY: ("fill",),
    Needs.TICK: ("tick",),
    Needs.CHOICE: ("choose",),
    Needs.FILE: ("file",),
}
"""An action that needs something else takes any of `CONTROLS`."""


class _Described(Frozen):
    number: int
    order: int
    score: float
    snapshot: ElementSnapshot
    box: Box | None


class _Answer(Frozen):
    page: PageSnapshot
    scrolled: float
    found: tuple[_Described, ...]


@dataclass(frozen=True)
class _Seen:
    candidate: Candidate
    page: PageSnapshot
    score: float
    order: tuple[int, int]
    box: Box | None
    """From the corner of the tab's viewport."""


def can_be_pointed_at(planned: PlannedStep, outcome: Outcome) -> bool:
    """Say whether the step failed for want of its element, and a stored locator would be used to find it."""
    if not outcome.failure or outcome.failure.cause is Cause.ENV_FAULT or not planned.known:
        return False
    has_proposal = outcome.heal_result is not None and outcome.heal_result.answer is Answer.PROPOSE
    is_lost = has_proposal or False in (outcome.gate.get("unique"), outcome.gate.get("visible"))
    has_variables = any(known.route.locator.has_variables for known in planned.known)
    step, readings = planned.step, planned.readings
    goes_by_its_words = bool(readings) and (is_claim(step, readings) or is_always_described(step, readings))
    return is_lost and not has_variables and not goes_by_its_words


async def gather_candidates(
    session: Session, page: Page, planned: PlannedStep, photo: Photo | None, proposal: HealResult | None
) -> CandidateElements | None:
    """Return the candidates, placed in the failure's `photo` or in a longer one. Failing to get them fails nothing."""
    gathering = _Gathering(session, page, planned)
    with suppress(Error, TimeoutError):
        async with asyncio.timeout(MOST_SECONDS):
            await gathering.locate_elements()
            # A whole picture may resize the page, which the steps after a soft one must not meet.
            if photo and gathering.reaches_beyond(photo) and not (planned.step.soft or session.plan.capture.full_page):
                photo = await photograph(session, page, whole=True) or photo
    return gathering.placed_in(photo, proposal)


async def candidates_around(
    session: Session, page: Page, planned: PlannedStep, frame: Frame, numbers: Sequence[int]
) -> tuple[CandidateElements, int] | None:
    """Return a live page's candidates, and the number of the one that a person pointed at, counted from 1.

    `numbers` are the probe's for the element under the pointer and its ancestors. The nearest candidate is meant.
    """
    gathering = _Gathering(session, page, planned, most=MOST_IN_A_LIVE_PAGE)
    await gathering.locate_elements()
    in_frame = {each.candidate.number: each for each in gathering.seen if each.candidate.frame is frame}
    for seen in (in_frame[number] for number in numbers if number in in_frame):
        await gathering.locate(seen)
        if chosen := gathering.located.get(seen.order):
            found = gathering.placed_in(await photograph(session, page), None)
            assert found is not None
            return found, [each.locator for each in found.elements].index(chosen.locator) + 1
    return None


def likeliest_first(
    elements: list[CandidateElement], proposed: list[ElementSnapshot], missing: ElementSnapshot
) -> list[CandidateElement]:
    """Put what the healer proposed first, and site-wide links last unless the missing element was one."""
    keys = [(each.path, each.words) for each in proposed]

    def rank(element: CandidateElement) -> tuple[int, bool]:
        key = element.snapshot.path, element.snapshot.words
        comes_last = _is_site_link(element.snapshot) and not _is_site_link(missing)
        return keys.index(key) if key in keys else len(keys), comes_last

    return sorted(elements, key=rank)


def _is_site_link(snapshot: ElementSnapshot) -> bool:
    return snapshot.role == "link" and snapshot.region in ("navigation", "banner", "contentinfo")


class _Gathering:
    def __init__(self, session: Session, page: Page, planned: PlannedStep, most: int = MOST_CANDIDATES) -> None:
        self.session, self.page, self.step, self.most = session, page, planned.step, most
        self.action, self.missing = ACTIONS[planned.step.action], missing_element(planned, planned.fingerprint)
        self.scrolled = 0.0
        self.seen: list[_Seen] = []
        self.located: dict[tuple[int, int], CandidateElement] = {}

    async def locate_elements(self) -> None:
        deadline = time.monotonic() + USUAL_SECONDS
        in_frames = await asyncio.gather(*(self._look_in(*each) for each in enumerate(live_frames(self.page))))
        self.seen = sorted((each for found in in_frames for each in found), key=lambda each: -each.score)
        likeliest = self.seen[:MOST_CANDIDATES]
        for start in range(0, len(likeliest), AT_A_TIME):
            await asyncio.gather(*map(self.locate, likeliest[start : start + AT_A_TIME]))
            if time.monotonic() > deadline:
                break

    def reaches_beyond(self, photo: Photo) -> bool:
        return any(each.box and not _is_in(photo, each.box) for each in self.located.values())

    def placed_in(self, photo: Photo | None, proposal: HealResult | None) -> CandidateElements | None:
        placed = [
            each.model_copy(update={"box": self._box_in(photo, each.box), "position": position})
            for position, (_, each) in enumerate(sorted(self.located.items()))
        ]
        proposed = [each.found_element.fingerprint.snapshot for each in proposal.choices] if proposal else []
        elements = likeliest_first(placed, proposed, self.missing.fingerprint.snapshot)
        return CandidateElements(tuple(elements), photo and replace(photo, box=None)) if elements else None

    def _box_in(self, photo: Photo | None, box: Box | None) -> Box | None:
        if not photo or not box or not self.page.viewport_size:
            return None
        above_viewport = min(self.scrolled, photo.height - self.page.viewport_size["height"])
        moved = _moved(box, 0, above_viewport)
        return moved if _is_in(photo, moved) else None

    async def _look_in(self, position: int, frame: Frame) -> list[_Seen]:
        """Describe a frame's elements. One that is hidden, or has gone meanwhile, has none."""
        left, top, private = 0.0, 0.0, self.session.plan.capture.selector
        try:
            if frame.parent_frame:
                holder = await frame.frame_element()
                if not await holder.is_visible() or not (corner := await holder.bounding_box()):
                    return []
                left, top, is_private = await probe.evaluate_on(holder, probe.question("frameInset"), private)
                left, top, private = left + corner["x"], top + corner["y"], "*" if is_private else private
            asked = await probe.ask(frame, "pointable", self._wanted() | {"privateSelector": private})
        except Error:
            return []
        answer = _Answer.model_validate_json(self.session.scrub(asked))
        if not frame.parent_frame:
            self.scrolled = answer.scrolled
        return [
            _Seen(
                Candidate(self.session, frame, each.number, each.snapshot),
                answer.page,
                each.score,
                (position, each.order),
                each.box and _moved(each.box, left, top),
            )
            for each in answer.found
        ]

    def _wanted(self) -> dict[str, object]:
        old = self.missing.fingerprint.snapshot
        is_plain_text = self.missing.was_seen and not old.can and self.action.needs not in ABILITIES
        return {
            "abilities": ABILITIES.get(self.action.needs, CONTROLS),
            "withText": not self.missing.acts or is_plain_text,
            "words": f"{self.missing.claim} {old.words} {old.id} {old.test_id}".lower().split(),
            "context": " ".join((*self.missing.scope, *old.record)).lower().split(),
            "tag": old.tag,
            "most": self.most,
        }

    async def locate(self, seen: _Seen) -> None:
        """Note the element with its locator, if it has one that makes the check's claims and tells no secret."""
        snapshot = seen.candidate.snapshot
        with_marks, without = self._wording(snapshot, with_marks=True), self._wording(snapshot, with_marks=False)
        # Where a check only asks that the element is there, its locator's classes may be what it checks.
        checks_marks = self.step.action in PRESENCE_CHECKS and with_marks != without
        with suppress(Error):
            marked = await self._locator(seen.candidate, with_marks) if checks_marks else None
            locator = marked or await self._locator(seen.candidate, without)
            if locator and not self._is_private(_words(snapshot), str(locator)):
                self.located[seen.order] = CandidateElement(
                    locator=locator,
                    snapshot=snapshot,
                    words=_words(snapshot),
                    place=self._place(snapshot),
                    page=seen.page,
                    box=seen.box,
                    loses_marks=checks_marks and not marked,
                )

    async def _locator(self, candidate: Candidate, wording: Wording) -> Locator | None:
        # Most elements break a claim, and one try shows that.
        makes_a_claim = wording.text_claim or wording.state_claim
        if makes_a_claim and not await candidate.locator(("structure",), wording):
            return None
        order = ("structure",) if self.missing.by_position else self.session.plan.fallback_order
        return await candidate.locator(order, wording)

    def _wording(self, snapshot: ElementSnapshot, *, with_marks: bool) -> Wording:
        missing = self.missing
        checked_by = missing.written if self.action.is_check else None
        namesakes = sum(_words(each.candidate.snapshot) == _words(snapshot) for each in self.seen)
        return Wording(
            by_own_text=not missing.ignores_text,
            in_record=not missing.by_position and bool(missing.scope or snapshot.column or namesakes > 1),
            text_claim=claims.text_claim(missing.claimed_by, snapshot) if missing.claimed_by else (),
            state_claim=claims.state_claim(checked_by, snapshot, with_marks=with_marks) if checked_by else (),
        )

    def _place(self, snapshot: ElementSnapshot) -> str:
        places = (*snapshot.record[:1], snapshot.group, snapshot.section)
        return next((each for each in places if each not in ("", _words(snapshot)) and not self._is_private(each)), "")

    def _is_private(self, *texts: str) -> bool:
        cover = self.session.cover
        hidden = {*cover.telling_secrets, *filter(is_distinctive, cover.values | cover.words)}
        has_private_part = bool(private_parts([f"{text} " for text in texts], hidden, emails=False))
        return has_private_part or not cover.words.isdisjoint(texts)


def _words(snapshot: ElementSnapshot) -> str:
    """Return a control's name, or what anything else says."""
    return snapshot.words if snapshot.can else snapshot.text or snapshot.words


def _moved(box: Box, right: float, down: float) -> Box:
    x, y, width, height = box
    return round(x + right), round(y + down), round(width), round(height)


def _is_in(photo: Photo, box: Box) -> bool:
    x, y, width, height = box
    return 0 <= x + width / 2 < photo.width and 0 <= y + height / 2 < photo.height
