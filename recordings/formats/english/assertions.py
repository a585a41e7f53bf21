"""Sentences that say what must be so. One that could hold without the page showing anything is refused."""

import re

from engine.model.locators import Described, described
from engine.model.mentions import whole_words
from engine.model.steps import Step, Target
from engine.model.values import Pattern, Template, Variable, plain
from recordings.formats.english.browsing import ALERT, ANY_MESSAGE, NEW_TAB
from recordings.formats.english.claim_verbs import BE, MODAL, denied, does
from recordings.formats.english.column_values import COLUMN_VALUES
from recordings.formats.english.number_checks import NUMBER_CLAIMS
from recordings.formats.english.rules import COMMON_FIELDS, COUNT, Clause, Rules, listed, own_part, step
from recordings.formats.english.targets import NOUN, PROSE, REGIONS, readings_of, target_of
from recordings.formats.english.wording import HELD, Unclear, fits, has, is_quoted, key
from recordings.formats.text_values import Text

CLAIMS = Rules()
SAY_WHAT = 'Say what the page must show, word for word: I should see "Order placed".'
SAY_WHAT_NOT = 'Quote the words that must not be there, or this would always pass: I should not see "Wrong password".'
NAME_THE_LIST = "Say what to count, and where: The Members list should have 3 items. Or: The table should have 3 rows."
VAGUE = (
    r"everything|anything|something|nothing|all|it|things?|stuff|page|screen|site|app|ui|layout|content|data|details|"
    r"information|info|results?|errors?|warnings?|problems?|issues?|messages?|notifications?|success|successful|"
    r"confirmation|validation|failure|spinner|loader|ok|okay|fine|good|nice|right|correct|proper|expected|appropriate|"
    r"relevant|valid|same|new|works?|pass(?:ed|es)?|done|user|list|values?|text|toast|alert|banner|of|the|an?|any|"
    r"some|no|as"
)
_LATER = r"(?: again|(?P<later> any ?more| any longer)| now)?"
_SHOWN = r"(?:visible|displayed|shown|present|there|listed|seen|showing|rendered|open|opened|on the (?:page|screen))"
_MESSAGE = (
    r"(?:(?:error|success|confirmation|warning|validation|welcome|status|info|toast|alert) )?"
    r"(?:message|text|error|warning|notification|toast|banner|notice|alert|confirmation|words?)"
)
_WORDLESS = "spinner|loader|indicator|overlay|animation|logo|avatar|chart|graph|progress bar|tooltip"
_HAS_A_WORD_AS_VALUE = r"(?:.+ )?(?:status|state|role|priority|category|plan)(?: (?:in|for|of) .+)?"
_URL = (
    r"(?:the )?(?:current |page |browser )?"
    r"(?:url|address bar|web address|path|(?<=page )address|(?<=the )address(?= .*/))"
)
_TITLE = r"(?:the )?(?:(?:page|browser|tab|window|document)(?:['’]s)? title|title(?: of the page)?)"
_STATES = {
    "checked|ticked|selected|on|(?:turned|switched) on": ("to_be_checked", False),
    "unchecked|unticked|unselected|off|(?:turned|switched) off": ("to_be_checked", True),
    "enabled|clickable": ("to_be_enabled", False),
    "disabled|gr[ae]yed(?: out)?": ("to_be_disabled", False),
    "editable": ("to_be_editable", False),
    "read-?only|read only": ("to_be_editable", True),
    "focus+ed|in focus": ("to_be_focused", False),
    "empty|blank|cleared": ("to_be_empty", False),
    "in view|in the viewport": ("to_be_in_viewport", False),
}


def _pattern(text: str, before: str = "", after: str = "", *, any_case: bool = False) -> Pattern:
    escaped = re.sub(r"[\\^$.*+?()\[\]{}|]", r"\\\g<0>", text)
    return Pattern(source=before + escaped + after, flags=("i",) if any_case else ())


