"""Reasons that a candidate cannot be the element, however alike they look."""

import re
from collections.abc import Sequence

from engine.actions.base import Needs
from engine.looks import PageLook
from healing.similarity import Comparison
from healing.sought import LIST_KINDS, Sought
from healing.traits import Traits
from healing.words import Relation, contradiction, contrast, gist, handle_words, likeness, relation, share, tokens

CHROME = ("banner", "navigation", "contentinfo")
"""Regions that a site repeats on every page."""


def veto(sought: Sought, new: Traits, comparison: Comparison) -> str:
    return (
        cannot_act(sought, new)
        or breaks_claim(sought, new)
        or means_otherwise(sought, new)
        or other_record(sought, new)
        or other_form(sought, new)
        or was_another(sought, new, comparison)
    )


def cannot_act(sought: Sought, new: Traits) -> str:
    old, can = sought.traits, new.look.can
    fits = {
        Needs.TEXT_ENTRY: "fill" in can,
        Needs.TICK: "tick" in can,
        Needs.FILE: "file" in can,
        Needs.CHOICE: "choose" in can,
        Needs.KEYS: new.is_control or not old.is_control,
        # A click into a field and a click on a button are different things, and plain text does neither.
        Needs.CLICK: (old.kind == "fill") == (new.kind == "fill") or "choose" in (old.kind, new.kind),
    }.get(sought.needs, True)
    if sought.needs is Needs.CLICK and not sought.was_seen and not old.look.role:
        fits = True
    if not fits or (sought.needs in (Needs.PRESENCE, Needs.SIGHT) and old.is_field and not new.is_field):
        return "cannot take this action"
    types = old.look.type, new.look.type
    if sought.was_seen and old.kind == new.kind == "fill" and (types[0] == "password") != (types[1] == "password"):
        return "is another type of field"
    return ""


def breaks_claim(sought: Sought, new: Traits) -> str:
    claim = " ".join(sought.claim.casefold().split())
    says = (re.search(rf"(?<!\w){re.escape(claim)}", name.casefold()) for name in new.names)
    return "does not have the text that the step checks for" if claim and not any(says) else ""


def means_otherwise(sought: Sought, new: Traits) -> str:
    old = sought.traits
    meaning = contradiction(old.name, new.name)
    # Where a link leads says more of what it does than a verb in its text.
    if meaning and not (meaning == "another action" and old.address and old.address == new.address):
        return f"says {meaning}"
    spoken = new.handle_words | gist(new.name) | gist(new.look.group)
    if not old.shared_handle(new) and contrast(old.handle_words | gist(old.name), spoken):
        return "is named for the opposite"
    return ""


def other_record(sought: Sought, new: Traits) -> str:
    old = sought.traits
    around = new.record_words if new.look.record_kind in LIST_KINDS else new.context
    if any(share(gist(words), around | gist(f"{new.look.group} {new.look.section}")) < 1 for words in sought.scope):
        return "is not inside what the locator names"
    if not old.record:
        return ""
    rivals = [twin for twin in sought.twins if twin.record and twin.record != old.record]
    listed = old.look.record_kind in LIST_KINDS and new.look.record_kind in LIST_KINDS
    if not rivals and not (listed and not (old.is_field and old.names) and not _identifies_itself(sought, new)):
        return ""
    key = record_key(sought)
    named = key in new.record or (not new.record and set(key) <= new.context) or _phrase_in(key, tokens(new.name))
    serials = {word for word in old.record_words if re.fullmatch(r"\d{3,}", word)} - {
        w for r in rivals for w in r.record_words
    }
    renumbered = old.record[0] != key and serials & set(old.record[0]) and not serials & new.record_words
    return "" if named and not renumbered else "belongs to another row or card"


def record_key(sought: Sought) -> tuple[str, ...]:
    """Return the first text of the record that set it apart. A bare small number is only a position or a count."""
    old = sought.traits
    rivals = [twin for twin in sought.twins if twin.record != old.record]
    telling = [piece for piece in old.record if not any(piece in rival.record for rival in rivals)] or old.record
    return next((piece for piece in telling if re.search(r"[^\W\d]{2}|\d{3}", " ".join(piece))), telling[0])


