"""The address of a service that is to be sent a token."""

import re
from urllib.parse import urlsplit

from projects.errors import Refused


def service_address(given: str, source: str) -> str:
    """Return it without a final slash. A refusal does not quote it, since it may hold a password."""
    address = given.strip().rstrip("/")
    try:
        parts = urlsplit(address)
        is_plain = parts.hostname and parts.port != 0 and parts.hostname.encode("idna")
    except ValueError:
        is_plain = False
    if not is_plain or not address.isprintable() or not re.fullmatch(r"(?i)https?://[^\s@?#]+", address):
        raise Refused(f"{source} takes an http:// or https:// address with no user, password or query.")
    return address