def _expected(clause: Clause, words: str) -> Text:
    """An unquoted adjective, as in "the total is correct", is an opinion and not a value."""
    is_opinion = (
        fits(rf"(?:(?:{VAGUE}) ?)+", words) or has(PROSE, words) or fits(r"(?:an?|the|less|more|greater|at) .*", words)
    )
    value = clause.value(words)
    if re.fullmatch(
        rf"(?:[a-z]+ )+(?:to|from|than|as|of|with|by|at|in|on) {HELD}|{HELD} (?:plus|minus|times) .+", words
    ):
        raise Unclear(SAY_WHAT)
    if re.fullmatch(rf"(?:listed|shown|displayed|marked) .*{HELD}.*", words):
        raise Unclear(SAY_WHAT)
    if (is_opinion and words[0].islower() and isinstance(value, str)) or fits(f"{HELD} (?:or|but) .*", words):
        raise Unclear(SAY_WHAT)
    return value


def seen(clause: Clause, words: str, *, absent: bool = False, is_wording: bool = False) -> list[Step]:
    """Check that a text or an element is on the page, or that it is not."""
    if found := re.fullmatch("no (.+)", words):
        if absent or not (re.search(HELD, words) or has(NOUN, words)):
            raise Unclear(SAY_WHAT_NOT)
        return seen(clause, found[1], absent=True)
    if len(each := listed(words)) > 1:
        if has("or", words) and not absent:
            raise Unclear("A check has one outcome. Say which of the texts the page must show.")
        return [check for one in each for check in seen(clause, one, absent=absent)]
    if fits(
        rf"{HELD},? (?:before|after|followed by|above|below|(?:but|and) not|instead of|at the) .+|"
        rf".*{HELD},? in (?:that|this) order",
        words,
    ):
        raise Unclear('Check one text a line. Its place cannot be checked, but its region can: "Saved" in the header.')
    if variable := clause.variable(words):
        return [step("to_be_visible", target_of([(described(variable, "text"),)]), negated=absent)]
    target = _shown(clause, words, absent=absent, is_wording=is_wording)
    if not absent:
        return [step("to_be_visible", target)]
    if re.search(rf"{HELD} (?!(?:{NOUN}|message|in|on|inside|within|under|next|for|from|of)\b)[a-z]", words):
        raise Unclear(SAY_WHAT_NOT)
    # Whichever reading was meant, it must not be there.
    readings = readings_of(target)
    if len({len(reading) for reading in readings}) > 1:
        raise Unclear(SAY_WHAT_NOT)
    here = [reading for reading in readings if reading[:-1] == readings[0][:-1]]
    return [step("to_be_visible", target_of([reading]), negated=True) for reading in here]


def _shown(clause: Clause, words: str, *, absent: bool, is_wording: bool) -> Target:
    """`is_wording` says that the words stand where a page's text is expected, so that "Success" is no opinion."""
    words = re.sub(
        rf"(?i)^((?:an?|the) )(?:green|red|yellow|blue|orange|small|short) (?={HELD} {_MESSAGE})", r"\1", words
    )
    lead = rf"(?:(?:an?|the) )?{_MESSAGE}"
    says = r"(?: (?:saying|reading|containing|stating|with(?: the text)?|(?:that|which) (?:says|reads|contains))|:)"
    if found := fits(rf"{lead}{says} (.+)|{lead},? ({HELD}.*)|(?:(?:an?|the) )?({HELD}) {_MESSAGE}( .+)?", words):
        words, is_wording = found[1] or found[2] or found[3] + (found[4] or ""), True
    elif found := re.fullmatch(r"(?:(?i:the (?:text|message|words?))|text|message) (.+)", words):
        words, is_wording = found[1], True
    elif not has("on|in the|from", words) and (found := fits(r"(.+) (?:page|screen)", words)):
        return _page_called(clause, found[1], absent=absent)
    elif not absent and (found := fits(r"(?:the|an?) (.+) (?:message|notification|toast|banner)", words)):
        words = found[1]
    if fits("(?:any|some|every)(?:thing| .*)", words) and (absent or words[0].islower()):
        raise Unclear(SAY_WHAT_NOT if absent else SAY_WHAT)
    target = clause.target(words, "text")
    if _says_too_little(words, own_part(target), absent=absent, is_wording=is_wording):
        raise Unclear(SAY_WHAT_NOT if absent else SAY_WHAT)
    return target


