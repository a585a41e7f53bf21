import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bdd.editing import review, save_feature
from bdd.flow_reader import FlowReader
from bdd.gherkin import document_text, feature_text
from bdd.layout import lay_out
from bdd.models import Feature, Scenario, Step
from components.models import Element, PageObject
from engine.model.steps import Target
from execution.models import Verdict
from projects.errors import Refused
from recordings import formats
from tests import strategies
from tests.bdd.suite import choose, edit, lines, said, send, signed_in

FORM = 'page.get_by_label("Name").fill("{}")\npage.get_by_role("button", name="Save").click()\nexpect(page).to_have_title("{}")'


def rows(project):
    return list(Step.objects.of(project).order_by("pk").values_list("pk", "scenario", "data", "element", "by_hand"))


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(strategies.steps(st.just(Target())), min_size=1, max_size=5),
    st.lists(strategies.values(False), min_size=1, max_size=3),
    strategies.texts,
)
def test_steps_survive_the_trip_to_gherkin_and_back(project, steps, data, name):
    page = PageObject.objects.create(project=project, name="Page")
    element = Element.objects.create(project=project, page=page, name=name.replace("\0", ""), noun="field")
    feature, stored = Feature.objects.create(project=project, name="Trip"), []
    for position, value in enumerate(data):
        scenario = Scenario.objects.create(project=project, feature=feature, position=position, name=f"Row {position}")
        typed = steps[0].model_copy(
            update={
                "action": "fill",
                "target": Target(),
                "values": (value,),
                "options": {},
                "negated": False,
                "soft": False,
            }
        )
        for index, step in enumerate([*steps, typed, *steps]):
            dumped = step.model_copy(update={"target": None}).dump()
            Step.objects.create(
                project=project,
                scenario=scenario,
                position=index,
                data=dumped,
                element=element if step.target else None,
            )
        stored.append((scenario.name, [row.step for row in scenario.steps.all()]))

    parsed = formats.parse("trip.feature", document_text(lay_out(feature)).encode())
    assert [(test.name, [action.step for action in test.actions]) for test in parsed.tests] == stored


def test_saving_a_feature_unchanged_changes_no_step(record, project):
    many = (
        "".join(f'page.get_by_label("{name}").fill("{{0}}")\n' for name in "ABCD") + 'page.get_by_text("Send").click()'
    )
    for name, value in (("a", "x | y"), ("b", "<z>\\\\n")):
        feature = record(signed_in(many.format(value)), f"{name}.py").feature
    before, text = rows(project), feature_text(feature)
    assert "Examples:" in text and "these details" in text

    edit(feature)
    assert rows(project) == before and document_text(lay_out(feature)) == text


def test_an_edit_keeps_the_rows_of_what_remains_and_survives_a_new_version_of_the_file(record, project):
    recording = record(FORM.format("Ada", "Saved") + "\npage.reload()")
    scenario = recording.scenarios.get()
    opened, filled, clicked, checked, _ = [step.pk for step in scenario.steps.all()]

    edit(
        recording.feature,
        *("Scenario: Flow", "@smoke\n  Scenario: Save a name"),
        *('"Ada"', '"Grace"'),
        *("    When I reload the page\n", ""),
        *('And I click the "Save" button', '# Slowly\nAnd I wait 5 ms\nAnd I click the "save" button'),
    )
    record(FORM.format("Alan", "Stored") + "\npage.reload()\npage.go_back()")
    assert recording.problems.get(is_conflict=True).line == 5
    choose(scenario, "mine")

    scenario.refresh_from_db()
    assert (scenario.name, scenario.tags) == ("Save a name", ["@smoke"])
    assert said(scenario)[1:] == [
        'I enter "Grace" into the "Name" field',
        "I wait 5 ms",
        'I click the "Save" button',
        'the title should be "Stored"',
        "I go back",
    ]
    assert {opened, filled, clicked, checked} < {step.pk for step in scenario.steps.all()}
    assert "# Slowly" in lines(scenario.feature)


