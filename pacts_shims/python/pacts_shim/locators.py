"""Notes the calls that built each locator, and builds one from such calls."""

from __future__ import annotations

import functools
import inspect
import re
import sys
from typing import Any, Callable

_BUILDERS = """locator get_by_role get_by_text get_by_label get_by_placeholder get_by_alt_text get_by_title
    get_by_test_id frame_locator filter nth first last and_ or_ within content_frame owner describe
    visible"""
BUILDERS = _BUILDERS.split()
FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL}
MOST_FRAMES = 12

signature_of = functools.lru_cache(maxsize=None)(inspect.signature)


def caller_frames(most: int = MOST_FRAMES) -> list[tuple[str, int, int]]:
    """Return the suite's own frames, the innermost first, as far as the runner that called it."""
    frames: list[tuple[str, int, int]] = []
    frame: Any = sys._getframe(1)
    while frame and len(frames) < most and not frame.f_globals.get("__name__", "").startswith("_pytest."):
        if frame.f_globals.get("__package__") != __package__:
            frames.append((frame.f_code.co_filename, frame.f_lineno, 0))
        frame = frame.f_back
    return frames


def described(original: Callable[..., Any], args: tuple[Any, ...], options: dict[str, Any]) -> dict[str, Any]:
    """Return a call's name and arguments as JSON, with those that could be given by position in their places."""
    bound = signature_of(original).bind(None, *args, **options)
    return {"name": original.__name__, "args": as_json(bound.args[1:]), "options": as_json(bound.kwargs)}


def as_json(value: Any) -> Any:
    if value is None or isinstance(value, (str, bool, int, float)):
        return value
    if isinstance(value, re.Pattern):
        return {"$pattern": value.pattern, "flags": "".join(name for name in FLAGS if value.flags & FLAGS[name])}
    if isinstance(value, dict):
        return {str(key): as_json(each) for key, each in value.items() if each is not None and key != "buffer"}
    if isinstance(value, (list, tuple)):
        return [as_json(each) for each in value]
    return {"$locator": chain_of(value)} if type(value).__name__ == "Locator" else str(value)


def chain_of(locator: Any) -> list[dict[str, Any]] | None:
    """Return the calls that built it, or None if it did not start from a page."""
    return getattr(locator, "_pacts_chain", None)


def build(page: Any, calls: list[dict[str, Any]]) -> Any:
    def argument(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        if "$locator" in value:
            return build(page, value["$locator"])
        return re.compile(value["$pattern"], sum(FLAGS[name] for name in value["flags"]))

    found = page
    for call in calls:
        found = getattr(found, call["name"])
        if call["args"] is not None:
            found = found(*map(argument, call["args"]), **{key: argument(v) for key, v in call["options"].items()})
    return found


def extend(built: Any, parent: Any, call: dict[str, Any]) -> Any:
    if (chain := chain_of(parent)) is not None:
        built._pacts_chain = [*chain, {**call, "at": caller_frames(1)}]
    return built


def trace_builders(api: Any) -> None:
    api.Page._pacts_chain = []
    for owner in (api.Page, api.Locator, api.FrameLocator):
        for name in BUILDERS:
            if original := vars(owner).get(name):
                is_property = isinstance(original, property)
                setattr(owner, name, property(_traced(original.fget)) if is_property else _traced(original))


def _traced(original: Any) -> Callable[..., Any]:
    @functools.wraps(original)
    def builder(self: Any, *args: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        return extend(original(self, *args, **options), self, described(original, args, options))

    return builder
