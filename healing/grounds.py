"""What makes a candidate more than similar, and what still casts doubt on it.

A heal needs a ground: one fact that identifies the element by itself. A high score without one is only a proposal.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.actions.base import Needs
from healing import lexicon
from healing.similarity import Comparison
from healing.sought import Sought
from healing.traits import Traits
from healing.vetoes import CHROME, best_rival, differ, same_handle
from healing.words import Relation, gist, handle_words, relation, share, tokens, without_asides


class Ground(NamedTuple):
    strategy: str
    reason: str
    strength: float


def grounds(sought: Sought, new: Traits, comparison: Comparison, page: Sequence[Traits]) -> list[Ground]:
    """`page` is every candidate, since a fact identifies an element only if the others do not share it."""
    found = (
        _by_handle(sought, new, page),
        _by_address(sought, new),
        _by_name(sought, new, comparison),
        _by_handle_words(sought, new),
        _by_cell(sought, new),
        _by_form(sought, new, page),
        _by_classes(sought, new, page),
    )
    return sorted(filter(None, found), key=lambda ground: -ground.strength)


def _by_handle(sought: Sought, new: Traits, page: Sequence[Traits]) -> Ground | None:
    old = sought.traits
    if not (kind := same_handle(old, new)):
        return None
    name = new.handles[kind]
    if any(
        name in other.handles.values()
        for other in (*sought.others, *page)
        if other is not new and not other.look.hidden
    ):
        return None
    return Ground("attribute", f'It has the same {kind}, "{name}".', 1.0)


def _by_address(sought: Sought, new: Traits) -> Ground | None:
    old = sought.traits
    if (
        old.address
        and old.address == new.address
        and old.address not in ("/", sought.fingerprint.page.path.rstrip("/"))
    ):
        return Ground("address", "It links to the same address.", 0.8)
    return None


def _by_name(sought: Sought, new: Traits, comparison: Comparison) -> Ground | None:
    old = sought.traits
    if sought.claim and relation(sought.claim, new.name) is Relation.SAME:
        return Ground("name", f'It still says "{new.name}".', 1.0)
    for ours, theirs in [(a, b) for a in old.names for b in new.names if a == old.name or b == new.name]:
        if relation(ours, theirs) is Relation.SAME:
            literal = ours.casefold().strip(" :*") == theirs.casefold().strip(" :*")
            reason = f'It has the same name, "{theirs}".' if literal else f'"{theirs}" means the same as "{ours}".'
            return Ground("name", reason, 1.0 if literal else 0.85)
    if sought.was_seen and old.kind == new.kind and _is_rewording(sought, new):
        return Ground("rewording", f'"{new.name}" is a rewording of "{old.name}".', 0.6)
    return None


def _is_rewording(sought: Sought, new: Traits) -> bool:
    """Words may be dropped, or added from the element's own surroundings, if none of them changes the meaning."""
    old, page = sought.traits, sought.fingerprint.page
    ours, theirs = gist(without_asides(old.name)), gist(without_asides(new.name))
    known = old.handle_words | old.address_words | gist(f"{old.look.group} {old.look.section} {page.heading}")
    known |= old.record_words | frozenset(word for name in old.names for word in tokens(name))
    if not ours & theirs or (ours ^ theirs) & (lexicon.VERBS | lexicon.SCOPES):
        return False
    return theirs - ours <= known and (theirs <= ours or ours <= theirs)


def _by_handle_words(sought: Sought, new: Traits) -> Ground | None:
    """`#save-btn` is the button that says Save, and `total` is `cart-total` if "Total" introduces it."""
    old = sought.traits
    words = old.handle_words
    if not words or (sought.was_seen and old.names):
        return None
    name = gist(new.name)
    if words == new.handle_words and not any(words == other.handle_words for other in sought.others):
        return Ground("attribute", "Its id or test id has the same words.", 0.8)
    if (
        name
        and name <= words <= name | new.handle_words | gist(f"{new.look.group} {new.look.section}") | new.record_words
    ):
        return Ground("attribute", f'The locator\'s words name it: "{new.name}".', 0.7)
    if not name and not old.is_control and words < new.handle_words and len(new.handle_words - words) == 1:
        extra = new.handle_words - words
        return None if extra & lexicon.SCOPES else Ground("attribute", "Its id or test id only gained a word.", 0.5)
    return None


