"""Names elements and pages as a person would."""

import re
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from components.selector_words import MARKUP, Evidence, Hint, hint_in, humanize, tag_in
from engine.actions import ACTIONS
from engine.actions.base import Needs
from engine.actions.checks import claims_by_locator
from engine.model.fragility import in_last_frame, quoted_text
from engine.model.literals import as_name
from engine.model.locators import ByRole, BySelector, ByText, Described, Locator, Nth, Part
from engine.model.snapshots import Fingerprint
from engine.model.steps import Step
from engine.model.values import Template, plain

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
NOUN_BY_ACTION = {
    **dict.fromkeys(("set_value", "press_sequentially", "to_have_value", "to_be_editable"), "field"),
    **dict.fromkeys(("to_be_checked", "to_be_indeterminate"), "checkbox"),
    **dict.fromkeys(("to_have_selected", "to_have_values"), "list"),
}
VAGUE_NOUNS = ("text", "element")
MESSAGE = re.compile(r"\b(?:status|alert|errors?|messages?|toast|flash|notice|notification)$", re.IGNORECASE)
UNNAMED = "Unnamed"
LONGEST_DESCRIPTION = 150
LONGEST_CAPTION = 40
TAG_NAMES = {"h1": "Main", "nav": "Navigation", "body": "Page"}
"""A page has one of each, so the tag is name enough."""
ORDINALS = {-1: "Last", 0: "First", 1: "Second", 2: "Third", 3: "Fourth", 4: "Fifth"}


class Name(NamedTuple):
    name: str
    noun: str
    is_guess: bool


def noun_by_use(action: str) -> str:
    """Return what kind of element the action is for, if it says."""
    return NOUN_BY_NEED.get(ACTIONS[action].needs) or NOUN_BY_ACTION.get(action, "")


def name_from_locators(locators: Sequence[Locator], action: str) -> Name:
    """Take the name with the best evidence. An alternative that the recorder noted may have the element's words."""
    named = [_named(locator, action) for locator in locators]
    first = named[0][0]
    if locators[0].is_described:
        return first._replace(is_guess=False)
    noun = next((name.noun for name, _ in named if name.noun not in VAGUE_NOUNS), first.noun)
    if ACTIONS[action].reads_text and named[0][1] > Evidence.POSITION:
        # The words of an alternative are then the very text that is checked.
        named[1:] = [each for each in named[1:] if each[1] < Evidence.WORDS]
    return max(named, key=lambda each: each[1])[0]._replace(noun=noun)


def name_from_locator(locator: Locator, action: str) -> Name:
    return _named(locator, action)[0]


def is_unnamed(name: str) -> bool:
    return name.rstrip("0123456789 ") == UNNAMED


def _named(locator: Locator, action: str) -> tuple[Name, Evidence]:
    parts = in_last_frame(locator.as_written)
    ordinal = ""
    if isinstance(said := parts[-1] if parts else None, Described) and said.index is not None:
        parts = (*parts, Nth(kind="nth", index=said.index))
    while parts and isinstance(last := parts[-1], Nth):
        ordinal, parts = ORDINALS.get(last.index, f"No. {last.index + 1}"), parts[:-1]
    if not parts:
        return Name("Frame", "element", True), Evidence.NOTHING
    words = _words(parts[-1])
    scopes = (_words(part) for part in reversed(parts[:-1]))
    scope = next((each for each in scopes if re.search(r"\w", each)), "")
    name, evidence = Hint(words, Evidence.WORDS) if words else _best_hint(parts, action)
    noun = _noun(parts[-1]) or noun_by_use(action) or _vague_noun(parts[-1], name, action)
    # "The second field" tells a person something, but "the sixth element" does not.
    if not (name or scope or locator.is_described) and (noun in VAGUE_NOUNS or ordinal not in ORDINALS.values()):
        ordinal = ""
    name = f"{ordinal} {name}".strip()
    if scope and scope != name:
        name = f"{name} for {scope}" if name else scope
    return Name(name[:150] or UNNAMED, noun, not words), max(evidence, Evidence.POSITION) if name else evidence


def _words(part: Part) -> str:
    """Return the words that a part asks for, with its variables. What a person wrote is not tidied."""
    if isinstance(part, Described):
        return _shortened(" ".join(as_name(part.name).split()), LONGEST_DESCRIPTION)
    spelled = {field: as_name(value) for field, value in part if isinstance(value, Template)}
    return _tidy(quoted_text(part.model_copy(update=spelled)))


def _best_hint(parts: Sequence[Part], action: str) -> Hint:
    """Guess a name from the last part, or else from the nearest one that holds it."""
    own, *outer = [_hint(part, action) for part in reversed(parts) if not quoted_text(part)] or [Hint()]
    return own if own.words else next((Hint(hint.words, Evidence.PARENT) for hint in outer if hint.words), Hint())