def _says_too_little(words: str, own: Described, *, absent: bool, is_wording: bool) -> bool:
    """Whether the words only describe what is shown, and so would be looked for in vain, or be found by chance."""
    if fits(rf"it|(?:the )?(?:\w+ )?{HELD}(?: (?:{NOUN}))?(?: (?:in|inside|within|on|under|next to|for) .+)?", words):
        return False
    if own.noun not in ("text", "element", "list"):
        return False
    if re.search(HELD, words):
        # Words beside a quotation would be looked for with it.
        return bool(re.search("[\"“'‘]", plain(own.name))) and (absent or words[0].islower())
    is_label = is_wording and words[0].isupper() and (" " not in words or words[1:].islower())
    if fits(rf"(?:(?:{VAGUE})\b ?)*+", plain(own.name)) and not is_label:
        return True
    if absent:
        is_a_kind = fits(f"(?:the|an?|all|my) .+|.+ {_MESSAGE}s?|(?:.+ )?(?:{_WORDLESS})s?", words)
        is_a_plural = re.fullmatch("[a-z ]+[^s]s", plain(own.name))
        return own.noun == "text" and bool(is_a_kind or is_a_plural)
    is_prose = re.match(r"(?:an?|all|my|that|how|what) ", words) or has("correctly|properly|as expected", words)
    return own.noun == "text" and bool(is_prose)


def _page_called(clause: Clause, name: str, *, absent: bool) -> Target:
    """A page is known by its heading. Its name alone may also be a link on every other page."""
    name = re.sub(r"(?i)^the ", "", name)
    if absent or fits(rf"(?:(?:{VAGUE}|next|previous|another)\b ?)+", name):
        raise Unclear("Say what the address must be: The URL should contain /login.")
    names = ["Log in", "Sign in", "Login"] if fits("(?:log|sign)[ -]?in", name) else [clause.wording.text(name)]
    return target_of([(described(each, "heading"),) for each in names])


def _compared(clause: Clause, what: str, value: Text) -> list[Step]:
    """Check the page's address or title."""
    how, negated = clause["does"].lower(), denied(clause)
    if not how or fits("equal|read|say|change to", how):
        return [step(f"to_have_{what}", None, value, negated=negated)]
    if isinstance(value, Template):
        if not fits("contain|include|ha(?:ve)?|show", how):
            raise Unclear('With a variable, write "should be" or "should contain".')
        kept = Template(pieces=(Variable(name=f"page_{what}"),))
        return [
            step("wait_for_load_state"),
            step(what, None, f"page_{what}"),
            step("to_contain", None, kept, value, negated=negated),
        ]
    if not value:
        raise Unclear(SAY_WHAT)
    start = (
        "^" + ("https?://[^/]+" if what == "url" and value.startswith("/") else "")
        if fits("(?:start|begin).*", how)
        else ""
    )
    end = "$" if how.startswith("end") else r"(?!\d)" * value[-1].isdigit()
    pattern = _pattern(value, start, end, any_case=what == "title")
    return [step(f"to_have_{what}", None, pattern, negated=negated)]


_HOLDS = does(
    "contain|include|show|display|say|read|equal|mention|changes? to|"
    r"list(?! (?:should|must|is|has|does|contains|includes|shows)\b)"
)
_COMPARES = does(r"contain|include|ha(?:ve)?|show|equal|read|say|match|changes? to|(?:end|start|begin)s? (?:with|in)")


@CLAIMS.on(
    rf"{_URL} {_COMPARES}(?:the (?:text|word|path) )?(?P<value>\S+)", rf"{_URL} {BE}(?:equal to )?(?P<value>\S+)"
)
def _url(clause: Clause) -> list[Step]:
    is_whole = not clause["does"] or fits("equal|read|say|changes? to", clause["does"])
    address = clause.address(clause["value"])
    if is_whole and not address:
        raise Unclear("Give the address, or a part of it: The URL should contain /orders.")
    if is_whole:
        return [step("to_have_url", None, address or "", negated=denied(clause))]
    return _compared(clause, "url", clause.wording.text(clause["value"]))


