"""Turns a match into what a run and a reviewer need: a route, a picture and the reasons."""

from engine.actions import ACTIONS
from engine.candidates import Wording
from engine.finder import Attempt
from engine.gate import OPERATING
from engine.locators import Locator
from engine.looks import Photo
from engine.photos import mark_in, photograph
from engine.plans import Answer, Choice, Finding, Move, Route, Sighting
from healing.matcher import Match, Ranked
from healing.search import Search

RUNNERS_UP = 2
MOVED = {
    "open": "It was out of sight until {} was opened.",
    "hover": "It was out of sight until the pointer was over {}.",
    "dismiss": "A notice covered it, and was closed with {}.",
}


async def describe(search: Search, found: Match) -> Finding:
    if not found.plausible:
        return Finding(Answer.GONE, why_not=found.why_not)
    first, *rest = found.plausible
    if not (best := await _own_choice(search, first)):
        return Finding(Answer.GONE, why_not="No locator could single out the closest element.")
    shown = [each for each in rest if not each.traits.look.hidden][:RUNNERS_UP]
    runners_up = [choice for each in shown if (choice := await _runner_up(search, each, best.sighting.photo))]
    strategy = search.strategy or (first.grounds[0].strategy if first.grounds else "similarity")
    return Finding(found.answer, (best, *runners_up), strategy, found.why_not)


async def past_notice(search: Search, attempt: Attempt) -> Finding:
    """The element is there, but something lies over it."""
    assert attempt.sight.fingerprint is not None
    element = await search.session.locate(search.planned.step.tab, attempt.route.locator).element_handle(timeout=500)
    if not await search.dismiss_cover(element):
        return Finding(Answer.GONE, why_not="What covers it is not a notice that can safely be closed.")
    route = Route(locator=attempt.route.locator, reveal=(*attempt.route.reveal, *search.moves))
    sighting = Sighting(route, attempt.sight.fingerprint, await photograph(search.session, search.page, element))
    choice = Choice(sighting, 0.97, ("Its locator still matches.", *map(_told, search.moves)))
    return Finding(Answer.HEAL, (choice,), search.strategy)


async def _own_choice(search: Search, ranked: Ranked) -> Choice | None:
    candidate = search.scan.candidates[ranked.index]
    locator = await _already_in_use(search, ranked) or await candidate.locator(_order(search), _wording(search, ranked))
    if not locator or not (element := await candidate.handle()):
        return None
    if ACTIONS[search.planned.step.action].needs in OPERATING:
        await search.dismiss_cover(element)
    route = Route(locator=locator, reveal=tuple(search.moves))
    sighting = Sighting(route, await candidate.fingerprint(), await photograph(search.session, search.page, element))
    return Choice(sighting, ranked.confidence, (*ranked.reasons, *map(_told, search.moves)))


async def _runner_up(search: Search, ranked: Ranked, photo: Photo | None) -> Choice | None:
    candidate = search.scan.candidates[ranked.index]
    if not (locator := await candidate.locator(_order(search), _wording(search, ranked))):
        return None
    route = Route(locator=locator, reveal=tuple(search.moves))
    marked = await mark_in(photo, await candidate.handle())
    return Choice(Sighting(route, await candidate.fingerprint(), marked), ranked.confidence, ranked.reasons)


async def _already_in_use(search: Search, ranked: Ranked) -> Locator | None:
    """Keep to a locator that a pending heal has, so that it stays one row, or that only needed a reveal."""
    own = [known.route for known in search.planned.known[:1] if search.moves]
    for route in (*search.planned.pending, *own):
        if await search.scan.matched_by(search.page, route.locator) == [ranked.index]:
            return route.locator
    return None


def _order(search: Search) -> tuple[str, ...]:
    return ("structure",) if search.sought.by_position else search.session.plan.fallback_order


def _wording(search: Search, ranked: Ranked) -> Wording:
    sought = search.sought
    one_of_many = any(twin.record for twin in sought.twins) or bool(sought.traits.look.column)
    in_record = bool(sought.scope) or (one_of_many and ranked.pair.is_in_same_record)
    return Wording(by_own_text=not sought.is_blind, in_record=in_record, claim=sought.claim)


def _told(move: Move) -> str:
    return MOVED[move.kind].format(move.locator)
