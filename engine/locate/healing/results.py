"""Turns a match into what a run and a reviewer need: a route, a picture and the reasons."""

from dataclasses import replace

from engine.actions import ACTIONS
from engine.evidence.screenshots import mark_in, photograph
from engine.locate.attempts import Attempt
from engine.locate.candidates import Wording
from engine.locate.gate import OPERATING
from engine.locate.healing.search import Search
from engine.match import claims
from engine.match.matcher import Match, Ranked
from engine.match.missing import PRESENCE_CHECKS
from engine.model.locators import ByRole, BySelector, ByText, Locator, Part
from engine.model.plans import Answer, Choice, FoundElement, HealResult, Move, Route
from engine.model.snapshots import Photo
from engine.model.unique_values import names_in

RUNNERS_UP = 2
CONFIDENCE_PAST_NOTICE = 0.97
CONFIDENCE_WITHOUT_MARK = 0.45
"""Too low for a bulk approval, since approving takes something out of the check."""
LOST_MARK = "The check's locator asks for a class or an attribute that it does not have. That may be what is checked."
BROKEN_CLAIM = "The closest element does not have the text or the state that the check's locator asks for."
NO_LOCATOR = "No locator could single out the closest element."
SAME_WORDS = "It has the same words, in the same record and section."
SAME_CAPTION = "It has the same words or caption, in the same record and section. The check itself is as written."
TRIED_EARLIER = "An earlier step of the scenario used it, and is proved by what it does."
OWN_LOCATOR = "Its own locator still matches, once the notice over it is closed."
MOVE_REASONS = {
    "open": "It was out of sight until {} was opened.",
    "hover": "It was out of sight until the pointer was over {}.",
    "dismiss": "A notice covered it, and was closed with {}.",
}


async def from_match(search: Search, found: Match) -> HealResult:
    """Give the best candidate and a few runners-up a locator and a picture. Without a locator, the element is gone."""
    if not found.plausible:
        return HealResult(Answer.GONE, why_not=found.why_not or "")
    first, *rest = found.plausible
    answer, why_not = found.answer, found.why_not
    keeps_marks = _claims_its_marks(search, first)
    best = await _first_choice(search, first, with_marks=keeps_marks)
    if best is None and keeps_marks and (best := await _first_choice(search, first, with_marks=False)):
        answer, why_not = Answer.PROPOSE, why_not or LOST_MARK
        best = replace(best, confidence=min(best.confidence, CONFIDENCE_WITHOUT_MARK))
    if best is None:
        wording = _wording(search, first, with_marks=False)
        return HealResult(Answer.GONE, why_not=BROKEN_CLAIM if _makes_a_claim(wording) else NO_LOCATOR)
    shown = [each for each in rest if not each.traits.snapshot.hidden][:RUNNERS_UP]
    runners_up = [choice for each in shown if (choice := await _runner_up(search, each, best.found_element.photo))]
    strategy = search.strategy or first.strategy
    choices, may_try = (best, *runners_up), search.may_try(found)
    if answer is Answer.HEAL:
        return HealResult(answer, choices, strategy, proof=SAME_WORDS if first.traits.snapshot.can else SAME_CAPTION)
    if found.may_try and not may_try and why_not == found.why_not and search.was_tried(first.traits.snapshot):
        return HealResult(Answer.HEAL, choices, strategy, proof=TRIED_EARLIER)
    return HealResult(answer, choices, strategy, why_not or "", may_try=may_try)


async def past_notice(search: Search, attempt: Attempt) -> HealResult:
    """Heal a step whose element is there but covered, by closing what covers it if that is only a notice."""
    assert attempt.inspection.fingerprint is not None
    element = await search.session.locate(search.planned.step.tab, attempt.route.locator).element_handle(timeout=500)
    if not await search.dismiss_cover(element):
        return HealResult(Answer.GONE, why_not="What covers it is not a notice that can safely be closed.")
    route = Route(locator=attempt.route.locator, reveal=(*attempt.route.reveal, *search.moves))
    photo = await photograph(search.session, search.page, element)
    reasons = ("Its locator still matches.", *map(_reason_for, search.moves))
    choice = Choice(FoundElement(route, attempt.inspection.fingerprint, photo), CONFIDENCE_PAST_NOTICE, reasons)
    return HealResult(Answer.HEAL, (choice,), search.strategy, proof=OWN_LOCATOR)


