"""Sentences about the pointer and the keyboard."""

import re

from engine.model.locators import chain, described
from engine.model.steps import Step, Target
from recordings.formats.english.rules import COUNT, Clause, Rules, listed, own_part, step
from recordings.formats.english.targets import readings_of, target_of
from recordings.formats.english.wording import HELD, Unclear, fits, is_quoted

GESTURES = Rules()
MOST_TIMES = 50
TIMES = rf"(?: (?P<times>once|twice|again|(?:{COUNT}) times))?"
MODIFIERS = {
    **dict.fromkeys(("ctrl", "control"), "Control"),
    **dict.fromkeys(("cmd", "command", "meta"), "Meta"),
    **dict.fromkeys(("alt", "option"), "Alt"),
    **{"shift": "Shift", "controlormeta": "ControlOrMeta"},
}
KEYS = {
    **{name.lower(): name for name in ("Enter", "Tab", "Escape", "Space", "Backspace", "PageUp", "PageDown")},
    **{name.lower(): name for name in ("Delete", "Home", "End", "Insert", *(f"F{n}" for n in range(1, 13)))},
    **{"return": "Enter", "esc": "Escape", "spacebar": "Space", "del": "Delete"},
    **{
        spelling.format(way.lower()): f"Arrow{way}"
        for way in ("Up", "Down", "Left", "Right")
        for spelling in ("{}", "arrow{}", "{}arrow")
    },
}
CLOSING_BUTTONS = ("Close", "Dismiss", "No thanks", "Not now", "Maybe later", "Later", "Got it", "Skip", "Cancel", "OK")
_CLOSABLE = "dialog|modal|drawer|panel|pop-?up|banner|notice|prompt|reminder|announcement|overlay|tip|message"
ALSO_BUTTONS = ("delete", "home", "end", "insert")


def key_named(words: str) -> str | None:
    """Return Playwright's name for a key or a combination."""
    *held, last = re.split(r"(?<=.)\+|(?<=ctrl)-|(?<=shift)-|(?<=alt)-|(?<=cmd)-", words.lower().replace(" ", ""))
    name = KEYS.get(last) or (last if len(last) == 1 and last.isascii() else None)
    if not name or not all(each in MODIFIERS for each in held):
        return None
    return "+".join([*(MODIFIERS[each] for each in held), name])


def _repeated(clause: Clause, *steps: Step) -> list[Step]:
    words = clause["times"].lower()
    times = 2 if words == "twice" else clause.number(words.split()[0]) if " " in words else 1
    if not 0 < times <= MOST_TIMES:
        raise Unclear(f"A step can be repeated from 1 to {MOST_TIMES} times.")
    return list(steps) * times


@GESTURES.on(
    r"(?:press|hit|push|tap|use|send)(?: on)? (?:the )?(?:(?P<before>key|shortcut) )?(?P<key>.+?)"
    rf"(?P<after> key)?{TIMES}"
    r"(?P<board> on (?:the|your) keyboard)?(?: (?:in|on|inside|while in) (?P<field>.+?))?"
    r"(?: to (?:submit|search|confirm|close|send).*)?"
)
def _press(clause: Clause) -> list[Step] | None:
    words = clause.wording.text(clause["key"])
    name = key_named(words) if isinstance(words, str) else None
    is_key = clause["before"] or clause["after"] or clause["board"]
    if not name:
        if is_key and clause["key"].islower():
            raise Unclear("This key is not known. Write it as Enter, Tab, Escape, ArrowDown or Ctrl+A.")
        return None
    if not is_key and (len(name) == 1 or str(words).lower() in ALSO_BUTTONS):
        if clause["field"]:
            return None
        raise Unclear('This may be a key or a button. Write "Press the Delete key" or "Click Delete".')
    field = clause.target(clause["field"], "field") if clause["field"] else None
    return _repeated(clause, step("press" if field else "keyboard_press", field, name))


def clicked(clause: Clause, words: str) -> Target:
    """A menu is clicked by its name, like any element."""
    target = clause.target(words)
    if target.noun != "menu":
        return target
    own = own_part(target)
    opener = own.model_copy(update={"noun": "element", "name": own.name or "menu"})
    first = chain(*target.locators[0].parts[:-1], opener)
    return Target(locators=(first, *target.locators[1:]), name=target.name or "menu")


@GESTURES.on(
    r"(?:(?P<how>double|dbl|right|middle|left|triple|single|ctrl|control|shift|alt|cmd)[ +-]?)?click"
    r"(?: on(?:to)?| at| in(?:to)?)?:? "
    rf"(?P<what>.+?){TIMES}",
    rf"(?:press|hit|push|tap|toggle|expand|collapse|activate)(?: on)? (?P<what>.+?){TIMES}",
    r"follow (?P<what>.+)",
)
def _click(clause: Clause) -> list[Step]:
    how, what = clause["how"].lower(), clause["what"]
    if clause["times"].lower() == "again" and fits("try|play|send|run|search|start|order|buy", what):
        what += f" {clause['times']}"
    # A purpose after a name that has plainly ended is a remark.
    what = re.sub(
        rf"(?i)((?:{HELD}|\S button|\S icon|^the .+ link)),? (?:in order )?to (?!the |cart|basket)[a-z]+\b.*$",
        r"\1",
        what,
    )
    options: dict[str, object] = {"button": how} if how in ("right", "middle") else {}
    options |= {"modifiers": [MODIFIERS[how]]} if how in MODIFIERS else {"click_count": 3} if how == "triple" else {}
    action = "dblclick" if how in ("double", "dbl") else "click"
    if fits(r"\d+, ?\d+|(?:outside|away)\b.*", what) or fits(f"{HELD} or .*", what):
        raise Unclear("Name the one element to click: Click Save.")
    steps = [
        Step.model_validate({"action": action, "target": clicked(clause, each), "options": options})
        for each in _path(what)
    ]
    return _repeated(clause, *steps)


