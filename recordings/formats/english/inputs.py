"""Sentences that give a field a value: typing, choosing, ticking and attaching."""

import re

from engine.model.locators import described
from engine.model.steps import Step, Target
from recordings.formats.english.rules import COMMON_FIELDS, Clause, Rules, listed, own_part, step
from recordings.formats.english.targets import NOUN, is_region, readings_of, target_of
from recordings.formats.english.wording import HELD, Unclear, fits, has, is_quoted, key

INPUTS = Rules()
TYPE = r"(?:type(?: in)?|enter|input|write|put(?: in)?|key in|insert|paste|provide|fill(?: in| out)?|re-?enter|retype)"
FILL = r"(?:fill(?: in| out| up)?|populate|complete)"
CHOOSE = r"(?:choose|select|pick)"
FILE = rf"(?:{HELD}|\S+\.\w{{1,5}})"
WHICH_IS_WHICH = 'Put the value in quotes, so that it is clear where it ends: Type "Made in Norway" into Notes.'


def enter(clause: Clause, field: str, value: str, action: str = "fill") -> list[Step]:
    """Give the field the value in the way that its kind asks for."""
    target = clause.target(field, "field" if action == "fill" else "element")
    is_switched = target.noun in ("checkbox", "switch", "radio button") or (action != "fill" and fits("on|off", value))
    if is_switched and fits("on|off|(?:un)?(?:checked|ticked)|true|false|yes|no", state := str(clause.value(value))):
        return [step("check" if fits("on|checked|ticked|true|yes", state) else "uncheck", target)]
    return [step("select_option" if target.noun == "list" else action, target, clause.value(value))]


def _cut(words: str, *joints: str) -> tuple[str, str] | None:
    """Split at the first kind of joint that occurs. Where it occurs twice, quotes must show which is meant."""
    for joint in joints:
        cuts = [(words[: at.start()], words[at.end(1) :]) for at in re.finditer(f"(?i)(?=( (?:{joint}) ))", words)]
        quoted = [cut for cut in cuts if is_quoted(cut[0]) or is_quoted(cut[1])]
        own = [cut for cut in cuts if not is_region(cut[1]) or fits(f".* (?:box|list)|{NOUN}", cut[1])]
        marked = [cut for cut in own if fits("the .*", cut[1])]
        for found in (quoted[:1], cuts, own, marked):
            if len(found) == 1:
                return found[0]
        if cuts and not own:
            return cuts[0]
        if cuts:
            raise Unclear(WHICH_IS_WHICH)
    return None


def _is_field(words: str) -> bool:
    return bool(fits(f"(?:the |my |your )?(?:{COMMON_FIELDS})|the .+|.+ (?:field|box|input|dropdown|list)", words))


def _either_way(left: str, right: str) -> tuple[str, str]:
    """Return the field and the value of "A as B", which people write both ways round."""
    if is_quoted(left) != is_quoted(right):
        return (right, left) if is_quoted(left) else (left, right)
    if _is_field(left) != _is_field(right):
        return (left, right) if _is_field(left) else (right, left)
    raise Unclear('It is not clear which is the field and which the value. Write: Type "ada" into Username.')


@INPUTS.on(
    rf"(?:search|look up)(?: for)? (?P<value>{HELD})(?: (?:in|using|with) (?P<field>.+))?",
    r"search for (?P<value>.+?)(?: (?:in|using|with) (?P<field>the .+|.*\bsearch\b.*))?",
)
def _search(clause: Clause) -> list[Step]:
    if fits("(?:an?|some|any) .+", clause["value"]):
        raise Unclear('Give the words to search for: Search for "kettle".')
    field = clause.target(clause["field"] or "Search", "field")
    return [step("fill", field, clause.value(clause["value"])), step("press", field, "Enter")]


@INPUTS.on(
    r"(?:clear(?: out)?|empty|erase|blank out|delete the (?:text|value|contents?) (?:in|of|from)) "
    r"(?:the (?:text|value|contents?) (?:in|of|from) )?(?P<field>.+)",
    r"(?:leave|keep) (?P<field>.+) (?:empty|blank)",
)
def _clear(clause: Clause) -> list[Step]:
    if has("cookies|cache|storage|session", clause["field"]):
        raise Unclear("Every test starts in a fresh browser, so start another test here instead.")
    return [step("clear", clause.target(clause["field"], "field"))]


@INPUTS.on(r"(?:append|add) (?P<value>.+?) to the end of (?P<field>.+)", r"append (?P<value>.+?) to (?P<field>.+)")
def _append(clause: Clause) -> list[Step]:
    return [
        step("press_sequentially", clause.target(clause["field"], "field"), clause.value(clause["value"]), append=True)
    ]


@INPUTS.on(
    r"slowly type (?P<value>.+?) in(?:to)? (?P<field>.+)",
    r"type (?P<value>.+?) in(?:to)? (?P<field>.+?),? (?:slowly|key by key|one (?:key|character|letter) at a time)",
)
def _type_slowly(clause: Clause) -> list[Step]:
    field = clause.target(clause["field"], "field")
    return [step("clear", field), step("press_sequentially", field, clause.value(clause["value"]))]


