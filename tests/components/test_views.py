import pytest

from bdd.editing import save_feature
from bdd.models import Feature
from components.editing import typed_route
from components.models import Element, PageObject
from engine.model.fragility import fragility
from engine.model.plans import in_brief
from healing.review import approve
from projects.models import AuditEvent
from tests.pages import SIGN_IN, button_of, finish_run, make_heal, press, submit, url, words


def test_a_page_lists_selectors_in_order_with_their_fragility(admin_client, project, record):
    record(SIGN_IN)
    button = button_of(project)
    said = words(admin_client.get(button.page.get_absolute_url()))
    assert said.index('name="Log in") Trusted Recorded') < said.index('"Log in", exact=True) Fallback')

    approve(make_heal(button), "reviewer")
    said = words(admin_client.get(button.page.get_absolute_url()))
    approved = said.index('locator("#sign-in") Trusted Approved · css 0.30 low')
    assert approved < said.index('name="Log in") Trusted Recorded')


def test_a_provisional_page_explains_itself(admin_client, project, record):
    record(SIGN_IN)
    page = button_of(project).leads_to
    assert "The first run learns the address" in words(admin_client.get(page.get_absolute_url()))


def test_an_element_links_to_all_that_uses_it(admin_client, project, record):
    recordings = [record(SIGN_IN, name=name) for name in ("one.py", "two.py")]
    button = button_of(project)
    heal = make_heal(button)
    approve(heal, "reviewer")
    page = admin_client.get(button.get_absolute_url()).text
    for each in (*recordings, *button.steps.all(), button.page, heal):
        assert each.get_absolute_url() in page
    assert f'value="rollback:{heal.pk}"' in page


def test_switching_healing_off_is_audited(admin_client, project, record):
    record(SIGN_IN)
    admin_client.post(url("switch-healing", project, button_of(project).pk), {"healing": "off"})
    assert not button_of(project).healing_enabled
    event = AuditEvent.objects.of(project).get(action="element.healing")
    assert (event.actor, event.before, event.after) == ("admin", True, False)


def trusted(element):
    return [str(each) for each in element.selectors.all() if each.is_trusted]


def test_a_renamed_element_and_page_keep_their_history_and_outlast_an_upload(admin_client, project, record):
    statements = 'page.get_by_role("button", name="Help").hover()' + SIGN_IN
    record(statements)
    button = button_of(project)
    heal, run = make_heal(button), finish_run(project)
    rename = url("rename-element", project, button.pk)
    assert 'already has the "Help" button' in submit(admin_client, rename, name="help", noun="button")
    assert "one of these kinds" in submit(admin_client, rename, name="Enter", noun="gizmo")
    assert submit(admin_client, rename, name='Let "me" in', noun="link") == ""
    rename = url("rename-page", project, button.page_id)
    assert "needs a letter" in submit(admin_client, rename, name="!!")
    assert submit(admin_client, rename, name="Front door") == ""

    record(statements + 'page.get_by_text("More").click()')
    button = Element.objects.of(project).get(pk=button.pk)
    assert str(button.steps.get()) == r'I click the "Let \"me\" in" link'
    assert (button.page.class_name, button.heals.get(), button.results.get().result.run) == ("FrontDoorPage", heal, run)


def test_selectors_are_added_edited_ordered_and_removed(admin_client, project, record):
    record(SIGN_IN)
    button = button_of(project)
    recorded, add = button.primary, url("add-selector", project, button.pk)

    def arrange(selector, change):
        return press(admin_client, url("arrange-selector", project, selector.pk), change=change)

    assert "needs a trusted locator" in arrange(recorded, "remove")
    assert "not a locator" in submit(admin_client, add, locator="the big blue button")
    assert "already has that locator" in submit(admin_client, add, locator=str(recorded))
    assert submit(admin_client, add, locator="#go") == ""
    typed, fallback = button.selectors.get(source="typed"), button.selectors.last()
    arrange(typed, "up")
    assert "already the first" in arrange(typed, "up")
    assert "not one of the element’s trusted" in arrange(fallback, "up")
    arrange(fallback, "trust")
    assert trusted(button) == ['locator("#go")', str(recorded), str(fallback)]

    assert submit(admin_client, url("edit-selector", project, recorded.pk), locator="getByTestId('in')") == ""
    arrange(typed, "remove")
    record(SIGN_IN + 'page.get_by_text("More").click()')
    assert trusted(button.steps.get().element) == ['get_by_test_id("in")', str(fallback)]
    assert AuditEvent.objects.of(project).filter(action__startswith="selector.").count() == 5

    approve(make_heal(button), "reviewer")
    assert "roll that heal back" in arrange(button.primary, "remove")
    assert "roll that heal back" in submit(admin_client, url("edit-selector", project, button.primary.pk), locator="#x")


