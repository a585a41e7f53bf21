"""What a person's page may tell their live browser."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, Field, TypeAdapter

from engine.model.values import Frozen

Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]
Text = Annotated[str, Field(max_length=20_000, pattern=r"^[^\x00]*$")]
Purpose = Literal["to_be_visible", "to_have_text", "hover", "repair"]
"""Why an element is pointed at: the action of the step to add, or to repair the step that failed."""


class Mouse(Frozen):
    type: Literal["move", "down", "up", "wheel", "aim"]
    """`aim` is a move while pointing, which asks for the element's outline."""
    x: Coordinate
    y: Coordinate
    button: Literal["left", "middle", "right"] = "left"
    count: int = Field(1, ge=1, le=3)
    modifiers: tuple[Literal["Alt", "ControlOrMeta", "Shift"], ...] = Field((), max_length=3)
    dx: Coordinate = 0
    dy: Coordinate = 0


class Key(Frozen):
    type: Literal["key"]
    key: str = Field(pattern=r"^((Alt|ControlOrMeta|Shift)\+){0,3}([ -~]|[A-Z][A-Za-z0-9]{1,15})$")


class Words(Frozen):
    type: Literal["text", "open", "sentence"]
    """Text that was pasted or composed, an address, or a step in English."""
    text: Text


class Point(Frozen):
    type: Literal["point"]
    purpose: Purpose
    at: tuple[Coordinate, Coordinate] | None = None
    """Without it, the element that has the focus is meant."""


class File(Frozen):
    name: str = Field(max_length=255, pattern=r"^[^\x00-\x1f/\\]+$")
    data: Base64Bytes


class Answer(Frozen):
    """The reply to a `Prompt`."""

    type: Literal["answer"]
    accept: bool
    values: tuple[Text, ...] = Field((), max_length=300)
    files: tuple[File, ...] = Field((), max_length=20)


class Numbered(Frozen):
    type: Literal["delete", "run_to", "show_tab"]
    number: int = Field(ge=0)


class Plain(Frozen):
    type: Literal["go_back", "go_forward", "reload", "check_address", "step", "run", "pause", "skip", "finish"]


Command = Mouse | Key | Words | Point | Answer | Numbered | Plain
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])
