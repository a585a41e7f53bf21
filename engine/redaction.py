"""Keeps secrets out of text."""

import json
import re
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

MASK = "••••••"
SECRET_NAME = re.compile(r"pass|pwd|secret|token|key|credential|auth|otp|(?<![a-z])pin(?![a-z])", re.IGNORECASE)


def is_distinctive(secret: str) -> bool:
    """Whether `secret` could not turn up by chance, as "admin" or "password" do on any login page."""
    return len(secret) >= 6 and not (secret.isalpha() and len(secret) < 12)


def redact(text: str, secrets: Iterable[str]) -> str:
    """Mask each secret as typed, as a string literal or as part of a URL. An ordinary word is masked only whole."""
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        if not is_distinctive(secret):
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", MASK, text)
            continue
        literal = json.dumps(secret, ensure_ascii=False)[1:-1]
        single_quoted = literal.replace('\\"', '"').replace("'", "\\'")
        forms = {secret, literal, single_quoted, json.dumps(secret)[1:-1], quote(secret, safe=""), quote_plus(secret)}
        for form in sorted(forms, key=len, reverse=True):
            text = text.replace(form, MASK)
    return text