@CLAIMS.on(
    rf"{_TITLE} {_COMPARES}(?P<value>.+)",
    rf"{_TITLE} {BE}(?:equal to )?(?P<value>.+)",
    rf"(?:the )?page (?P<verb>{MODAL})(?:ha(?:s|ve) (?:the |a )?title|(?:is|be) titled) (?P<value>.+)",
)
def _title(clause: Clause) -> list[Step] | None:
    return None if fits(_SHOWN, clause["value"]) else _compared(clause, "title", _expected(clause, clause["value"]))


@CLAIMS.on(
    rf"(?:(?:the )?(?:page|browser|app) )?{BE}"
    r"(?:(?:redirected|taken|sent|brought|navigated|returned|directed)(?: back)? to|(?:back )?(?:on|at)) "
    r"(?P<where>.+)",
    rf"(?:(?:the )?(?:page|browser|app) )?{does('land|arrive|end up|stay|remain|redirect|navigate')}(?:back )?"
    r"(?:on|at|to) (?P<where>.+)",
    r"(?:redirected|taken) to (?P<where>.+)",
)
def _arrived(clause: Clause) -> list[Step]:
    where = re.sub(r"(?i)^the (?:url |page )?| ?(?:page|screen)$", "", clause["where"])
    address = clause.address(where)
    if isinstance(address, str) and address.startswith("/") and not re.search("[?#]", address):
        pattern = _pattern(address.rstrip("/"), "^https?://[^/]+", "/?([?#]|$)")
        return [step("to_have_url", None, pattern, negated=denied(clause))]
    if address:
        return [step("to_have_url", None, address, negated=denied(clause))]
    return [step("to_be_visible", _page_called(clause, where or "page", absent=denied(clause)))]


@CLAIMS.on(
    rf"(?:an? |the )?(?:new|second) (?:browser )?(?:tab|window) (?:{does('open|appear')}|(?:is|should be) opened )",
    rf"(?:it|which|this|that) {does('open')}(?:in )?a new (?:tab|window) ",
)
def _tab_opened(clause: Clause) -> list[Step] | None:
    return None if denied(clause) else [step("popup", None, NEW_TAB)]


@CLAIMS.on(
    rf"(?:(?:an?|the) )?(?:file )?(?P<file>{HELD}|\S+\.\w{{1,5}}|file)(?: file)? "
    rf"(?:{BE}downloaded|(?:should )?downloads?)",
    r"(?:an? |the )?download(?: (?:should |to )?(?:start|begin|finish|complete)(?:e?s)?)",
)
def _downloaded(clause: Clause) -> list[Step] | None:
    if denied(clause):
        return None
    return [
        step("download")
        if fits("file|", clause["file"])
        else step("download_named", None, clause.value(clause["file"]))
    ]


@CLAIMS.on(
    r"(?=.*\b(?:browser|javascript|js|native|alert (?:box|dialog)|prompt|"
    rf"confirm dialog)\b){ALERT} {does('say|read|show|ask|contain')}(?P<value>.+)",
    rf"(?=.*\b(?:browser|javascript|js|native)\b){ALERT} (?:should )?(?:appears?|opens?|(?:is|be) (?:shown|displayed))",
)
def _dialog_said(clause: Clause) -> list[Step]:
    if not clause["value"]:
        return [ANY_MESSAGE]
    text = _expected(clause, clause["value"])
    value = _pattern(text) if isinstance(text, str) and clause["does"].lower() == "contain" else text
    return [step("dialog_said", None, value, negated=denied(clause))]


_BOUNDS = {
    "at least|no (?:fewer|less) than": ("to_have_count_at_least", 0),
    "at most|no more than|up to": ("to_have_count_at_most", 0),
    "more than|over": ("to_have_count_at_least", 1),
    "(?:fewer|less) than": ("to_have_count_at_most", -1),
    "exactly|only|just|": ("to_have_count", 0),
}
"""Each check, and what to add to the number for it."""
_MANY = rf"(?:(?P<bound>{'|'.join(_BOUNDS)}) )?(?P<count>{COUNT})"
_COUNTABLE = "button|link|row|checkbox|card|image|tab|tile|option|heading"
_PLURAL = rf"(?P<name>.+? )??(?P<noun>{_COUNTABLE})(?P<plural>e?s)?"
_SEE = rf"(?:{does('see')}|there {BE.replace('?P<verb>', '?P<be>')})"
_TIMES = rf"(?:{_MANY} (?P<plural>times)|(?:only |exactly )?(?P<times>once|twice))"
_WHERE = "(?P<where> (?:in|on|within) .+)?"


