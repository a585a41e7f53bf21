"""Sentences about the browser: addresses, tabs, its own dialogs, waiting, and values to remember."""

import re

from engine.model.locators import described
from engine.model.steps import MAIN_TAB, MAX_TIMEOUT_MS, Step
from recordings.formats.english.pointer_and_keys import click_through
from recordings.formats.english.rules import COUNT, Clause, Rules, step
from recordings.formats.english.targets import target_of
from recordings.formats.english.wording import HELD, Unclear, fits, has, is_quoted, key

BROWSING = Rules()
START = step("goto", None, "")
"""An empty address is the base URL itself."""
NEW_TAB, PREVIOUS_TAB = "(new)", "(previous)"
"""These stand for a tab's name until the script, which knows the tabs, has the step."""
ANY_MESSAGE = step("dialog_opened")
DURATION = (
    rf"(?P<amount>\d{{1,7}}(?:\.\d+)?|{COUNT}|an?|half a) ?(?P<unit>ms|milliseconds?|s|secs?|seconds?|mins?|minutes?)"
)
GO = (
    r"(?:go(?: back)? to|goto|navigate(?: back)? to|browse to|head to|return to|visit|open(?: up)?|load|launch|"
    r"access|start (?:at|on|from))"
)
ALERT = (
    r"(?:the |an? |that )?(?:browser(?:['’]s)? |javascript |js |native )?"
    r"(?:(?:alert|confirm|confirmation|prompt)(?: dialog| box| pop-?up| window| prompt| alert)?|dialog|pop-?up)"
)
_SITE = (
    r"(?:the |a |our )?(?:web ?)?(?:browser|app|application|site|page|url|base url|(?:home|start|landing|main) ?page)"
)
_TO_THE_LOGIN = target_of(
    [
        *((described(name, "page"),) for name in ("Log in", "Sign in")),
        (described("Password", "field"),),
        *((described(name, "button"),) for name in ("Log in", "Sign in")),
    ]
)
"""A test may start on the login page, where a click on its heading or password field does nothing, or a click away."""
_TAB = r"(?:browser )?(?:tab|window)"


def milliseconds(clause: Clause) -> int:
    amount, unit = clause["amount"].lower(), clause["unit"].lower()
    count = (
        0.5
        if amount == "half a"
        else 1
        if amount in ("a", "an")
        else float(amount)
        if "." in amount
        else clause.number(amount)
    )
    total = round(count * (1 if fits("ms|milli.*", unit) else 60_000 if unit.startswith("min") else 1000))
    if not 0 < total <= MAX_TIMEOUT_MS:
        raise Unclear(f"A wait is longer than nothing and at most {MAX_TIMEOUT_MS // 60_000} minutes.")
    return total


@BROWSING.on(
    r"(?:(?P<way>go|navigate|move) (?P<to>back|forward)(?: (?:to the (?:previous|next|last) page|a page|one page|"
    r"in the browser))?)",
    r"(?:click|press|use|hit)(?: on)? the browser(?:['’]s)? (?P<to>back|forward)(?: button)?",
    r"(?:go|return|navigate) to the previous page",
)
def _history(clause: Clause) -> list[Step]:
    return [step("go_forward" if clause["to"].lower() == "forward" else "go_back")]


@BROWSING.on(r"(?:reload|refresh)(?: (?:the )?(?:current )?(?:page|browser|tab|screen))?")
def _reload(clause: Clause) -> list[Step]:
    return [step("reload")]


@BROWSING.on(
    r"(?:resize|set|change) (?:the )?(?:browser |screen )?(?:window|viewport|browser|screen)(?: size)? to "
    r"(?P<width>\d{2,4}) ?(?:x|×|by) ?(?P<height>\d{2,4})(?: ?px| pixels)?"
)
def _resize(clause: Clause) -> list[Step]:
    return [step("set_viewport_size", None, clause["width"], clause["height"])]


@BROWSING.on(r"maximi[sz]e (?:the )?(?:browser|window|browser window)")
def _maximise(clause: Clause) -> list[Step]:
    return [step("set_viewport_size", None, "1920", "1080")]


@BROWSING.on(
    r"(?:switch|go|move|change|return)(?: back)? to (?:the )?"
    r"(?P<which>new|newly opened|opened|second|other|next|last|popup|pop-up|first|main|original|previous|"
    rf"parent) {_TAB}",
    r"switch to the (?P<which>popup|pop-up)",
    r"switch (?P<which>back)",
)
def _switch_tab(clause: Clause) -> list[Step]:
    which = clause["which"].lower()
    tab = (
        MAIN_TAB
        if fits("first|main|original", which)
        else PREVIOUS_TAB
        if fits("previous|parent|back", which)
        else NEW_TAB
    )
    return [Step(action="bring_to_front", values=(tab,))]


@BROWSING.on(rf"close (?:the |this )?(?:current |new |second |popup )?{_TAB}")
def _close_tab(clause: Clause) -> list[Step]:
    return [step("close")]


@BROWSING.on(rf"open a new {_TAB}(?: (?:at|with|to) (?P<where>\S+))?", rf"{GO} (?P<where>\S+) in a new {_TAB}")
def _open_tab(clause: Clause) -> list[Step] | None:
    if not clause["where"]:
        return [step("new_page", None, NEW_TAB)]
    if address := clause.address(clause["where"]):
        return [step("new_page", None, NEW_TAB), step("goto", None, address)]
    return [step("click", clause.target(clause["where"]), modifiers=["ControlOrMeta"]), step("popup", None, NEW_TAB)]