@INPUTS.on(
    rf"(?:upload|attach)(?: the| a)?(?: (?:files?|image|document|photo))? (?P<files>{FILE}(?:(?:,|,? and) {FILE})*)"
    r"(?: file)?(?: (?:to|into|in|as|for|on|at|under|(?P<chooser>using|with|via|through|by clicking)) (?P<field>.+))?",
    rf"{CHOOSE} the files? (?P<files>{FILE}(?:(?:,|,? and) {FILE})*) (?:in|for|as) (?P<field>.+)",
)
def _upload(clause: Clause) -> list[Step]:
    files = [clause.wording.text(name) for name in re.split(r",? and |, ", clause["files"])]
    target = clause.target(clause["field"], "field") if clause["field"] else target_of([(described("", "field"),)])
    return [step("choose_files" if target.noun in ("button", "link") else "set_input_files", target, *files)]


@INPUTS.on(rf"{FILL} (?P<rest>.+ with .+)", r"(?:replace|overwrite) (?:the (?:text|value) (?:in|of) )?(?P<rest>.+)")
def _fill_with(clause: Clause) -> list[Step] | None:
    found = fits(rf"(.+) with ({HELD})", clause["rest"]) or fits("(.+?) with (.+)", clause["rest"])
    return enter(clause, found[1], found[2]) if found else None


@INPUTS.on(r"(?:set|change|update|edit|adjust) (?:the value (?:of|in) )?(?P<rest>.+)")
def _set(clause: Clause) -> list[Step] | None:
    found = fits(r"(.+?) ?= ?(.+)", clause["rest"]) if " to " not in clause["rest"].lower() else None
    cut = (found[1], found[2]) if found else _cut(clause["rest"], "to", "as")
    if not cut:
        return None
    field = re.sub(r"(?i) from \S+$", "", cut[0])
    return enter(clause, field, cut[1], "fill" if fits(".+ (?:field|input|text ?box)", field) else "set_value")


@INPUTS.on(
    r"(?P<field>user ?name|user id|e-?mail(?: address)?|(?:new |current |confirm )?password|(?:first|last|full) name|"
    rf"phone(?: number)?|(?:coupon |promo )code): (?P<value>{HELD}|\S+)"
)
def _field_and_value(clause: Clause) -> list[Step]:
    """Only fields that people fill in are taken so, since "Status: Paid" may as well be a check."""
    return enter(clause, clause["field"], clause["value"])


@INPUTS.on(rf"{TYPE} (?P<rest>.+)")
def _type(clause: Clause) -> list[Step] | None:
    rest = clause["rest"]
    if found := fits(r"in(?:to)? (.+?)(?:[:,]| the (?:value|text)) (.+)", rest):
        return enter(clause, found[1], found[2])
    if found := fits(
        rf"(?:the |a |an )?(?:valid |invalid |wrong )?(?:{COMMON_FIELDS}):? ({HELD}) in(?:to)? (.+)", rest
    ):
        return enter(clause, found[2], found[1])
    if found := fits(rf"({HELD}) (?:into|in to|in|on|to|for|under|at|inside) (.+)", rest):
        return enter(clause, found[2], found[1])
    if cut := _cut(rest, "into|in to", "in"):
        # In "Enter the email ada@example.com into Email" the value comes with its field's name.
        named = re.fullmatch(r"(?:the )?([a-z]+(?: [a-z]+)?) (\S+)", cut[0])
        return enter(clause, cut[1], named[2] if named and has(named[1], cut[1]) else cut[0])
    if cut := _cut(rest, "as"):
        return enter(clause, *_either_way(*cut))
    if found := fits(rf"((?!(?:the )?(?:text|value)\b).+?)(?::| =| with| of)? ({HELD})|(.+?)(?::| =) (.+)", rest):
        field = re.sub(r"(?i)^(?:an? |the |my |your )?(?:valid|invalid|wrong|correct) ", "", found[1] or found[3])
        return enter(clause, field, found[2] or found[4])
    if (cut := _cut(rest, "for|on|to|under")) and (_is_field(cut[1]) or " " not in cut[0]):
        return enter(clause, cut[1], cut[0])
    if found := fits(rf"(?:the )?({COMMON_FIELDS}) (?!(?:field|box|and)$)(\S+)", rest):
        return enter(clause, found[1], found[2])
    if found := re.fullmatch(r"the ([a-z]+(?: [a-z]+){0,2}) ([A-Z\d]\S*(?: [A-Z]\S*)*)", rest):
        return enter(clause, found[1], found[2])
    if (name := re.sub("(?i)^the ", "", rest)) and not re.search(HELD, name) and key(name) in clause.wording.row:
        return enter(clause, name, f"the {name}")
    return _type_on(clause, rest)


