"""Writes one scenario as a single test_*.py that needs only pytest and Playwright."""

import ast
from functools import lru_cache
from typing import NamedTuple

from bdd.export.contents import gather
from bdd.export.formatting import formatted
from bdd.export.frameworks import Framework
from bdd.export.library import Library
from bdd.export.page_objects import app, page_classes
from bdd.export.plain_tests import body_of
from bdd.export.source import Names, block, docstring
from bdd.export.support import runtime_module, support_modules
from bdd.models import Scenario
from bdd.skills import exporter_for

OWN_PACKAGES = ("support", "pages")
REST = "# The rest is what every exported test needs beyond Playwright itself."
HOW_TO_RUN = (
    "Run it with `pip install {packages}` and `pytest {file}`. It reads BASE_URL, PACTS_BROWSER_PATH and its "
    "variables from the environment, or from a .env file beside it."
)


class TestFile(NamedTuple):
    name: str
    text: str

    @property
    def own_lines(self) -> list[tuple[int, str]]:
        """The test and its page objects, with their line numbers."""
        own = self.text.partition(f"\n{REST}\n")[0].rstrip()
        start = next(node.lineno for node in ast.parse(own).body if isinstance(node, ast.FunctionDef))
        return list(enumerate(own.split("\n"), 1))[start - 1 :]


def single_test(scenario: Scenario) -> TestFile:
    """Write the test, then its page objects, then what they need. The file holds no secret."""
    scenario.feature.require_ours()
    exporter_for(scenario.project, Framework.PYTEST).note_use()
    contents = gather(scenario.project, Scenario.objects.of(scenario.project).filter(pk=scenario.pk))
    library, document = Library(contents), contents.documents[0]
    row = document.blocks[0].rows[0]
    name = Names().add(f"test {row.scenario.name}")
    modules = support_modules(contents, root=".parent") | {"single_file": runtime_module("single_file")}
    imports, bodies = zip(*map(_split, modules.values()), strict=True)
    support = dict(zip(modules, bodies, strict=True))
    uploads = f"It uploads {', '.join(contents.setups.files.values())}." if contents.setups.files else ""
    test = block("with open_app() as app:", body_of(library, document, row))
    packages = "pytest playwright" + " pyotp" * contents.has_second_factor
    packages += "".join(f" {package.partition('>')[0]}" for package in contents.packages)
    code = [
        *docstring(
            row.scenario.name,
            row.scenario.description,
            HOW_TO_RUN.format(file=f"{name}.py", packages=packages),
            uploads,
        ),
        "from __future__ import annotations",
        *imports,
        *(["@pytest.mark.skip"] if row.scenario.skipped else []),
        *block(f"def {name}() -> None:", test),
        support.pop("page_object"),
        *page_classes(library),
        REST,
        *support.values(),
        *app(library),
    ]
    # No settings travel with a single file, so it follows ruff's defaults.
    return TestFile(f"{name}.py", formatted({"test.py": "\n".join(code) + "\n"}, "[tool.ruff]")["test.py"])


@lru_cache(maxsize=64)
def _split(module: str) -> tuple[str, str]:
    """Return its imports from outside the suite, and all that follows its imports."""
    nodes = ast.parse(module).body
    start = next(index for index, node in enumerate(nodes[1:], 1) if not _is_import(node))
    outside = [
        ast.unparse(node)
        for node in nodes[1:start]
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not _is_own(node))
    ]
    return "\n".join(outside), "\n".join(module.split("\n")[nodes[start - 1].end_lineno :])


def _is_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom) or (isinstance(node, ast.If) and _is_import(node.body[0]))


def _is_own(node: ast.ImportFrom) -> bool:
    return (node.module or "").partition(".")[0] in OWN_PACKAGES
