"""Ranks candidates against what is sought, and answers heal, propose or gone. It touches no browser and no database."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from engine.looks import Look, PageLook
from engine.plans import Answer
from healing.grounds import Ground, doubt, grounds
from healing.similarity import Comparison
from healing.sought import Sought
from healing.traits import Traits
from healing.vetoes import cannot_act, is_copy, other_page, same_handle, veto
from healing.words import Relation, relation

SHORTLIST = 15
HEAL_SCORE = 0.5
HEAL_MARGIN = 0.06
PROPOSE_SCORE = 0.3
HIDDEN_PENALTY = 0.03

SUPPORT = {
    "record": "It is in the same row or card.",
    "group": "It comes under the same heading.",
    "form": "Its form has the same fields.",
    "near": "The text around it is much the same.",
    "kind": "It is the same kind of element.",
    "position": "It is in about the same place.",
}


@dataclass
class Ranked:
    index: int
    """Its place among the candidates that the matcher was given."""
    traits: Traits
    comparison: Comparison
    veto: str = ""
    grounds: list[Ground] = field(default_factory=list)
    confidence: float = 0.0

    @property
    def score(self) -> float:
        return self.comparison.score - HIDDEN_PENALTY * self.traits.look.hidden

    @property
    def standing(self) -> float:
        """The score, raised by a fact that identifies the element."""
        return self.score + 0.15 * max((ground.strength for ground in self.grounds), default=0)

    @property
    def reasons(self) -> tuple[str, ...]:
        support = (reason for feature, reason in SUPPORT.items() if self.comparison[feature] >= 0.7)
        return (*(ground.reason for ground in self.grounds), *support)


@dataclass(frozen=True)
class Match:
    answer: Answer
    ranking: list[Ranked]
    """The best few, one for each control, with those that are vetoed last."""
    why_not: str = ""


def match(sought: Sought, looks: Sequence[Look], page: PageLook | None = None, rejected: Collection[int] = ()) -> Match:
    candidates = [sought.traits_of(look) for look in looks]
    ranking = _rank(sought, candidates, rejected)
    allowed = [each for each in ranking if not each.veto]
    for each in allowed:
        each.confidence = _confidence(each, _margin(each, allowed))
    if not allowed or allowed[0].score < PROPOSE_SCORE:
        return Match(Answer.GONE, ranking, _why_gone(ranking))

    best = allowed[0]
    if same_handle(sought.traits, best.traits) not in ("id", "test id"):
        if elsewhere := other_page(sought, page or PageLook(), candidates):
            return Match(Answer.GONE, ranking, elsewhere)
    why_not = doubt(sought, best.traits, best.comparison, best.grounds)
    if not why_not and _margin(best, allowed) < HEAL_MARGIN:
        why_not = "Another element fits about as well."
    if not why_not and best.standing < HEAL_SCORE + 0.15:
        why_not = "Too much about it has changed."
    if why_not:
        for each in allowed:
            each.confidence = min(each.confidence, 0.75)
    return Match(Answer.PROPOSE if why_not else Answer.HEAL, ranking, why_not)


def _rank(sought: Sought, candidates: list[Traits], rejected: Collection[int]) -> list[Ranked]:
    able = [(index, each) for index, each in enumerate(candidates) if not cannot_act(sought, each)]
    scored = sorted((Ranked(i, each, Comparison(sought.traits, each)) for i, each in able), key=lambda r: -r.score)
    refused = [candidates[index] for index in rejected]
    shortlist = scored[:SHORTLIST]
    for each in shortlist:
        if any(other is each.traits or _one_control(other, each.traits) for other in refused):
            each.veto = "was rejected by a reviewer"
        each.veto = each.veto or veto(sought, each.traits, each.comparison)
        each.grounds = grounds(sought, each.traits, each.comparison, candidates)
    shortlist.sort(key=lambda each: (bool(each.veto), -each.standing))
    ranking: list[Ranked] = []
    for each in shortlist:
        if not any(_one_control(each.traits, better.traits) for better in ranking):
            ranking.append(each)
    # What wraps or sits inside a vetoed control is that control, and must not get in by the back door.
    for each in ranking:
        twin = next(
            (o for o in shortlist if o.veto and o.score > each.score and _one_control(o.traits, each.traits)), None
        )
        each.veto = each.veto or (twin.veto if twin else "")
    return sorted(ranking, key=lambda each: bool(each.veto))


def _one_control(a: Traits, b: Traits) -> bool:
    """Whether one is just a wrapper or an inner part of the other."""
    if not a.wraps(b) and not b.wraps(a):
        return False
    outer, inner = (a.look, b.look) if a.wraps(b) else (b.look, a.look)
    return outer.text == inner.text or ("click" in outer.can and not inner.can)


def _margin(best: Ranked, allowed: list[Ranked]) -> float:
    """The lead over the best candidate that would do something else. A hidden namesake is a copy for another layout."""

    def is_rival(other: Ranked) -> bool:
        namesake = relation(best.traits.name, other.traits.name) is Relation.SAME
        spare = namesake and other.traits.look.hidden and not best.traits.look.hidden
        return other is not best and not spare and not is_copy(best.traits, other.traits)

    return best.standing - max((other.standing for other in allowed if is_rival(other)), default=0.0)


def _confidence(ranked: Ranked, margin: float) -> float:
    odds = -4.0 + 6.5 * ranked.standing + 5.0 * min(margin, 0.3)
    return min(0.99, 1 / (1 + math.exp(-odds)))


def _why_gone(ranking: list[Ranked]) -> str:
    closest = max(ranking, key=lambda each: each.score, default=None)
    if closest is None or not closest.veto or closest.score < PROPOSE_SCORE:
        return "Nothing on the page resembles it."
    called = f', "{closest.traits.name[:60]}",' if closest.traits.name else ""
    return f"The closest element{called} {closest.veto}."
