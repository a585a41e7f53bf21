"""Reads what a sentence calls an element, and the regions around it. Unquoted words may have several readings."""

import re
from collections.abc import Iterator

from engine.model.literals import as_name
from engine.model.locators import Described, chain, described
from engine.model.steps import Target
from recordings.formats.english.wording import HELD, Pieces, Unclear, Wording, fits, has, is_quoted
from recordings.formats.text_values import Text, joined

Reading = tuple[Described, ...]

MOST_READINGS = 3
MOST_REGIONS = 4
_WORDS = {
    "button": "button, btn, cta, submit button, icon button",
    "link": "link, hyperlink, nav link, navigation link, menu link",
    "field": "field, input, input field, input box, text field, textfield, text box, textbox, text input, text area, "
    "textarea, edit box, form field, date picker, datepicker, box",
    "list": "list, dropdown, drop-down, drop down, dropdown list, drop-down list, drop down list, dropdown menu, "
    "drop-down menu, drop down menu, dropdown field, select, select box, select list, combobox, combo box, listbox, "
    "list box, picklist, picker, selector, autocomplete, autocomplete field, lookup, radio group, options, suggestions",
    "checkbox": "checkbox, check box, check-box, tickbox, tick box",
    "radio button": "radio button, radio, radio option, radiobutton",
    "switch": "switch, toggle, toggle switch, toggle button",
    "tab": "tab",
    "menu item": "menu item, menu option, menu entry",
    "option": "option, suggestion",
    "heading": "heading, headline, page heading",
    "image": "image, picture, photo",
    "tile": "tile",
    "text": "text, label, words",
    "element": "element, icon, control, badge, slider",
}
_REGION_WORDS = {
    "dialog": "dialog, dialogue, dialog box, modal, modal dialog, modal window, popup, pop-up, pop up, window, drawer",
    "row": "row, table row, line, record",
    "card": "card, tile, product card",
    "item": "item, list item, entry",
    "form": "form",
    "section": "section, panel, pane, area, group, block, fieldset, widget, box, tab",
    "table": "table, grid",
    "menu": "menu, context menu",
    "header": "header, top bar, page header",
    "footer": "footer, page footer",
    "sidebar": "sidebar, side bar, side panel, side menu, left menu",
    "navigation": "navigation, nav, navbar, nav bar, navigation bar, navigation menu, menu bar, main menu, top menu, "
    "main navigation, top navigation",
    "frame": "frame, iframe",
    "region": "region, list, toolbar",
}
REGIONS = {word: noun for noun, words in _REGION_WORDS.items() for word in words.split(", ")}
NOUNS = REGIONS | {word: noun for noun, words in _WORDS.items() for word in words.split(", ")}
ALSO_IN_NAMES = (
    "link|tab|list|image|picture|photo|option|options|suggestions?|menu|card|tile|switch|toggle|box|text|label|words|"
    "item|entry|form|table|grid|line|record|window|group|block|area|widget|region|control|select|radio|input|lookup|"
    "picker|selector|badge|frame|row|section|header|footer|panel|headline|drawer"
)
"""Nouns that may as well be part of a name, as in "Copy link" or "Gift card"."""
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
PROSE = (
    "is|are|was|were|should|must|looks?(?! up)|works?|seems?|if|unless|whether|until|then|correctly|properly|"
    "successfully"
)
NOBODY = (
    r"it|them|this|that|there|here and there|something|anything|everything|anywhere|somewhere|around|stuff|things|"
    r"(?:any|some|each|every|all the|all of|one of|a random|random|the (?:right|correct|appropriate|desired|same))\b.*"
)
NAME_IT = 'Name one element by the words on it, in quotes if they read like a sentence: Click "Save".'