def _claims_its_marks(search: Search, ranked: Ranked) -> bool:
    """Whether the classes and attributes in a check's locator are part of what it checks.

    They are where it checks that the element is there. Where it checks a value, they are taken for a name, unless the
    element is as it was but for one of them, as a tab is that has stopped being `.active`.
    """
    step, written = search.planned.step, search.missing.written
    if not ACTIONS[step.action].is_check or written is None:
        return False
    old, new = ranked.pair.old.snapshot, ranked.traits.snapshot
    before, now = ({*snapshot.classes, *snapshot.parents} for snapshot in (old, new))
    lost_a_class = bool(claims.asked_classes(written) - now) and bool(before & now or not now - before)
    lost_an_attribute = "[" in str(written) and old.data != new.data
    return step.action in PRESENCE_CHECKS or (old.path == new.path and (lost_a_class or lost_an_attribute))


async def _first_choice(search: Search, ranked: Ranked, *, with_marks: bool) -> Choice | None:
    candidate, wording = search.scan.candidates[ranked.index], _wording(search, ranked, with_marks=with_marks)
    # Another step's heal may have a locator that does not make this one's claim.
    in_use = None if _makes_a_claim(wording) else await _already_in_use(search, ranked)
    locator = in_use or await candidate.locator(_order(search), wording)
    if not locator or not (element := await candidate.handle()):
        return None
    if ACTIONS[search.planned.step.action].needs in OPERATING:
        await search.dismiss_cover(element)
    route = Route(locator=locator, reveal=tuple(search.moves))
    found = FoundElement(route, await candidate.fingerprint(), await photograph(search.session, search.page, element))
    return Choice(found, ranked.confidence, (*ranked.reasons, *map(_reason_for, search.moves)))


async def _runner_up(search: Search, ranked: Ranked, photo: Photo | None) -> Choice | None:
    candidate = search.scan.candidates[ranked.index]
    if not (locator := await candidate.locator(_order(search), _wording(search, ranked, with_marks=False))):
        return None
    route = Route(locator=locator, reveal=tuple(search.moves))
    marked = await mark_in(photo, await candidate.handle())
    return Choice(FoundElement(route, await candidate.fingerprint(), marked), ranked.confidence, ranked.reasons)


async def _already_in_use(search: Search, ranked: Ranked) -> Locator | None:
    """Return the locator of a pending heal, so that it stays one heal, or the step's own if it only needed a reveal."""
    own = [known.route for known in search.planned.known[:1] if search.moves]
    for route in (*search.planned.pending, *own):
        if await search.scan.matched_by(search.page, route.locator) == [ranked.index]:
            return route.locator
    return None


def _order(search: Search) -> tuple[str, ...]:
    return ("structure",) if search.missing.by_position else search.session.plan.fallback_order


def _wording(search: Search, ranked: Ranked, *, with_marks: bool) -> Wording:
    """Return what the candidate's new locator may and must say."""
    missing, snapshot = search.missing, ranked.traits.snapshot
    one_of_many = any(twin.record for twin in missing.twins) or bool(missing.traits.snapshot.column)
    checked_by = missing.written if ACTIONS[search.planned.step.action].is_check else None
    variables = frozenset(names_in(missing.written))
    in_record = bool(missing.scope or variables) or (one_of_many and ranked.pair.is_in_same_record)
    keeps_scope = search.session.plan.keeps_scopes and not missing.by_position and (missing.scope or not in_record)
    return Wording(
        by_own_text=not missing.ignores_text,
        in_record=in_record,
        own_scope=_scope_of(missing.written) if keeps_scope and missing.written else (),
        text_claim=claims.text_claim(missing.claimed_by, snapshot) if missing.claimed_by else (),
        state_claim=claims.state_claim(checked_by, snapshot, with_marks=with_marks) if checked_by else (),
        variables=variables,
    )


def _scope_of(locator: Locator) -> tuple[Part, ...]:
    *scope, last = locator.parts
    return tuple(scope) if isinstance(last, ByRole | ByText | BySelector) else ()


def _makes_a_claim(wording: Wording) -> bool:
    return bool(wording.text_claim or wording.state_claim)


def _reason_for(move: Move) -> str:
    return MOVE_REASONS[move.kind].format(move.locator)
