"""Writes a suite's `support` package: `runtime`, and the sync form of each engine module that it imports."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import find_spec
from pathlib import Path

from agents.skills.index import Index
from agents.skills.manifests import Kind
from bdd.export.contents import Contents
from bdd.export.identities import other_rows
from bdd.export.source import literal
from bdd.export.unasync import unasync
from engine.actions import ACTIONS
from engine.browser.settling import ASK_ACTIVITY
from engine.portable.readers import LIST_READER, SELENIUM_READER, TABLE_READER
from engine.probe import sources
from engine.redact.redaction import SECRET_NAME
from engine.widgets.base import list_widget
from engine.widgets.registry import WIDGETS

RUNTIME = "bdd.export.runtime"
OWN_FORMS = {"engine.model.errors": f"{RUNTIME}.errors", "engine.portable.timing": f"{RUNTIME}.timing"}
"""The engine's modules that a suite has another form of."""
OWN_IMPORT = re.compile(rf"^from ((?:{RUNTIME}|engine)\.[\w.]+) import", re.MULTILINE)
CALLED_BY_STEPS = (
    *(
        f"{RUNTIME}.{name}"
        for name in ("variables", "identities", "alternatives", "searches", "descriptions", "checks")
    ),
    *(
        f"{RUNTIME}.{name}"
        for name in ("entries", "controls", "selenium_steps", "page_object", "conditions", "teardown")
    ),
    *(f"engine.portable.{name}" for name in ("assertions", "inputs", "chrome_rules", "selenium_rules")),
)
SECOND_FACTOR, SUCCESS_TOKENS = f"{RUNTIME}.second_factor", f"{RUNTIME}.success_tokens"
VALUES = (f"{RUNTIME}.value_steps", *(f"engine.portable.{name}" for name in ("generated", "page_values", "columns")))
"""Steps call these too, but most suites go without them."""
OF_ACTIONS = tuple(sorted({action.module for action in ACTIONS.values() if action.module}))


def support_modules(contents: Contents, root: str = ".parent.parent") -> dict[str, str]:
    """Return each module's text by its name, after those that it imports.

    `root` leads from the module `suite` to the folder that has `.env` and `files/`.
    """
    written = {
        f"{RUNTIME}.suite": _suite(contents, root),
        f"{RUNTIME}.list_widgets": _list_widgets(contents),
        f"{RUNTIME}.activity": _scripts("Asks a page whether it is still working.", ASK_ACTIVITY=ASK_ACTIVITY),
        "engine.portable.readers": _scripts(
            "Scripts that read a page's elements.",
            LIST_READER=LIST_READER,
            SELENIUM_READER=SELENIUM_READER,
            TABLE_READER=TABLE_READER,
        ),
        "engine.probe.sources": _probe_sources(contents),
    }
    needed = [f"{RUNTIME}.browser", *CALLED_BY_STEPS]
    needed += [SECOND_FACTOR] if contents.has_second_factor else []
    needed += VALUES if contents.value_actions else []
    needed += sorted(contents.modules)
    needed += [SUCCESS_TOKENS] if contents.success_tokens else []
    return {_name(module): _relocated(text) for module, text in with_imported(needed, written).items()}


def with_imported(modules: Iterable[str], written: Mapping[str, str]) -> dict[str, str]:
    """Return the sync text of these modules and of all that they import, each after its imports."""
    texts, imported, waiting = {}, {}, list(modules)
    for module in waiting:
        if module not in texts:
            texts[module] = written.get(module) or _sync_source(module)
            imported[module] = [OWN_FORMS.get(each, each) for each in OWN_IMPORT.findall(texts[module])]
            waiting += imported[module]
    return {module: texts[module] for module in TopologicalSorter(imported).static_order()}


def runtime_module(name: str) -> str:
    """Return a module of `runtime` as a suite has it."""
    return _relocated(_sync_source(f"{RUNTIME}.{name}"))


@cache
def imports() -> list[str]:
    """Return all that a step's code might need. The linter then takes out what it does not."""
    offered = [
        f"from support.{_name(module)} import {name}"
        for module in (*CALLED_BY_STEPS, *OF_ACTIONS, *VALUES, SECOND_FACTOR, SUCCESS_TOKENS)
        for name in _defined(_sync_source(module), public=True)
    ]
    offered.append("from support.variables import control")
    return ["import json", "import re", "from playwright.sync_api import Locator", *offered]


