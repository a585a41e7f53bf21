"""Reads environment variables for the settings, and refuses one that is malformed."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from engine.browser.switches import OFF, ON
from engine.network.addresses import origin
from engine.network.hosts import Pattern, patterns

if TYPE_CHECKING:
    from engine.portable.inboxes import InboxUrl


class BadVariable(Exception):
    """An environment variable is malformed."""


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def listed(name: str, default: str = "") -> list[str]:
    return [item.strip() for item in os.environ.get(name, default).split(",") if item.strip()]


def whole_number(name: str, default: int) -> int:
    if not re.fullmatch("[0-9]{0,9}", text(name)):
        raise BadVariable(f"{name} is a whole number, such as {default}.")
    return int(text(name) or default)


def yes_or_no(name: str, *, default: bool) -> bool:
    given = text(name).lower()
    if given not in (*ON, *OFF):
        raise BadVariable(f"{name} is true or false.")
    return given in ON if given else default


def hosts_in(name: str) -> tuple[Pattern, ...]:
    try:
        return patterns(text(name).replace(",", " ").split())
    except ValueError as error:
        raise BadVariable(f"{name}: {error}") from None


def public_url() -> str:
    """Return PACTS_PUBLIC_URL as a browser writes an origin, or "" if it is not set."""
    given = text("PACTS_PUBLIC_URL")
    if given and not (origin(given) and given.isascii() and re.fullmatch(r"(?i)https?://[^/?#@]+/?", given)):
        raise BadVariable("PACTS_PUBLIC_URL is an address such as https://pacts.example.com, with no path.")
    return origin(given)


def inbox_url() -> "InboxUrl | None":
    if not text("PACTS_INBOX_URL"):
        return None
    from engine.portable.inboxes import InboxError, read_inbox_url  # Most installations need not load it.

    try:
        return read_inbox_url(text("PACTS_INBOX_URL"))
    except InboxError as error:
        raise BadVariable(str(error)) from None


def prepare_home() -> Path:
    """Return the folder that holds the database, artifacts and secret key, making it if need be."""
    home = Path(os.environ.get("PACTS_HOME") or user_data_path("pacts", appauthor=False)).expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home
