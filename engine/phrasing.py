"""The ways to ask for an element, sturdiest first within each kind. None rests on a generated id or class."""

import json
import re
from collections.abc import Iterator

from engine.fragility import is_generated
from engine.locators import ByRole, ByText, Filter, Part, chain, selector
from engine.looks import Look

Parts = tuple[Part, ...]

STATES = re.compile(r"active|selected|open|focus|hover|checked|current|show|visible|expanded|collapsed|^(?:is|has)-")
LANDMARKS = ("dialog", "navigation", "search", "main", "banner", "contentinfo", "complementary")


def is_stable(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z_][\w-]*", name)) and not is_generated(name)


def phrasings(look: Look, kind: str, *, by_own_text: bool, in_record: bool) -> Iterator[Parts]:
    """Yield locators of one kind, alone and then inside what surrounds the element.

    `by_own_text` is false where the text is what a step checks. With `in_record`, the row or card is always named,
    so that the locator cannot slip to another one when this one is gone.
    """
    bare = list(bare_phrasings(look, kind, by_own_text))
    records = list(_records(look))
    scopes = records if in_record and records else [(), *records[:1], *_surroundings(look)]
    if kind == "test_id" and look.record and _names_record(look):
        scopes = [(), *scopes]
    for scope in scopes:
        for part in bare:
            # A role with no name says too little, unless it is the only one of its kind in a named place.
            if scope or not isinstance(part, ByRole) or part.name or part.role in ("status", "alert", "main"):
                yield (*scope, part)
        if kind == "text" and bare and look.can and look.tag.isalnum():
            # Asking for the text alone finds the innermost element that has it.
            yield *scope, selector(look.tag), Filter(kind="filter", has_text=look.text)


def places_in_record(look: Look) -> Iterator[Parts]:
    """Yield locators that name the row or card and count only inside it."""
    for scope in _records(look):
        yield (*scope, selector(f":scope > {path_in_record(look)}"))


def path_in_record(look: Look) -> str:
    return " > ".join(re.sub(r"\[(\d+)\]", r":nth-of-type(\1)", step) for step in look.slot.split("/")[1:])


def _names_record(look: Look) -> bool:
    words = re.findall(r"\w{3,}", look.record[0].lower())
    return bool(words) and all(word in look.test_id.lower() for word in words)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def bare_phrasings(look: Look, kind: str, by_own_text: bool) -> Iterator[Part]:
    is_field = bool({"fill", "tick", "choose", "file"} & set(look.can))
    if kind == "test_id" and look.test_id and not re.search(r"[0-9a-f]{8}", look.test_id):
        other = next((data for data in look.data if data.endswith(f"={look.test_id}")), "data-testid=")
        name = other.partition("=")[0]
        yield (
            ByText(kind="test_id", text=look.test_id)
            if name == "data-testid"
            else selector(f"[{name}={_quoted(look.test_id)}]")
        )
    elif kind == "role" and look.role:
        named = look.name and (by_own_text or look.name != look.text) and len(look.name) < 100
        yield ByRole(kind="role", role=look.role, name=look.name if named else None, exact=bool(named))
    elif kind == "label":
        if label := look.label if is_field else look.name if look.name != look.text else "":
            yield ByText(kind="label", text=label, exact=True)
        if look.placeholder:
            yield ByText(kind="placeholder", text=look.placeholder, exact=True)
        if look.title:
            yield ByText(kind="title", text=look.title, exact=True)
    elif kind == "text" and by_own_text and 0 < len(look.text) < 100:
        yield ByText(kind="text", text=look.text, exact=True)
    elif kind == "css":
        yield from map(selector, _css(look))
    elif kind == "xpath" and look.label and not re.search("[\"']", look.label) and look.tag.isalnum():
        caption = f'//*[normalize-space(text())="{look.label}"]'
        yield selector(f"xpath={caption}/following-sibling::*[1]/descendant-or-self::{look.tag}")


def _css(look: Look) -> Iterator[str]:
    tag = look.tag if re.fullmatch(r"[\w-]+", look.tag) else "*"
    if is_stable(look.id):
        yield f"#{look.id}"
    if look.field and not is_generated(look.field):
        yield f"{tag}[name={_quoted(look.field)}]" + (f"[value={_quoted(look.value)}]" if look.value else "")
    if look.tag == "a" and look.href.startswith("/") and not re.search(r"\d", look.href):
        yield f"a[href={_quoted(look.href)}]"
    # Classes such as mt-2 or px4 are styling, and say nothing of what the element is.
    names = [name for name in look.classes if is_stable(name) and len(name) > 4 and not STATES.search(name)]
    for name in sorted(names, key=len, reverse=True)[:2]:
        yield f"{tag}.{name}"


def _records(look: Look) -> Iterator[Parts]:
    if not look.record or not look.slot:
        return
    key = next((piece for piece in look.record if re.search(r"[^\W\d]{2}|\d{3}", piece)), look.record[0])
    naming = Filter(kind="filter", has=chain(ByText(kind="text", text=key, exact=True)))
    if look.record_kind in ("row", "listitem", "article"):
        yield ByRole(kind="role", role=look.record_kind), naming
    tag, _, name = look.record_selector.partition(".")
    yield selector(look.record_selector if is_stable(name) else tag), naming


def _surroundings(look: Look) -> Iterator[Parts]:
    if look.group:
        for role in ("dialog",) if look.region == "dialog" else ("group", "form", "region", "tabpanel"):
            yield (ByRole(kind="role", role=role, name=look.group, exact=True),)
    for anchor in [anchor for anchor in look.anchors if is_stable(anchor)][:2]:
        yield (selector(f"#{anchor}"),)
        yield (ByText(kind="test_id", text=anchor),)
    if look.section:
        heading = chain(ByRole(kind="role", role="heading", name=look.section, exact=True))
        yield selector("form, section, fieldset"), Filter(kind="filter", has=heading)
    if look.region in LANDMARKS:
        yield (ByRole(kind="role", role=look.region),)
