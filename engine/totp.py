"""Reads a TOTP secret as people paste it."""

import re
from urllib.parse import urlsplit

import pyotp

from engine.errors import Cause, StepFailed

MAX_PERIOD_SECONDS = 300


def read_secret(text: str) -> pyotp.TOTP:
    """Take base32, in any case and grouping, or the otpauth:// address that a QR code holds."""
    text = text.strip("\ufeff \t\r\n\"'")
    try:
        found = pyotp.parse_uri(text) if urlsplit(text).scheme else pyotp.TOTP(text)
        found.secret = re.sub(r"[\s=-]", "", found.secret)
        if type(found) is pyotp.TOTP and found.byte_secret() and 0 < found.interval <= MAX_PERIOD_SECONDS:
            return found
    except ValueError:
        pass  # Its message may quote the secret.
    raise StepFailed(Cause.DATA_ISSUE, "The TOTP secret is neither base32 nor an otpauth://totp/ address.")
