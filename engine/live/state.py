"""What a live browser shows beside its picture, and what it leaves to be saved."""

from typing import Literal

from pydantic import ConfigDict

from engine.model.effects import Effect
from engine.model.plans import Discovery, FoundElement
from engine.model.snapshots import Box
from engine.model.steps import Step
from engine.model.values import Frozen

Status = Literal["waiting", "running", "passed", "healed", "failed", "skipped", "recorded"]
BYTES_AS_BASE64 = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class Prompt(Frozen):
    """Something that the browser would show outside its page, and so outside the picture."""

    kind: Literal["alert", "confirm", "prompt", "beforeunload", "select", "input", "files"]
    message: str = ""
    values: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    input_type: str = "text"
    multiple: bool = False


class Line(Frozen):
    number: int
    text: str
    status: Status
    note: str = ""
    is_next: bool = False


class Tab(Frozen):
    name: str
    is_shown: bool


class State(Frozen):
    """All its text is the site's or the person's, and is only ever shown as text."""

    lines: tuple[Line, ...] = ()
    tabs: tuple[Tab, ...] = ()
    url: str = ""
    size: tuple[int, int] = (1280, 720)
    prompt: Prompt | None = None
    outline: Box | None = None
    notice: str = ""
    is_running: bool = False
    can_repair: bool = False


class DraftStep(Frozen):
    model_config = BYTES_AS_BASE64

    step: Step
    after: int | None = None
    """The id of the test's own step that it follows."""
    url: str = ""
    found: FoundElement | None = None
    discovery: Discovery | None = None
    effect: Effect | None = None
    is_secret: bool = False
    is_deleted: bool = False


class Draft(Frozen):
    """The new steps, with passwords as they were typed. It is only ever stored encrypted."""

    model_config = BYTES_AS_BASE64

    steps: tuple[DraftStep, ...] = ()
    files: dict[str, bytes] = {}
    storage_state: str = ""