_ORDINAL = rf"{'|'.join(ORDINALS)}|last|[1-9]\d{{0,2}}(?:st|nd|rd|th)"
_NAMED = (
    r"named|called|label+ed|titled|saying|reading|containing|showing|with (?:the )?(?:text|label|name|title)|"
    r"(?:that|which) (?:says|reads|contains|has|shows)"
)
_CONTAINING = r"containing|(?:that|which) contains"
_BY_PART = "link|button|option|tab|menu item|check ?box|radio button|heading"
"""These may be named by a part of their name, which discovery is given as "…part…"."""
_LOOKS = "big|small|large|red|green|blue|orange|gr[ae]y|black|white|yellow|primary|main"
_CAPTIONED = (
    rf"(?P<name>.+?) (?:column(?: header| heading| title| value)?|cell|figure|counter|(?<={HELD} )(?:amount|value|"
    r"figure|number|count|"
    r"counter|price|date|total|stat|header))"
)
"""A value or a column that is named by its caption."""
_WHERE_SHOWN = (
    r"(?: (?:that is )?(?:shown|displayed))?(?: (?:below|above|under|underneath|beneath|at the (?:top|bottom|foot)"
    r" of) the "
    r"table)?$"
)
_GOES_ON = (
    r"^(?:it|its|up|them) | /[a-z]|, [a-z]+ing\b| without [a-z]+ing\b| and (?:run|check|verify) |"
    r" and (?:confirm|accept)$| = |, [a-z ]+ has "
)
"""Words in lower case that say more of a step, and so are no part of a name."""
_RECORDS = ("row", "card", "item", "tile")
_PLACE = re.compile(r"(?= (in|inside(?: of)?|within|on|from|under|of|at|for|next to|beside|near) )", re.IGNORECASE)
_PAGE = r" (?:on|in|from) (?:the |this )?(?:(?:(?!\b(?:on|in) the )\S+ ){0,3}?)(?:page|screen|homepage)$"
_CORNER = (
    r" (?:at|in|on) the (?:top|bottom|upper|lower)(?:[ -](?:left|right))?(?: corner)?(?: of the (?:page|screen))?$"
)