def _identifies_itself(sought: Sought, new: Traits) -> bool:
    """A row's title link needs no help from the other cells, which may hold dates and counts."""
    old = sought.traits
    siblings = [other for other in sought.others if other.look.slot == old.look.slot]
    return relation(old.name, new.name) is Relation.SAME and (bool(siblings) or old.address == new.address != "")


def _phrase_in(phrase: tuple[str, ...], words: tuple[str, ...]) -> bool:
    return bool(phrase) and f" {' '.join(phrase)} " in f" {' '.join(words)} "


def other_form(sought: Sought, new: Traits) -> str:
    old = sought.traits
    if old.shared_handle(new) in ("id", "test id") or old.address == new.address != "":
        return ""
    if (
        old.look.group
        and new.look.group
        and differ(old.look.group, new.look.group, old, new)
        and not old.shared_handle(new)
    ):
        return f'belongs to "{new.look.group}", not "{old.look.group}"'
    if "submit" in old.look.can and "submit" in new.look.can and old.form and new.form and not old.form & new.form:
        return "belongs to another form"
    return ""


def differ(ours: str, theirs: str, old: Traits, new: Traits) -> bool:
    """Whether two titles name different places, and neither is found around the other's element."""
    if contradiction(ours, theirs) in ("the opposite", "another number"):
        return True
    if relation(ours, theirs) is not Relation.DIFFERENT:
        return False
    return share(gist(ours), gist(f"{new.look.group} {new.look.section}")) < 1 > share(gist(theirs), old.context)


def was_another(sought: Sought, new: Traits, comparison: Comparison) -> str:
    rival = 0.0 if sought.by_position else best_rival(sought, new)
    return "was already there as another element" if rival > comparison.identity + 0.03 else ""


def best_rival(sought: Sought, new: Traits) -> float:
    """Return how well the candidate matches whichever other old element it resembles most."""
    old = sought.traits
    scores = [
        Comparison(other, new).identity
        for other in sought.others
        if not is_copy(old, other)
        and (other.names or not new.names or other.shared_handle(new))
        and (likeness(other.name, new.name) > 0.6 or other.shared_handle(new) or not other.names)
    ]
    return max(scores, default=0.0)


def is_copy(a: Traits, b: Traits) -> bool:
    """Whether two links do the same thing, as a header's and a footer's often do."""
    return a.address == b.address != "" and relation(a.name, b.name) is Relation.SAME


def other_page(sought: Sought, page: PageLook, candidates: Sequence[Traits]) -> str:
    """Say why this is not the page that the element was on. Its own handle, or being on every page, overrules that."""
    was, old = sought.fingerprint.page, sought.traits
    if not sought.was_seen or not was.path or not page.path:
        return ""
    moved = handle_words(re.sub(r"\d+", "", was.path)) != handle_words(re.sub(r"\d+", "", page.path))
    moved_exactly = was.path != page.path
    both = was.heading and page.heading
    retitled = bool(both) and likeness(was.heading, page.heading) < 0.4
    if page.asks_password and not was.asks_password and (retitled or moved):
        return "The page now asks for a password."
    if old.look.region in CHROME or sought.reads_text:
        return ""
    meaning = contradiction(was.heading, page.heading)
    # A number in the heading may be that of a record which the test itself has just made.
    if meaning and not (moved_exactly and meaning == "another number"):
        return f'The page is headed "{page.heading}", not "{was.heading}".'
    content = [other for other in sought.others if other.look.region not in CHROME and other.names]
    names, handles = {gist(each.name) for each in candidates}, {h for each in candidates for h in each.handles.values()}
    kept = [gist(other.name) in names or bool(handles & set(other.handles.values())) for other in content]
    familiar = sum(kept) / len(kept) if kept else 0.0
    if (retitled and familiar < 0.4) or (moved and (retitled or not both) and familiar < 0.7):
        return f'This is another page: "{page.heading or page.path}", not "{was.heading or was.path}".'
    return ""
