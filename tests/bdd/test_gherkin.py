import pytest
from gherkin.parser import Parser

from bdd.gherkin import feature_text
from bdd.selection import select
from projects.errors import Refused


def test_a_recording_reads_as_gherkin(record):
    recording = record(
        """
        page.get_by_role("textbox", name="Tea").fill("green \\"tea\\"\\n| # @x")
        page.get_by_role("button", name="Go").click(button="right")
        expect(page.get_by_role("heading", name="Results")).to_be_visible()
        expect(page.get_by_role("alert")).not_to_contain_text("Error")
        """,
        name="test_find_tea.py",
    )
    text = feature_text(recording.feature)

    assert text.splitlines() == [
        "Feature: Find tea",
        "",
        "  Scenario: Find tea",
        '    Given I open "http://127.0.0.1:1/"',
        '    When I enter "green \\"tea\\"\\n| # @x" into the "Tea" field',
        '    And I click the "Go" button (button: "right")',
        '    Then I should see the "Results" heading',
        '    And the "Alert" message should not contain "Error"',
    ]
    assert len(Parser().parse(text)["feature"]["children"][0]["scenario"]["steps"]) == 5


def test_scenarios_are_selected_by_tag_expression_and_in_the_order_given(record, project):
    scenarios = [record("page.reload()", f"{name}.py").scenarios.get() for name in "abc"]
    for scenario, tags in zip(scenarios, (["@smoke"], ["@smoke", "@slow"], []), strict=True):
        scenario.tags = tags
        scenario.save()

    assert select(project, None, "@smoke and not slow") == scenarios[:1]
    assert select(project, [scenarios[2].pk, scenarios[0].pk], "") == [scenarios[2], scenarios[0]]
    with pytest.raises(Refused, match="cannot be read"):
        select(project, None, "@smoke and")
