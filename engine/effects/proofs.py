"""Says what would prove a candidate whose words do not, and whether what it did is that proof."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from urllib.parse import urlsplit

from engine.actions import ACTIONS
from engine.effects.calls import path_of
from engine.effects.comparing import Leeway, field_key, is_comparable, is_same, same_path
from engine.effects.inputs import LOADS, control_of, enters_text, is_input, next_with_element
from engine.effects.values import Values
from engine.match.names import same_words
from engine.model.effects import Call, Effect
from engine.model.plans import PlannedStep
from engine.model.snapshots import ElementSnapshot

FIELD_ABILITIES = frozenset(("fill", "choose", "tick", "file"))


class Evidence(StrEnum):
    WRITES = "writes"
    ADDRESS = "address"
    """It is a link to where the step led."""
    DESTINATION = "destination"
    """It asks for, leads to or downloads the same."""
    CARRIER = "carrier"
    """A later call carries what is entered into it."""
    NEXT_ELEMENT = "next element"
    SWITCHES = "switches"
    """It adds, takes away or ticks the same controls, and the next call is then as before."""


@dataclass(frozen=True)
class Wanted:
    evidence: Evidence
    carrier: Call | None = None
    carried_at: int = 0
    """The index of the step that sends the carrier."""


def telling_writes(effect: Effect | None) -> list[Call]:
    """Return the writes that a trial must see again, or none if no write tells the step's control from others."""
    if effect is None or not any(is_comparable(call) and call not in effect.shared for call in effect.writes):
        return []
    return list(effect.writes)


def telling_read(effect: Effect) -> Call | None:
    """Return the first read that is the step's alone, other than that of the page which it leads to."""
    reads = (call for call in effect.reads if call.fields or call.path != effect.led_to)
    return next((call for call in reads if call not in effect.shared), None)


def wanted_of(steps: Sequence[PlannedStep], index: int, candidate: ElementSnapshot, values: Values) -> Wanted | None:
    """Return what would prove the candidate, or None if nothing could, so that it must not be tried."""
    planned = steps[index]
    effect = planned.effect or Effect()
    if not is_input(planned.step) or not planned.fingerprint:
        return None
    if FIELD_ABILITIES & set(candidate.can) and not ACTIONS[planned.step.action].navigates:
        saves_itself = telling_writes(effect) and not effect.entered
        if saves_itself:
            return Wanted(Evidence.WRITES)
        # A box with the same words in another place need only leave the next call as it was.
        is_namesake = "tick" in candidate.can and same_words(candidate.words, planned.fingerprint.snapshot.words)
        later = _next_call(steps, index) if is_namesake else None
        return _carrier(steps, index) or (later if later and later.carrier and later.carrier.fields else None)
    if effect.writes and _is_other_state(candidate, planned.fingerprint.snapshot, effect, values):
        return None
    if effect.writes:
        return Wanted(Evidence.WRITES) if telling_writes(effect) else None
    if _leaves_the_page(candidate.href):
        has_its_address = _has_its_address(candidate, planned.fingerprint.snapshot)
        return Wanted(Evidence.ADDRESS) if has_its_address or _leads_there(candidate.href, effect, values) else None
    if "fill" in candidate.can and (carrier := _carrier(steps, index)):
        return carrier
    if effect.opens_next and not effect.led_to and ("disclose" in candidate.can or _is_operated_next(steps, index)):
        return Wanted(Evidence.NEXT_ELEMENT)
    if telling_read(effect) or effect.downloads or (effect.led_to and effect.appeared):
        return Wanted(Evidence.DESTINATION)
    if effect.opens_next and _is_operated_next(steps, index):
        return Wanted(Evidence.NEXT_ELEMENT)
    call = _next_call(steps, index) if effect.switched and not effect.led_to else None
    return replace(call, evidence=Evidence.SWITCHES) if call else None


