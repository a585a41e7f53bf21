"""Finds the words that a site's developers gave to an element, in a CSS or XPath selector."""

import re
from enum import IntEnum
from typing import NamedTuple

from engine.model.fragility import is_generated, is_xpath

FILLER = {"id", "js", "btn", "button", "input", "field", "txt", "link", "html", "spec", "test"}
MARKUP = frozenset(
    """a button btn input textarea select div span img svg i li ul ol tr td th table tbody p label textbox checkbox
    combobox radio spinbutton link cell row text submit root app true false""".split()  # noqa: SIM905
)
"""An identifier that is one of these says only what kind of thing has it."""
STYLING = frozenset(
    """absolute active align ant background block bold border center clearfix col container control css cursor danger
    dark default disabled el fa fas fixed flex float fluid focus focused font full glyphicon grid group hidden hover
    icon inline inner items justify large left light mat medium mui nav ng odd even outer outline overflow primary pull
    relative responsive right ripple rounded secondary selected shadow small svg transition truncate ui white wrap
    wrapper""".split()  # noqa: SIM905
)
"""A class with one of these words says how the element looks, and not what it is."""
UNNAMING_ATTRIBUTES = ("class", "style", "src", "d", "tabindex", "value")

_STEP = re.compile(r"""(?:"[^"]*"|'[^']*'|\[(?:"[^"]*"|'[^']*'|[^]"'])*\]|\\[\dA-F]{1,6} ?|\\.|[^\s>+~/])+""")
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*[*^$~|]?=\s*(?:"([^"]*)"|'([^']*)'|([\w-]+))""")
_NUMBERED = re.compile(r"([A-Za-z_-]{4,}?)[_-]?([1-9])")


class Evidence(IntEnum):
    """What a name was taken from, the weakest first."""

    NOTHING = 0
    POSITION = 1
    PARENT = 2
    CLASS = 3
    IDENTIFIER = 4
    WORDS = 5


class Hint(NamedTuple):
    words: str = ""
    evidence: Evidence = Evidence.NOTHING


def humanize(identifier: str) -> str:
    """Turn `id_firstName` or `test_log-in` into "First name" or "Log in"."""
    words = _split(identifier)
    return " ".join([word for word in words if word.lower() not in FILLER] or words).capitalize()


def hint_in(selector: str, *, is_field: bool) -> Hint:
    """Go by the element's own identifier or class, or else by its parent's. What lies further up names other things."""
    *above, own = _steps(selector)
    if (hint := _hint_of(own, is_field=is_field)).words:
        return hint
    if row := re.search(r"\btr(?::nth-[\w-]+\(|\[)(\d+)[])].", selector):
        return Hint(f"Row {row[1]}", Evidence.POSITION)
    words = _hint_of(above[-1], is_field=True).words if above else ""
    if not words and re.search(r"type=\W?submit", own):
        return Hint("Submit", Evidence.POSITION)
    return Hint(words, Evidence.PARENT) if words else Hint()


def tag_in(selector: str) -> str:
    return re.split(r"[^\w-]", _steps(selector)[-1])[0]


def _steps(selector: str) -> list[str]:
    """Cut the selector at its combinators."""
    bare = re.sub(r"^(?:css|xpath)=", "", selector[-1000:])
    steps = _STEP.findall(bare) or [""]
    # In XPath, a dot starts no class.
    return [step.lstrip("(.") for step in steps] if is_xpath(selector) else steps


def _hint_of(step: str, *, is_field: bool) -> Hint:
    """A button's value is its caption, but a field's is whatever was typed."""
    attributes = [(found[1], "".join(found.groups("")[1:])) for found in _ATTRIBUTE.finditer(step)]
    bare = re.sub(r"\[.*\]|\(.*\)", "", step)
    marked = re.findall(r"([#.])((?:[\w-]|\\[\dA-F]{1,6} ?|\\.)+)", bare)
    identifiers = [name for mark, name in marked if mark == "#"]
    identifiers += [value for name, value in attributes if name not in UNNAMING_ATTRIBUTES]
    captions = [value for name, value in attributes if name == "value" and not is_field]
    classes = [name for mark, name in marked if mark == "."]
    classes += [each for name, value in attributes if name == "class" for each in value.split()]
    hints = [Hint(_words_of(each), Evidence.CLASS) for each in captions]
    hints += [
        Hint(_words_of(each), Evidence.CLASS if each[-1:].isdigit() else Evidence.IDENTIFIER)
        for each in reversed(identifiers)
    ]
    hints += [Hint(_words_of(each), Evidence.CLASS) for each in reversed(classes) if not _is_styling(each)]
    return next((hint for hint in hints if hint.words), Hint())


def _words_of(identifier: str) -> str:
    """A single digit at the end, as in `address2`, is a person's."""
    numbered = _NUMBERED.fullmatch(identifier)
    stem, number = (numbered[1], f" {numbered[2]}") if numbered else (identifier, "")
    words = humanize(stem)
    is_meaningless = is_generated(stem) or words.lower() in MARKUP or not re.search(r"[^\W\d]", words)
    return "" if is_meaningless else words + number


def _is_styling(name: str) -> bool:
    """Abbreviations, digits and escapes mark the classes of CSS frameworks, such as `mt-2` and `btn-lg`."""
    words = [word.lower() for word in _split(name) if word.lower() not in (*FILLER, "to", "in", "up")]
    return bool(re.search(r"^_|[\d\\]", name)) or any(len(word) < 3 or word in STYLING for word in words)


def _split(identifier: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", identifier))
