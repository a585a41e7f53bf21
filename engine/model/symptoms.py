"""How things stood as a step failed: what the engine ran into, and what the page showed."""

from typing import Literal

from engine.model.errors import Cause
from engine.model.values import Frozen


class Message(Frozen):
    text: str
    tone: Literal["error", "alert", "red", "plain"]
    """What marks it: a class that names an error, a role that announces it, its colour, or only being new."""
    by_form: bool = False
    fresh: bool | None = None
    """Whether it came after the test's first input to this document. None where there was no such input."""


class Shown(Frozen):
    """A page, as `probe/symptoms.js` sees it. What was typed into a field is never part of it."""

    title: str = ""
    heading: str = ""
    text: str = ""
    """Its first words."""
    elements: int = 0
    controls: int = 0
    blank: bool = False
    asks_password: bool = False
    lacks_record: bool = False
    """The row or card that the step's element was in is nowhere on it."""
    messages: tuple[Message, ...] = ()
    invalid: tuple[str, ...] = ()
    busy: tuple[str, ...] = ()
    empty: tuple[str, ...] = ()
    """Where it says that it has nothing to list."""
    bare: tuple[str, ...] = ()
    """Lists and tables that hold nothing, without a word."""


class SettingHint(Frozen):
    """A trouble that one of the browser's settings would mend."""

    said: str
    advice: str
    is_the_cause: bool
    """It is why the step failed, and not only something that went wrong on the same page."""


class Symptoms(Frozen):
    cause: Cause = Cause.UNKNOWN
    """What the failure suggests when taken alone."""
    obstacle: str = ""
    """An `engine.locate.gate.Obstacle`, where the gate stopped the step."""
    is_check: bool = False
    timeout_ms: int = 0
    proposal: bool = False
    """The healer found a possible successor to the element."""
    is_unlikely: bool = False
    """That proposal is more likely wrong than right."""
    is_disproved: bool = False
    """A control was tried, at this step or an earlier one, and did not do what its step used to."""
    url: str = ""
    status: int = 0
    shown: Shown = Shown()
    neighbours: tuple[str, ...] = ()
    """The other texts of the element's row or card."""
    has_record: bool = False
    """The row or card that the step names was found, whatever it said when the step last passed."""
    was_in_record: bool = False
    """When the step last passed, its element was in a row or a card."""
    former_heading: str = ""
    was_on_login: bool | None = None
    """Whether the page asked for a password when the step last passed."""
    browser_lost: bool = False
    setting: SettingHint | None = None