def test_each_row_of_an_outline_keeps_its_own_history_and_a_deleted_one_stays_deleted(record):
    ada, bob, cy = (record(FORM.format(name, "Saved"), f"{name}.py") for name in ("Ada", "Bob", "Cy"))
    ids = [recording.scenarios.get().pk for recording in (ada, bob)]

    edit(ada.feature, "| Bob  |", "| Bobby |", "      | Cy   |\n", "")
    record(FORM.format("Cyrus", "Saved"), "Cy.py")

    assert [(each.pk, each.name) for each in ada.feature.scenarios.all()] == [(ids[0], "Ada"), (ids[1], "Bobby")]
    assert not cy.scenarios.exists()


def test_a_persons_own_layout_is_kept(record):
    feature = record(FORM.format("Ada", "Saved")).feature
    twice = feature_text(feature) + feature_text(feature).partition("\n")[2].replace("Ada", "Bob").replace(
        "Flow", "Other"
    )
    assert not save_feature(feature, twice + "# The end\n", "tester").errors

    assert feature_text(feature) == twice + "# The end\n"
    assert document_text(lay_out(feature)) == twice


def test_errors_come_at_their_lines_and_nothing_is_saved(record, project):
    feature = record(signed_in("page.reload()")).feature
    text = """Feature: Broken
      Scenario: One
        Given I opne "/"
        When I log in as "a" with the colour "red"
        And I click the "New" button in the tab "other"
    """
    before, outcome = rows(project), save_feature(feature, text, "tester")

    assert [(note.line, note.message[:53]) for note in outcome.errors] == [
        (3, 'No step has this phrase. The nearest is: I open "…"'),
        (4, "This flow takes: username, password. Give each once, "),
        (5, "No earlier step opens this tab."),
    ]
    assert any(note.line == 5 and "no such element" in note.message for note in outcome.warnings)
    assert rows(project) == before
    assert review(project, "Feature: A\n  Scenario: B\n    Given I go back\n    oops").errors[0].line == 4
    with pytest.raises(Refused, match="has changed since"):
        save_feature(feature, feature_text(feature), "tester", "an older version")


def test_a_name_that_two_different_elements_have_needs_its_page(record, project):
    record('page.get_by_role("button", name="Save").click()', "a.py", "/a")
    feature = record('page.get_by_role("button", name="Save", exact=True).click()', "b.py", "/b").feature

    assert 'When I click the "Save" button on the "B" page' in lines(feature)
    [error] = review(project, feature_text(feature).replace(' on the "B" page', "")).errors
    assert "Several pages" in error.message


def test_a_password_typed_in_the_editor_becomes_a_secret(record):
    feature = record(signed_in("page.reload()")).feature
    edit(feature, 'as "ada"', 'as "ada" with the password "typed-in-clear-9"')
    assert "typed-in-clear" not in feature_text(feature) + feature.typed
    assert "${RECORDED_PASSWORD_2}" in feature_text(feature)


def test_a_feature_file_uses_the_projects_flows_and_elements_and_runs(record, project, run, site):
    site.serve(
        "/",
        '<input aria-label="Username" data-does="user"><input aria-label="Password" type="password"><button data-does="in">Sign in</button><a href="#" data-does="help">Help</a>',
    )
    record(signed_in("page.reload()"))
    recording = send(
        project,
        "help.feature",
        """
        @help
        Feature: Getting help
          Background:
            Given I open "/"
          Scenario Outline: Help for <who>
            When I log in as "<who>"
            And I click the "Help" link
            Examples:
              | who     |
              | "Bo" \\| |
        """,
    )
    assert (recording.feature.tags, recording.scenarios.get().name) == (["@help"], 'Help for "Bo" |')
    assert run(recording).verdict == Verdict.PASS
    assert site.effects == ['user="Bo" |', "in", "help"]
    assert FlowReader(project)("I do something else", ()) is None