def test_a_selector_that_is_saved_as_it_was_shown_stays_itself(admin_client, project, record):
    step = record('page.click("#go")').scenarios.get().steps.last()
    selector = step.element.primary
    assert submit(admin_client, url("edit-selector", project, selector.pk), locator=str(selector)) == ""
    assert step.element.primary == selector


@pytest.mark.parametrize(
    "shown",
    [
        r'get_by_role("button", name=/^Sign\s+"in"\/up$/i)',
        'get_by_role("row").filter(has_text=/Acme/, has_not_text="(/a/)").get_by_text(/Pay/)',
        'locator("xpath=/html/body").locator("iframe").content_frame.get_by_label("Name", exact=True).first',
    ],
)
def test_a_selector_can_be_typed_as_pages_show_it(shown):
    assert str(typed_route(shown)) == shown


def test_many_alternatives_are_shown_in_brief_and_are_no_more_fragile():
    one = 'get_by_label("Pay")'
    few, many = (typed_route(one + '.or_(page.get_by_title("Pay"))' * count) for count in (1, 20))
    assert (in_brief(few), in_brief(many)) == (str(few), f"{one} or 20 alternatives")
    assert fragility(many.locator) == fragility(typed_route(one).locator)


def test_an_element_that_is_only_described_says_so_until_it_has_a_locator(admin_client, project):
    text = 'Feature: Tea\nScenario: Buy\nGiven I open "/"\nWhen I click the "Buy" button'
    save_feature(Feature(project=project), text, "tester")
    element = Element.objects.of(project).get()
    paths = element.get_absolute_url(), element.page.get_absolute_url(), url("catalog", project)
    assert all("Not found yet" in admin_client.get(path).text for path in paths)
    submit(admin_client, url("edit-selector", project, element.primary.pk), locator="#buy")
    assert not any("found yet" in admin_client.get(path).text for path in paths)


def test_elements_of_one_name_on_two_pages_both_lead_to_their_step_definition(admin_client, project, record):
    for start in ("/tea", "/cups"):
        record('page.get_by_role("button", name="Help").hover()', name=f"{start[1:]}.py", start=start)
    first, second = Element.objects.of(project)
    for row in (first, second, first.page, second.page):
        (definition,) = admin_client.get(row.get_absolute_url()).context["definitions"]
        assert (str(definition), len(definition.uses)) == ('I hover over the "Help" button', 1)
    page = admin_client.get(url("definition", project, definition.key))
    assert page.context["definition"].elements == [first, second]


def test_the_catalog_counts_filters_and_sorts(admin_client, project, record):
    record("""
        page.get_by_test_id("menu").hover()
        page.locator("div > p:nth-child(2)").hover()
        page.get_by_role("link", name="Help").hover()
    """)

    def catalog(**query):
        context = admin_client.get(url("catalog", project), query).context
        counts = {each.value: each.total for _, choices in context["facets"] for each in choices if each.total}
        return [each.kind for each in context["page"]], counts

    kinds, counts = catalog(use="trusted")
    assert kinds == ["structure", "role", "test_id"]
    assert counts == {"test_id": 1, "role": 1, "structure": 1, "low": 2, "high": 1, "trusted": 3, "fallback": 2}
    assert catalog(use="trusted", fragility="low", sort="type")[0] == ["role", "test_id"]
    assert catalog(type="xpath")[0] == []
    assert catalog(type="nonsense", sort="data") == catalog()


def test_the_map_names_the_recordings_that_share_each_thing(admin_client, project, record):
    sharers = [(each.pk, each.name) for each in (record(SIGN_IN, name=name) for name in ("a.py", "b.py"))]
    alone = record('page.get_by_text("Help").click()', name="c.py", start="/help")

    def rows(show):
        return dict(admin_client.get(url("shared", project), {"show": show}).context["rows"])

    assert {str(element): members for element, members in rows("elements").items()} == dict.fromkeys(
        ["Password field", "Log in button", "Welcome heading"], sharers
    )
    assert list(rows("flows").values()) == [sharers]
    assert rows("pages")[PageObject.objects.of(project).get(pattern="/help")] == [(alone.pk, "c.py")]
    header = PageObject.objects.create(project=project, name="Header", region="banner")
    header.hosts.add(page := button_of(project).page)
    assert rows("components") == {header: [(page.pk, page.name)]}
