"""The ways to ask for an element, sturdiest first within each kind. None rests on a generated id or class."""

import json
import re
from collections.abc import Iterator, Sequence

from engine.model.fragility import is_generated
from engine.model.locators import ByRole, ByText, Filter, Part, chain, selector
from engine.model.snapshots import ElementSnapshot

Parts = tuple[Part, ...]

STATES = re.compile(r"active|selected|open|focus|hover|checked|current|show|visible|expanded|collapsed|^(?:is|has)-")
COUNTER = re.compile(r"[(\[]\d{1,3}\+?[)\]]")
LANDMARKS = ("dialog", "navigation", "search", "main", "banner", "contentinfo", "complementary")


def is_stable(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z_][\w-]*", name)) and not is_generated(name)


def kinds_for(snapshot: ElementSnapshot, order: Sequence[str]) -> Sequence[str]:
    """Return the kinds of locator to try, with a test id and CSS first if the element's words hold a counter.

    A locator for "Inbox (3)" finds nothing at another count, so a check of absence would pass by it.
    """
    if not COUNTER.search(snapshot.name or snapshot.text):
        return order
    return sorted(order, key=lambda kind: kind not in ("test_id", "css"))


def phrasings(snapshot: ElementSnapshot, kind: str, *, by_own_text: bool, in_record: bool) -> Iterator[Parts]:
    """Yield locators of one kind, alone and then inside what surrounds the element.

    `by_own_text` is false where the text is what a step checks. With `in_record`, the row or card is always named,
    so that the locator cannot slip to another one when this one is gone.
    """
    bare = list(bare_phrasings(snapshot, kind, by_own_text))
    records = list(_records(snapshot))
    scopes = records if in_record and records else [(), *records[:1], *_surroundings(snapshot)]
    if kind == "test_id" and snapshot.record and _names_record(snapshot):
        scopes = [(), *scopes]
    for scope in scopes:
        for part in bare:
            # A role with no name says too little, unless it is the only one of its kind in a named place.
            if scope or not isinstance(part, ByRole) or part.name or part.role in ("status", "alert", "main"):
                yield (*scope, part)
        if kind == "text" and bare and snapshot.can and snapshot.tag.isalnum():
            # Asking for the text alone finds the innermost element that has it.
            yield *scope, selector(snapshot.tag), Filter(kind="filter", has_text=snapshot.text)


def places_in_record(snapshot: ElementSnapshot) -> Iterator[Parts]:
    """Yield locators that name the row or card and count only inside it."""
    for scope in _records(snapshot):
        yield (*scope, selector(f":scope > {path_in_record(snapshot)}"))


def path_in_record(snapshot: ElementSnapshot) -> str:
    return " > ".join(re.sub(r"\[(\d+)\]", r":nth-of-type(\1)", step) for step in snapshot.slot.split("/")[1:])


def _names_record(snapshot: ElementSnapshot) -> bool:
    words = re.findall(r"\w{3,}", snapshot.record[0].lower())
    return bool(words) and all(word in snapshot.test_id.lower() for word in words)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def bare_phrasings(snapshot: ElementSnapshot, kind: str, by_own_text: bool) -> Iterator[Part]:
    is_field = bool({"fill", "tick", "choose", "file"} & set(snapshot.can))
    if kind == "test_id" and snapshot.test_id and not re.search(r"[0-9a-f]{8}", snapshot.test_id):
        other = next((data for data in snapshot.data if data.endswith(f"={snapshot.test_id}")), "data-testid=")
        name = other.partition("=")[0]
        yield (
            ByText(kind="test_id", text=snapshot.test_id)
            if name == "data-testid"
            else selector(f"[{name}={_quoted(snapshot.test_id)}]")
        )
    elif kind == "role" and snapshot.role:
        named = snapshot.name and (by_own_text or snapshot.name != snapshot.text) and len(snapshot.name) < 100
        yield ByRole(kind="role", role=snapshot.role, name=snapshot.name if named else None, exact=bool(named))
    elif kind == "label":
        if label := snapshot.label if is_field else snapshot.name if snapshot.name != snapshot.text else "":
            yield ByText(kind="label", text=label, exact=True)
        if snapshot.placeholder:
            yield ByText(kind="placeholder", text=snapshot.placeholder, exact=True)
        if snapshot.title:
            yield ByText(kind="title", text=snapshot.title, exact=True)
    elif kind == "text" and by_own_text and 0 < len(snapshot.text) < 100:
        yield ByText(kind="text", text=snapshot.text, exact=True)
    elif kind == "css":
        yield from map(selector, _css(snapshot))
    elif kind == "xpath" and snapshot.label and not re.search("[\"']", snapshot.label) and snapshot.tag.isalnum():
        caption = f'//*[normalize-space(text())="{snapshot.label}"]'
        yield selector(f"xpath={caption}/following-sibling::*[1]/descendant-or-self::{snapshot.tag}")


def _css(snapshot: ElementSnapshot) -> Iterator[str]:
    tag = snapshot.tag if re.fullmatch(r"[\w-]+", snapshot.tag) else "*"
    if is_stable(snapshot.id):
        yield f"#{snapshot.id}"
    if snapshot.field and not is_generated(snapshot.field):
        yield f"{tag}[name={_quoted(snapshot.field)}]" + (
            f"[value={_quoted(snapshot.value)}]" if snapshot.value else ""
        )
    if snapshot.tag == "a" and snapshot.href.startswith("/") and not re.search(r"\d", snapshot.href):
        yield f"a[href={_quoted(snapshot.href)}]"
    # Classes such as mt-2 or px4 are styling, and say nothing of what the element is.
    names = [name for name in snapshot.classes if is_stable(name) and len(name) > 4 and not STATES.search(name)]
    for name in sorted(names, key=len, reverse=True)[:2]:
        yield f"{tag}.{name}"


def _records(snapshot: ElementSnapshot) -> Iterator[Parts]:
    if not snapshot.record or not snapshot.slot:
        return
    key = next((piece for piece in snapshot.record if re.search(r"[^\W\d]{2}|\d{3}", piece)), snapshot.record[0])
    naming = Filter(kind="filter", has=chain(ByText(kind="text", text=key, exact=True)))
    if snapshot.record_kind in ("row", "listitem", "article"):
        yield ByRole(kind="role", role=snapshot.record_kind), naming
    tag, _, name = snapshot.record_selector.partition(".")
    yield selector(snapshot.record_selector if is_stable(name) else tag), naming


def _surroundings(snapshot: ElementSnapshot) -> Iterator[Parts]:
    if snapshot.group:
        for role in ("dialog",) if snapshot.region == "dialog" else ("group", "form", "region", "tabpanel"):
            yield (ByRole(kind="role", role=role, name=snapshot.group, exact=True),)
    for anchor in [anchor for anchor in snapshot.anchors if is_stable(anchor)][:2]:
        yield (selector(f"#{anchor}"),)
        yield (ByText(kind="test_id", text=anchor),)
    if snapshot.section:
        heading = chain(ByRole(kind="role", role="heading", name=snapshot.section, exact=True))
        yield selector("form, section, fieldset"), Filter(kind="filter", has=heading)
    if snapshot.region in LANDMARKS:
        yield (ByRole(kind="role", role=snapshot.region),)
