from components.models import PageObject
from healing.review import approve
from projects.models import AuditEvent
from tests.pages import SIGN_IN, button_of, make_heal, url, words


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
    page = PageObject.objects.of(project).get(pattern="")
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
