"""Says what a recording is about, so that it gets a name, and a feature with others about the same."""

import hashlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from bdd import patterns
from bdd.models import Flow, Step
from bdd.sequences import sequences
from components.logins import LOGIN_ADDRESS
from components.models import Element
from components.naming import is_unnamed, page_name
from engine.actions import ACTIONS
from engine.model.values import plain
from engine.network.addresses import url_pattern
from recordings.formats.reader.cases import words
from recordings.models import RecordedTest, Recording

MEANINGLESS = re.compile(
    r"(?:(?:my|new|untitled|recorded|recording|example|script|program|codegen|tests?|spec|at|[ap]m|\d+)\W*)*", re.I
)
DEFAULT_NAME = re.compile(r"test(?: \(\d+\))?|\d+")
ENDING = re.compile(r"(?:\.[A-Za-z][A-Za-z\d]*)+$")
ENTRANCE = re.compile(r"/(?:home|index(?:\.\w+)?|dashboard|admin|app)?$", re.I)
MOST_SUMMARIES = 4


class Topic(NamedTuple):
    key: str
    name: str


def own_name(test: RecordedTest) -> str:
    """Return the name that the test's author gave it, exactly. What Playwright's recorder calls every test is none."""
    recording = test.recording
    is_default = not (recording.is_gherkin or recording.is_text) and DEFAULT_NAME.fullmatch(test.name)
    return ("" if is_default else test.name[:200]) or recording.given_name


def name_of_file(recording: Recording) -> str:
    """Return the name that was typed for the recording, or else its file's. Only an identifier is put into words."""
    stem = ENDING.sub("", recording.file_name)[:190]
    if " " not in stem:
        # A number in front only orders the files.
        stem = re.sub(r"^(?:test[_-]|test(?=\d))?(?:\d{1,3}[_-]+(?=[^\W\d_]))?|[_-](?:test|spec)$", "", stem)
        stem = words(stem.replace("-", " "))
    return recording.given_name or ("" if MEANINGLESS.fullmatch(stem[:80]) else stem)


def topic_of(steps: Sequence[Step], origin: str) -> Topic:
    """A test is about where it goes once it has logged in: the address that it opens, or the first link it follows."""
    logins = [each for each in sequences(steps) if patterns.kind_of(each) == Flow.Kind.LOGIN]
    logged_in = list(steps).index(logins[-1][-1]) + 1 if logins else 0
    pattern, name = "/", ""
    for index, step in enumerate(steps):
        if step.data["action"] == "goto":
            pattern = url_pattern(plain(step.step.values[0]))
        elif index >= logged_in and step.element and not ACTIONS[step.data["action"]].is_check:
            is_a_way = step.element.noun in (("link", "tab", "text") if logins else ("link", "tab"))
            is_a_way &= step.data["action"] == "click" and not is_unnamed(step.element.name)
            name = step.element.name if is_a_way and (LOGIN_ADDRESS.search(pattern) or ENTRANCE.match(pattern)) else ""
            break
    else:
        name = "Login" if logins and ENTRANCE.match(pattern) else ""
    name = _sentence(name or ("Login" if logins and LOGIN_ADDRESS.search(pattern) else page_name(pattern)))
    return Topic(hashlib.sha256(f"{origin} {name.lower()}".encode()).hexdigest()[:32], name)


def action_summaries(steps: Sequence[Step]) -> list[str]:
    """Return what the test does, in a few words for each thing, and with none of its data."""
    starts = {id(each[0]): each for each in sequences(steps) if patterns.kind_of(each) != Flow.Kind.PATH}
    found, index = [], 0
    while index < len(steps):
        step = steps[index]
        sequence = starts.get(id(step), ())
        if wordings := sequence and patterns.wordings(patterns.kind_of(sequence), sequence):
            found.append(re.sub(r"^I | (?:as|for)$", "", wordings[0]))
        elif _is_named_click(last := sequence[-1] if sequence else step) and last.element:
            found.append(_click_summary(last.element))
        index += len(sequence or [step])
    return list(dict.fromkeys(found))


def name_from(steps: Sequence[Step], topic: Topic) -> str:
    """Name a test by the last thing that it does, which is what the rest led up to."""
    done = action_summaries(steps)
    return _sentence(done[-1].removeprefix("press ")) if done else f"Visit {topic.name}"


def description_of(steps: Sequence[Step]) -> str:
    done = action_summaries(steps)
    if len(done) < 2:
        return ""
    shown = done if len(done) <= MOST_SUMMARIES else [*done[: MOST_SUMMARIES - 1], f"finally {done[-1]}"]
    return _sentence(f"{', '.join(shown[:-1])} and {shown[-1]}.")


def _is_named_click(step: Step) -> bool:
    element = step.element
    is_named = element is not None and element.noun in ("link", "button", "tab") and not is_unnamed(element.name)
    return is_named and step.data["action"] == "click"


def _click_summary(clicked: Element) -> str:
    if clicked.name.lower().partition(" ")[0] in patterns.VERBS:
        return clicked.name[:1].lower() + clicked.name[1:]
    return f"{'press' if clicked.noun == 'button' else 'open'} {clicked.name}"


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