def _by_cell(sought: Sought, new: Traits) -> Ground | None:
    a, b = sought.traits.look, new.look
    if not a.record_kind or a.record_kind != b.record_kind or sought.traits.names or sought.traits.kind != new.kind:
        return None
    if a.tag != b.tag or (relation(a.column, b.column) is not Relation.SAME if a.column else a.slot != b.slot):
        return None
    if sought.traits.record and sought.traits.record[0] in new.record:
        where = f'in the "{b.column}" column of' if b.column else "at the same place in"
        return Ground(
            "record", f'It is {where} the {b.record_kind.replace("listitem", "item")} for "{a.record[0]}".', 0.9
        )
    return None


def _by_form(sought: Sought, new: Traits, page: Sequence[Traits]) -> Ground | None:
    """The one button that sends the same form is the same button, if both names just say "go ahead"."""
    old = sought.traits
    if "submit" not in old.look.can or "submit" not in new.look.can or share(old.form, new.form) < 0.7:
        return None
    for one, rest in ((old, sought.others), (new, page)):
        rivals = (o for o in rest if o is not one and "submit" in o.look.can and o.look.form == one.look.form)
        if any(gist(rival.name) & lexicon.COMMITS and not rival.look.hidden for rival in rivals):
            return None
    ours, theirs = gist(old.name), gist(new.name)
    if (
        ours & lexicon.COMMITS
        and theirs & lexicon.COMMITS
        and not (ours ^ theirs) & (lexicon.SCOPES | lexicon.VERBS - lexicon.COMMITS)
    ):
        return Ground("form", "It is the button that submits the same form.", 0.6)
    return None


def _by_classes(sought: Sought, new: Traits, page: Sequence[Traits]) -> Ground | None:
    """Where there are no words to go by, a class or an icon that only this element has will do."""
    old = sought.traits
    if old.name and any(map(str.isalnum, old.name)) or old.kind != new.kind and sought.was_seen:
        return None
    for mark in {*old.look.classes, old.look.icon} & {*new.look.classes, new.look.icon} - {""}:
        rest = (other for other in (*sought.others, *page) if other is not new and not other.look.hidden)
        if handle_words(mark) and not any(mark in (*o.look.classes, o.look.icon) and not _nested(o, new) for o in rest):
            return Ground("attribute", f'It alone has the class or icon "{mark}".', 0.5)
    return None


def _nested(a: Traits, b: Traits) -> bool:
    return a.wraps(b) or b.wraps(a)


def doubt(sought: Sought, new: Traits, comparison: Comparison, found: Sequence[Ground]) -> str:
    """Return what a reviewer should weigh before this candidate is used."""
    old = sought.traits
    a, b = old.look, new.look
    if not found:
        return "It is similar, but nothing identifies it as the same element."
    if (gist(without_asides(old.name)) ^ gist(without_asides(new.name))) & lexicon.SCOPES and gist(old.name) & gist(
        new.name
    ):
        return f'"{new.name}" may do more or less than "{old.name}" did.'
    if found[0].strength == 1.0 and found[0].strategy == "attribute":
        return ""
    if sought.needs is Needs.CLICK and old.is_control and not new.is_control:
        return "It does not look clickable."
    if old.address and new.address and comparison["address"] < 0.4 and sought.was_seen:
        return "It links somewhere else."
    if old.address == new.address != "":
        return ""
    if best_rival(sought, new) > comparison.identity - 0.03:
        return "Another element looked just the same before."
    if (
        sought.was_seen
        and (a.region == "dialog") != (b.region == "dialog")
        and "dialog" == a.region
        and a.group not in (b.group, b.section)
    ):
        return "It is outside the dialog that the element was in."
    if sought.was_seen and b.region == "dialog" != a.region and comparison["form"] < 0.5 and comparison["near"] < 0.5:
        return "It is in a dialog, where the element was not."
    titled = a.section and b.section and a.section != sought.fingerprint.page.heading and a.region not in CHROME
    if titled and differ(a.section, b.section, old, new) and comparison["near"] < 0.6:
        return f'It comes under "{b.section}", where the element came under "{a.section}".'
    return ""