@CLAIMS.on(
    rf"{_SEE}{_MANY} {_PLURAL}{_WHERE}",
    rf"(?P<inside>.+?) {does('ha(?:ve)?|contain|show|list|display')}{_MANY} {_PLURAL}",
    rf"{does('see')}(?P<name>{HELD}) {_TIMES}",
    rf"(?P<name>.+?) {does('appear')}{_TIMES}",
)
def _counted(clause: Clause) -> list[Step] | None:
    action, more = next(meaning for words, meaning in _BOUNDS.items() if fits(words, clause["bound"]))
    given = clause.wording.text(clause["count"]) or {"once": "1", "twice": "2"}.get(clause["times"].lower(), "")
    is_number = isinstance(given, str) and given.strip().isdigit()
    # In `I should see "Edit" links` and `I should see ${NAME} button`, what is set aside is a name.
    is_name = not (clause["plural"] or (clause["name"] and is_number))
    if is_quoted(clause["count"]) and (is_name or (clause.wording.has_quotes(clause["count"]) and not is_number)):
        return None
    if isinstance(given, Template) and more:
        raise Unclear('With a variable, write "at least" or "at most".')
    count = given if isinstance(given, Template) or clause["times"] else str(clause.number(clause["count"]) + more)
    return [step(action, _things(clause), count, negated=denied(clause))]


_LIST = r"(?P<list>(?:the )?(?:(?!(?:in|of|the) )\S+ ){0,3}?list)"
_ITEMS = r"(?-i:(?!(?:" + _COUNTABLE + r")e?s\b)[a-z]+s|item|entry|result)"


@CLAIMS.on(
    rf"{_LIST} {does('ha(?:ve)?|contain|show|display')}{_MANY} {_ITEMS}",
    rf"{_SEE}{_MANY} {_ITEMS} (?:in|on) {_LIST}",
)
def _items_counted(clause: Clause) -> list[Step] | None:
    action, more = next(meaning for words, meaning in _BOUNDS.items() if fits(words, clause["bound"]))
    given = clause.wording.text(clause["count"])
    if isinstance(given, Template) and more:
        raise Unclear('With a variable, write "at least" or "at most".')
    count = given if isinstance(given, Template) else str(clause.number(clause["count"]) + more)
    name = clause.wording.text(re.sub(r"(?i)^the |\s*list$", "", clause["list"]))
    if not name:
        raise Unclear(NAME_THE_LIST)
    items = target_of([(described(name, "region"), described("", "item"))])
    return [step(action, items, count, negated=denied(clause))]


@CLAIMS.on(rf"{_SEE}(?P<how>no |any |the )?(?P<name>.+? )??(?P<noun>{_COUNTABLE})e?s{_WHERE}")
def _none_of(clause: Clause) -> list[Step] | None:
    """Without "no" or "any", words such as "Quick links" may as well be a text."""
    if denied(clause) == (clause["how"].lower() == "no"):
        return None
    none = [step("to_be_visible", _things(clause), negated=True)]
    if clause["how"] or not clause["name"] or is_quoted(clause["name"]):
        return none
    return none + seen(clause, f"{clause['name']} {clause['noun']}s {clause['where']}".strip(), absent=True)


def _things(clause: Clause) -> Target:
    inside = f" within {clause['inside']}" if clause["inside"] and not fits("(?:the )?page", clause["inside"]) else ""
    words = " ".join(filter(None, ("the", clause["name"], clause["noun"].lower(), clause["where"]))) + inside
    target = clause.target(words, "text")
    return target.model_copy(update={"locators": target.locators[:1]})


