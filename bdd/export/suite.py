"""Puts a project's suite together. The command, the page, the API and publishing all export here."""

import io
import zipfile
from dataclasses import dataclass

from bdd.export.contents import Contents, gather
from bdd.export.custom import custom_files
from bdd.export.formatting import formatted
from bdd.export.frameworks import Framework
from bdd.export.library import Library
from bdd.export.page_objects import page_modules
from bdd.export.plain_tests import tests_module
from bdd.export.project_files import dotenv, project_files
from bdd.export.source import Names, docstring, literal
from bdd.export.step_definitions import step_modules
from bdd.export.support import runtime_module, support_modules
from bdd.gherkin import document_text
from bdd.layout import Document
from bdd.models import Scenario
from bdd.rereading import read_again
from bdd.skills import exporter_for
from components.naming import unused
from projects.audit import audit
from projects.errors import Refused
from projects.models import Project
from projects.storage import artifacts

DOTENV = ".env"


@dataclass(frozen=True)
class Suite:
    framework: Framework | None
    """None where a custom exporter wrote it."""
    files: dict[str, bytes]
    """By path. None of them holds a secret."""
    secrets: dict[str, str]
    """For `.env`, if they were asked for."""
    withheld: list[str]
    """The secrets that its tests read and it does not have."""
    scenarios: int
    blocked: list[str]
    is_provisional: bool
    """It has pages that no run has seen."""

    def zipped(self, folder: str) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, data in self.files.items():
                archive.writestr(f"{folder}/{path}", data)
            if self.secrets:
                archive.writestr(f"{folder}/{DOTENV}", dotenv(self.secrets))
        return buffer.getvalue()


def build_suite(project: Project, name: str, *, secrets_for: str = "") -> Suite:
    """Build the suite of the framework or custom exporter `name`. `secrets_for` is who asked for the secrets."""
    exporter = exporter_for(project, name)
    if exporter.is_custom and secrets_for:
        raise Refused(f"Secrets go only into the suites that PACTS writes itself, and {name} is a custom exporter.")
    scenarios = Scenario.objects.of(project).filter(feature__branch="", feature__runner="")
    read_again(project, scenarios)
    contents = gather(project, scenarios)
    if not contents.documents:
        raise Refused(f"The project {project} has no scenario to export. Import a recording first.")
    blocked = [scenario.name for scenario in contents.setups.blocked]
    if exporter.is_custom:
        return Suite(None, custom_files(exporter, contents), {}, [], contents.scenarios, blocked, False)
    exporter.note_use()
    framework, library = Framework(name), Library(contents)
    names = Names()
    documents = {names.add(document.feature.name, "feature"): document for document in contents.documents}
    code = page_modules(library) | RUNNERS[framework](library, documents)
    modules = {path: "\n".join(lines) + "\n" for path, lines in code.items()} | _support(contents)
    texts = formatted(modules) | project_files(contents, framework)
    if framework is not Framework.PYTEST:
        texts |= {f"features/{name}.feature": _feature(document) for name, document in documents.items()}
    files = {path: text.encode(errors="replace") for path, text in sorted(texts.items())}
    files |= {path: artifacts.read(project, name) for name, path in contents.setups.files.items()}
    secrets = contents.secrets if secrets_for else {}
    if secrets:
        audit(project, secrets_for, "secret.exported", ", ".join(secrets))
    withheld = [name for name in contents.secrets if name not in secrets]
    is_provisional = any(owner.page.is_provisional for owner in library.owners)
    return Suite(framework, files, secrets, withheld, contents.scenarios, blocked, is_provisional)


def _support(contents: Contents) -> dict[str, str]:
    modules = {"__init__": runtime_module("__init__")} | support_modules(contents)
    return {f"support/{name}.py": text for name, text in modules.items()}


def _feature(document: Document) -> str:
    """Write the feature with unique titles, since pytest-bdd would run only the last of those that share one."""
    titles: set[str] = set()
    for block in document.blocks:
        block.title = unused(" ".join(block.title.split()), titles)
        titles.add(block.title)
    return document_text(document)


def _for_behave(library: Library, documents: dict[str, Document]) -> dict[str, list[str]]:
    return {
        "features/environment.py": [runtime_module("with_behave")],
        "support/steps.py": [runtime_module("behave_steps")],
        "support/gherkin_steps.py": [runtime_module("gherkin_steps")],
        "support/phrases.py": [runtime_module("phrases")],
        **{f"features/steps/{name}.py": code for name, code in step_modules(library, behave=True).items()},
    }


def _for_pytest_bdd(library: Library, documents: dict[str, Document]) -> dict[str, list[str]]:
    steps = step_modules(library, behave=False)
    head = ["import pytest", "from pytest_bdd import scenarios", "", 'pytestmark = pytest.mark.usefixtures("app")', ""]
    return {
        "conftest.py": [
            f"pytest_plugins = {literal(['support.fixtures', 'support.steps', *(f'steps.{name}' for name in steps)])}"
        ],
        "support/fixtures.py": [runtime_module("with_pytest")],
        "support/steps.py": [runtime_module("pytest_bdd_steps")],
        "support/gherkin_steps.py": [runtime_module("gherkin_steps")],
        "support/phrases.py": [runtime_module("phrases")],
        "steps/__init__.py": docstring("The step definitions, by the page that they start on."),
        **{f"steps/{name}.py": code for name, code in steps.items()},
        **{f"tests/test_{n}.py": [*head, f"scenarios({literal(f'../features/{n}.feature')})"] for n in documents},
    }


def _for_pytest(library: Library, documents: dict[str, Document]) -> dict[str, list[str]]:
    tests = {f"tests/test_{name}.py": tests_module(library, document) for name, document in documents.items()}
    return {"conftest.py": [runtime_module("with_pytest")], **tests}


RUNNERS = {Framework.BEHAVE: _for_behave, Framework.PYTEST_BDD: _for_pytest_bdd, Framework.PYTEST: _for_pytest}
