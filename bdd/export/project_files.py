"""Writes a suite's README, requirements and settings."""

import json
from importlib.metadata import version

from bdd.export.contents import Contents
from bdd.export.formatting import RUFF_SETTINGS
from bdd.export.frameworks import Framework
from bdd.layout import SKIP
from engine.actions.mail import MAIL_MODULE
from engine.portable.browser_settings import BASIC_AUTH, EXTRA_HEADERS, STORAGE_STATE
from engine.portable.inboxes import INBOX_FORMS

IGNORED = (".env", ".venv/", "__pycache__/", ".pytest_cache/", ".ruff_cache/")
REQUIREMENTS = {
    Framework.BEHAVE: ["behave>=1.3,<2", "parse>=1.20"],
    Framework.PYTEST_BDD: ["parse>=1.20", "pytest>=8", "pytest-bdd>=9,<10"],
    Framework.PYTEST: ["pytest>=8"],
}
FOLDERS = {
    Framework.BEHAVE: {"features/": "The scenarios", "features/steps/": "Their step definitions"},
    Framework.PYTEST_BDD: {
        "features/": "The scenarios",
        "steps/": "Their step definitions",
        "tests/": "A module for each feature, which hands it to pytest",
    },
    Framework.PYTEST: {"tests/": "A module for each feature"},
}
OF_THE_BROWSER = {
    BASIC_AUTH: "`user:password`, for the application's origin only",
    EXTRA_HEADERS: "`Name: value`, with `\\n` between several, for the application's origin only",
    STORAGE_STATE: "The JSON of a storage state, on one line. Each test's first user starts with it",
}
README = """# Browser tests for {project}

A {framework} suite that drives Chromium with Playwright. It came from PACTS, and needs only Python 3.11 or later.

```sh
python -m venv .venv && . .venv/bin/activate
pip install -r requirements.txt
playwright install chromium    # unless Chromium or Chrome is installed
{command}
```

Run one tag with `{by_tag}`.

## Settings

Each comes from the environment, or else from `.env`, which git ignores. Start from `.env.example`.

| Variable | Meaning |
|---|---|
| `BASE_URL` | Replaces the origin that a test was recorded on, as in `https://staging.example.com` |
| `PACTS_BROWSER_PATH` | The browser to use. Without it: Playwright's own, then a Chromium or Chrome on the PATH |
| `HEADED` | `1` shows the browser |
| `STEP_TIMEOUT` | How many seconds a step may wait (default: {timeout:g}) |
{variables}
## Layout

| Path | Holds |
|---|---|
{folders}
| `pages/` | A class for each page and shared component, with its elements and the flows that start there |
| `support/` | The browser, tabs, dialogs and variables. `suite.py` says what each `setup_…` tag stands for |

An element with several locators is an `Alternatives`, which tries them in order, and one that a test only names in
words is a `Described`. Nothing heals here: when a locator breaks, approve its heal in PACTS and export again. A new
export never overwrites a file that you have changed.
{blocked}"""
BLOCKED = """
## Tests that cannot pass

Part of the recording of {count} could not be converted. Those tagged `setup_blocked…` fail before their first step, and
say why.
"""


def project_files(contents: Contents, framework: Framework) -> dict[str, str]:
    requirements = [f"playwright>={version('playwright')},<2", *REQUIREMENTS[framework]]
    requirements += ["pyotp>=2.12,<3"] if contents.has_second_factor else []
    requirements += ["faker>=30"] if "fake" in contents.value_actions else []
    requirements += contents.packages
    names = ["BASE_URL", *_inbox_setting(contents), *contents.secrets, *contents.unset]
    return {
        "README.md": _readme(contents, framework),
        "requirements.txt": _text(sorted(requirements)),
        "pyproject.toml": ("" if framework is Framework.BEHAVE else _pytest_settings(contents)) + RUFF_SETTINGS,
        ".gitignore": _text(list(IGNORED)),
        ".env.example": _text([f"{name}=" for name in dict.fromkeys(names) if name.isidentifier()]),
    }


def dotenv(values: dict[str, str]) -> str:
    return _text([f"{name}={json.dumps(value)}" for name, value in values.items()])


def _inbox_setting(contents: Contents) -> dict[str, str]:
    return {"PACTS_INBOX_URL": f"The inbox that tests read: {INBOX_FORMS}"} if MAIL_MODULE in contents.modules else {}


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _readme(contents: Contents, framework: Framework) -> str:
    meanings = {
        **_inbox_setting(contents),
        **dict.fromkeys(contents.variables, "Read by tests. Its default is in `support/suite.py`"),
        **dict.fromkeys(contents.secrets, "A secret that tests read"),
        **dict.fromkeys(contents.unset, "Read by tests"),
    }
    meanings |= {name: meaning for name, meaning in OF_THE_BROWSER.items() if name in meanings}
    folders = FOLDERS[framework] | ({"files/": "What the tests upload"} if contents.setups.files else {})
    blocked = len(contents.setups.blocked)
    return README.format(
        project=" ".join(contents.project.name.split()),
        framework=framework.label,
        command=framework.command,
        by_tag="behave --tags @smoke" if framework is Framework.BEHAVE else "pytest -m smoke",
        timeout=contents.project.settings.timeout_seconds,
        variables=_text([f"| `{name}` | {meaning} |" for name, meaning in meanings.items() if name.isidentifier()]),
        folders="\n".join(f"| `{path}` | {holds} |" for path, holds in folders.items()),
        blocked=BLOCKED.format(count=f"{blocked} test{'s' * (blocked > 1)}") if blocked else "",
    )


def _pytest_settings(contents: Contents) -> str:
    tags = {tag for each in contents.documents for tag in each.feature.tags}
    tags |= {tag for each in contents.documents for block in each.blocks for row in block.rows for tag in row.tags}
    markers = json.dumps(sorted(tag.removeprefix("@") for tag in tags - {SKIP}), ensure_ascii=False, indent=2)
    return f"""[tool.pytest.ini_options]
testpaths = ["tests"]
pythonpath = ["."]
addopts = "--tb=short"
markers = {markers}

"""