@CLAIMS.on(
    rf"{does('see|(?:be |is |am )?able to see|(?:be |is |am )shown|notice')}(?P<what>.+?){_LATER}",
    r"(?:the |this )?(?:\w+ )??(?:page|screen|site|app|application|system|"
    rf"website) {does('show|display|contain|say|read|include|ha(?:ve)? the text|list')}(?P<what>.+?){_LATER}",
    rf"it {does('say|show|display')}(?P<what>.+)",
    rf"there {BE}(?P<what>.+?){_LATER}",
)
def _see(clause: Clause) -> list[Step] | None:
    if fits("list", clause["does"]) and fits(rf"{_MANY} {_ITEMS}", clause["what"]):
        raise Unclear(NAME_THE_LIST)
    if found := fits("that (.+)", clause["what"]):
        return None if denied(clause) else read_assertion(clause, found[1])
    if fits(rf"{HELD} {BE}.+", clause["what"]) and not denied(clause):
        return read_assertion(clause, clause["what"])
    steps = seen(clause, clause["what"], absent=denied(clause), is_wording=True)
    return until_gone(steps) if _is_change(clause) else steps


def _is_change(clause: Clause) -> bool:
    return bool(clause["gone"] or clause["later"] or has("no longer", clause["verb"]))


def until_gone(steps: list[Step]) -> list[Step]:
    """Turn "it is not shown" into "it goes away", which has the step's whole time to come true."""
    gone = {"action": "to_be_hidden", "negated": False}
    return [each.model_copy(update=gone) if each.action == "to_be_visible" and each.negated else each for each in steps]


@CLAIMS.on(
    rf"(?P<what>.+?) {BE}(?:{_SHOWN}|(?P<gone>hidden|gone|invisible|absent|removed|closed))"
    rf"(?P<where> (?:in|on|inside|within|under|next to|from) .+?)?{_LATER}",
    rf"(?P<what>.+?) (?P<verb>{MODAL})"
    r"(?:appears?|shows? up|exists?|pops? up|opens?|loads?|displays?|(?P<gone>disappears?|vanish(?:es)?|go"
    rf"(?:es)? away|closes?))(?P<where> (?:in|on|inside|within|under|next to|from) .+?)?{_LATER}",
    rf"(?P<what>{HELD}(?: \w+)?) (?P<verb>not )?{_SHOWN}",
    r"(?P<what>.+?) (?:appears|is displayed|is shown) (?:saying|with(?: the)?(?: text| message)?|that says) "
    rf"(?P<text>{HELD})",
)
def _visible(clause: Clause) -> list[Step] | None:
    if fits(_HAS_A_WORD_AS_VALUE, clause["what"]) and fits(r".* (?:open|closed|removed|hidden)", clause["all"]):
        return None
    what = clause["text"] or f"{clause['what']} {clause['where']}".strip()
    what = re.sub(r"^(?:An?|No|The|Any|All|Some)\b(?= [a-z\ue000-\uf8ff])|^NO\b", lambda found: found[0].lower(), what)
    if (
        fits(rf"(?:once|when|after|before|should|until|while|sometimes)\b.*{HELD}.*|.*, .*{HELD}", what)
        and len(listed(what)) < 2
    ):
        raise Unclear(SAY_WHAT)
    steps = seen(clause, what, absent=denied(clause) != bool(clause["gone"]))
    return until_gone(steps) if _is_change(clause) else steps


@CLAIMS.on(
    rf"(?P<what>.+?) {BE}(?P<state>{'|'.join(_STATES)})(?: by default)?(?P<where> (?:in|for|within) .+)?",
    rf"(?P<what>.+?) {does('ha(?:ve)?')}(?:the )?(?P<state>focus)",
)
def _state(clause: Clause) -> list[Step]:
    state = "focused" if clause["state"].lower() == "focus" else clause["state"]
    action, opposite = next(meaning for words, meaning in _STATES.items() if fits(words, state))
    negated, where = denied(clause) != opposite, clause["where"].partition(" ")[2]
    if fits("selected", state) and where and clause.target(where, "list").noun == "list":
        return [step("to_have_selected", clause.target(where, "list"), clause.value(clause["what"]), negated=negated)]
    target = _subject(clause, f"{clause['what']} {clause['where']}".strip())
    if action == "to_be_empty" and target.noun == "table":
        rows = target_of([(*readings_of(target)[0], described("", "row"))])
        return [step("to_have_count_at_least", rows, "1") if negated else step("to_have_count", rows, "0")]
    if fits("selected", state) and target.noun == "tab":
        return [step("to_have_attribute", target, "aria-selected", "true", negated=negated)]
    return [step(action, target, negated=negated)]


