"""What a page logged and requested during a step."""

from engine.model.values import Frozen


class ConsoleLine(Frozen):
    at_ms: int
    """Since the step began."""
    level: str
    """The console's own, or "exception" for an error that nothing caught."""
    text: str
    source: str = ""


class Exchange(Frozen):
    """A request and how it ended. Neither headers nor bodies are kept."""

    at_ms: int
    """Below 0 where an earlier step sent it, and it ended in this one or was still open as this one failed."""
    method: str
    url: str
    kind: str
    """The resource type, such as document or fetch."""
    status: int = 0
    """0 where no answer came."""
    duration_ms: int | None = None
    """None where it was still open as the step ended."""
    failure: str = ""
    mocked: bool = False
    """The test itself answered or failed it."""


def storable(text: str, limit: int) -> str:
    """Return the start of a page's text, without the NULs and half surrogate pairs that a database refuses."""
    return text.replace("\0", "").encode(errors="replace").decode()[:limit]
