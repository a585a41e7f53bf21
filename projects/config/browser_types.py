"""The values that the browser's settings take, each with its check."""

import difflib
import re
import ssl
from collections.abc import Collection
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field

from engine.portable.browser_settings import USUAL_TEST_ID

PERMISSIONS = (
    *("geolocation", "notifications", "camera", "microphone", "clipboard-read", "clipboard-write", "midi"),
    *("midi-sysex", "background-sync", "accelerometer", "gyroscope", "magnetometer", "ambient-light-sensor"),
    *("payment-handler", "storage-access", "local-fonts", "local-network-access", "screen-wake-lock"),
)
CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----([A-Za-z0-9+/=\s]+)-----END CERTIFICATE-----")


@cache
def device_names() -> list[str]:
    """Return the devices that Playwright knows, or none if its files have changed. Asking it would start a driver."""
    spec = find_spec("playwright")
    assert spec and spec.origin
    with suppress(OSError):
        source = (Path(spec.origin).parent / "driver/package/lib/coreBundle.js").read_bytes()
        return [name.decode() for name in re.findall(rb'\n +"?([\w ()+.-]+)"?: \{\n +userAgent: "Mozilla', source)]
    return []


@cache
def _time_zones() -> set[str]:
    return available_timezones() - {"Factory", "localtime"}


def _one_of(known: Collection[str], text: str, advice: str) -> str:
    spellings = {name.lower(): name for name in known}
    if name := spellings.get(text.lower()):
        return name
    near = difflib.get_close_matches(text.lower(), spellings, n=1)
    raise ValueError(f"{advice} Did you mean {spellings[near[0]]}?" if near else advice)


def _locale(text: str) -> str:
    found = re.fullmatch(r"(?:([A-Za-z]{2,3})(?:[-_]([A-Za-z]{4}))?(?:[-_]([A-Za-z]{2}|[0-9]{3}))?)?", text.strip())
    if not found:
        raise ValueError("Write a language and perhaps a country, as in de or en-GB.")
    language, script, country = found.groups("")
    return "-".join(filter(None, (language.lower(), script.title(), country.upper())))


def _time_zone(text: str) -> str:
    return text.strip() and _one_of(_time_zones(), text.strip(), "Name a time zone such as Europe/Berlin or UTC.")


def _device(text: str) -> str:
    name = " ".join(text.split())
    if not name or not device_names():
        return name
    return _one_of(device_names(), name, "Name one of Playwright's devices, such as iPhone 15 or Pixel 7.")


def _permissions(names: tuple[str, ...]) -> tuple[str, ...]:
    advice = f"List any of these: {', '.join(PERMISSIONS)}."
    return tuple(dict.fromkeys(_one_of(PERMISSIONS, name, advice) for name in names))


def _geolocation(text: str) -> str:
    if not text.strip():
        return ""
    found = re.fullmatch(r"(-?[0-9]+(?:\.[0-9]+)?)[, ]+(-?[0-9]+(?:\.[0-9]+)?)", text.strip())
    if not found or abs(float(found[1])) > 90 or abs(float(found[2])) > 180:
        raise ValueError("Write a latitude from -90 to 90 and a longitude from -180 to 180, as in 52.52, 13.40.")
    return f"{found[1]}, {found[2]}"


def _attribute(text: str) -> str:
    if not re.fullmatch(r"(?:[A-Za-z_][A-Za-z0-9_-]*)?", name := text.strip()):
        raise ValueError("Write an attribute's name, such as data-qa.")
    return name.lower() or USUAL_TEST_ID


@lru_cache(maxsize=32)
def _certificates(text: str) -> str:
    """Keep only the certificates. A file that holds a key as well must not be stored where all can read it."""
    if "PRIVATE KEY" in text:
        raise ValueError("This holds a private key. Give only the certificate.")
    bodies = ("\n".join(body.split()) for body in CERTIFICATE.findall(text))
    pem = "\n".join(f"-----BEGIN CERTIFICATE-----\n{body}\n-----END CERTIFICATE-----" for body in bodies)
    if text.strip():
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=pem)
        except (ssl.SSLError, ValueError):
            raise ValueError("Paste a whole certificate in PEM form, from BEGIN CERTIFICATE to its END line.") from None
    return pem


Locale = Annotated[str, Field(max_length=35), AfterValidator(_locale)]
TimeZone = Annotated[str, Field(max_length=100), AfterValidator(_time_zone)]
Device = Annotated[str, Field(max_length=100), AfterValidator(_device)]
Permissions = Annotated[tuple[str, ...], Field(max_length=50), AfterValidator(_permissions)]
Geolocation = Annotated[str, Field(max_length=50), AfterValidator(_geolocation)]
Attribute = Annotated[str, Field(max_length=100), AfterValidator(_attribute)]
Certificates = Annotated[str, Field(max_length=50_000), AfterValidator(_certificates)]
