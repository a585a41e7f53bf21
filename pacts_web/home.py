"""The folder that holds an installation's database, artifacts and secret key."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def prepare_home() -> Path:
    home = Path(os.environ.get("PACTS_HOME") or user_data_path("pacts", appauthor=False)).expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def keys_in(path: Path) -> list[str]:
    """Return the key that signs sessions and encrypts secrets, making it on first use, and then any older ones."""
    with FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip().splitlines()
