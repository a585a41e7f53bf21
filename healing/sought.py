"""What the healer is looking for: a fingerprint or, where no run has left one, what the locator itself says."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from engine.actions import ACTIONS
from engine.actions.base import Needs
from engine.fragility import in_last_frame, is_xpath, quoted_text
from engine.locators import ByRole, BySelector, ByText, Filter, Locator, Nth, Part
from engine.looks import Fingerprint, Look
from engine.plans import PlannedStep
from engine.steps import Step
from engine.values import plain
from healing.traits import Traits

ABILITY = {
    Needs.CLICK: "click",
    Needs.TEXT_ENTRY: "fill",
    Needs.TICK: "tick",
    Needs.CHOICE: "choose",
    Needs.FILE: "file",
}
ROLE_ABILITY = {
    **dict.fromkeys(("textbox", "searchbox", "spinbutton"), "fill"),
    **dict.fromkeys(("checkbox", "radio", "switch"), "tick"),
    **dict.fromkeys(("button", "link", "tab", "menuitem"), "click"),
    "combobox": "choose",
}
ATTRIBUTES = {
    **dict.fromkeys(("data-testid", "data-test-id", "data-test", "data-qa", "data-cy"), "test_id"),
    **{same: same for same in ("id", "type", "href", "title", "placeholder", "value", "role")},
    **{"name": "field", "aria-label": "name", "alt": "name"},
}
SEEING = ("to_be_visible", "to_be_hidden", "to_be_attached", "to_be_in_viewport")


@dataclass(frozen=True)
class Sought:
    fingerprint: Fingerprint
    needs: Needs = Needs.CLICK
    reads_text: bool = False
    claim: str = ""
    """Text that the locator asserts is there."""
    scope: tuple[str, ...] = field(default=())
    """With no fingerprint, the words of what the locator says is around the element."""

    @property
    def was_seen(self) -> bool:
        return bool(self.fingerprint.look.path)

    def traits_of(self, look: Look) -> Traits:
        return Traits(look, blind_to_text=self.reads_text and not self.claim)

    @cached_property
    def traits(self) -> Traits:
        return self.traits_of(self.fingerprint.look)

    @cached_property
    def others(self) -> list[Traits]:
        return [self.traits_of(look) for look in self.fingerprint.others]

    @cached_property
    def twins(self) -> list[Traits]:
        """The elements that only their surroundings set apart from this one."""
        old = self.traits
        return [
            other
            for other in self.others
            if other.kind == old.kind
            and (other.name == old.name or bool(old.look.slot and other.look.slot == old.look.slot and not old.names))
        ]


def sought_by(planned: PlannedStep, fingerprint: Fingerprint | None) -> Sought:
    step, locator = planned.step, planned.known[0].route.locator
    action = ACTIONS[step.action]
    claim = _claim(step, locator)
    if fingerprint:
        return Sought(fingerprint, action.needs, action.reads_text, claim)
    look, scope = _read(locator, action.needs)
    return Sought(Fingerprint(look=look), action.needs, action.reads_text, claim, scope)


def _claim(step: Step, locator: Locator) -> str:
    if step.action not in SEEING and not ACTIONS[step.action].reads_text:
        return ""
    own, _ = _split(locator)
    labelled = ACTIONS[step.action].reads_text and any(isinstance(p, ByText) and p.kind == "label" for p in own)
    return "" if labelled else next(filter(None, map(quoted_text, reversed(own))), "")


def _split(locator: Locator) -> tuple[list[Part], list[Part]]:
    """Return the parts that describe the element itself, and those that describe what is around it."""
    parts = [part for part in in_last_frame(locator) if not isinstance(part, Nth)]
    last = max((i for i, part in enumerate(parts) if isinstance(part, ByRole | ByText | BySelector)), default=0)
    return parts[last:], parts[:last]


def _read(locator: Locator, needs: Needs) -> tuple[Look, tuple[str, ...]]:
    own, around = _split(locator)
    facts: dict[str, Any] = {}
    outer: list[dict[str, Any]] = []
    for part in around:
        outer += _facts(part)
    for part in own:
        *ancestors, last = _facts(part)
        outer += ancestors
        facts |= last
    if ability := ROLE_ABILITY.get(facts.get("role", "")) or ABILITY.get(needs):
        facts["can"] = (ability,)
    if facts.get("type") in ("submit", "button") and "value" in facts:
        facts["name"] = facts.pop("value")
    if "fill" in facts.get("can", ()) and "text" in facts:
        facts["label"] = facts.pop("text")
    facts["anchors"] = tuple(filter(None, (each.get("id") or each.get("test_id") for each in outer)))
    facts["parents"] = tuple(name for each in outer for name in each.get("classes", ()))
    scope = tuple(filter(None, (each.get("name") or each.get("text") or each.get("label") for each in outer)))
    return Look.model_validate(facts), scope


def _facts(part: Part) -> list[dict[str, Any]]:
    """Return what a part says of each element on its way, the one that it matches last."""
    if isinstance(part, ByRole):
        return [{"role": part.role, "name": plain(part.name)}]
    if isinstance(part, ByText):
        return [{{"alt_text": "name"}.get(part.kind, part.kind): plain(part.text)}]
    if isinstance(part, Filter):
        inner = next(filter(None, map(quoted_text, part.has.parts)), "") if part.has else ""
        return [{"text": text} if (text := plain(part.has_text) or inner) else {}]
    if not isinstance(part, BySelector):
        return [{}]
    source = plain(part.selector)[:1000].removeprefix("css=")
    piece = r"""(?:\[(?:[^][]|\[[^][]*\])*\]|\([^)]*\)|"[^"]*"|'[^']*'|%s)+"""
    if is_xpath(source):
        steps = re.findall(piece % r"[^/\[(]", source.removeprefix("xpath=").lstrip("("))
    else:
        links = [link.strip() for link in source.split(">>") if not link.strip().startswith("nth=")]
        steps = [
            s
            for link in links
            for s in ([link] if link.startswith("text=") else re.findall(piece % r"[^\s>+~\[(]", link))
        ]
    return [_selector_facts(step) for step in steps] or [{}]


def _selector_facts(step: str) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    if text := quoted_text(BySelector(kind="selector", selector=step)):
        facts["text"] = text
    if step.startswith("text="):
        return facts
    for name, value in re.findall(r"""[\[@]([\w-]+)\s*(?:[*^$~]?=|,)\s*["']?([^]"')]*)""", step):
        if name in ATTRIBUTES:
            facts[ATTRIBUTES[name]] = value
        elif name == "class":
            facts["classes"] = tuple(value.split())
    bare = re.sub(r"\[.*\]|\(.*\)", "", step)
    if tag := re.match(r"[a-zA-Z][\w-]*", bare):
        facts["tag"] = tag[0].lower()
    if found := re.search(r"#([\w-]+)", bare):
        facts["id"] = found[1]
    if classes := re.findall(r"\.([\w-]+)", bare):
        facts["classes"] = tuple(classes)
    return facts
