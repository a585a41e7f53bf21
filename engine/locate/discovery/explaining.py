"""Says why a description found no element or several, and what to write instead."""

from rapidfuzz import fuzz, process

from engine.browser.session import Session
from engine.locate.discovery.sweeps import Sweep, ask
from engine.model.errors import Cause, StepFailed
from engine.model.literals import written
from engine.model.snapshots import ElementSnapshot
from engine.model.values import plain

LISTED = 5
RECORD_NOUNS = ("row", "card", "item")
ORDINALS = ("first", "second", "third", "fourth", "fifth")
LANDMARKS = {"banner": "header", "contentinfo": "footer", "complementary": "sidebar", "navigation": "navigation"}


class NotInRecord(StepFailed):
    """The row or card that the step names is on the page, but does not say what it should."""


async def explain(session: Session, sweep: Sweep) -> StepFailed:
    wanted, expected = sweep.parts[-1], str(sweep.reading)
    if not sweep.has_regions:
        missing = sweep.parts[sweep.regions_found]
        message = f"The page does not have {missing}.{_did_you_mean(await _near_regions(session, sweep))}"
        return StepFailed(Cause.SELECTOR_DRIFT, message, expected=expected, found="none")
    if sweep.matches and wanted.index is None:
        return await _ambiguity(sweep)
    if sweep.matches:
        count = f"only {len(sweep.matches)}"
        return StepFailed(Cause.ASSERTION_MISMATCH, f"The page has {count} of these.", expected=expected, found=count)
    if sweep.hidden:
        message = f"{_capital(expected)} is on the page but hidden. Add the step that shows it."
        return StepFailed(Cause.ASSERTION_MISMATCH, message, expected=expected, found="it is not visible")
    if wanted.noun == "text":
        message = f"The page does not show {expected}."
        kind = NotInRecord if any(part.noun in RECORD_NOUNS for part in sweep.parts[:-1]) else StepFailed
        return kind(Cause.ASSERTION_MISMATCH, message, expected=written(wanted.name), found="no such text")
    offered = [name for frame in sweep.frames for name in await ask(session, frame, "offered")]
    close = process.extract(plain(wanted.name), offered, scorer=fuzz.WRatio, processor=str.casefold, score_cutoff=70)
    hint = _did_you_mean(await _near_regions(session, sweep) or [name for name, _, _ in close])
    found = ", ".join(map(written, offered[:12])) + (" and more" if offered[12:] else "")
    message = f"{_capital(expected)} was not found.{hint}"
    return StepFailed(Cause.SELECTOR_DRIFT, message, expected=expected, found=found or "nothing that can take the step")


async def _near_regions(session: Session, sweep: Sweep) -> list[str]:
    return [name for frame in sweep.frames for name in await ask(session, frame, "nearRegions")]


def _did_you_mean(names: list[str]) -> str:
    return f" Did you mean {' or '.join(map(written, names[:3]))}?" if names else ""


async def _ambiguity(sweep: Sweep) -> StepFailed:
    snapshots = [(await match.details()).snapshot for match in sweep.matches[:LISTED]]
    ways = zip(*map(_regions, snapshots), strict=True)
    places = next((each for each in ways if all(each) and len(set(each)) == len(each)), None)
    name = plain(sweep.parts[-1].name) or f"the {sweep.parts[-1].noun}"
    if places:
        options = [f"{name} in {place}" for place in places]
        hint = f"Say what it is within, as in: {options[0]}."
    else:
        options = [
            f"the {place} {name} {snapshot.role}".strip() for place, snapshot in zip(ORDINALS, snapshots, strict=False)
        ]
        hint = f"Say what region it is within, or which one it is, as in: {options[0]}."
    count = len(sweep.matches)
    return StepFailed(
        Cause.SELECTOR_DRIFT,
        f"{_capital(str(sweep.reading))} is ambiguous: {count} elements match. {hint}",
        expected="one element",
        found="; ".join(options) + (f"; and {count - LISTED} more" if count > LISTED else ""),
    )


def _regions(snapshot: ElementSnapshot) -> tuple[str, ...]:
    """Return each way to say where it is, with "" for one that does not apply."""
    record = "row" if snapshot.record_kind == "row" else "card"
    texts = [*snapshot.record[:3], "", "", ""][:3]
    return (
        *(text and f"the {record} for {text}" for text in texts),
        snapshot.group and f"the {snapshot.group} {'dialog' if snapshot.region == 'dialog' else 'section'}",
        snapshot.section and f"the {snapshot.section} section",
        f"the {LANDMARKS[snapshot.region]}" if snapshot.region in LANDMARKS else "",
    )


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
