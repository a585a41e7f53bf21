"""Heals a step on the live page: gathers candidates, asks the matcher, and reveals what is out of reach."""

from contextlib import suppress
from dataclasses import replace

from playwright.async_api import ElementHandle, Error

from engine.candidates import Candidate, Scan, Wording, scan
from engine.finder import Attempt
from engine.gate import Obstacle, inspect
from engine.looks import Fingerprint
from engine.photos import photograph
from engine.plans import Answer, Choice, Finding, Known, Move, PlannedStep, Route, Sighting
from engine.session import Session
from healing import reveal
from healing.matcher import PROPOSE_SCORE, Match, Ranked, match
from healing.recognition import is_same_control
from healing.sought import Sought, sought_by
from healing.vetoes import LIST_KINDS
from healing.words import gist

MAX_MOVES = 3
MAX_EXPLORED = 6
RUNNERS_UP = 2


class Healer:
    def recognises(self, planned: PlannedStep, known: Known, seen: Fingerprint) -> bool:
        superseded = known.superseded
        former = known.fingerprint or (planned.fingerprint if superseded else None)
        if former is None or former.look == seen.look or known.route.locator.has_variables:
            return True
        return is_same_control(sought_by(planned, former), known.route.locator, seen, superseded=superseded)

    async def search(self, session: Session, planned: PlannedStep, attempt: Attempt, *, explore: bool) -> Finding:
        page = session.tab(planned.step.tab)
        if session.traffic.statuses.get(page.main_frame, 200) >= 400:
            return Finding(Answer.GONE)
        if attempt.route.locator.has_variables:
            return Finding(Answer.GONE, why_not="A locator that holds a variable is not healed.")
        search = Search(session, planned)
        try:
            if attempt.obstacle in (Obstacle.COVERED, Obstacle.OVERLAPPED):
                return await search.clear_the_way(attempt)
            return await search.reprobe(attempt, explore=explore)
        except Error:
            return Finding(Answer.GONE, why_not="The page changed while it was being searched.")


