"""Names elements and pages as a person would."""

import re
from collections.abc import Collection
from itertools import count
from typing import NamedTuple

from engine.actions import ACTIONS
from engine.actions.base import Needs
from engine.fragility import in_last_frame, is_generated, quoted_text
from engine.locators import ByRole, BySelector, ByText, Described, Locator, Nth, Part
from engine.looks import Fingerprint
from engine.values import Template, Variable, plain

NOUNS = {
    **dict.fromkeys(("textbox", "searchbox", "spinbutton", "input", "textarea"), "field"),
    **dict.fromkeys(("combobox", "listbox", "select"), "list"),
    **dict.fromkeys(("alert", "status"), "message"),
    **dict.fromkeys(("heading", "h1", "h2", "h3", "h4"), "heading"),
    **dict.fromkeys(("cell", "gridcell", "columnheader", "td", "th"), "cell"),
    **dict.fromkeys(("menuitem", "listitem", "treeitem", "li"), "item"),
    **{same: same for same in ("button", "link", "checkbox", "switch", "tab", "option", "slider", "dialog", "row")},
    **{"a": "link", "radio": "option", "img": "image", "tr": "row", "table": "table", "tbody": "table"},
}
NOUN_BY_NEED = {Needs.TEXT_ENTRY: "field", Needs.TICK: "checkbox", Needs.CHOICE: "list", Needs.FILE: "field"}
ORDINALS = {-1: "Last", 0: "First", 1: "Second", 2: "Third", 3: "Fourth", 4: "Fifth"}
FILLER = {"id", "js", "btn", "button", "input", "field", "txt", "link", "html", "spec", "test"}


class Name(NamedTuple):
    name: str
    noun: str
    is_guess: bool


def humanize(identifier: str) -> str:
    """Turn `id_firstName` or `test_log-in` into "First name" or "Log in"."""
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", identifier))
    return " ".join([word for word in words if word.lower() not in FILLER] or words).capitalize()


def name_from_locator(locator: Locator, action: str) -> Name:
    parts = in_last_frame(locator.as_written)
    ordinal = ""
    if isinstance(said := parts[-1] if parts else None, Described) and said.index is not None:
        parts = (*parts, Nth(kind="nth", index=said.index))
    while parts and isinstance(last := parts[-1], Nth):
        ordinal, parts = ORDINALS.get(last.index, f"No. {last.index + 1}"), parts[:-1]
    if not parts:
        return Name("Frame", "element", True)
    words = _tidy(quoted_text(parts[-1]))
    scope = next(filter(None, (_tidy(quoted_text(part)) for part in reversed(parts[:-1]))), "")
    name = words or next(filter(None, map(_hint, reversed(parts))), "Unnamed")
    name = f"{ordinal} {name}".strip() + (f" for {scope}" if scope and scope != name else "")
    noun = _noun(parts[-1]) or NOUN_BY_NEED.get(ACTIONS[action].needs) or ("text" if words else "element")
    return Name(name[:150], noun, not words)


def name_from_look(fingerprint: Fingerprint, action: str) -> Name:
    """Name an element by its words, unless they are what the action checks. Then its label names it."""
    look = fingerprint.look
    words = (
        look.label or look.column if ACTIONS[action].reads_text else look.name or look.text or look.title or look.words
    )
    words = _tidy(_without_note(words))
    unmarked = "field" if "fill" in look.can else "button" if "click" in look.can else "text"
    noun = NOUNS.get(look.role) or NOUNS.get(look.tag) or unmarked
    one_of_many = any((other.slot, other.words) == (look.slot, look.words) for other in fingerprint.others)
    if look.can and look.record and one_of_many and look.record[0] not in words:
        words = f"{words or 'Select'} for {_tidy(look.record[0])}"
    elif look.column and not look.can and words == look.column:
        words = f"{words} in row {look.record_index}"
    return Name(words, noun, not words)


def page_name(pattern: str) -> str:
    segments = [segment for segment in re.split(r"[/#!]+", pattern) if segment]
    words = [humanize(re.sub(r"\.\w{2,5}$", "", segment)) for segment in segments if segment != "{id}"]
    name = " ".join(words[-2:] + (["detail"] if segments[-1:] == ["{id}"] else []))
    return name.strip().capitalize()[:150] or "Home"


def unused(name: str, taken: Collection[str], joint: str = " ") -> str:
    return next(free for n in count(1) if (free := name if n == 1 else f"{name}{joint}{n}") not in taken)


def _without_note(words: str) -> str:
    return re.sub(r"\s\(.*", "", words)


def _tidy(words: str) -> str:
    words = " ".join(words.split()).strip(" :*")
    return words if len(words) <= 60 else words[:59].rstrip() + "…"


def _last_step(selector: str) -> str:
    return re.split(r"[\s>/]+", re.sub(r"\[[^]]*\]|\([^)]*\)", "", selector).strip())[-1]


def _noun(part: Part) -> str:
    if isinstance(part, Described):
        return part.noun
    if isinstance(part, ByRole):
        return NOUNS.get(part.role, "element")
    if isinstance(part, BySelector):
        selector = plain(part.selector)
        if re.search(r"type=\W?(submit|button)|(?:btn|button)$", selector, re.IGNORECASE):
            return "button"
        tag = re.split(r"[^\w]", _last_step(selector))[0]
        return "" if tag == "input" else NOUNS.get(tag, "")
    if isinstance(part, ByText):
        return {"placeholder": "field", "alt_text": "image"}.get(part.kind, "")
    return ""


def _hint(part: Part) -> str:
    """Guess a name from the identifiers in a part."""
    if isinstance(part, Described):
        pieces = part.name.pieces if isinstance(part.name, Template) else ()
        return humanize(" ".join(piece.name.lower() for piece in pieces if isinstance(piece, Variable)) or part.noun)
    if isinstance(part, ByRole):
        return part.role.capitalize()
    if isinstance(part, ByText):
        return humanize(plain(part.text))
    if not isinstance(part, BySelector):
        return ""
    selector = plain(part.selector)
    found = re.findall(r"""=\s*["']([^"']+)["']|=([\w-]+)\]|[#.]([A-Za-z_][\w-]*)""", selector)
    names = [name for groups in found if not is_generated(name := "".join(groups))]
    return humanize(names[-1] if names else _last_step(selector).partition(":")[0])
