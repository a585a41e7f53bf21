"""Makes a heal of the element that a reviewer points at, among those that a failed step left as candidates."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from bdd.models import Step
from engine.match.rejections import is_ruled_out, is_same_element
from engine.model.candidates import CandidateElement, CandidateElements
from engine.model.plans import Route
from engine.model.snapshots import Fingerprint
from healing import review
from healing.memory import old_element_fields
from healing.models import Heal
from projects.errors import Refused
from projects.models import Project
from projects.storage.artifacts import store_photo

NEIGHBOURS = 20
"""How many candidates on each side of the chosen one are remembered with it, so that none is later taken for it."""
POINTED_AT = "A reviewer pointed at it in the failed page."
LOSES_MARKS = "It lacks a class or an attribute that the check's locator asked for, so that is no longer checked."


class Candidate(CandidateElement):
    """A candidate as a step's result stores it."""

    photo: dict[str, Any] = {}
    rejected_with: int | None = None
    """The heal by which it was rejected. It is never stored: `mark_rejected` sets it."""

    @cached_property
    def route(self) -> Route:
        return Route(locator=self.locator)

    @property
    def kind(self) -> str:
        return self.snapshot.role or ("text" if self.snapshot.leaf and not self.snapshot.can else self.snapshot.tag)

    @property
    def rejection(self) -> str | None:
        if self.rejected_with is None:
            return None
        return f"That element was rejected with heal {self.rejected_with}. Undo that rejection first."

    @property
    def warning(self) -> str | None:
        return self.rejection or (LOSES_MARKS if self.loses_marks else None)

    @property
    def marked_photo(self) -> dict[str, Any]:
        return self.photo | {"box": self.box} if self.photo and self.box else {}


def store_candidates(project: Project, found: CandidateElements) -> list[dict[str, Any]]:
    """Store the picture, and return what a step's result holds."""
    photo = store_photo(project, found.photo)
    return [each.dump() | {"photo": photo} for each in found.elements]


def approve_candidate(
    step: Step,
    candidates: Sequence[Candidate],
    number: int,
    proposal: Heal | None,
    actor: str,
    comment: str,
    branch: str = "",
) -> Heal:
    """Approve the candidate with this number, counted from 1, in place of any `proposal` that waits for the step.

    Call it under the project's lock.
    """
    if not 1 <= number <= len(candidates):
        raise Refused(f"There is no such candidate. Choose one from 1 to {len(candidates)}.")
    candidate, fingerprint = candidates[number - 1], _fingerprint(candidates, number - 1)
    if proposal and proposal.key == candidate.route.key and not proposal.awaits_match:
        review.approve(proposal, actor, comment)
        return proposal
    heal = Heal(
        project=step.project,
        element=step.element,
        step=step,
        branch=branch,
        key=candidate.route.key,
        confidence=1,
        reasons=["Its locator matched this element and no other."],
        doubt=f"{POINTED_AT} {candidate.warning or ''}".strip(),
        new_data=candidate.route.dump(),
        new_fingerprint=fingerprint.dump(),
        new_photo=candidate.marked_photo,
        **old_element_fields(step, branch),
    )
    # A run would go on ruling a rejected element out, and so fail by the approved locator.
    if rejection := mark_rejected(step, [candidate], branch)[0].rejection:
        raise Refused(rejection)
    proposed = proposal.new_element if proposal else None
    is_the_proposed_element = proposed is not None and is_same_element(proposed, candidate.snapshot)
    review.approve_instead(heal, proposal, actor, comment, rejects=not is_the_proposed_element)
    return heal


def _fingerprint(candidates: Sequence[Candidate], index: int) -> Fingerprint:
    """Return what stands for the element until a run has passed by it, and taken a whole fingerprint."""
    chosen, candidates = candidates[index], sorted(candidates, key=lambda each: each.position)
    index = candidates.index(chosen)
    around = (*candidates[max(index - NEIGHBOURS, 0) : index], *candidates[index + 1 : index + 1 + NEIGHBOURS])
    return Fingerprint(snapshot=chosen.snapshot, others=tuple(each.snapshot for each in around), page=chosen.page)


def mark_rejected(step: Step, candidates: Sequence[Candidate], branch: str = "") -> list[Candidate]:
    """Return the candidates, each with the heal by which a reviewer rejected it, if there is one."""
    missing = Fingerprint.model_validate({"look": old_element_fields(step, branch)["old_look"]}).snapshot
    heals = Heal.objects.of(step.project).filter(element=step.element, status=Heal.Status.REJECTED)
    rejections = [(heal, heal.new_element) for heal in heals if heal.holds_on(branch)]

    def rejected_with(candidate: Candidate) -> int | None:
        for heal, before in rejections:
            if is_ruled_out(candidate.snapshot, before, missing) if before else heal.key == candidate.route.key:
                return heal.pk
        return None

    return [each.model_copy(update={"rejected_with": rejected_with(each)}) for each in candidates]
