"""Encrypts what is stored, with a key derived from the installation's secret key."""

import base64

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

from projects.errors import Refused


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac("pacts.encryption", "", algorithm="sha256").digest()))


def encrypt(data: bytes) -> str:
    return _cipher().encrypt(data).decode()


def decrypt(stored: str) -> bytes:
    try:
        return _cipher().decrypt(stored)
    except InvalidToken:
        raise Refused("Stored secrets cannot be decrypted. Restore the secret key that they were saved with.") from None


def keyed_digest(data: bytes) -> str:
    """Identify `data` without letting anyone who reads the database test guesses of a password inside it."""
    return salted_hmac("pacts.digest", data, algorithm="sha256").hexdigest()
