"""How far an element has come from its first snapshot while its locator goes on working.

Every pass refreshes a fingerprint, so a comparison with that would forget a change after one run and never see a
slow one. A fingerprint therefore also keeps the snapshot that it began with.
"""

from django.db.models import Exists, OuterRef, QuerySet

from bdd.models import Fingerprint, Step
from components.models import Selector
from engine.actions import ACTIONS
from engine.match.features import Features, identity
from engine.match.traits import Traits
from engine.model.fragility import is_positional
from engine.model.snapshots import ElementSnapshot
from healing.models import Heal
from projects.audit import audit
from projects.models import Project

WARN_BELOW = 0.9
ASPECTS = {
    "like_name": ("name", 4.0),
    "like_id": ("id", 2.0),
    "like_address": ("link", 2.0),
    "column": ("column", 1.5),
    "titles": ("section", 1.0),
    "tag": ("tag or role", 0.6),
    "role": ("tag or role", 0.6),
    "icon": ("icon", 0.7),
    "classes": ("classes", 0.7),
    "anchors": ("surroundings", 0.6),
    "region": ("surroundings", 0.4),
    "parents": ("surroundings", 0.3),
}
"""The matcher's features that vary with neither layout nor data: what each is called, and how much it counts."""


def note_match(step: Step, selector: Selector, seen: ElementSnapshot) -> float | None:
    """Keep and return how well the element that a step just passed on matches its first snapshot, from 0 to 1."""
    rows = Fingerprint.objects.of(step.project).filter(step=step, selector=selector)
    stored = rows.values_list("baseline", "match").first()
    if stored is None or selector.route.locator.has_variables:
        return None
    baseline, last_match = stored
    if not baseline:
        rows.update(baseline=seen.dump(), match=1)
        return 1.0
    itself, now = _compared(step, selector, baseline, seen)
    whole = sum(weight * itself[name] for name, (_, weight) in ASPECTS.items())
    kept = sum(weight * min(now[name], itself[name]) for name, (_, weight) in ASPECTS.items())
    match = round(kept / whole, 2) if whole else 1.0
    if match != last_match:
        rows.update(match=match)
    return match


def drifting(project: Project) -> QuerySet[Fingerprint]:
    """Return the fingerprints that have drifted, the worst first, unless a heal waits or has replaced their locator."""
    newer = Selector.unscoped.filter(element=OuterRef("selector__element"), position__lt=OuterRef("selector__position"))
    rows = Fingerprint.objects.of(project).filter(match__lt=WARN_BELOW)
    rows = rows.exclude(Exists(newer.filter(source=Selector.Source.APPROVED)))
    waiting = Heal.unscoped.filter(element=OuterRef("selector__element"), status=Heal.Status.PENDING, branch="")
    rows = rows.exclude(Exists(waiting))
    return rows.select_related("selector__element__page", "step__scenario").order_by("match", "id")


def changes(row: Fingerprint) -> list[str]:
    """Name what differs from the first snapshot, the weightiest first."""
    itself, now = _compared(row.step, row.selector, row.baseline, row.fingerprint.snapshot)
    return list(dict.fromkeys(word for name, (word, _) in ASPECTS.items() if now[name] < itself[name]))


def accept(project: Project, element_id: int, actor: str) -> bool:
    """Measure from the element's latest snapshot from now on. Return whether it had drifted."""
    rows = Fingerprint.objects.of(project).filter(selector__element=element_id)
    drifted = list(rows.filter(match__lt=1).select_related("selector__element"))
    for row in drifted:
        rows.filter(pk=row.pk).update(baseline=row.data["look"], match=1)
    if drifted:
        audit(project, actor, "element.look_accepted", drifted[0].selector.element)
    return bool(drifted)


def _compared(step: Step, selector: Selector, baseline: object, seen: ElementSnapshot) -> tuple[Features, Features]:
    """Compare the first snapshot with itself, and with `seen`.

    Data is left out: text that the step reads, and the words and the link of whatever stands at a position in a list.
    """
    first = ElementSnapshot.model_validate(baseline)
    is_any_item = bool(first.record_kind) and is_positional(selector.route.locator)
    ignores_text = is_any_item or ACTIONS[step.data["action"]].reads_text
    blank = {"href": "", "id": "", "test_id": ""} if is_any_item else {}
    old, new = (Traits(snapshot.model_copy(update=blank), ignores_text=ignores_text) for snapshot in (first, seen))
    return identity(old, old), identity(old, new)
