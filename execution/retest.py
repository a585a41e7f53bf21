"""A proposal's step failed untouched, so approving it is followed by running its scenarios again."""

from collections.abc import Iterable

from execution.models import Run
from execution.runs import run_again
from healing.models import Heal
from healing.review import affected_scenarios


def retest(heals: Iterable[Heal], actor: str) -> Run | None:
    """Run the scenarios that approved proposals affect, against the site where their elements last broke."""
    heals = [heal for heal in heals if heal.is_proposal and heal.status == Heal.Status.APPROVED]
    if not heals:
        return None
    broke = {"results__steps__heal__element__in": [heal.element for heal in heals]}
    latest = Run.objects.of(heals[0].project).filter(**broke).first()
    if latest is None:
        return None
    ids = sorted({scenario.pk for heal in heals for scenario in affected_scenarios(heal)})
    return run_again(latest, actor, ids)