def _any_of(words: dict[str, str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


NOUN, REGION = _any_of(NOUNS), _any_of(REGIONS)


def target_of(readings: list[Reading]) -> Target:
    own = readings[0][-1]
    return Target(locators=tuple(chain(*reading) for reading in readings), name=as_name(own.name), noun=own.noun)


def readings_of(target: Target) -> list[Reading]:
    return [tuple(part for part in each.parts if isinstance(part, Described)) for each in target.locators]


def find_target(wording: Wording, words: str, noun: str = "element") -> Target:
    """`noun` is what the element is taken for where the words do not say."""
    words = re.sub(rf"(?<={HELD}) (?:in|on|inside) it$", "", words.strip(" ,:"))
    words = re.sub(_CORNER, "", words, flags=re.IGNORECASE) if noun != "text" else words
    if not has(r"(?:sign|log)(?:ged|ed)? (?:in|on) (?:page|screen)|in (?:a )?new", words):
        words = re.sub(_PAGE, "", words, flags=re.IGNORECASE)
    if noun == "element" and fits("the .+", words):
        words = re.sub(_WHERE_SHOWN, "", words)
        words = re.sub(
            rf"(?i)^the (?:figure|number|amount|value) (?:shown )?(?:in|as|next to|beside|label+ed|called) (?={HELD}$)",
            "",
            words,
        )
    readings = [reading for reading in dict.fromkeys(_readings(wording, words, noun, MOST_REGIONS)) if reading]
    if not readings:
        raise Unclear(NAME_IT)
    return target_of(readings[:MOST_READINGS])


def is_region(words: str) -> bool:
    """Whether the words name a region by its noun, as "the Billing dialog" and "the row for Ada" do."""
    return bool(
        fits(
            rf"(?:.+ )?(?:{REGION})|row \S+|(?:the )?(?:{REGION}) (?:for|of|with|where|whose|{_NAMED}|\d+|{HELD}).*",
            words,
        )
    )


def _readings(wording: Wording, words: str, noun: str, depth: int) -> Iterator[Reading]:
    splits = list(_splits(words)) if depth else []
    literal = [(each,) for each in _elements(wording, words, noun, NOUNS)]
    # Regions are named from the inside out, so the last is the outermost.
    named = [(left, right) for left, _, right in reversed(splits) if fits("the .+", right) and is_region(right)]
    named += [(left, right) for left, word, right in splits if word not in ("of", "for", "at") and is_region(right)]
    closed = [(left, right) for left, word, right in splits if word == "within" or _is_closed(left, word, right)]
    if sure := named or closed:
        left, right = sure[0]
        if (box := fits(r"(?:the )?(check ?box|radio button|switch|toggle|field)", left)) and not is_region(right):
            yield from ((each,) for each in _elements(wording, f"{right} {box[1]}", noun, NOUNS))
        inner = list(_readings(wording, left, noun, depth - 1))
        placed = [(region, *reading) for reading in inner for region in _elements(wording, right, "region", REGIONS)]
        is_loose = named and fits(r".* (?:window|list|box|tab|area|line|group|block|record)", right)
        yield from [*literal[:1], *placed] if is_loose and not re.search(HELD, words) else placed
        return
    yield from literal
    loose = ("in", "inside", "under", "next to", "beside", "near", *(("for", "on") if noun != "text" else ()))
    for left, _, right in [split for split in reversed(splits) if split[1] in loose][:1]:
        for region in _elements(wording, right, "region", REGIONS):
            yield from ((region, element) for element in _elements(wording, left, noun, NOUNS))


def _splits(words: str) -> Iterator[tuple[str, str, str]]:
    for found in _PLACE.finditer(words):
        left, word, right = words[: found.start()], found[1].lower(), words[found.end(1) + 1 :]
        is_phrasal = word in ("in", "on") and fits(r"(?:.* )?(?:sign|log|check|opt|zoom|logg|built)(?:ed)?", left)
        is_naming = word in ("for", "of") and fits(rf"(?:.* (?:in|on|of|from|within) )?(?:the )?(?:{NOUN})", left)
        if not (is_phrasal or is_naming or fits("(?:in|on|with|as|to) .*", right)):
            yield left.rstrip(","), word, right


def _is_closed(left: str, word: str, right: str) -> bool:
    """Whether the element's name has plainly ended, so that what follows can only say where it is."""
    ends_in_noun = fits(r".+ (?:button|field|checkbox|dropdown|icon)|the .+ (?:link|tab)", left)
    return bool(ends_in_noun or fits(f"(?:the )?(?:(?:{NOUN}) )?{HELD}(?: (?:{NOUN}))?", left)) or (
        is_quoted(right) and word in ("in", "inside", "next to", "beside", "of")
    )


def _elements(wording: Wording, words: str, noun: str, nouns: dict[str, str]) -> Iterator[Described]:
    bare = re.sub(r"^(?:the|an?) (?=.)" if words[:1].islower() or noun != "text" else "^the ", "", words, flags=re.I)
    if not bare or (fits(NOBODY, words) and words[0].islower()):
        return
    counted = fits(rf"({_ORDINAL}) (?!names?\b)(.+)", bare)
    numbered = fits(r"(row|item|card|line) (?:number |no\. |#)?([1-9]\d?)", bare) if noun == "region" else None
    if numbered:
        yield described("", nouns[numbered[1].lower()], int(numbered[2]) - 1)
        return
    is_counted = counted and (counted[1].islower() or bare != words)
    is_sure = counted and (fits(rf"{HELD}.*|(?:{NOUN})(?: {HELD})?", counted[2]) or counted[2][0].isupper())
    if not (counted and is_counted and is_sure and counted[1].islower()):
        yield from _named(wording, bare, noun, nouns, None, has_article=bare != words)
    if counted and is_counted:
        yield from _named(wording, counted[2], noun, nouns, _index(counted[1].lower()), has_article=True)


def _index(ordinal: str) -> int:
    return -1 if ordinal == "last" else ORDINALS.index(ordinal) if ordinal in ORDINALS else int(ordinal[:-2]) - 1


def _named(
    wording: Wording, words: str, noun: str, nouns: dict[str, str], index: int | None, *, has_article: bool
) -> Iterator[Described]:
    def element(name: str, word: str = "") -> list[Described]:
        kind = nouns.get(word.lower(), noun)
        # "The box" is whichever kind the verb asks for, and "the Account menu" is clicked by its name.
        kind = "element" if word.lower() == "box" and noun in ("element", "option") else kind
        text = wording.text(name.removesuffix("'s").removesuffix("’s") if kind in _RECORDS else name)
        is_prose = has(PROSE, name) and noun != "text" and kind not in ("checkbox", "radio button", "row")
        is_nameless = isinstance(text, str) and not text.strip() and (bool(name) or kind in ("text", "element"))
        # Quotes go around a whole name, so words beside them say something else.
        is_mixed = noun != "text" and not is_quoted(name) and wording.has_quotes(name)
        is_prose = is_prose or (noun != "text" and bool(re.search(_GOES_ON, name)))
        return [] if is_prose or is_nameless or is_mixed else [described(text, kind, index)]

    any_noun = REGION if nouns is REGIONS else NOUN
    words = _without_asides(words, is_region=noun == "region") if noun != "text" else words
    if noun == "element" and (captioned := fits(_CAPTIONED, words)) and (has_article or is_quoted(captioned["name"])):
        yield from element(captioned["name"])
        return
    if fits(any_noun, words) and (has_article or noun == "region") and not (words[0].isupper() and index is None):
        yield from element("", words)
    elif found := fits(rf"({any_noun}) (?:(?:{_NAMED}|for|of|with):? (.+)|({HELD}))", words):
        if not has_article and not re.search(HELD, words) and noun != "region":
            yield from element(words)
        name = found[2] or found[3]
        if fits(rf"(?:{_BY_PART}) (?:{_CONTAINING}) .+", words) and nouns is NOUNS:
            part = joined("…", *_pieces(wording.text(name)), "…")
            yield described(part, nouns[found[1].lower()], index)
            return
        yield from element(name, found[1])
        yield from element(short, found[1]) if (short := _after_kind(name)) else ()
    elif found := fits(rf"(.+?) ({any_noun})", words) or fits(
        r"(?=\S+ (.+))(button|link|field|checkbox|row) .+", words
    ):
        name, word = found.groups()
        may_be_name = not is_quoted(name) and (fits(ALSO_IN_NAMES, word) or not words.endswith(word))
        literal = element(words) if may_be_name and noun != "region" else []
        if fits("submit button|icon button|toggle button", words):
            name, word = words.split()
        yield from [*element(name, word), *literal] if has_article else [*literal, *element(name, word)]
    else:
        yield from element(words)
        yield from element(short) if noun == "region" and (short := _after_kind(words)) else ()


def _pieces(text: Text) -> Pieces:
    return (text,) if isinstance(text, str) else text.pieces


def _without_asides(words: str, *, is_region: bool) -> str:
    """Drop what only tells a reader where to look, as in `the blue "Save" button`."""
    if is_region and (found := fits(r"(.*?)\b(?:where|whose) (?:the )?[\w ]+? (?:is|equals|contains) (.+)", words)):
        return f"{found[1]}for {found[2]}" if found[1] else found[2]
    return re.sub(rf"^(?:(?:{_LOOKS}) )+(?={HELD}|[A-Z])", "", words)


def _after_kind(name: str) -> str:
    """Return "INV-7" for "invoice INV-7"."""
    found = re.fullmatch(rf"(?:the )?[a-z]+ (?:number |named |called )?({HELD}|[A-Z#\d].*)", name)
    return found[1] if found else ""