def _type_on(clause: Clause, value: str) -> list[Step] | None:
    """With no field named, the text goes where the step before left the caret."""
    last = clause.context.last
    if not fits(rf"(?:the (?:text|value) )?{HELD}|\S+", value) or _is_field(value) or not last:
        return None
    return [step("keyboard_type", None, clause.value(value))]


def _choose(clause: Clause, options: str, field: str) -> list[Step]:
    if fits(r"(?!.*drop.?down).*\bmenu", field) and not fits("(?:the )?(?:main |top |side |navigation )?menu", field):
        opener = clause.target(re.sub(r"(?i) menu$", "", field))
        return [step("click", opener), step("click", clause.target(options))]
    if is_region(field) and not fits(r".* (?:list|box|group)|.*drop.?down menu", field) and not has("in", field):
        return [step("check", clause.target(f"{options} in {field}", "option"))]
    if fits(r"(?:the )?(?:list|drop.?down(?: list| menu)?|suggestions?(?: list)?|options|results)", field):
        last = clause.context.last
        if last and own_part(last).noun in ("field", "list", "element"):
            return [step("check", clause.target(options, "option"))]
    target = clause.target(field, "list")
    if found := fits(r"the (first|second|third|fourth|fifth) (?:option|item|entry|value)", options):
        index = ("first", "second", "third", "fourth", "fifth").index(found[1].lower())
        return [step("select_option", target, str(index), by="index")]
    options = re.sub(r"(?i)^(?:the )?option (?=.)|^the (.+) option$", r"\1", options)
    return [step("select_option", _as_list(target), *map(clause.value, listed(options)))]


def _as_list(target: Target) -> Target:
    """People call a list a field or a box too."""
    return target_of([(*around, own.model_copy(update={"noun": "list"})) for *around, own in readings_of(target)])


@INPUTS.on(r"(?:also select|(?P<remove>deselect|unselect)) (?P<option>.+?) (?:from|in) (?P<field>.+)")
def _change_selection(clause: Clause) -> list[Step] | None:
    if is_region(clause["field"]) and not fits(".* (?:list|box)", clause["field"]):
        return None
    action = "remove_selection" if clause["remove"] else "add_selection"
    return [step(action, clause.target(clause["field"], "list"), clause.value(clause["option"]))]


@INPUTS.on(rf"{CHOOSE} (?P<rest>.+)")
def _select(clause: Clause) -> list[Step]:
    rest = clause["rest"]
    if fits(r"(?:the )?.+ (?:check ?box|radio(?: button)?|tab|link|button)(?: (?:in|for|on|from|under) .+)?", rest):
        target = clause.target(rest)
        return [step("click" if target.noun in ("tab", "link", "button") else "check", target)]
    if fits(r"an? (?:\w+ )?number .+", rest):
        raise Unclear("Write it as: Generate a random number between 1 and 5 as count.")
    if cut := _cut(rest, "from"):
        return _choose(clause, *cut)
    if cut := _cut(rest, "as"):
        field, option = _either_way(*cut) if is_quoted(cut[1]) or _is_field(cut[0]) else (cut[1], cut[0])
        return _choose(clause, option, field)
    if (cut := _cut(rest, "in|for|under|on")) and not fits(r"(?:the )?(?:row|card|item)|sign|log|opt", cut[0]):
        is_list = is_quoted(cut[0]) or fits("the .+", cut[1]) or cut[1][0].isupper()
        if is_list:
            return _choose(clause, *cut)
    found = fits(rf"(?!(?:the )?(?:{NOUN}|\w+ row) )(?:the )?([\w ]+?)(?:: (.+)| ({HELD}))", rest)
    if found and not has("first|second|third|last|the|for|with|and|named|called", found[1]):
        return _choose(clause, found[2] or found[3], found[1])
    if fits(r"(?:an?|any|some) .+", rest) and rest[0].islower():
        raise Unclear("Say which one: Choose Norway from Country.")
    targets = [clause.target(each, "option") for each in listed(rest)]
    return [step("click" if t.noun in ("row", "card", "item", "tile", "menu item") else "check", t) for t in targets]


@INPUTS.on(
    r"(?:(?P<off>un-?check|un-?tick|deselect|unselect|unmark|disable|(?:turn|switch|toggle) off)"
    r"|check(?: off)?|tick(?: off)?|enable|(?:turn|switch|toggle) on) (?P<box>.+)",
    r"(?:turn|switch|toggle) (?P<box>.+) (?:on|(?P<off>off))",
    r"mark (?P<box>.+ (?:check ?)?box)",
    r"(?:mark|leave|keep) (?P<box>.+?)(?: as)? (?:checked|ticked|(?P<off>unchecked|unticked))",
)
def _tick(clause: Clause) -> list[Step] | None:
    if fits(r"(?:that|if|whether|for|out|to see|the (?:page|results?|layout|design))\b.*|all .+", clause["box"]):
        return None
    if has("column|(?-i:shows|contains|has|matches|equals|goes|says|lists|adds up|appears)", clause["box"]):
        return None
    return [step("uncheck" if clause["off"] else "check", clause.target(box)) for box in listed(clause["box"])]
