import pytest

from bdd.conversion import delete_recording
from bdd.flows import rename_flow
from bdd.models import Feature, Flow, Step
from components.models import Element, PageObject
from execution.models import Verdict
from projects.errors import Refused
from tests.bdd.suite import lines, said, signed_in
from tests.claude_server import ClaudeServer, Says

ORDER = """
page.get_by_role("link", name="Orders").click()
page.get_by_label("Customer").fill("{0}")
page.get_by_label("Country").select_option("{1}")
page.get_by_role("button", name="Place order").click()
expect(page.get_by_role("status")).to_have_text("{0}")
"""
CANCEL = 'page.get_by_role("link", name="Orders").click()\nexpect(page).to_have_title("Orders")\npage.get_by_role("button", name="Cancel").click()'


def test_a_shared_opening_is_a_background_and_other_data_is_an_outline(record):
    first = record(signed_in(ORDER.format("Ada", "no")), "order_ada.py", "/login")
    second = record(signed_in(ORDER.format("A|b <c>", "se")), "order_other.py", "/login")
    third = record(signed_in(CANCEL), "test_1.py", "/login")

    assert first.feature == second.feature == third.feature
    assert lines(first.feature) == [
        "Feature: Orders",
        "Background:",
        'Given I open "http://127.0.0.1:1/login"',
        'And I log in as "ada"',
        "Scenario Outline: Order <case>",
        "Log in, open Orders and place the order.",
        'When I click the "Orders" link',
        'And I place the order with the customer "<customer>" and the country "<country>"',
        'Then the "Status" message should read "<customer>"',
        "Examples:",
        "| case  | customer               | country |",
        "| ada   | Ada                    | no      |",
        r"| other | A\u007cb \u003cc\u003e | se      |",
        "Scenario: Cancel",
        "Log in, open Orders and press Cancel.",
        'When I click the "Orders" link',
        'Then the title should be "Orders"',
        'When I click the "Cancel" button',
    ]
    assert len(said(second.scenarios.get())) == 10


def test_recordings_about_different_things_have_their_own_features_and_share_the_login(record, project):
    orders = record(signed_in(CANCEL), "cancel.py", "/login")
    help_ = record(
        signed_in('page.get_by_role("link", name="Help").click()', "bob", "another-one-2"), "help.py", "/login"
    )

    assert (orders.feature.name, help_.feature.name) == ("Cancel", "Help")
    assert 'And I log in as "bob" with the password "${RECORDED_PASSWORD_2}"' in lines(help_.feature)
    assert [flow.kind for flow in Flow.objects.of(project).filter(shared=True)] == ["login"]

    delete_recording(orders, "tester")
    assert [feature.name for feature in Feature.objects.of(project)] == ["Help"]


@pytest.mark.parametrize(
    ("statements", "line"),
    [
        ('page.get_by_placeholder("Search").fill("tea")\npage.keyboard.press("Enter")', 'When I search for "tea"'),
        (
            'page.get_by_label("Card number").fill("4")\npage.get_by_role("button", name="Continue").click()',
            'When I check out with the card number "4"',
        ),
        (
            'page.get_by_text("Account").hover()\npage.get_by_role("link", name="Sign out").click()',
            "When I choose Sign out from Account",
        ),
        (
            "".join(f'page.get_by_label("{name}").fill("x")\n' for name in "ABCD") + 'page.get_by_text("Go").click()',
            "When I submit the home form with these details",
        ),
    ],
)
def test_a_shared_sequence_is_said_by_its_pattern(record, statements, line):
    record(statements, "one.py")
    assert line in lines(record(f"{statements}\npage.reload()", "two.py").feature)


def test_a_flow_can_be_renamed_but_not_to_a_phrase_that_means_something_else(record, project):
    feature = record(signed_in(CANCEL)).feature
    flow = Flow.objects.of(project).get(shared=True)
    for words in ("I press", "I go back", 'I "quote"', "I start with"):
        with pytest.raises(Refused):
            rename_flow(flow, words, "tester")
    rename_flow(flow, "I enter the shop as", "tester")
    assert 'And I enter the shop as "ada"' in lines(feature)


def test_only_noise_that_the_next_action_undoes_is_dropped_and_the_log_says_so(record):
    field = 'page.get_by_label("Name")'
    actions = ["click()", 'fill("A")', 'press("ArrowLeft")', 'fill("Ada")', 'press("Tab")', 'fill("Bo")', 'fill("Cy")']
    recording = record("\n".join(f"{field}.{action}" for action in actions))

    assert [step.data.get("values") for step in recording.scenarios.get().steps.all()][1:] == [
        None,
        ["Ada"],
        ["Tab"],
        ["Bo"],
        ["Cy"],
    ]
    assert sorted(entry.line for entry in recording.log.filter(message__startswith="Dropped")) == [6, 7]
    assert 'When I fill in the "Name" field with "Ada"' in lines(recording.feature)


