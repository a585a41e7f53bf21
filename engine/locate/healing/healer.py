"""Heals a step on the live page. The engine has already waited; this scans, reveals and, last, asks Claude."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, replace

from playwright.async_api import Error

from engine.actions.phrases import phrase
from engine.browser.session import Session
from engine.locate.attempts import Attempt
from engine.locate.candidates import Candidate, pin
from engine.locate.gate import Obstacle
from engine.locate.healing import results, reveal
from engine.locate.healing.search import Search
from engine.match import locator_evidence
from engine.match.matcher import Match, objection
from engine.match.missing import PRESENCE_CHECKS, MissingElement
from engine.match.recognition import recognises
from engine.model.locators import Locator
from engine.model.plans import Answer, HealResult, KnownRoute, Move, PlannedStep
from engine.model.snapshots import ElementSnapshot, Fingerprint, PageSnapshot
from engine.model.unique_values import names_in, unique_names_in

SHOWN_TO_CLAUDE = 6
CONFIDENCE_WITH_CLAUDE = 0.85
"""Below what auto-apply asks for, so that a person always reviews what Claude chose."""


@dataclass(frozen=True)
class Opinion:
    index: int
    """Its place among the candidates given."""
    reason: str
    """One short line in a model's words. Show it only as text."""


AskModel = Callable[
    [MissingElement, str, PageSnapshot, Sequence[ElementSnapshot], Collection[str]], Awaitable[Opinion | None]
]
"""Has a model choose a candidate, given the element, the step's text, the page, the candidates and the secrets."""


class Healer:
    def __init__(self, ask_model: AskModel | None = None) -> None:
        self.ask_model = ask_model
        self._asked: set[int] = set()

    def recognises(self, planned: PlannedStep, known: KnownRoute, seen: Fingerprint) -> bool:
        return recognises(planned, known, seen)

    async def search(self, session: Session, planned: PlannedStep, attempt: Attempt, *, explore: bool) -> HealResult:
        """Look for the step's element. With `explore`, also open menus that give no sign of holding it."""
        if session.traffic.statuses.get(session.tab(planned.step.tab).main_frame, 200) >= 400:
            return HealResult(Answer.GONE)
        if attempt.route.locator.has_variables and not _names_a_unique_record(session, planned, attempt.route.locator):
            return HealResult(Answer.GONE, why_not="A locator that holds a variable is not healed.")
        search = Search(session, planned)
        try:
            if attempt.obstacle in (Obstacle.COVERED, Obstacle.OVERLAPPED):
                return await results.past_notice(search, attempt)
            found = await self._find(search, attempt, explore=explore)
            return await results.from_match(search, await self._ask_claude(search, found))
        except (Error, TimeoutError) as error:
            reason = session.scrub(str(error).partition("\n")[0]) or "it took too long"
            return HealResult(Answer.GONE, why_not=f"The page could not be searched: {reason}")

    async def uncover(self, hidden: Candidate) -> Move | None:
        way = await reveal.way_to(hidden)
        return await reveal.make(*way) if way else None

    async def open(self, opener: Candidate) -> Move | None:
        return await reveal.make("open", opener) if reveal.is_harmless(opener.snapshot) else None

    async def _find(self, search: Search, attempt: Attempt, *, explore: bool) -> Match:
        missing, action = search.missing, search.planned.step.action
        found = await search.rescan()
        if found.answer is not Answer.HEAL and not search.scan.whole:
            await pin(search.session, search.page, (attempt.route.locator, *search.planned.fallbacks))
            found = await search.rescan()
        if missing.fingerprint.snapshot.hidden or action == "set_input_files":
            return found
        # A value that has become empty has no size. It is still the one to check, and nothing else may stand in for it.
        best = found.best
        if missing.ignores_text and best and not best.traits.snapshot.text and best.traits.snapshot.box:
            return found
        # A step that checks that something is shown must not be what shows it.
        if action not in PRESENCE_CHECKS:
            found = await search.uncover(found)
            if explore and found.answer is not Answer.HEAL and not search.moves and missing.traits.is_control:
                found = await search.explore(found)

        if found.best and found.best.traits.snapshot.hidden:
            if found.best.is_identified:
                return Match(Answer.GONE, [], "It is on the page but hidden, and nothing harmless shows it.")
            found = await search.rescan(visible_only=True)
        # A bug may have hidden the element, so only a copy of it for another layout will do.
        is_still_hidden = attempt.obstacle is Obstacle.HIDDEN and not search.moves
        if is_still_hidden and found.answer is Answer.HEAL and not found.ranking[0].is_identified:
            return replace(found, answer=Answer.PROPOSE, why_not="The element itself is still there, but hidden.")
        return found

    async def _ask_claude(self, search: Search, found: Match) -> Match:
        """Once for a step, Claude may pick among the candidates that are not ruled out.

        Its choice needs the same proof as any other: the same words, or the same effect.
        """
        offered = [each for each in found.plausible if not each.traits.snapshot.hidden][:SHOWN_TO_CLAUDE]
        if not self.ask_model or found.answer is not Answer.PROPOSE or not offered or id(search.planned) in self._asked:
            return found
        self._asked.add(id(search.planned))
        snapshots = [each.traits.snapshot for each in offered]
        step_text = phrase(search.planned.step)
        opinion = await self.ask_model(search.missing, step_text, search.scan.page, snapshots, search.session.secrets)
        if opinion is None:
            return found
        chosen = offered[opinion.index]
        why_not = objection(chosen, search.scan.page)
        chosen.opinion = opinion.reason
        chosen.confidence = CONFIDENCE_WITH_CLAUDE
        ranking = [chosen, *(each for each in found.ranking if each is not chosen)]
        return Match(Answer.PROPOSE if why_not else Answer.HEAL, ranking, why_not, bool(why_not) and chosen.may_try)


def _names_a_unique_record(session: Session, planned: PlannedStep, locator: Locator) -> bool:
    """Whether its variables are unique values that only say which record, and a run has passed in such a record."""
    own, _ = locator_evidence.split(locator)
    record = planned.fingerprint.snapshot.record if planned.fingerprint else ()
    return not names_in(tuple(own)) and names_in(locator) <= unique_names_in(record, session.unique_values)
