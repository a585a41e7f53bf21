"""A span of something that has already happened."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

Tags = dict[str, str | bool | int | float | None]
"""One that is None or empty is left out."""


@dataclass
class Span:
    key: str
    """Unique within its trace. The span's id follows from it, so that a later export can hang spans on this one."""
    name: str
    kind: Literal["run", "agent", "step", "heal", "model"]
    start: datetime
    end: datetime
    tags: Tags = field(default_factory=dict)
    error: str = ""
    children: list["Span"] = field(default_factory=list)