def _subject(clause: Clause, words: str) -> Target:
    if fits(r"(?:the )?(?:everything|all\b.*|nothing|page|screen|site|app|ui|user|system|test|no .*)", words):
        raise Unclear(SAY_WHAT)
    is_sentence = has("(?-i:has|have|ought|may|might|which|how|what|once|when)", words) and not has(
        "box|checkbox|button|link", words
    )
    if is_sentence or (
        fits(r"(?:every|each|no|none|neither) .+|.+['’]s (?:page|screen)|.+ the page", words)
        and not has("on|in", words)
    ):
        raise Unclear(SAY_WHAT)
    if fits(r"(?:the )?(?:newest|latest|oldest|earliest|new|next|previous) (?:row|entry|item)", words):
        raise Unclear('Name the row by its place or by its words: The first row should contain "Ada".')
    return clause.subject(words)


@CLAIMS.on(
    rf"(?P<what>.+?) {does('ha(?:ve)?')}(?:the |an? )?attribute (?P<name>\S+)"
    r"(?: (?:set to|equal to|of|=|with(?: the)? value) (?P<value>.+))?"
)
def _attribute(clause: Clause) -> list[Step]:
    values = [clause.wording.text(each) for each in (clause["name"], clause["value"]) if each]
    action = "to_have_attribute" if clause["value"] else "to_have_any_attribute"
    return [step(action, _subject(clause, clause["what"]), *values, negated=denied(clause))]


