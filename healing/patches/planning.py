"""Chooses the edits for a whole suite, so that a line which several locators share changes only if that suits all."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.model.locators import BySelector
from engine.model.plans import Route
from engine.model.sources import CallSite, LocatorUse
from engine.model.values import Frozen
from healing.patches.chains import TEST_ID, links_of
from healing.patches.rewriting import Edits, Place, Rewriter
from healing.patches.scopes import in_own_scope
from healing.patches.statements import Statement
from healing.patches.syntax import Edit, Unpatchable, edited


class HealedUse(Frozen):
    """One use of a locator, with its heal if it has one. Those without say what must not change."""

    use: LocatorUse
    test: str = ""
    heal: int | None = None
    route: Route | None = None


class Skip(NamedTuple):
    heal: int
    where: str
    reason: str

    def __str__(self) -> str:
        return f"Heal {self.heal} is skipped{f' at {self.where}' if self.where else ''}. {self.reason}"


class Change(NamedTuple):
    """All the edits of one statement."""

    statement: Statement
    edits: tuple[Edit, ...]
    heals: frozenset[int]

    @property
    def after(self) -> str:
        return edited(self.statement.site.text, self.edits)


@dataclass(eq=False)
class _Candidate:
    healed: HealedUse
    rewriter: Rewriter
    ways: list[Edits] = field(default_factory=list)
    """The ways to heal it that are still open, the smallest first."""
    opening: Edits = field(default_factory=dict)
    skip: Skip | None = None

    @property
    def edits(self) -> Edits:
        return self.ways[0] | self.opening if self.ways else {}

    def refuse(self, reason: str, site: CallSite | None = None) -> None:
        """Give up the first way. The reason for the smallest one is the one that is told."""
        use = self.healed.use
        site = site or next((each for each in (*reversed(use.built), use.used) if each), None)
        self.skip = self.skip or Skip(self.healed.heal or 0, str(site or ""), reason)
        del self.ways[:1]

    def give_up(self, reason: str, site: CallSite | None) -> None:
        self.skip, self.ways = None, []
        self.refuse(reason, site)


class PatchPlan:
    def __init__(self, uses: Sequence[HealedUse], about: int | None = None) -> None:
        """With `about`, only what bears on that heal is planned."""
        uses = list(map(_in_own_scope, _near_a_heal(uses, about)))
        attribute = _test_id_attribute(each.use for each in uses)
        self._candidates = [_Candidate(each, Rewriter(each.use, attribute)) for each in uses]
        self._users: dict[Statement, list[tuple[Place, _Candidate]]] = defaultdict(list)
        self._actors: dict[Statement, list[_Candidate]] = defaultdict(list)
        for candidate in self._candidates:
            for place in candidate.rewriter.places:
                self._users[place.statement].append((place, candidate))
            if candidate.rewriter.acting:
                self._actors[candidate.rewriter.acting].append(candidate)
            if route := candidate.healed.route:
                _find_ways(candidate, route)
        self._add_openings()
        self._settle()

    @property
    def changes(self) -> list[Change]:
        edits: dict[Statement, set[Edit]] = defaultdict(set)
        heals: dict[Statement, set[int]] = defaultdict(set)
        for candidate in self._candidates:
            for place, made in candidate.edits.items():
                edits[place.statement].update(made)
                heals[place.statement].add(candidate.healed.heal or 0)
        changes = (Change(each, tuple(sorted(edits[each])), frozenset(heals[each])) for each in edits)
        return sorted(changes, key=lambda change: (change.statement.site.path, change.statement.site.first_line))

    @property
    def skips(self) -> list[Skip]:
        return sorted({each.skip for each in self._candidates if each.skip and not each.ways})

    def leave_out(self, reasons: dict[Statement, str]) -> None:
        """Drop the uses that would edit these statements, and then those that can only change together with them."""
        for candidate in self._candidates:
            if statement := next((each.statement for each in candidate.edits if each.statement in reasons), None):
                candidate.give_up(reasons[statement], statement.site)
        self._settle()

    def _add_openings(self) -> None:
        behind_menus: dict[object, list[_Candidate]] = defaultdict(list)
        for each in self._candidates:
            if each.ways and (route := each.healed.route) and route.reveal and not each.rewriter.checks_absence:
                behind_menus[each.healed.test, route.reveal].append(each)
        for group in behind_menus.values():
            group.sort(key=lambda each: each.healed.use.used.line if each.healed.use.used else 0)
            for candidate in group:
                try:
                    _open_menu(candidate, group)
                except Unpatchable as error:
                    candidate.give_up(str(error), candidate.healed.use.used)

    def _settle(self) -> None:
        """Refuse ways until all who share a call agree on its edits, and each statement still parses."""
        while refusals := self._conflicts() or self._broken():
            for candidate, (reason, site) in refusals.items():
                candidate.refuse(reason, site)

    def _conflicts(self) -> dict[_Candidate, tuple[str, CallSite]]:
        conflicts = {}
        for candidate in self._candidates:
            for place, made in candidate.edits.items():
                if other := self._objector(candidate, place, made):
                    reason = f"The line also serves {other.healed.use.locator}, which is not healed in the same way."
                    conflicts[candidate] = reason, place.statement.site
        return conflicts

    def _objector(self, candidate: _Candidate, place: Place, made: tuple[Edit, ...]) -> _Candidate | None:
        if place.call is None:
            others = [each for each in self._actors[place.statement] if each is not candidate]
        else:
            others = [each for used, each in self._users[place.statement] if used.call in (place.call, None)]
        return next((each for each in others if each.edits.get(place) != made), None)

    def _broken(self) -> dict[_Candidate, tuple[str, CallSite]]:
        broken = {change.statement for change in self.changes if not _parses(change)}
        return {
            candidate: ("The line cannot be rewritten safely.", place.statement.site)
            for candidate in self._candidates
            for place in candidate.edits
            if place.statement in broken
        }


def _in_own_scope(healed: HealedUse) -> HealedUse:
    return healed.model_copy(update={"route": healed.route and in_own_scope(healed.route, healed.use.locator)})


def _find_ways(candidate: _Candidate, route: Route) -> None:
    reasons = []
    for way in (candidate.rewriter.in_place, candidate.rewriter.from_the_page):
        try:
            candidate.ways.append(way(route.locator))
        except Unpatchable as error:
            reasons.append(str(error))
    if not candidate.ways:
        candidate.refuse(reasons[0])


def _open_menu(candidate: _Candidate, group: list[_Candidate]) -> None:
    """Open the menu before the candidate acts, unless a check of the same test has left it open."""
    site, route = candidate.healed.use.used, candidate.healed.route
    assert route
    blocks = {each.healed.use.used and (each.healed.use.used.path, each.healed.use.used.block) for each in group}
    if len(blocks) > 1 and any(each.rewriter.check for each in group):
        raise Unpatchable("A menu must be opened first, and another line of the test may have left it open.")
    earlier = [each for each in group if site and each.healed.use.used and each.healed.use.used.line < site.line]
    if not (earlier and earlier[-1].rewriter.check):
        candidate.opening = candidate.rewriter.opening(route.reveal)


def _parses(change: Change) -> bool:
    try:
        return bool(Statement(change.statement.site.model_copy(update={"text": change.after})).calls)
    except Unpatchable:
        return False


def _near_a_heal(uses: Sequence[HealedUse], about: int | None) -> list[HealedUse]:
    """Return the uses that are healed, share a statement with one that is, or may show the attribute for test ids."""

    def statements(use: LocatorUse) -> set[Statement]:
        return {Statement(site) for site in (*use.built, use.used, *use.nested) if site}

    def may_be_test_id(use: LocatorUse) -> bool:
        return any(isinstance(part, BySelector) and TEST_ID.fullmatch(str(part.selector)) for part in use.locator.parts)

    def is_healed(each: HealedUse) -> bool:
        return each.route is not None and about in (None, each.heal)

    healed = {statement for each in filter(is_healed, uses) for statement in statements(each.use)}
    return [each for each in uses if is_healed(each) or may_be_test_id(each.use) or healed & statements(each.use)]


def _test_id_attribute(uses: Iterable[LocatorUse]) -> str | None:
    """Return the suite's own attribute for test ids, if one of its locators shows that it has one."""
    for link in (link for use in uses for link in links_of(use) if link.ran.name == "get_by_test_id"):
        if isinstance(part := link.parts[0], BySelector) and (found := TEST_ID.fullmatch(str(part.selector))):
            return found["attribute"]
    return None
