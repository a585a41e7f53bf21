"""The real settings, with a data folder of the tests' own."""

import atexit
import gc
import os
import shutil
import tempfile

os.environ["PACTS_HOME"] = tempfile.mkdtemp(prefix="pacts-tests-")
atexit.register(shutil.rmtree, os.environ["PACTS_HOME"], ignore_errors=True)

# Tests never touch the servers that the shell's own variables name. `python -m tests.stack` sets the PACTS_TEST_ ones.
for name in [name for name in os.environ if name.startswith("AWS_")]:
    del os.environ[name]
os.environ |= {name.removeprefix("PACTS_TEST_"): os.environ[name] for name in os.environ if "PACTS_TEST_AWS_" in name}
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
for name in ("DATABASE_URL", "REDIS_URL", "PACTS_STORAGE_URL"):
    os.environ[name] = os.environ.get(f"PACTS_TEST_{name.removeprefix('PACTS_')}", "")
if os.environ["PACTS_STORAGE_URL"]:
    os.environ["PACTS_STORAGE_URL"] += f"/{os.getpid()}"
os.environ.pop("PACTS_SECRET_KEY", None)
os.environ.pop("PACTS_INBOX_URL", None)
os.environ.pop("ANTHROPIC_API_KEY", None)
for name in [name for name in os.environ if name.startswith(("OTEL_", "LANGSMITH_", "PACTS_USE_", "PACTS_SEND_"))]:
    del os.environ[name]

# It opens a page for a quarter less than a whole Chromium. The walkthrough keeps to the browser that a user would get.
USERS_BROWSER = os.environ.get("PACTS_BROWSER_PATH", "")
os.environ["PACTS_BROWSER_PATH"] = USERS_BROWSER or shutil.which("chromium-headless-shell") or ""

gc.set_threshold(50_000)

from pacts_web.settings import *  # noqa: E402, F403

PACTS_KEY_FILE = None  # So that a test can set SECRET_KEY.
PACTS_API_FAILURE_RATE = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
