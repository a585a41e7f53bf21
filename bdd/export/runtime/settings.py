"""Reads the environment, over a .env file, over what the suite was exported with."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from bdd.export.runtime.suite import BROWSER_SETTINGS, ROOT, SETUPS, TIMEOUT_SECONDS, VARIABLES
from engine.network.addresses import origin
from engine.portable.browser_settings import BrowserSettings

known_devices: dict[str, dict[str, Any]] = {}
"""Playwright's, once it has started."""


@dataclass(frozen=True)
class Setup:
    """What the tests that carry its tag need before they start."""

    problem: str = ""
    """Why they cannot pass."""
    origin: str = ""
    """What BASE_URL replaces, if not the origin of the first address opened."""
    base_url: str = ""
    """What relative addresses start from."""
    base_url_variable: str = ""
    """The variable that gives them another start, unless BASE_URL does."""
    touch: bool = False
    reads_mail: bool = False
    files: dict[str, str] = field(default_factory=dict)


def setup_for(tags: list[str]) -> Setup:
    setup = next((Setup(**SETUPS[tag]) for tag in tags if tag in SETUPS), Setup())
    given = "" if environment().get("BASE_URL") else environment().get(setup.base_url_variable)
    return replace(setup, base_url=given) if given else setup


def environment() -> dict[str, str]:
    return {**VARIABLES, **_dotenv(), **os.environ}


def browser_settings() -> BrowserSettings:
    """Return those of the environment that BASE_URL is, or else the project's."""
    base_url = environment().get("BASE_URL", "").rstrip("/")
    on_its_origin = (each for each in BROWSER_SETTINGS if each and origin(each) == origin(base_url))
    return BrowserSettings(**BROWSER_SETTINGS[base_url if base_url in BROWSER_SETTINGS else next(on_its_origin, "")])


def timeout_ms() -> float:
    return float(environment().get("STEP_TIMEOUT") or TIMEOUT_SECONDS) * 1000


@cache
def _dotenv() -> dict[str, str]:
    file = ROOT / ".env"
    return read_dotenv(file.read_bytes()) if file.is_file() else {}


def read_dotenv(data: bytes) -> dict[str, str]:
    """Parse a .env file. A later line wins, and one with nothing after its = sets nothing."""
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    lines = (line.strip().removeprefix("export ") for line in text.replace("\r", "\n").split("\n"))
    pairs = (line.partition("=") for line in lines if not line.startswith("#"))
    return {name.strip(): _unquoted(value.strip()) for name, _, value in pairs if value.strip()}


def _unquoted(value: str) -> str:
    if len(value) < 2 or value[0] != value[-1] or value[0] not in "'\"":
        return value
    with suppress(ValueError):
        return str(json.loads(value))
    return value[1:-1]