def test_a_field_asked_for_by_label_and_by_role_is_one_element_but_a_claim_keeps_its_own(record, project):
    record('page.get_by_label("Name").fill("a")', "one.py")
    record('page.get_by_role("textbox", name="Name").fill("b")', "two.py")
    assert [str(element) for element in Element.objects.of(project)] == ["Name field"]

    record('expect(page.get_by_label("Name")).to_be_visible()', "three.py")
    assert Element.objects.of(project).count() == 2


def test_runs_merge_one_control_recorded_in_two_ways_and_find_the_shared_navigation(record, run, site, project):
    nav = '<nav><a href="/">Home</a> <a href="/help">Help</a> <a href="/team">Team</a></nav>'
    site.serve("/", nav + '<main><input aria-label="Note"><button id="go" data-does="go">Start</button></main>')
    site.serve("/team", nav + '<main><a href="/help">Guide</a></main>')
    site.serve("/help", nav)
    note, leave = 'page.get_by_label("Note").fill("x")\n', '\npage.get_by_role("link", name="Help").click()'
    record(note + 'page.get_by_role("button", name="Start").click()\npage.reload()' + leave, "by_role.py")
    by_id = record(note + 'page.locator("#go").click()', "by_id.py")
    record(leave, "team.py", "/team")

    assert run().verdict == Verdict.PASS and site.effects == ["go", "go"]
    start = Element.objects.of(project).get(noun="button")
    assert (start.name, start.steps.count(), start.selectors.filter(source="recorded").count()) == ("Start", 2, 2)
    assert 'When I submit the home form with the note "x"' in lines(by_id.feature)
    navigation = PageObject.objects.of(project).get(region="navigation")
    assert [(str(each), each.steps.count()) for each in navigation.elements.all()] == [("Help link", 2)]
    assert sorted(page.pattern for page in navigation.hosts.all()) == ["/", "/team"]

    site.serve("/", site.pages["/"][0].replace(">Start<", ">Begin<"))
    assert (run(by_id).state, site.effects) == ("passed", ["go"])


def test_a_flow_keeps_its_words_when_a_run_moves_its_elements(record, run, site, project):
    site.serve("/", '<a href="/form">Form</a>')
    site.serve("/form", '<input aria-label="Note"><button>Save</button>')
    fill = 'page.get_by_label("Note").fill("x")\npage.get_by_role("button", name="Save").click()'
    direct = record(fill, "direct.py", "/form")
    through = [
        record(f'page.get_by_role("link", name="Form").click()\n{fill}{more}', f"{n}.py")
        for n, more in (("a", ""), ("b", "\npage.reload()"))
    ]
    rename_flow(Flow.objects.of(project).get(shared=True), "I leave a note", "tester")
    assert run(through[0]).verdict == Verdict.PASS

    flows = {step.flow for step in Step.objects.of(project).exclude(flow=None)}
    assert [(flow.shared, flow.steps.count()) for flow in flows] == [(True, 6)]
    assert 'When I leave a note with the note "x"' in lines(direct.feature)


def test_claude_improves_names_without_seeing_data_or_overwriting_a_person(record, monkeypatch, request):
    server = ClaudeServer()
    request.addfinalizer(server.stop)
    server.stand_in_for_anthropic(monkeypatch)

    def suggest(asked):
        scenarios = [
            {"id": each["id"], "name": "Order\nfor a customer", "description": "Given it works."}
            for each in asked.data["scenarios"]
        ]
        elements = [{"id": each["id"], "name": "Confirmation"} for each in asked.data["elements"]]
        return Says(
            {
                "feature_name": "Ordering",
                "feature_description": "Orders.",
                "scenarios": scenarios,
                "elements": elements,
                "flows": [],
            }
        )

    server.reply(suggest)
    recording = record(signed_in(ORDER.format("Lovelace", "no")))
    assert lines(recording.feature)[:2] == ["Feature: Ordering", "Orders."]
    assert {
        "Scenario: Order for a customer",
        "– Given it works.",
        'Then the "Confirmation" message should read "Lovelace"',
    } <= set(lines(recording.feature))
    assert not any(word in str(server.requests[0].body) for word in ("Lovelace", "open-sesame"))

    recording.scenarios.update(name="Mine")
    assert record(signed_in(ORDER.format("Byron", "no"))).scenarios.get().name == "Mine"


def test_a_login_that_several_addresses_lead_to_is_one_flow_until_a_run_says_where_it_is(record, run, site, project):
    form = '<input aria-label="Username"><input aria-label="Password" type="password"><button>Sign in</button>'
    site.serve("/login", form + '<a href="/">Help</a>')
    for area in ("orders", "team"):
        site.serve(f"/{area}", "", status=302, headers={"Location": "/login"})
    first, second = (
        record(signed_in('page.get_by_role("link", name="Help").click()'), name, start)
        for name, start in (("01_get_help.py", "/orders"), ("test_02_ask.py", "/team"))
    )
    assert (first.feature.name, second.feature.name) == ("Get help", "Ask")
    assert run(first).verdict == Verdict.PASS

    third = record(signed_in("page.reload()"), "reload.py", "/reports")
    assert all('And I log in as "ada"' in lines(each.feature) for each in (first, second, third))
    assert [each.page.pattern for each in Element.objects.of(project).filter(name="Password")] == ["/login"]
