"""Encrypts what is stored, with a key derived from the installation's secret key."""

import base64
from collections.abc import Sequence

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.apps import apps
from django.conf import settings
from django.db import models
from django.utils.crypto import salted_hmac

from projects.errors import Refused


class EncryptedField(models.TextField[str, str]):
    """Holds what `encrypt` returned, or nothing. No ciphertext is kept anywhere else, or a rotation would miss it."""


def encrypted_fields() -> list[EncryptedField]:
    """Return every column that holds ciphertext. Each knows its `model` and its `name`."""
    return [field for model in apps.get_models() for field in model._meta.fields if isinstance(field, EncryptedField)]


def secret_keys() -> list[str]:
    """Return the key that encrypts, then the older ones that only decrypt.

    The file is read each time, so that a running server follows a rotation.
    """
    if settings.PACTS_KEY_FILE:
        return list(settings.PACTS_KEY_FILE.read_text().strip().splitlines())
    return [settings.SECRET_KEY, *map(str, settings.SECRET_KEY_FALLBACKS)]


def cipher(keys: Sequence[str]) -> MultiFernet:
    derived = (salted_hmac("pacts.encryption", "", key, algorithm="sha256").digest() for key in keys)
    return MultiFernet([Fernet(base64.urlsafe_b64encode(key)) for key in derived])


def encrypt(data: bytes) -> str:
    return cipher(secret_keys()).encrypt(data).decode()


def decrypt(stored: str) -> bytes:
    try:
        return cipher(secret_keys()).decrypt(stored)
    except InvalidToken:
        raise Refused("Stored secrets cannot be decrypted. Restore the secret key that they were saved with.") from None