@cache
def names_in_use() -> frozenset[str]:
    """Return the names that a generated class, function or parameter must not take."""
    roots = (
        *CALLED_BY_STEPS,
        *OF_ACTIONS,
        *VALUES,
        SECOND_FACTOR,
        SUCCESS_TOKENS,
        f"{RUNTIME}.single_file",
        f"{RUNTIME}.phrases",
    )
    names = set()
    for text in with_imported(roots, {}).values():
        statements = (node for node in ast.parse(text).body if isinstance(node, ast.Import | ast.ImportFrom))
        names |= {*_defined(text), *(alias.name for node in statements for alias in node.names)}
    return frozenset(names)


@cache
def names_of_a_tab() -> frozenset[str]:
    methods = (node.name for node in ast.walk(ast.parse(runtime_module("tabs"))) if isinstance(node, ast.FunctionDef))
    return frozenset(("session", "name", *methods))


@cache
def _sync_source(module: str) -> str:
    spec = find_spec(module)
    assert spec and spec.origin
    return unasync(Path(spec.origin).read_text(encoding="utf-8"))


def _name(module: str) -> str:
    return module.rpartition(".")[2]


def _relocated(text: str) -> str:
    text = text.replace(f"from {RUNTIME}.app ", "from pages.app ")
    return OWN_IMPORT.sub(lambda found: f"from support.{_name(found[1])} import", text)


def _defined(text: str, *, public: bool = False) -> Iterator[str]:
    for node in ast.parse(text).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not (public and node.name.startswith("_")):
            yield node.name
        elif isinstance(node, ast.Assign) and not public:
            yield from (target.id for target in node.targets if isinstance(target, ast.Name))


def _suite(contents: Contents, root: str) -> str:
    secrets = [*contents.secrets, *filter(SECRET_NAME.search, contents.unset)]
    return f'''"""What is particular to this suite."""

from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve(){root}
TIMEOUT_SECONDS = {contents.project.settings.timeout_seconds:g}
VARIABLES: dict[str, str] = {literal(contents.variables)}
"""The environment and .env come before these."""
SECRETS: list[str] = {literal(secrets)}
"""The variables whose values a failure never shows."""
BROWSER_SETTINGS: dict[str, dict[str, Any]] = {literal(contents.browser_settings)}
"""The fields of `BrowserSettings`, by the BASE_URL that they are for. Those under "" are for any other."""
SETUPS: dict[str, dict[str, Any]] = {literal(contents.setups.by_tag)}
"""For each tag, the fields of a `Setup`."""
SUCCESS_TOKENS: list[dict[str, str]] = {literal(contents.success_tokens)}
'''


def _list_widgets(contents: Contents) -> str:
    skills = Index(contents.project).of_kind(Kind.WIDGET)
    usable = {each.name: each.manifest.markup for each in skills if each.is_usable}
    widgets = [list_widget(name, markup) for name, markup in usable.items() if markup]
    widgets += [widget for widget in WIDGETS if widget.skill in usable]
    lines = ['"""The kinds of list that the project knows."""', "", "from typing import Any", ""]
    lines.append("from engine.portable.choices import Chooser")
    rows = []
    for widget in widgets:
        if choose := widget.choose:
            lines.append(f"from {choose.__module__} import {choose.__name__}")
            rows.append(f"({widget.selector!r}, {choose.__name__}, {widget.markup.dump() if widget.markup else {}})")
    lines.append(f"LIST_WIDGETS: list[tuple[str, Chooser, dict[str, Any]]] = [{', '.join(rows)}]")
    lines.append('"""For each, the CSS selector of its root, how to choose in it, and its markup."""\n')
    return "\n".join(lines)


def _long_string(script: str) -> str:
    escaped = script.replace("\\", "\\\\").replace('"""', r'\"""')
    return f'"""{escaped}"""'


def _scripts(about: str, **scripts: str) -> str:
    return f'"""{about}"""\n\n' + "".join(f"{name} = {_long_string(script)}\n" for name, script in scripts.items())


def _probe_sources(contents: Contents) -> str:
    """Write the probe's scripts. A suite whose every element has just one locator goes without its long questions."""
    with_questions = any(
        len(selectors) > 1 or selectors[0].is_described or other_rows(selectors[0])
        for selectors in contents.selectors.values()
    )
    scripts = {
        "engine": sources.engine(with_gate=with_questions),
        "questions": sources.questions() if with_questions else "",
        "tracker": sources.tracker(),
    }
    functions = (f"\n\ndef {name}() -> str:\n    return {_long_string(script)}\n" for name, script in scripts.items())
    return '"""The scripts that read a page as a person would, and follow its activity."""\n' + "".join(functions)
