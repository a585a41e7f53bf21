"""Whether a locator that still matches has come to match another control."""

import re

from engine.fragility import asks_for_position, in_last_frame, is_positional, quoted_text
from engine.locators import Locator
from engine.looks import Fingerprint
from healing.similarity import Comparison
from healing.sought import LIST_KINDS, Sought
from healing.traits import Traits
from healing.vetoes import CHROME, differ, other_form, record_key
from healing.words import Relation, contradiction, likeness, relation


def is_same_control(sought: Sought, locator: Locator, seen: Fingerprint, *, superseded: bool) -> bool:
    """A locator that names its element is believed. One that counts, or that a heal replaced, must prove it."""
    old, new = sought.traits, sought.traits_of(seen.look)
    counts = is_positional(locator)
    if counts and _in_same_list(old, new) and not superseded:
        return asks_for_position(locator) or not _was_renumbered(sought, new)
    present = [sought.traits_of(look) for look in seen.others]
    if not old.is_control or sought.reads_text:
        return not (counts or superseded) or not _caption_moved(old, new, present)

    if (counts or superseded) and not old.shared_handle(new) and any(map(old.shared_handle, present)):
        return False
    renamed = relation(old.name, new.name) is not Relation.SAME and old.name != new.name
    worded = any(map(quoted_text, in_last_frame(locator)[-1:]))
    if renamed and contradiction(old.name, new.name) == "the opposite":
        return False
    if not counts and not superseded and (worded or old.shared_handle(new)):
        return True
    if _has_swapped(sought, new, present):
        return False
    if not counts and not superseded:
        return not renamed or contradiction(old.name, new.name) != "another action"
    if other_form(sought, new) or (sought.twins and _moved_section(old, new)):
        return False
    if superseded and sought.twins and old.record and old.record[0] not in new.record:
        return False
    if not renamed or (old.shared_handle(new) or old.shares_address(new)):
        return True
    return not old.names or (
        likeness(old.name, new.name) >= 0.6 and contradiction(old.name, new.name) != "another action"
    )


def is_its_neighbour(elsewhere: Fingerprint | None, seen: Fingerprint) -> bool:
    """Whether this is the version of the page that another route was made for, and the match is just a neighbour."""
    if elsewhere is None or elsewhere.look.digest == seen.look.digest:
        return False
    was_beside_it = any(look.digest == seen.look.digest for look in elsewhere.others)
    return was_beside_it and any(look.digest == elsewhere.look.digest for look in seen.others)


def _in_same_list(old: Traits, new: Traits) -> bool:
    """Another item at the position that the test asked for is what the test asked for. A menu is no list."""
    a, b = old.look, new.look
    if contradiction(old.name, new.name) in ("the opposite", "another action") or a.tag != b.tag:
        return False
    if a.record_kind in LIST_KINDS and not (
        old.is_field and old.name != new.name and a.field != b.field and old.kind != "tick"
    ):
        same_column = not a.column or not b.column or relation(a.column, b.column) is not Relation.DIFFERENT
        return (a.record_kind, a.slot) == (b.record_kind, b.slot) and same_column
    in_list = any(step.startswith("li[") for step in old.steps[-3:]) or a.role == "option"
    is_menu = a.region in CHROME or a.role in ("tab", "menuitem") or old.is_field
    return in_list and not is_menu and a.path == b.path


def _was_renumbered(sought: Sought, new: Traits) -> bool:
    """An id such as `remove-2` is made from a row's position, which is not what whoever recorded it meant.

    The first row is the exception, as tests do mean "the top result".
    """
    old = sought.traits
    index = old.look.record_index
    from_position = {str(index), str(index - 1)} & set(
        re.findall(r"\d+", " ".join((old.look.id, *old.look.anchors[:1])))
    )
    return (
        bool(from_position and index > 1 and old.record and not sought.reads_text)
        and record_key(sought) not in new.record
    )


def _caption_moved(old: Traits, new: Traits, present: list[Traits]) -> bool:
    """A value's text is what the step tests, so only its caption or its column can tell that it is another value."""
    for feature in ("column", "label"):
        ours, theirs = getattr(old.look, feature), getattr(new.look, feature)
        if ours and theirs and relation(ours, theirs) is not Relation.SAME:
            return any(relation(ours, getattr(other.look, feature)) is Relation.SAME for other in present)
        if ours and not theirs and feature == "column":
            return any(relation(ours, other.look.column) is Relation.SAME for other in present)
    return False


def _has_swapped(sought: Sought, new: Traits, present: list[Traits]) -> bool:
    """Whether the old element is plainly somewhere else on the page, or the match is plainly one of its neighbours."""
    old = sought.traits
    own = Comparison(old, new).identity
    if own > 0.9:
        return False
    namesakes = [
        each for each in present if each.kind == old.kind and (each.name == old.name or old.shared_handle(each))
    ]
    neighbours = [each for each in sought.others if each.kind == new.kind and each.name == new.name]
    scores = [Comparison(old, each).identity for each in namesakes] + [
        Comparison(each, new).identity for each in neighbours
    ]
    return max(scores, default=0) > own + 0.12


def _moved_section(old: Traits, new: Traits) -> bool:
    a, b = old.look, new.look
    return bool(a.section and b.section) and differ(a.section, b.section, old, new)
