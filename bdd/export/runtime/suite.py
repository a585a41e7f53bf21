"""What is particular to one suite. An export writes its own values here."""

from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TIMEOUT_SECONDS: float = 30
VARIABLES: dict[str, str] = {}
SECRETS: list[str] = []
BROWSER_SETTINGS: dict[str, dict[str, Any]] = {"": {}}
SETUPS: dict[str, dict[str, Any]] = {}
SUCCESS_TOKENS: list[dict[str, str]] = []
