"""The elements of a live page, its frames and its shadow roots, and the locators that single one out."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import ElementHandle, Error, Frame, Page
from playwright.async_api import Locator as Found

from engine import probe
from engine.browser.session import Session
from engine.browser.settling import live_frames
from engine.locate.locator_forms import Parts, bare_phrasings, is_stable, kinds_for, phrasings, places_in_record
from engine.model.fragility import is_generated, quoted_text
from engine.model.locators import ByRole, ByText, Combine, Locator, Part, selector
from engine.model.locators import Frame as FramePart
from engine.model.snapshots import ElementSnapshot, Fingerprint, PageSnapshot
from engine.model.unique_values import names_in, reading_variables
from engine.model.values import Frozen

TRIES_PER_KIND = 12


@dataclass(frozen=True)
class Wording:
    """What a new locator may and must say."""

    by_own_text: bool = True
    in_record: bool = False
    text_claim: Parts = ()
    """Parts that assert the text which the old locator asserted. The new one must go on asserting it."""
    state_claim: Parts = ()
    """The same for states, such as being checked."""
    own_scope: Parts = ()
    """What the old locator looked inside, to be kept as it is written if the element is still there."""
    variables: frozenset[str] = frozenset()
    """Those whose unique values name its record. The new one must go on reading them."""


@dataclass(frozen=True)
class Candidate:
    """An element that the probe is keeping under a number, until its frame is next scanned."""

    session: Session
    frame: Frame
    number: int
    snapshot: ElementSnapshot

    async def ask(self, question: str, *more: Any) -> Any:
        return await probe.ask(self.frame, question, self.number, *more)

    async def handle(self) -> ElementHandle | None:
        return await probe.evaluate_element(self.frame, probe.question("element"), self.number)

    async def fingerprint(self) -> Fingerprint:
        return Fingerprint.model_validate_json(self.session.scrub_snapshots(await self.ask("fingerprint")))

    async def is_singled_out_by(self, parts: Parts) -> bool:
        with suppress(Error):
            found = self.session.locate_in(self.frame, Locator(parts=parts))
            _, numbers = await numbers_of(found)
            return numbers == [self.number]
        return False

    async def locator(self, order: Sequence[str], wording: Wording) -> Locator | None:
        """Return the first kind of locator in `order` that singles the element out."""
        order = kinds_for(self.snapshot, order)
        for kind in order if wording.own_scope and self.frame.parent_frame is None else ():
            for part in map(self._by_own_test_id, bare_phrasings(self.snapshot, kind, wording.by_own_text)):
                kept = (*wording.own_scope, part, *wording.text_claim, *wording.state_claim)
                if await self.is_singled_out_by(kept):
                    return Locator(parts=kept)
        for kind in order:
            if parts := await self._of_kind(kind, wording):
                return _inside(await way_into(self.frame), parts)
        return None

    async def fallbacks(self, order: Sequence[str], wording: Wording) -> tuple[Locator, ...]:
        """Return a locator of each kind that can single the element out."""
        entry = await way_into(self.frame)
        found = await asyncio.gather(*(self._of_kind(kind, wording) for kind in order))
        return tuple(Locator(parts=(*entry, *parts)) for parts in found if parts)

    def _by_own_test_id(self, part: Part) -> Part:
        """Ask for the test id as such, where it is in the attribute that the tests use."""
        attribute, test_id = self.session.plan.browser_settings.test_id_attribute, self.snapshot.test_id
        return ByText(kind="test_id", text=test_id) if part == selector(f'[{attribute}="{test_id}"]') else part

    async def _of_kind(self, kind: str, wording: Wording) -> Parts | None:
        options: Iterable[Parts]
        if kind == "structure":
            counted = selector(await self.ask("structure", list(filter(is_stable, self.snapshot.anchors))))
            options = [*(places_in_record(self.snapshot) if wording.in_record else ()), (counted,)]
        else:
            options = phrasings(self.snapshot, kind, by_own_text=wording.by_own_text, in_record=wording.in_record)
            options = (tuple(map(self._by_own_test_id, parts)) for parts in options)
        options = (tuple(reading_variables(part, wording.variables) for part in parts) for parts in options)
        for parts in [each for each in options if names_in(each) == wording.variables][:TRIES_PER_KIND]:
            if not await self.is_singled_out_by(whole := (*parts, *wording.text_claim, *wording.state_claim)):
                continue
            # A locator that asks for the element's whole text already asserts any part of that.
            brief = (*parts, *wording.state_claim)
            asks_whole_text = isinstance(parts[-1], ByRole | ByText) and parts[-1].exact
            is_enough = asks_whole_text and quoted_text(parts[-1]) == self.snapshot.text and whole != brief
            return brief if is_enough and await self.is_singled_out_by(brief) else whole
        return None


def _inside(entry: Parts, parts: Parts) -> Locator:
    """Return the locator as seen from the page. One that it is combined with must enter the frame too."""
    entered = (
        part.model_copy(update={"other": _inside(entry, part.other.parts)}) if isinstance(part, Combine) else part
        for part in parts
    )
    return Locator(parts=(*entry, *entered))


class _Scanned(Frozen):
    page: PageSnapshot
    snapshots: tuple[ElementSnapshot, ...]
    openers: tuple[int, ...]
    whole: bool


@dataclass
class Scan:
    page: PageSnapshot = field(default_factory=PageSnapshot)
    candidates: list[Candidate] = field(default_factory=list)
    openers: list[Candidate] = field(default_factory=list)
    """Closed menus, tabs and disclosures."""
    whole: bool = True
    """False when the page was too large to describe all of."""

    async def matched_by(self, page: Page, locator: Locator) -> list[int | None]:
        """Return the place in `candidates`, if it has one, of each element that `locator` matches."""
        if not self.candidates:
            return []
        with suppress(Error):
            found = self.candidates[0].session.locate_in(page, locator)
            url, numbers = await numbers_of(found)
            known = {each.number: i for i, each in enumerate(self.candidates) if each.frame.url == url}
            return [known.get(number) for number in numbers]
        return []


async def scan(session: Session, page: Page, *, words: list[str], context: list[str], tag: str) -> Scan:
    """Describe the page's elements. On a large page, `words`, `context` and `tag` decide which."""
    result = Scan()
    for frame in live_frames(page):
        try:
            if frame.parent_frame and not await (await frame.frame_element()).is_visible():
                continue
            asked = probe.ask(frame, "scan", {"words": words, "context": context, "tag": tag})
            found = _Scanned.model_validate_json(session.scrub_snapshots(await asyncio.wait_for(asked, 10)))
        except (Error, TimeoutError):
            if frame is page.main_frame:
                raise
            continue  # A frame may go away at any moment.
        candidates = [Candidate(session, frame, number, snapshot) for number, snapshot in enumerate(found.snapshots)]
        result.candidates += candidates
        result.openers += [candidates[number] for number in found.openers]
        result.whole &= found.whole
        if frame is page.main_frame:
            result.page = found.page
    return result


async def numbers_of(found: Found) -> tuple[str, list[int]]:
    """Return the address of the frame that `found` matches in, and each match's number there, or -1 if it has none."""
    url, numbers = await probe.evaluate_on_all(found, probe.question("numbers"), default=("", []))
    return url, numbers


async def pin(session: Session, page: Page, locators: Iterable[Locator]) -> None:
    """Have later scans include what these locators match, however large the page."""
    for locator in locators:
        with suppress(Error):
            await probe.evaluate_on_all(session.locate_in(page, locator), probe.question("pin"))


async def adopt(session: Session, element: ElementHandle, snapshot: ElementSnapshot) -> Candidate | None:
    """Make a candidate of an element that a locator has already found."""
    handle = await probe.handle_of(element)
    return Candidate(session, handle.frame, await probe.ask(handle, "keep", snapshot.tag), snapshot)


async def way_into(frame: Frame) -> Parts:
    if frame.parent_frame is None:
        return ()
    options = await probe.evaluate_on(await frame.frame_element(), probe.question("frameSelectors"))
    css = next(css for name, css in options if not is_generated(name))
    return (*await way_into(frame.parent_frame), selector(css), FramePart(kind="frame"))
