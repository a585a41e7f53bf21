"""What a skill says of itself. Reading it runs none of the skill's code."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from packaging.requirements import Requirement
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    ValidationError,
    model_validator,
)

from engine.widgets.markup import Markup
from projects.errors import Refused

FILE = "skill_manifest.yaml"
MAX_BYTES = 64 * 1024
MAX_NESTING = 10
MAX_TEXT = 2000
NAME = r"^[a-z0-9][a-z0-9-]{0,63}$"
BLOCKING = "blocking"


class Kind(StrEnum):
    PARSER = "parser"
    EXPORTER = "exporter"
    WIDGET = "widget"
    REPORTER = "reporter"
    CHECK = "check"

    @property
    def agent(self) -> str:
        """The stage of the pipeline that calls it."""
        return {"parser": "ingestion_agent", "exporter": "bdd_conversion_agent"}.get(self, "execution_agent")


FIELDS = {
    Kind.PARSER: ({"entry", "extensions", "produces"}, {"timeout_seconds", "configuration"}),
    Kind.EXPORTER: ({"entry"}, {"timeout_seconds", "configuration"}),
    Kind.WIDGET: ({"markup"}, set[str]()),
    Kind.REPORTER: ({"entry", "extensions"}, {"timeout_seconds", "configuration"}),
    Kind.CHECK: ({"entry"}, {"timeout_seconds", "configuration", "evidence"}),
}
"""What each kind must have, and what it may."""
COMMON = {"name", "version", "kind", "description", "dependencies"}


def _requirement(text: str) -> str:
    try:
        if marker := Requirement(text).marker:
            marker.evaluate()
    except (ValueError, KeyError):
        raise ValueError("write it as pip would take it, such as pillow>=11") from None
    return text


def _setting(value: object) -> object:
    is_text = isinstance(value, str) and len(value) <= MAX_TEXT and value.isprintable()
    if not is_text and not (isinstance(value, int | float) and abs(value) < 2**53):
        raise ValueError(f"use true, false, a number, or one line of at most {MAX_TEXT} characters")
    return value


def _folded(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


Name = Annotated[str, Field(pattern=NAME)]
Word = Annotated[str, Field(pattern=r"^[\w.+!-]{1,50}$")]
Extension = Annotated[str, Field(pattern=r"^(\.[a-z0-9_-]{1,20}){1,3}$"), BeforeValidator(_folded)]
Setting = Annotated[StrictBool | int | float | str, BeforeValidator(_setting)]
Settings = dict[Annotated[str, Field(pattern=r"^[a-z]\w{0,49}$")], Setting]


class Dependencies(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    python_packages: list[Annotated[str, Field(max_length=200), AfterValidator(_requirement)]] = []
    system_requirements: list[Word] = Field([], description="Programs on the PATH.")
    skills: list[Name] = []


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Name
    version: Word
    kind: Annotated[Kind, BeforeValidator(_folded)]
    description: Annotated[str, Field(max_length=500), AfterValidator(_one_line)] = ""
    dependencies: Dependencies = Dependencies()
    entry: str = Field("", pattern=r"^[\w.]+:\w+$")
    timeout_seconds: float = Field(30, gt=0, le=300)
    configuration: Settings = {}
    extensions: list[Extension] = []
    produces: Extension = ""
    markup: Markup | None = None
    evidence: list[Literal["screenshots", "baseline"]] = []

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if self.markup and not self.markup.root:
            raise ValueError("markup needs a root, by which the control is recognised")
        if not isinstance(self.configuration.get(BLOCKING, True), bool):
            raise ValueError(f"{BLOCKING} is true or false")
        return self

    @property
    def defaults(self) -> Settings:
        return {BLOCKING: True, **self.configuration} if self.kind is Kind.CHECK else self.configuration


def read_manifest(data: bytes) -> Manifest:
    """Raise Refused, naming the line or the field."""
    document = _document(data)
    if not isinstance(document, dict):
        raise Refused(f"{FILE} must hold fields such as name, version and kind.")
    try:
        manifest = Manifest.model_validate({name: value for name, value in document.items() if value is not None})
    except ValidationError as error:
        raise Refused(f"{FILE}: {first_error(error)}") from None
    needed, optional = FIELDS[manifest.kind]
    if lacking := sorted(name for name in needed if not getattr(manifest, name)):
        raise Refused(f"{FILE}: a skill of the kind {manifest.kind} needs {', '.join(lacking)}.")
    if idle := sorted(manifest.model_fields_set - COMMON - needed - optional):
        raise Refused(f"{FILE}: a skill of the kind {manifest.kind} has no use for {', '.join(idle)}.")
    return manifest


def first_error(error: ValidationError) -> str:
    """It never quotes the value."""
    first = error.errors()[0]
    place, message = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
    if first["type"] == "string_type":
        message = "it must be text, so put it in quotes"
    return _one_line(f"{place[:100]}: {message}." if place else f"{message}.")


def _document(data: bytes) -> object:
    import yaml  # Only an installation with custom skills needs it.

    if len(data) > MAX_BYTES:
        raise Refused(f"{FILE} is larger than the limit of {MAX_BYTES // 1024} KB.")
    try:
        depth = 0
        for event in yaml.parse(data, yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING or isinstance(event, yaml.AliasEvent):
                raise Refused(f"{FILE} may have no aliases, and at most {MAX_NESTING} levels.")
        return yaml.safe_load(data)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Refused(_one_line(f"{FILE}, line {line}: {error.problem}.")[:300]) from None
    except yaml.YAMLError:
        raise Refused(f"{FILE} is not text. Save it as UTF-8.") from None
    except (ValueError, LookupError, AttributeError):  # PyYAML's own, for a date or a tagged value that is none.
        raise Refused(f"{FILE} has a date or a number that cannot be read. Put it in quotes.") from None
