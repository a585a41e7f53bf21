"""Values that come from the environment or from an earlier step."""

import json
import math
import re

from bdd.export.runtime.settings import environment
from bdd.export.runtime.suite import SECRETS
from engine.portable.browser_settings import BROWSER_SECRETS, parts_to_mask
from engine.portable.control import ControlFlow
from engine.portable.filled_text import FilledText
from engine.redact.redaction import mask_secrets

REFERENCE = re.compile(r"\\.|\$\{([^{}:]+)(?::-(?:\$\{([^{}]+)\}|([^{}]*)))?\}")
ESCAPE = re.compile(r"""(?:\\u[0-9a-fA-F]{4})+|\\["\\nrt]|\\([$|])""")

remembered: dict[str, str] = {}
control = ControlFlow()
hidden: set[str] = set()
"""What a failure never shows: the secrets, and the tokens that the test has come by."""


def remember(name: str, value: object) -> None:
    """Keep a value until the end of the test."""
    remembered[name] = "" if value is None else str(value)


def variable(name: str, default: str | None = None, fallback: str = "") -> str:
    """Return the variable's value, or else that of the variable `fallback`, or else `default`."""
    known = environment() | remembered
    found = known.get(name, known.get(fallback, default))
    if found is None:
        raise LookupError(f"The variable {name} has no value. Set it in the environment or in .env.")
    return FilledText.of_variable(found)


def expand(text: str) -> str:
    """Read a value as a feature writes it, with backslash escapes, ${NAME} and ${NAME:-default}."""
    result, start = "", 0
    for found in REFERENCE.finditer(text):
        name, fallback, default = found.groups()
        if name:
            result += _unescaped(text[start : found.start()])
            result += variable(_unescaped(name), default and _unescaped(default), fallback or "")
            start = found.end()
    return result + _unescaped(text[start:])


def number(text: str) -> float:
    value = float(text)
    if not math.isfinite(value):
        raise ValueError(f"This step takes a number, not {text}.")
    return int(value) if value.is_integer() else value


def reset_hidden() -> None:
    known = environment()
    hidden.clear()
    hidden.update(known[name] for name in SECRETS if known.get(name))


def masked(report: str) -> str:
    """Hide secrets, which Playwright quotes when it fails to type one."""
    known = environment()
    secrets = (part for name in (*SECRETS, *BROWSER_SECRETS) for part in parts_to_mask(name, known.get(name, "")))
    return mask_secrets(report, {*hidden, *secrets}, weak="ignore")


def _unescaped(text: str) -> str:
    return ESCAPE.sub(lambda found: found[1] or json.loads(f'"{found[0]}"'), text)