@CLAIMS.on(
    rf"(?P<what>.+?) {does('ha(?:ve)?')}(?P<value>.+) (?P<part>selected)",
    rf"(?P<what>.+?) {does('ha(?:ve)?|contain|show')}(?:the |a )?(?P<part>value|text)(?: of|:)? (?P<value>.+)",
    rf"(?:the )?(?P<part>value|text) (?:of|in) (?P<what>.+?) {BE}(?:equal to )?(?P<value>.+)",
    rf"(?P<what>.+?) {_HOLDS}(?P<value>.+)",
    rf"(?P<what>.+?) {BE}(?:equal to |set to |exactly |(?:pre-?)?filled with )?(?P<value>.+)",
)
def _holds(clause: Clause) -> list[Step] | None:
    what, words, negated, part = clause["what"], clause["value"], denied(clause), clause["part"].lower()
    if "GET" in clause["verb"] and clause.address(words.split()[0]):
        return None
    is_part = bool(fits("contain|include|show|display|say|list|mention", clause["does"]))
    is_adjective = not clause["does"] and not part and words[0].islower() and not re.search(rf"[\d@]|{HELD}", words)
    is_adjective = is_adjective and not (fits(_HAS_A_WORD_AS_VALUE, what) and " " not in words)
    if is_adjective and not clause.variable(words) and key(clause.target(what).name) not in clause.context.inputs:
        return None
    if kept := clause.subject_variable(what, words):
        return [step("to_contain" if is_part else "to_equal", None, kept, _expected(clause, words), negated=negated)]
    is_only_described = re.fullmatch("[a-z]+(?: .*)?", words) and not is_part and not clause.variable(words)
    if negated and is_only_described and clause.value(words):
        raise Unclear(SAY_WHAT_NOT)
    if found := fits(rf"(?:an? |the )?({_MESSAGE})", what):
        if fits("say|read|show|display|mention", clause["does"]):
            return seen(clause, words, absent=negated)
        if key(found[1]) not in clause.context.inputs:
            return [_in_message(each, found[1]) for each in seen(clause, words, absent=negated)]
        what = f"the {found[1]} {clause.context.inputs[key(found[1])]}"
    target = _subject(clause, what)
    is_part = is_part or (target.noun == "row" and not negated)
    entered = clause.context.inputs.get(key(target.name)) if negated else clause.context.kind_of_input(target)
    kind = target.noun if target.noun != "element" else entered or "element"
    if is_part and kind in {*REGIONS.values(), "tile"}:
        if has("or", words) and len(listed(words)) > 1 and not negated:
            raise Unclear(SAY_WHAT)
        return [check for each in listed(words) for check in seen(clause, f"{each} within {what}", absent=negated)]
    if fits("(?:the )?(?:page |main )?heading", what):
        return [step("to_be_visible", target_of([(described(_expected(clause, words), "heading"),)]), negated=negated)]
    value = _expected(clause, words)
    if part == "selected" or (kind == "list" and not fits("contain|include|list", clause["does"])):
        return [step("to_have_selected", target, value, negated=negated)]
    if kind == "field" or (part == "value" and (clause["does"] or fits(COMMON_FIELDS, target.name))):
        if not value or not fits("contain|include", clause["does"]):
            return [step("to_have_value", target, value, negated=negated)]
        if isinstance(value, str):
            return [step("to_have_value", target, _pattern(value), negated=negated)]
        kept = Template(pieces=(Variable(name="field_value"),))
        return [step("input_value", target, "field_value"), step("to_contain", None, kept, value, negated=negated)]
    if negated and kind == "element" and part != "text":
        raise Unclear('Say whether it is a field or a text: The Name field should not contain "Ada".')
    if is_part and value == "":
        raise Unclear(SAY_WHAT)
    if is_part and isinstance(value, Template) and kind == "element":
        # Only a run knows the words, so only its search for a text can keep to whole ones.
        readings = [(*around, own.model_copy(update={"noun": "value"})) for *around, own in readings_of(target)]
        shown = target_of([(*reading, described(value, "text")) for reading in readings])
        return [step("to_be_visible", shown, negated=negated)]
    action = "to_contain_text" if is_part else "to_have_text"
    expected = whole_words(value) if is_part and isinstance(value, str) else value
    return [step(action, target, expected, negated=negated, ignore_case=True, use_inner_text=True)]


def _in_message(check: Step, name: str) -> Step:
    """A message is the field of that name if the page has one, and otherwise any text of the page."""
    assert check.target is not None
    target = target_of([(described(name, "message"), *reading) for reading in readings_of(check.target)])
    return check.model_copy(update={"target": target})


def read_assertion(clause: Clause, words: str) -> list[Step] | None:
    if steps := COLUMN_VALUES.read(clause, words) or NUMBER_CLAIMS.read(clause, words):
        return steps
    return CLAIMS.read(clause, words) or (CLAIMS.read(clause, f"{words} ") if has("tab|window", words) else None)


def read_outcome(clause: Clause, words: str, *, may_be_bare: bool) -> list[Step] | None:
    """Read what follows "Verify" or "Expected:", which may be only the text or the element to look for."""
    if steps := read_assertion(clause, words):
        return steps
    if found := fits(r"(?:the )?(?:(presence)|absence) of (.+)", words):
        return seen(clause, found[2], absent=not found[1])
    if found := fits(rf"(?:{_URL}|(?P<title>{_TITLE})):? (?P<value>{HELD}|/\S*|http\S+)", words):
        return read_assertion(clause, f"the {'title' if found['title'] else 'url'} is {found['value']}")
    if address := clause.address(words):
        return read_assertion(clause, f"is on {words}") if address else None
    is_named = is_quoted(listed(words)[0]) or fits(
        rf"(?:an? |the |no )?(?:{_MESSAGE}\b.*)?{HELD}(?: \w+){{0,2}}(?: in .+)?", words
    )
    is_prose = has(f"{PROSE}|can|cannot|has|have|gets?|be|user|page|not|no", words) or fits("(?:the|an?) .*", words)
    if (
        (is_named and not has(PROSE, words))
        or (may_be_bare and not is_prose)
        or fits(r"the .+ (?:button|link|heading|dialog)", words)
    ):
        return seen(clause, words)
    return None