def same_destination(before: Effect, now: Effect, appeared: Sequence[str], leeway: Leeway) -> str | None:
    """Say how a step that sends no write has done the same again, or return None if it has not.

    Several controls may lead to one page, as Save and Cancel do, so most of what appeared there must appear again.
    """
    if before.downloads:
        return f'It downloads "{now.downloads[0]}"' if before.downloads == now.downloads else None
    read = telling_read(before)
    asks_the_same = read is not None and any(is_same(read, call, leeway) for call in now.reads)
    leads_there = bool(before.led_to and now.led_to) and same_path(before.led_to, now.led_to, leeway)
    if read and asks_the_same and (leads_there or not now.led_to):
        return f"It asks for {read.endpoint}"
    shows_the_same = 2 * len(set(before.appeared) & set(appeared)) >= len(before.appeared) > 0
    return f"It leads to {before.led_to}" if leads_there and shows_the_same else None


def switches_the_same(before: Effect, now: Effect) -> bool:
    """Whether most of the controls that either one switched are switched by both, and half of the texts come again."""
    shows_the_same = 2 * len({*before.appeared} & {*now.appeared}) >= len(before.appeared)
    return shows_the_same and 2 * len({*before.switched} & {*now.switched}) > len({*before.switched, *now.switched})


def next_write(steps: Sequence[PlannedStep], index: int) -> Wanted | None:
    """Return the first telling write from this step on, which shows that the way to it was the right one."""
    for later in range(index, len(steps)):
        if steps[later].step.action in LOADS:
            break
        if not enters_text(steps[later].step) and (writes := telling_writes(steps[later].effect)):
            return Wanted(Evidence.CARRIER, writes[0], later)
    return None


def _next_call(steps: Sequence[PlannedStep], index: int) -> Wanted | None:
    """Return the first telling call of a later step."""
    for later, planned in enumerate(steps[index + 1 :], index + 1):
        effect = planned.effect or Effect()
        if call := next(iter(telling_writes(effect)), None) or telling_read(effect):
            return Wanted(Evidence.CARRIER, call, later)
    return None


def _is_other_state(candidate: ElementSnapshot, old: ElementSnapshot, effect: Effect, values: Values) -> bool:
    """Whether the step used to turn its control into the candidate. Both states of a toggle may send one request."""
    return values.of_text(candidate.words) in effect.appeared and not same_words(candidate.words, old.words)


def _is_operated_next(steps: Sequence[PlannedStep], index: int) -> bool:
    """Whether the test goes on to use what was opened. A message that any control might bring up proves nothing."""
    following = next_with_element(steps, index)
    return following is not None and is_input(steps[following].step)


def _leaves_the_page(href: str) -> bool:
    return bool(href) and (not href.startswith("#") or href.startswith(("#/", "#!")))


def _has_its_address(link: ElementSnapshot, old: ElementSnapshot) -> bool:
    """Under the same words, a link may gain a query, such as one that says where to come back to."""
    return link.href == old.href or (same_words(link.words, old.words) and link.href.partition("?")[0] == old.href)


def _leads_there(href: str, effect: Effect, values: Values) -> bool:
    if not href.startswith(("/", "#")) or href.startswith("//"):
        return False
    parts = urlsplit(href)
    if parts.query or not effect.led_to or any(call.fields for call in effect.reads[:1]):
        return False
    path = path_of(href, values, with_route=True)
    return effect.led_to == (path if parts.path else effect.page.partition("#")[0] + path)


def _carrier(steps: Sequence[PlannedStep], index: int) -> Wanted | None:
    """Return the first call that carries what this step, or a later one, enters into the step's field."""
    planned = steps[index]
    assert planned.fingerprint is not None
    on_it = [each.effect for each in steps[index:] if each.effect and control_of(each) == control_of(planned)]
    entries = [effect.entered for effect in on_it if effect.entered]
    name = field_key(planned.fingerprint.snapshot.field)

    def carries(call: Call) -> bool:
        if any(entry in text for entry in entries for text in (call.path, *call.fields.values())):
            return True
        # A choice whose key or value is a number may be only a position, which another choice has taken since.
        pairs = ((field_key(key.rpartition(".")[2]), value) for key, value in call.fields.items())
        return any(key == name and value and not re.search(r"\d", key + value) for key, value in pairs)

    for later in range(index, len(steps)):
        effect = steps[later].effect or Effect()
        if carrier := next(filter(carries, filter(is_comparable, (*effect.writes, *effect.reads))), None):
            return Wanted(Evidence.CARRIER, carrier, later)
    return None