def _vague_noun(part: Part, name: str, action: str) -> str:
    if quoted_text(part):
        return "element" if isinstance(part, ByText) and part.kind in ("label", "title") else "text"
    return "message" if ACTIONS[action].is_check and MESSAGE.search(name) else "element"


def name_from_snapshot(fingerprint: Fingerprint, action: str) -> Name:
    """Name a control, or whatever is clicked, by its words, and anything else by its label or column.

    Text that an element merely shows is never its name, because `I should see the "Book deleted" message` would then
    seem to check words that it does not.
    """
    snapshot = fingerprint.snapshot
    unmarked = "field" if "fill" in snapshot.can else "button" if "click" in snapshot.can else "element"
    noun = NOUNS.get(snapshot.role) or NOUNS.get(snapshot.tag) or unmarked
    is_captioned = action in ("click", "dblclick", "tap", "hover") and len(snapshot.text) <= LONGEST_CAPTION
    number = snapshot.unheaded_column
    column = f"Column {number}" if number else snapshot.column
    is_control = (bool(snapshot.can) or is_captioned) and noun != "message"
    if is_control and not ACTIONS[action].reads_text and not claims_by_locator(Step(action=action)):
        words = snapshot.name or snapshot.text or snapshot.title or snapshot.words
    else:
        words = column if number else snapshot.label or column
    words = _tidy(_without_note(words))
    one_of_many = any((other.slot, other.words) == (snapshot.slot, snapshot.words) for other in fingerprint.others)
    if snapshot.can and snapshot.record and one_of_many and snapshot.record[0] not in words:
        words = f"{words or 'Select'} for {_tidy(snapshot.record[0])}"
    elif column and not snapshot.can and words == column:
        words = f"{words} in row {snapshot.record_index}"
    return Name(words, noun, not words)


def page_name(pattern: str) -> str:
    segments = [segment for segment in re.split(r"[/#!]+", pattern) if segment]
    words = [humanize(re.sub(r"\.\w{2,5}$", "", segment)) for segment in segments if segment != "{id}"]
    name = " ".join(words[-2:] + (["detail"] if segments[-1:] == ["{id}"] else []))
    return name.strip().capitalize()[:150] or "Home"


def unused(name: str, taken: Collection[str], joint: str = " ") -> str:
    stem = UNNAMED if name in taken and is_unnamed(name) else name
    return next(free for n in count(1) if (free := name if n == 1 else f"{stem}{joint}{n}") not in taken)


def _without_note(words: str) -> str:
    return re.sub(r"\s\(.*", "", words)


def _tidy(words: str) -> str:
    # A recorder cuts a long name short, often inside a note in brackets.
    words = re.sub(r" \([^()]*$", "", " ".join(words.split())).strip(" :*")
    return _shortened(words, 60)


def _shortened(words: str, limit: int) -> str:
    return words if len(words) <= limit else words[: limit - 1].rstrip() + "…"


def _noun(part: Part) -> str:
    if isinstance(part, Described):
        return part.noun
    if isinstance(part, ByRole):
        return NOUNS.get(part.role, "element")
    if isinstance(part, BySelector):
        selector = plain(part.selector)
        if re.search(r"type=\W?(submit|button)|(?:btn|button)$", selector, re.IGNORECASE):
            return "button"
        tag = tag_in(selector)
        return "" if tag == "input" else NOUNS.get(tag, "")
    if isinstance(part, ByText):
        return {"placeholder": "field", "alt_text": "image"}.get(part.kind, "")
    return ""


def _hint(part: Part, action: str) -> Hint:
    """Guess a name from the identifiers in a part."""
    if isinstance(part, Described):
        return Hint() if part.noun in MARKUP else Hint(humanize(part.noun), Evidence.WORDS)
    if isinstance(part, ByRole):
        is_only_a_kind = part.role in MARKUP or NOUNS.get(part.role) in ("field", "list", "cell", "item", part.role)
        return Hint() if is_only_a_kind else Hint(part.role.capitalize(), Evidence.CLASS)
    if isinstance(part, ByText):
        return Hint(humanize(plain(part.text)), Evidence.IDENTIFIER)
    if not isinstance(part, BySelector):
        return Hint()
    selector = plain(part.selector)
    hint, tag = hint_in(selector, is_field=noun_by_use(action) == "field"), tag_in(selector)
    by_tag = humanize(tag) if re.fullmatch(r"[a-z]{3,}-[a-z-]+", tag) else TAG_NAMES.get(tag, "")
    return Hint(by_tag, Evidence.PARENT) if by_tag and not hint.words else hint
