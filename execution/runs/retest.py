"""A proposal's step failed untouched, so approving it is followed by running its scenarios again."""

from collections.abc import Iterable
from contextlib import suppress

from execution.fixes.cycles import start_retest
from execution.models import Run
from execution.runs.lifecycle import run_again
from healing.models import Heal
from healing.review import affected_scenarios
from projects.errors import Refused


def retest(heals: Iterable[Heal], actor: str) -> Run | None:
    """Retest what approved proposals and typed locators mend, in the run where their elements last broke.

    Where that run cannot take a retest, a new one runs every scenario that they affect, against the same site.
    """
    heals = [heal for heal in heals if heal.awaits_match or (heal.is_proposal and heal.status == Heal.Status.APPROVED)]
    heals = [heal for heal in heals if heal.can_be_retested]
    if not heals:
        return None
    broke = {"results__steps__heal__element__in": [heal.element for heal in heals]}
    latest = Run.objects.of(heals[0].project).filter(**broke, results__steps__heal__branch=heals[0].branch).first()
    if latest is None:
        return None
    mended = latest.outcomes.filter(fixes__heal__in=heals)
    if set(mended.values_list("fixes__heal", flat=True)) >= {heal.pk for heal in heals}:
        with suppress(Refused):
            return start_retest(latest, actor, only={result.pk for result in mended}).run
    ids = sorted({scenario.pk for heal in heals for scenario in affected_scenarios(heal)})
    return run_again(latest, actor, ids)