class Search:
    def __init__(self, session: Session, planned: PlannedStep) -> None:
        self.session, self.planned = session, planned
        self.page = session.tab(planned.step.tab)
        self.sought: Sought = sought_by(planned, planned.fingerprint)
        self.scan = Scan()
        self.moves: list[Move] = []
        self.notes: list[str] = []

    async def clear_the_way(self, attempt: Attempt) -> Finding:
        """The element is there, but something lies over it."""
        assert attempt.sight.fingerprint is not None
        element = await self.session.locate(self.planned.step.tab, attempt.route.locator).element_handle(timeout=500)
        refused = any(move.kind == "dismiss" for route in self.planned.rejected for move in route.reveal)
        if refused or not await self._dismiss(element):
            return Finding(Answer.GONE, why_not="What covers it is not a notice that can safely be closed.")
        route = Route(locator=attempt.route.locator, reveal=(*attempt.route.reveal, *self.moves))
        sighting = Sighting(route, attempt.sight.fingerprint, await photograph(self.page, element))
        return Finding(Answer.HEAL, (Choice(sighting, 0.97, ("Its locator still matches.", *self.notes)),), "reveal")

    async def reprobe(self, attempt: Attempt, *, explore: bool) -> Finding:
        found = await self._match()
        if attempt.obstacle is Obstacle.HIDDEN:
            found = await self._only_the_same(found, attempt)
        # A step that checks that something is shown must not show it.
        may_reveal = self.planned.step.action not in ("to_be_visible", "to_be_hidden", "to_be_in_viewport")
        if may_reveal:
            found = await self._uncover(found)
            if explore and found.answer is not Answer.HEAL and not self.moves and self.sought.traits.is_control:
                found = await self._explore() or await self._match()
        if found.answer is not Answer.GONE and found.ranking[0].traits.look.hidden and not self._may_stay_hidden:
            return Finding(Answer.GONE, why_not="It seems to be on the page, but nothing harmless shows it.")
        if found.answer is Answer.GONE:
            return Finding(Answer.GONE, why_not=found.why_not)
        return await self._describe(found)

    @property
    def _may_stay_hidden(self) -> bool:
        return self.sought.fingerprint.look.hidden or self.planned.step.action == "set_input_files"

    async def _match(self) -> Match:
        old = self.sought.traits
        own = gist(old.name) | frozenset(old.name.casefold().split()) | old.handle_words | old.classes
        around = old.record_words | frozenset(word for words in self.sought.scope for word in gist(words))
        self.scan = await scan(self.session, self.page, words=sorted(own), context=sorted(around), tag=old.look.tag)
        rejected = [i for route in self.planned.rejected for i in await self.scan.matched_by(self.page, route.locator)]
        return match(self.sought, [each.look for each in self.scan.candidates], self.scan.page, rejected)

    async def _only_the_same(self, found: Match, attempt: Attempt) -> Match:
        """The locator's own element is on the page but hidden. A bug may have hidden it, so a lookalike is no heal."""
        own = await self.scan.matched_by(self.page, attempt.route.locator)
        if found.answer is Answer.HEAL and (best := found.ranking[0]).index not in own:
            if not any(ground.strength >= 0.85 for ground in best.grounds):
                return replace(found, answer=Answer.PROPOSE, why_not="The element itself is still there, but hidden.")
        return found

    async def _uncover(self, found: Match) -> Match:
        while found.answer is not Answer.GONE and len(self.moves) < MAX_MOVES and not self._may_stay_hidden:
            best = self.scan.candidates[found.ranking[0].index]
            if not best.look.hidden or not (move := await reveal.uncover(best)) or move in self.moves:
                break
            self.moves.append(move)
            found = await self._match()
        return found

    async def _explore(self) -> Match | None:
        """Many menus build their items only when opened, so open the likeliest few, and close each again."""
        tried: set[tuple[str, str]] = set()
        while len(tried) < MAX_EXPLORED:
            closed = [
                o for o in self.scan.openers if (o.look.path, o.look.words) not in tried and reveal.is_harmless(o.look)
            ]
            if not (opener := max(filter(self._may_hold_it, closed), key=self._promise, default=None)):
                break
            tried.add((opener.look.path, opener.look.words))
            back = await reveal.way_back(opener)
            if not (move := await reveal.make("open", opener)):
                continue
            self.moves = [move]
            found = await self._uncover(await self._match())
            if found.answer is Answer.HEAL and not found.ranking[0].traits.look.hidden:
                return found
            self.moves = []
            await reveal.undo(self.session, self.page, back)
            await self._match()
        return None

    def _may_hold_it(self, opener: Candidate) -> bool:
        """A row's menu holds that row's commands and no others."""
        old, new = self.sought.traits, self.sought.traits_of(opener.look)
        if opener.look.record_kind not in LIST_KINDS or not new.record:
            return True
        if old.record and old.look.record_kind in LIST_KINDS:
            return old.record[0] in new.record
        return all(gist(words) <= new.record_words for words in self.sought.scope)

    def _promise(self, opener: Candidate) -> float:
        old, new = self.sought.traits, self.sought.traits_of(opener.look)
        named = len(gist(new.name) & (gist(old.name) | old.context | {"more", "action", "option", "menu"}))
        return named + len(old.record_words & new.record_words) + (old.look.region == new.look.region)

    async def _dismiss(self, element: ElementHandle) -> bool:
        if dismissed := await reveal.dismiss_notice(self.session, element):
            self.moves.append(dismissed[0])
            self.notes.append(f'A notice covered it, and was closed with "{dismissed[1]}".')
        return dismissed is not None

    async def _describe(self, found: Match) -> Finding:
        plausible = [
            r for r in found.ranking[1:] if not r.veto and r.score >= PROPOSE_SCORE and not r.traits.look.hidden
        ]
        best = await self._choice(found.ranking[0], thorough=True)
        if best is None:
            return Finding(Answer.GONE, why_not="No locator could single out the closest element.")
        runners_up = [
            choice for ranked in plausible[:RUNNERS_UP] if (choice := await self._choice(ranked, thorough=False))
        ]
        grounds = found.ranking[0].grounds
        strategy = "reveal" if self.moves else grounds[0].strategy if grounds else "similarity"
        return Finding(found.answer, (best, *runners_up), strategy, found.why_not)

    async def _choice(self, ranked: Ranked, *, thorough: bool) -> Choice | None:
        candidate, sought = self.scan.candidates[ranked.index], self.sought
        in_record = bool(sought.scope) or any(twin.record for twin in sought.twins) or ranked.comparison["column"] > 0
        wording = Wording(not sought.reads_text or bool(sought.claim), in_record, sought.claim)
        order = self.session.plan.fallback_order
        fallbacks = await candidate.fallbacks(order, wording) if thorough else None
        locator = fallbacks[0] if fallbacks else await candidate.locator(order, wording)
        if locator is None or (element := await candidate.handle()) is None:
            return None
        if thorough:
            # Keep to a locator that the step or a pending heal already has, so that one heal stays one row.
            for route in (*(known.route for known in self.planned.known[:1] if self.moves), *self.planned.pending):
                if await self.scan.matched_by(self.page, route.locator) == [ranked.index]:
                    locator = route.locator
                    break
            with suppress(Error):
                if (await inspect(self.session, self.planned.step, locator)).cover:
                    await self._dismiss(element)
        shown = [f"It was out of sight until this: {move}." for move in self.moves if move.kind != "dismiss"]
        route = Route(locator=locator, reveal=tuple(self.moves))
        photo = await photograph(self.page, element) if thorough else None
        sighting = Sighting(route, await candidate.fingerprint(), photo, fallbacks)
        return Choice(sighting, ranked.confidence, (*ranked.reasons, *shown, *self.notes))
