"""The five-point gate: an action's element is unique, visible, enabled, stable and in scope."""

from enum import StrEnum

from playwright.async_api import Error

from engine import probe
from engine.actions import ACTIONS
from engine.actions.base import Needs
from engine.actions.selenium import follows_selenium
from engine.browser.session import Session
from engine.model.fragility import is_positional
from engine.model.locators import Locator
from engine.model.snapshots import Fingerprint
from engine.model.steps import Step
from engine.model.values import Frozen
from engine.portable.waiting import is_page_changing

POINTING = (Needs.CLICK, Needs.TICK)
"""For these, Playwright checks stability itself as it acts."""
OPERATING = (*POINTING, Needs.TEXT_ENTRY, Needs.CHOICE, Needs.KEYS)


class Obstacle(StrEnum):
    MISSING = "missing"
    AMBIGUOUS = "ambiguous"
    IMPOSTOR = "impostor"
    UNFIT = "unfit"
    HIDDEN = "hidden"
    DISABLED = "disabled"
    MOVING = "moving"
    COVERED = "covered"
    OVERLAPPED = "overlapped"
    """Something fixed lies over it, such as a sticky bar, which scrolling may clear."""


POINT_FAILED = {
    **dict.fromkeys((Obstacle.MISSING, Obstacle.AMBIGUOUS, Obstacle.IMPOSTOR, Obstacle.UNFIT), "unique"),
    Obstacle.HIDDEN: "visible",
    Obstacle.DISABLED: "enabled",
    Obstacle.MOVING: "stable",
    **dict.fromkeys((Obstacle.COVERED, Obstacle.OVERLAPPED), "in_scope"),
}


class Cover(Frozen):
    text: str
    modal: bool


class Inspection(Frozen):
    """What a locator matches right now."""

    count: int
    stable: bool = True
    cover: Cover | None = None
    takes_text: bool = False
    fingerprint: Fingerprint | None = None


async def inspect(session: Session, step: Step, locator: Locator, before: Fingerprint | None = None) -> Inspection:
    """Describe what the locator matches. If that is just as it was `before`, the page only says so, in one call."""
    needs = ACTIONS[step.action].needs
    options = {
        "acting": needs in OPERATING or step.action == "hover",
        "clicking": needs is Needs.CLICK,
        "typing": needs is Needs.TEXT_ENTRY,
        "steady": needs in OPERATING and needs not in POINTING,
        "before": before and _what_must_hold(before, locator),
    }
    found, unless = session.locate(step.tab, locator), "isAsBefore" if before else None
    try:
        answer = await probe.evaluate_on_all(found, "inspect", options, default="", unless=unless)
    except Error as error:
        if is_page_changing(error):
            return Inspection(count=0)
        if "TypeError" in error.message or "ReferenceError" in error.message:
            raise RuntimeError(f"The probe failed: {session.scrub(error.message)}") from None
        raise
    if answer == "":
        return Inspection(count=0)
    changes: dict[str, object] = {"open_requests": session.traffic.open_keys()}
    if answer is None:
        inspection = Inspection(count=1, takes_text=needs is Needs.TEXT_ENTRY, fingerprint=before)
    else:
        inspection = Inspection.model_validate_json(masked := session.scrub_snapshots(answer))
        if masked != answer:
            changes["digest"] = ""  # Guesses at a secret could be tried against it.
    if inspection.fingerprint is None:
        return inspection
    return inspection.model_copy(update={"fingerprint": inspection.fingerprint.model_copy(update=changes)})


def _what_must_hold(before: Fingerprint, locator: Locator) -> dict[str, object]:
    """Return what the page checks of a former element. The numbers beside it count unless it is found by its name."""
    snapshot = before.snapshot
    is_found_by_name = bool(snapshot.name or snapshot.label or snapshot.test_id) and not is_positional(locator)
    return {"digest": before.digest, "name": snapshot.name, "near": None if is_found_by_name else snapshot.near}


def obstacle_in(inspection: Inspection, step: Step) -> Obstacle | None:
    """Return the first point of the gate that does not hold."""
    needs = ACTIONS[step.action].needs
    if inspection.fingerprint is None:
        return Obstacle.AMBIGUOUS if inspection.count else Obstacle.MISSING
    snapshot = inspection.fingerprint.snapshot
    if needs is Needs.TEXT_ENTRY and not inspection.takes_text:
        return Obstacle.UNFIT
    if step.options.get("force") or follows_selenium(step):
        return None
    # Keys for the page as a whole reach a modal dialog, and an element with no size can be scrolled to.
    if (needs is Needs.KEYS and snapshot.tag in ("html", "body")) or step.action == "scroll_into_view_if_needed":
        return None
    if snapshot.hidden and needs not in (Needs.PRESENCE, Needs.FILE):
        return Obstacle.HIDDEN
    if snapshot.disabled and needs in (*OPERATING, Needs.FILE):
        return Obstacle.DISABLED
    if not inspection.stable:
        return Obstacle.MOVING
    if inspection.cover and inspection.cover.modal:
        return Obstacle.COVERED
    return Obstacle.OVERLAPPED if inspection.cover and needs in POINTING else None


def points(step: Step, obstacle: Obstacle | None) -> dict[str, bool]:
    """Return the points that this step was held to, up to the one that failed."""
    needs = ACTIONS[step.action].needs
    asked = {Needs.PRESENCE: ["unique"], Needs.FILE: ["unique", "enabled"], Needs.SIGHT: ["unique", "visible"]}
    names = asked.get(needs, ["unique", "visible", "enabled", "stable", "in_scope"])
    if step.action == "hover":
        names = [*names, "stable", "in_scope"]
    if step.options.get("force"):
        names = ["unique"]
    failed = POINT_FAILED.get(obstacle) if obstacle else None
    reached = names[: names.index(failed) + 1] if failed in names else names
    return {name: name != failed for name in reached}
