"""One look through a page and its frames for what a description means."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Error, Frame

from engine import probe
from engine.actions import ACTIONS
from engine.actions.base import Needs
from engine.actions.checks import checks_absence, checks_many
from engine.actions.values import ELEMENT_VALUE_CHECKS
from engine.browser.session import Session
from engine.locate.candidates import Candidate
from engine.model.errors import Cause, StepFailed
from engine.model.locators import Described, Locator
from engine.model.snapshots import ElementSnapshot
from engine.model.steps import Step
from engine.model.values import Frozen, resolve
from engine.portable.page_search import PageSearch
from engine.portable.waiting import is_page_changing

NEED_BY_ACTION = {
    **dict.fromkeys(("to_be_checked", "to_be_indeterminate"), "tick"),
    **dict.fromkeys(("to_have_value", "to_have_values", "to_have_selected", "to_be_editable", "to_be_empty"), "input"),
    **dict.fromkeys(("set_value", "press_sequentially"), "input"),
    **dict.fromkeys(("to_be_enabled", "to_be_disabled", "to_be_focused", "blur"), "control"),
    **dict.fromkeys(("to_have_text", "to_contain_text"), "value"),
    **dict.fromkeys(("to_be_visible", "to_be_hidden"), "sight"),
}
NEED_BY_KIND = {
    Needs.CLICK: "click",
    Needs.TEXT_ENTRY: "fill",
    Needs.TICK: "tick",
    Needs.CHOICE: "choose",
    Needs.FILE: "file",
    Needs.KEYS: "control",
}


def need_of(step: Step) -> str:
    """Return which of the probe's `FITS` says what can take the step."""
    if NEED_BY_ACTION.get(step.action) == "sight" and checks_absence(step):
        return "absence"
    if step.action in ELEMENT_VALUE_CHECKS:
        return "input" if step.target and step.target.noun in ("field", "list") else "value"
    if step.action == "dblclick" or step.options.get("button") == "right" or step.options.get("click_count", 1) != 1:
        return "point"
    action = ACTIONS[step.action]
    reads_value = action.reads_text and not action.is_check and not checks_many(step)
    return NEED_BY_ACTION.get(step.action) or NEED_BY_KIND.get(action.needs) or ("value" if reads_value else "any")


class Scope(Frozen):
    """A region as the probe found it. One that is only what comes under a heading has no tag."""

    role: str = ""
    name: str = ""
    tag: str = ""
    style: str = ""
    text: str = ""
    """The page's own words for what the person called it."""
    is_record: bool = False


class Details(Frozen):
    snapshot: ElementSnapshot
    scopes: tuple[Scope, ...] = ()
    itself: Scope | None = None
    """Set when the element is a region or a group of choices, which its title names."""


@dataclass(frozen=True)
class Match:
    session: Session
    frame: Frame
    number: int
    known: Details | None = None

    async def details(self) -> Details:
        return self.known or Details.model_validate(await ask(self.session, self.frame, "details", self.number))

    async def candidate(self) -> Candidate:
        return Candidate(self.session, self.frame, self.number, (await self.details()).snapshot)


@dataclass
class Sweep(PageSearch[Match]):
    """The best matches for one reading of a step."""

    reading: Locator

    def __post_init__(self) -> None:
        *regions, element = self.parts
        self.regions_wanted, self.position = len(regions), element.index

    @property
    def parts(self) -> list[Described]:
        return [part for part in self.reading.parts if isinstance(part, Described)]


async def ask(session: Session, frame: Frame, question: str, *values: object) -> Any:
    answer = await probe.ask(frame, question, *values)
    return json.loads(session.scrub_snapshots(answer))


async def sweep(session: Session, step: Step, reading: Locator) -> Sweep:
    result = Sweep(reading, any_will_do=step.action == "to_be_visible")
    parts: list[dict[str, Any]] = [
        {"name": resolve(part.name, session.variables), "noun": part.noun, "index": part.index} for part in result.parts
    ]
    if any(part.name and not str(each["name"]).strip() for part, each in zip(result.parts, parts, strict=True)):
        raise StepFailed(Cause.DATA_ISSUE, f"A variable is empty, so {reading} could be anything.")

    async def discover(frame: Frame, parts: Sequence[dict[str, Any]]) -> tuple[dict[str, Any], list[Match]]:
        wanted = {"parts": parts, "need": need_of(step), "every": checks_many(step)}
        answer = await ask(session, frame, "discover", wanted)
        count, hidden = answer.get("count", 0), answer.get("hidden", 0)
        only = Details.model_validate(answer["only"]) if answer.get("only") else None
        return answer, [Match(session, frame, n, only if n < count else None) for n in range(count + hidden)]

    try:
        await result.search(session.tab(step.tab).main_frame, parts, discover)
    except Error as error:
        if "TypeError" in error.message or "ReferenceError" in error.message:
            raise RuntimeError(f"The probe failed: {session.scrub(error.message)}") from None
        if not is_page_changing(error):
            raise
    return result