def _path(words: str) -> list[str]:
    """Split "Account > Sign out", the way through a menu."""
    return [each for part in re.split(r" (?:>|->|→|›|») (?=.)", words) for each in listed(part)]


def click_through(clause: Clause, words: str) -> list[Step]:
    return [step("click", clicked(clause, each)) for each in _path(words)]


@GESTURES.on(
    r"(?:hover|mouse ?over|mouse hover|point)(?: (?:the |your |with the )?(?:mouse|cursor|pointer))?"
    r"(?: over| on| above| at| to)? (?P<what>.+)",
    r"(?:move|place|put|rest) (?:the |your )?(?:mouse|cursor|pointer)(?: pointer| cursor)? (?:over|to|onto|on) "
    r"(?P<what>.+)",
)
def _hover(clause: Clause) -> list[Step]:
    return [step("hover", clicked(clause, clause["what"]))]


@GESTURES.on(r"drag(?: and drop| & drop)? (?P<what>.+?)(?: and drop it)? (?:on ?to|into|to|on|over|in) (?P<where>.+)")
def _drag(clause: Clause) -> list[Step]:
    return [step("drag", clause.target(clause["what"])), step("drop", clause.target(clause["where"]))]


@GESTURES.on(
    r"scroll(?: back)?(?: (?P<way>up|down))?(?: the page)?(?: to (?:the )?(?P<end>top|bottom|end)(?: of the page)?)?"
)
def _scroll_page(clause: Clause) -> list[Step]:
    is_up = clause["end"].lower() == "top" or (not clause["end"] and clause["way"].lower() == "up")
    return [step("scroll_window", None, "0", "0" if is_up else "1000000")]


@GESTURES.on(r"scroll(?: up| down)? (?:to|until (?:you|I) see) (?P<what>.+)", r"scroll (?P<what>.+) into view")
def _scroll_to(clause: Clause) -> list[Step]:
    return [step("scroll_into_view_if_needed", clause.target(clause["what"]))]


@GESTURES.on(r"(?:focus(?: on)?|(?P<blur>blur|tab out of|move out of)) (?P<what>.+)")
def _focus(clause: Clause) -> list[Step]:
    return [step("blur" if clause["blur"] else "focus", clause.target(clause["what"]))]


@GESTURES.on(r"submit(?: it| (?:the )?(?:.+ )?form)?")
def _submit(clause: Clause) -> list[Step]:
    if not clause.context.last_field:
        raise Unclear("No field has been filled in, so name the button to click: Click Send.")
    return [step("submit", clause.context.last_field)]


@GESTURES.on(
    rf"(?:close|dismiss|get rid of) (?P<dialog>it|(?:the |that )?(?:.+ )?(?:{_CLOSABLE})(?: {HELD})?)"
    r"(?: (?:with|using|via|by (?:clicking|pressing|choosing)(?: on)?) (?:its )?(?P<button>.+))?"
)
def _close(clause: Clause) -> list[Step] | None:
    """Click the button that is named, or else the first of those that usually close a dialog."""
    if clause["button"] and key_named(clause["button"]):
        return [step("keyboard_press", None, key_named(clause["button"]) or "")]
    if clause["button"] and (
        clause["dialog"].lower() == "it" or not fits(rf".*{HELD} (?:dialog|modal|pop-?up)", clause["dialog"])
    ):
        return [step("click", clause.target(clause["button"]))]
    dialog = clause.target(clause["dialog"])
    around = readings_of(dialog)[0]
    is_described = dialog.noun == "dialog" and dialog.name.islower()
    if is_described or (dialog.noun == "text" and clause["dialog"].lower() == "it"):
        around = (described("", "dialog"),)
    elif dialog.noun not in ("dialog", "section"):
        raise Unclear('Name the button that closes it: Close the banner with "Got it".')
    if clause["button"]:
        return [step("click", target_of([(*around, *each) for each in readings_of(clause.target(clause["button"]))]))]
    names = CLOSING_BUTTONS if around[-1].noun == "dialog" else CLOSING_BUTTONS[:2]
    return [step("click", target_of([(*around, described(name, "element")) for name in names]))]


@GESTURES.on(r"download (?P<file>\S+) (?:by clicking(?: on)?|with|using|via|from) (?P<what>.+)")
def _download(clause: Clause) -> list[Step] | None:
    if not is_quoted(clause["file"]) and "." not in clause["file"]:
        return None
    return [
        step("click", clause.target(clause["what"])),
        step("download_named", None, clause.wording.text(clause["file"])),
    ]
