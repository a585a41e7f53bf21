"""PACTS_PUBLIC_URL: the address at which people reach this installation."""

import os
import re

from engine.addresses import origin
from pacts_web.backends import BadAddress


def public_url() -> str:
    """Return it as a browser writes an origin, or "" if it is not set."""
    given = os.environ.get("PACTS_PUBLIC_URL", "").strip()
    if given and not (origin(given) and given.isascii() and re.fullmatch(r"(?i)https?://[^/?#@]+/?", given)):
        raise BadAddress("PACTS_PUBLIC_URL is an address such as https://pacts.example.com, with no path.")
    return origin(given)
