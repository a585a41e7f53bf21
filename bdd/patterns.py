"""Recognises a login, a search, a checkout or another form in a sequence of steps, and finds words for it."""

import re
from collections.abc import Sequence

from bdd.models import Flow, Step
from bdd.sequences import FIELDS, INPUTS, KEYS
from components.logins import NOT_LOGIN
from components.models import Element, PageObject
from components.naming import is_unnamed
from engine.actions import may_navigate
from recordings.passwords import PASSWORD_WORDS, TYPING

SEARCH = re.compile(r"search|find|query|filter|look.?up|^q$|such|recherche|buscar|поиск|検索|搜索", re.I)
CHECKOUT = re.compile(r"check.?out|place.{1,6}order|\bpay(ment)?\b|purchase|card.?n|billing|shipping|cv[vc]", re.I)
VERBS = """add apply book buy change confirm create delete invite log place post publish register request reset save
    schedule send sign submit subscribe update upload""".split()  # noqa: SIM905
SELF_SUFFICIENT = ("book", "buy", "publish", "register", "subscribe")
MOST_WORDS = 3
"""A longer name of a page or an element would not read as part of a phrase."""


def kind_of(steps: Sequence[Step]) -> Flow.Kind:
    inputs = [step for step in steps if step.data["action"] in INPUTS or _is_choice(step)]
    if not inputs:
        return Flow.Kind.PATH
    typed = list(dict.fromkeys(step.element for step in inputs if step.data["action"] in TYPING))
    sent = may_navigate(steps[-1].step) and steps[-1] not in inputs
    names = " | ".join(step.element.name for step in steps if step.element)
    if sent and len(typed) <= 3 and sum(map(is_password, typed)) == 1 and not NOT_LOGIN.search(names):
        return Flow.Kind.LOGIN
    if sent and len(typed) == len(inputs) == 1 and any(SEARCH.search(name) for name in names.split(" | ")):
        return Flow.Kind.SEARCH
    return Flow.Kind.CHECKOUT if sent and CHECKOUT.search(names) else Flow.Kind.FORM


def is_password(element: Element | None) -> bool:
    return bool(element and PASSWORD_WORDS.search(element.name))


def wordings(kind: Flow.Kind, steps: Sequence[Step]) -> list[str]:
    """Return ways to say the sequence, best first, and none if too little is known.

    One that ends in "as" or "for" is followed by its first value.
    """
    elements = list(dict.fromkeys(step.element for step in steps if step.element))
    if not elements:
        return []
    subject, keyed = _subject_of(elements[0].page), steps[-1].data["action"] in KEYS
    if kind == Flow.Kind.LOGIN:
        who = "" if is_password(elements[0]) else " as"
        return [way + who for way in ("I log in", "I log in by keyboard" if keyed else "I sign in")]
    if kind == Flow.Kind.SEARCH:
        return ["I search for", *([f"I search {subject} for"] if subject else [])]
    if kind == Flow.Kind.PATH:
        return _path_wordings(steps, elements)
    return _form_wordings(kind, steps, subject)


def _subject_of(page: PageObject) -> str:
    """Say what the page is about, if its address or a person has told."""
    is_known = page.named_by_hand or not page.is_provisional
    name = _unnumbered(page.name.partition(" (")[0])
    return name.lower().removesuffix(" form") if is_known and _fits_a_phrase(name) else ""


def _fits_a_phrase(name: str) -> bool:
    return _plain_words(name) == name and len(name.split()) <= MOST_WORDS and not is_unnamed(name)


def _path_wordings(steps: Sequence[Step], elements: list[Element]) -> list[str]:
    """Only a way through a menu or along links has a name. Any other clicks may have nothing to do with each other."""
    *way, goal = elements
    if not 0 < len(way) <= 2 or any(each.name_is_guess or not _fits_a_phrase(each.name) for each in elements):
        return []
    if len(way) == 1 and (steps[0].data["action"] == "hover" or goal.noun == "item"):
        return [f"I choose {goal.name} from {way[0].name}"]
    if all(each.noun in ("link", "tab", "item") for each in elements):
        return [f"I go through {' and '.join(each.name for each in way)} to {goal.name}"]
    return []


def parameter_name(element_name: str) -> str:
    return _unnumbered(_plain_words(element_name).lower())


def _unnumbered(name: str) -> str:
    return re.sub(r" \d$", "", name)


def _plain_words(name: str) -> str:
    """Keep of a name what can stand in a phrase without quotes."""
    words = [word for word in re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", name) if word.lower() != "with"]
    return " ".join(words[:6])[:50].strip() or "it"


def _form_wordings(kind: Flow.Kind, steps: Sequence[Step], subject: str) -> list[str]:
    last = steps[-1]
    if not may_navigate(last.step) or _is_choice(last):
        return [f"I fill in the {subject} form"] if subject else []
    button = last.element.name if last.element and last.data["action"] not in KEYS else ""
    verb, _, rest = (parameter_name(button) if _fits_a_phrase(button) else "").partition(" ")
    ways = [f"I submit the {subject} form"] if subject else []
    if kind == Flow.Kind.CHECKOUT and not rest:
        ways.insert(0, "I check out")
    elif verb in SELF_SUFFICIENT and not rest:
        ways.insert(0, f"I {verb}")
    elif verb in VERBS and (rest or verb in ("save", "send")):
        article = "" if re.match(r"(?:the|an?|my|your|to|for|and|as|now|all|in|out|up|on)\b", rest) else "the "
        ways.insert(0, f"I {verb} {article}{rest or f'{subject} form'.strip()}")
    return ways


def _is_choice(step: Step) -> bool:
    return step.data["action"] == "click" and step.element is not None and step.element.noun in FIELDS[2:]
