import pytest

from bdd.editing import review, save_feature
from bdd.flow_texts import downloadable
from bdd.gherkin import feature_text
from bdd.models import Flow
from components.naming import name_from_locators
from engine.model.locators import chain, selector
from pacts_web.workers.loop import work
from recordings import writing
from tests.bdd.suite import lines


@pytest.mark.parametrize(
    ("selectors", "action", "name"),
    [
        (["xpath=(//button[@type='button'])[2]"], "click", "Unnamed button"),
        (["button.btn.btn-lg.btn-primary", "xpath=//button[@type='submit']"], "click", "Submit button"),
        (["xpath=//div[@id='root']/div[2]/div/div"], "click", "Unnamed element"),
        ([".hover\\3A underline"], "click", "Unnamed element"),
        (["#address2"], "fill", "Address 2 field"),
        ([".thumb", "xpath=//img[@alt='Kettle']"], "click", "Kettle image"),
        ([".form-control", "xpath=//input[@value='typed']"], "fill", "Unnamed field"),
        (["input[value='Save']"], "click", "Save element"),
        ([".add-row > a"], "click", "Add row link"),
        (["#total", "xpath=//span[contains(.,'12')]"], "to_have_text", "Total element"),
    ],
)
def test_an_element_is_named_by_the_best_evidence_or_not_at_all(selectors, action, name):
    found = name_from_locators([chain(selector(each)) for each in selectors], action)
    assert f"{found.name} {found.noun}" == name


def test_a_provisional_page_is_left_out_and_an_edit_keeps_to_the_features_own_element(record, project):
    steps = 'page.get_by_role("button", name="Edit").click()\npage.locator("{}").click()\npage.reload()'
    record(steps.format("#save"), "other.py", "/other")
    own = record(steps.format(".save"), "own.py", "/own")
    feature, saving = own.feature, own.scenarios.get().steps.get(position=2).element
    line = 'And I click the "Save" element'
    assert line in lines(feature)
    assert f'{line} on the "{saving.page.name}" page' in downloadable(feature)

    text = f"{feature_text(feature)}    {line}\n"
    assert review(project, text).errors
    assert not save_feature(feature, text, "tester").errors
    assert [step.element for step in own.scenarios.get().steps.filter(position__in=(2, 4))] == [saving, saving]
    assert not review(project, downloadable(feature)).errors


def test_unnamed_elements_need_no_page_and_a_flow_with_no_words_left_is_not_shared(record, project):
    clicks = record('page.locator("//div[2]/span").click()\npage.locator("//div[3]/span").click()', "a.py", "/a")
    assert lines(clicks.feature)[-2:] == ['When I click the "Unnamed" element', 'And I click the "Unnamed 2" element']

    search = 'page.get_by_role("link", name="Basket").click()\npage.get_by_label("{}").fill("x")\npage.keyboard.press("Enter")'
    record(search.format("Search"), "b.py", "/b")
    second = record(search.format("Find"), "c.py", "/c")
    assert [flow.words for flow in Flow.objects.of(project).filter(shared=True)] == ["I search for"]
    assert 'And I enter "x" into the "Find" field' in lines(second.feature)


def test_a_typed_name_is_kept_exactly(record, project):
    for name in ("Test the Help link", "iPhone: add/remove v1.2?", "test"):
        recording = writing.save(project, "tester", writing.Written("Click Help", "http://127.0.0.1:1/"), name=name)
        work()
        assert (recording.scenarios.get().name, recording.feature.name) == (name, name)
    assert record("page.reload()", "Test the API v1.2 link.py").scenarios.get().name == "Test the API v1.2 link"
    assert record("page.reload()", "test_help_link.py").scenarios.get().name == "Help link"
