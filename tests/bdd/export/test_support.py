"""The engine's portable modules can be exported, and an export's sync form of them is sound."""

import ast
import pkgutil
import sys
from collections import Counter

import pytest

from bdd.export.unasync import unasync
from engine import portable
from projects.config.variables import set_variable
from projects.models import SuccessToken
from tests.bdd.export.running import export, run_in
from tests.bdd.suite import send

LOGIN = """Feature: Login
Scenario: Login
Given I open "https://shop.example.com/"
When I enter the one-time code from "${TOTP_SECRET}" into the "Code" field
Then an email to "ada@example.com" should arrive
And I generate a realistic "name" as "name"
And I send a "GET" request to "/api/"
And I stop all mocks
And I parse "1" as the number "one"
Then the response status should be "ok"
And the downloaded file should be empty
And the page should pass the accessibility check
"""


@pytest.fixture
def support(project, tmp_path):
    """The folder of a support package that has every module."""
    set_variable(project, "TOTP_SECRET", "GEZDGNBVGY3TQOJQ", secret=True, actor="tester")
    send(project, "login.feature", LOGIN)
    SuccessToken.objects.create(project=project, app="Shop", page="Home", url_pattern="/", kind="text", value="Hello")
    export(project, tmp_path / "suite", "pytest-bdd")
    return tmp_path / "suite" / "support"


def test_an_export_has_every_portable_module_and_needs_only_its_requirements(support):
    nodes = [node for file in support.glob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    packages = {module.partition(".")[0] for module in modules}

    assert {each.name for each in pkgutil.iter_modules(portable.__path__)} <= {each.stem for each in support.iterdir()}
    assert packages - sys.stdlib_module_names == {
        "cryptography",
        "support",
        "pages",
        "faker",
        "openpyxl",
        "playwright",
        "pyotp",
        "aiosmtpd",
        "filelock",
        "parse",
        "pytest",
        "pytest_bdd",
    }
    assert "asyncio" not in packages


def test_no_two_modules_define_one_name_since_a_single_file_joins_them(support):
    def defined(node):
        targets = [node.target] if isinstance(node, ast.AnnAssign) else getattr(node, "targets", ())
        return list(map(ast.unparse, targets)) or [getattr(node, "name", None)]

    statements = (node for file in support.glob("*.py") for node in ast.parse(file.read_bytes()).body)
    names = Counter(name for node in statements for name in defined(node))

    assert [name for name, count in names.items() if name and count > 1] == []


def test_the_support_package_has_sound_types(support):
    status, output = run_in(support.parent, "mypy", "--strict", "--ignore-missing-imports", "--package", "support")

    assert status == 0, output


def test_unasync_changes_only_code():
    source = '''from playwright.async_api import Page
async def first(read: Callable[[], Awaitable[list[str]]]) -> str:
    """Do not await it: é async."""
    async with await opened() as page:  # await
        return (await read())[0]
'''
    assert (
        unasync(source)
        == '''from playwright.sync_api import Page
def first(read: Callable[[], list[str]]) -> str:
    """Do not await it: é async."""
    with opened() as page:  # await
        return (read())[0]
'''
    )
