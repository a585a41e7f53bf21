"""The code that an export writes, read without a browser."""

import ast
import re

import parse
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bdd.export import source, support
from bdd.export.frameworks import Framework
from bdd.export.project_files import dotenv
from bdd.export.runtime import variables
from bdd.export.runtime.phrases import TYPES
from bdd.export.runtime.settings import read_dotenv
from bdd.export.runtime.tabs import Tab
from bdd.export.suite import build_suite
from bdd.models import Scenario
from components.models import Element, Selector
from components.selectors import add_first, add_last
from engine.actions import ACTIONS
from engine.actions.exporting import StepCode
from engine.model.literals import as_cell, written
from engine.model.locators import chain, described, selector
from engine.model.plans import Route
from engine.model.steps import Step
from engine.model.values import Template, Variable
from projects.config.variables import set_variable
from projects.errors import Refused
from tests.bdd.export.running import texts
from tests.bdd.suite import send, signed_in

ANY_TEXT = st.text(
    st.sampled_from("\"'\\|<>{}$:-#\n\r\t nu0 \u2028\u202e\u00a0é日🙂²ﬁ") | st.characters(codec="utf-8"), max_size=12
)
quickly = settings(max_examples=150, derandomize=True, deadline=None, database=None)


@quickly
@given(ANY_TEXT, ANY_TEXT)
def test_a_value_survives_as_code_in_a_step_in_a_cell_and_in_dotenv(text, default):
    value = Template(pieces=(text, Variable(name="NOT_SET_ANYWHERE", default=default)))
    step = parse.compile('I say "{said:Text}"', extra_types=TYPES)

    assert eval(source.literal(value), {"variable": variables.variable}) == text + default
    assert step.parse(f"I say {written(text)}")["said"] == text
    assert step.parse(f'I say "{as_cell(value)}"')["said"] == text + default
    assert read_dotenv(dotenv({"NAME": text}).encode()) == {"NAME": text}


@quickly
@given(ANY_TEXT)
def test_any_words_make_a_name_a_docstring_and_a_comment_and_nothing_else(words):
    name = source.Names().add(words)
    lines = source.block(f"def {name}():", [*source.docstring("About", words), *source.comment(words)])

    (function,) = ast.parse("\n".join(lines)).body
    assert (function.name, len(function.body)) == (name, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_dotenv_is_read_as_people_write_it(encoding, end):
    lines = ["A=1", "", "# B=2", " export C = 'x y' ", 'D="C:\\dir"', "E=", "A=é=2"]
    assert read_dotenv(end.join(lines).encode(encoding)) == {"A": "é=2", "C": "x y", "D": "C:\\dir"}


def test_every_action_exports_as_a_call_that_the_support_package_has():
    offered = {line.split()[-1] for line in support.imports()} | {"app", "page", "element", "int"}
    for action in ACTIONS.values():
        script = StepCode(
            Step(action=action.name), "app", "page", "element", ('"1"', '"2"', '"3"', '"4"')[: action.values], {}
        )
        code = action.export(script)

        assert {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)} <= offered, code
        assert all(hasattr(Tab, name) for name in re.findall(r"\bapp\.(\w+)", code)), code


def test_a_shared_flow_is_one_method_and_one_step(project, record):
    record(signed_in('page.get_by_role("link", name="Orders").click()'), "orders.py", "/login")
    record(signed_in('page.get_by_label("Nickname").fill("x")', user="bob"), "profile.py", "/login")

    files = texts(project, "behave")

    assert files["pages/login_page.py"].count("def log_in_as(self, username: str, password: str) -> None:") == 1
    assert files["features/steps/login_page_steps.py"].count("@step") == 1
    assert (
        'log_in_as(username=username, password=variable("RECORDED_PASSWORD"))'
        in files["features/steps/login_page_steps.py"]
    )
    assert "RECORDED_PASSWORD=\n" in files[".env.example"]


def test_a_secret_that_was_also_typed_out_is_in_no_file(project, record):
    record(
        '# The key is tok-9f8e7d\npage.get_by_label("Note").fill("key tok-9f8e7d")\npage.get_by_text("tok-9f8e7d").click()'
    )
    set_variable(project, "TOKEN", "tok-9f8e7d", secret=True, actor="tester")
    set_variable(project, "UNUSED", "other-secret-1", secret=True, actor="tester")

    for framework in Framework:
        everything = "".join(texts(project, framework).values())
        assert "9f8e7d" not in everything and 'get_by_text(variable("TOKEN"))' in everything
    assert build_suite(project, Framework.PYTEST, secrets_for="tester").secrets == {"TOKEN": "tok-9f8e7d"}


def test_a_described_element_goes_by_its_words_until_a_run_finds_it_or_where_they_are_the_claim(project, record):
    record('page.locator("#x").click()')
    assert "const questions" not in texts(project)["support/sources.py"]
    element = Element.objects.of(project).get()
    element.selectors.all().delete()
    add_first(element, [chain(described("Acme", "row"), described("Pay", "button"))])

    page = texts(project)["pages/home_page.py"]
    assert 'return Described(self.app, [Part("Acme", "row"), Part("Pay", "button")], need="click")' in page

    add_last(element, Route(locator=chain(selector("#pay"))), Selector.Source.DISCOVERED)
    page = texts(project)["pages/home_page.py"]
    assert 'return self.page.locator("#pay")' in page and "Acme" not in page

    element.steps.update(data={"action": "to_have_count", "values": ["2"]})
    page = texts(project)["pages/home_page.py"]
    assert 'Part("Acme", "row")' in page and "#pay" not in page

    element.steps.update(data={"action": "to_be_hidden"})
    page = texts(project)["pages/home_page.py"]
    assert 'Part("Acme", "row")' in page and 'known_by=[self.page.locator("#pay")]' in page


def test_lines_that_read_alike_but_wait_differently_have_a_definition_each(project, record):
    record("""
        expect(page.locator("#toast")).to_be_hidden()
        page.locator("#toast").wait_for(state="hidden")
    """)

    (steps,) = (text for path, text in texts(project, "behave").items() if "to_be_hidden(" in text and "steps/" in path)

    assert ".to_be_hidden(timeout=5000)" in steps and ".to_be_hidden()" in steps


def test_namesakes_and_tags_that_a_runner_obeys_hide_no_scenario(project):
    steps = '    Given I open "/{}"\n    Then the title should be "Shop"\n    And I go back\n'
    send(
        project,
        "shop.feature",
        "Feature: Shop\n  @xfail @a:b\n  Scenario: One\n"
        + steps.format("a")
        + '  Scenario: Two\n    Given I open "/b"\n',
    )
    Scenario.objects.of(project).update(name="Same")

    feature = texts(project, "pytest-bdd")["features/shop.feature"]

    assert re.findall(r"@\S+|Scenario: .*", feature) == ["@tag-xfail", "@a-b", "Scenario: Same", "Scenario: Same 2"]


def test_an_export_has_only_its_own_project_and_a_constant_number_of_queries(
    project, other_project, record, django_assert_max_num_queries
):
    with pytest.raises(Refused, match="no scenario"):
        texts(project)
    record('page.get_by_label("Foreigner").fill("x")', into=other_project)
    for number in range(6):
        record(f'page.get_by_label("Field {number}").fill("x")', f"flow{number}.py", f"/page-{'abcdef'[number]}")

    with django_assert_max_num_queries(17):
        assert "Foreigner" not in "".join(texts(project).values())