@BROWSING.on(
    rf"(?:(?P<yes>accept|confirm|ok|approve)|dismiss|cancel|reject|decline) {ALERT}"
    rf"(?: (?:saying|that says|with the (?:text|message))? ?(?P<message>{HELD}))?",
    r"(?:click|press|choose)(?: on)? (?:(?P<yes>ok)|cancel) (?:in|on) (?:the )?"
    r"(?:browser(?:['’]s)? \w+(?: dialog)?|alert(?: box)?|prompt)",
    r"close the alert",
)
def _answer_dialog(clause: Clause) -> list[Step]:
    """The check fails the test if no dialog opened. The script moves the answer ahead of what raises the dialog."""
    check = step("dialog_said", None, clause.value(clause["message"])) if clause["message"] else ANY_MESSAGE
    return [step("accept_dialog" if clause["yes"] else "dismiss_dialog"), check]


@BROWSING.on(
    r"(?:type|enter) (?P<answer>.+) in(?:to)? the (?:browser(?:['’]s)? )?prompt(?: dialog)?",
    r"(?:answer|accept|reply to) the (?:browser(?:['’]s)? )?prompt(?: dialog)? with (?P<answer>.+)",
)
def _answer_prompt(clause: Clause) -> list[Step]:
    return [step("answer_dialog", None, clause.value(clause["answer"])), ANY_MESSAGE]


@BROWSING.on(rf"(?:wait|pause|sleep)(?: for)?(?: about| another)? {DURATION}")
def _wait(clause: Clause) -> list[Step]:
    return [step("wait_for_timeout", None, str(milliseconds(clause)))]


@BROWSING.on(
    r"wait (?:for|until|till) (?:the )?(?:next |new )?page "
    r"(?:to (?:fully )?(?:load|finish loading|be (?:loaded|ready))|loads?|(?:has|is) (?:fully )?(?:loaded|ready))"
    r"(?: completely| fully)?"
)
def _wait_for_page(clause: Clause) -> list[Step]:
    return [step("wait_for_load_state")]


@BROWSING.on(
    r"(?:remember|save|store|capture|note(?: down)?|record|keep|read|copy|get) (?P<what>.+) "
    r"(?:as|in(?:to)? (?:the |a )?variable) (?:the )?(?P<name>.+)",
    r"(?:remember|capture|note(?: down)?|make a note of) "
    r"(?P<what>(?:the )?(?:(?:text|value) (?:of|in|from) )?(?:the )?(?P<name>.+?))(?: for later)?",
)
def _remember(clause: Clause) -> list[Step] | None:
    text, what = clause.wording.text(clause["name"]), clause["what"]
    name = key(text if isinstance(text, str) else getattr(text.pieces[0], "name", ""))
    if not name or len(name) > 60 or fits(r"that .*|to .*|an? .*|(?:an? )?(?:draft|pdf|csv|template)", clause["name"]):
        return None
    if has("(?-i:how|what|and (?:remember|save|store|call)|as)", what):
        raise Unclear("Name the element, and then the value: Remember the Total as before.")
    if found := fits(r"(?:the )?(?:current )?(?:page(?:['’]s)? )?(?:(url|address)|title)", what):
        return [step("url" if found[1] else "title", None, name)]
    is_caption = clause.wording.has_quotes(what) and re.fullmatch(r"[A-Z][^\d@${}]*", str(clause.wording.text(what)))
    if is_quoted(what) and not (is_caption and isinstance(clause.wording.text(what), str)):
        return [step("store", None, clause.wording.text(what), name)]
    if found := fits(r"(?:the )?(\S+) attribute (?:of|from) (.+)", what):
        return [step("get_attribute", clause.target(found[2]), clause.wording.text(found[1]), name)]
    part = fits(r"(?:the )?(text|value|contents?) (?:of|in|from) (.+)", what)
    target = clause.target(part[2] if part else what)
    is_field = target.noun in ("field", "list") or clause.context.kind_of_input(target)
    return [step("input_value" if is_field else "inner_text", target, name)]


@BROWSING.on(rf"{GO}:? (?P<where>.+)", r"(?:switch to|view) (?P<where>.+ tab)")
def _go(clause: Clause) -> list[Step]:
    where = clause["where"]
    inner = fits(
        r"(?:.*(?:\burl|\bpage|\bsite|\bwebsite|\baddress|\bapp|\bapplication|\bat|\bto):? )?\(?(\S+?)\)?"
        r"(?: page| in (?:the|a|your) browser)?",
        where,
    )
    if inner and (address := clause.address(inner[1])):
        return [step("goto", None, address)]
    if fits(r"[a-z][\w+.-]*:(?://|\S*[(,/]).*", str(clause.wording.text(where))):
        raise Unclear("A test may open only http and https addresses.")
    if fits(_SITE, where) and (clause.context.is_first or "home" not in where.lower()):
        return [START]
    if clause.context.is_first and fits(r"(?:the )?(?:log|sign)[ -]?in (?:page|screen)", where):
        return [step("click", _TO_THE_LOGIN)]
    page = fits(r"(.+) (?:page|screen|section|module|view)", where)
    return click_through(clause, page[1] if page else where)
