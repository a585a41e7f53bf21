"""Flows that a person defines: storing them, changing them once for every caller, their pages and their exports."""

import re

import pytest

from bdd.calls import broken_call
from bdd.editing import save_feature
from bdd.flow_editing import delete_flow, save_flow, version_of
from bdd.flow_texts import downloadable, text_of
from bdd.gherkin import feature_text
from bdd.models import Feature, Flow, Scenario, Step
from bdd.suggestions import suggestions_for
from execution.reports.gathering import report_run
from pacts_web.terminal.importing import import_files
from pacts_web.workers.loop import work
from projects.errors import Refused
from projects.models import AuditEvent, Variable
from recordings.models import Problem
from tests.bdd.export.running import export, run_in, texts
from tests.bdd.export.test_agreement import ORIGIN, run_suite
from tests.bdd.suite import edit, lines, said, send, signed_in
from tests.pages import url, words
from tests.state_files import exported, imported

TILL = f"""Flow: Open the till as <cashier>
1. Go to {ORIGIN}/till
2. Type <cashier> into Cashier
3. If the Dismiss button is visible, click Dismiss
4. Click Start
5. I should see "Hello, <cashier>"
"""
CALLER = "Test: Morning\n1. Open the till as Mina\n2. Click Sell\n"
PAGE = """<label>Cashier <input id="who"></label><button onclick="note.textContent = 'Hello, ' + who.value.slice(0, 4)">
Start</button><p id="note"></p><button data-does="sell">Sell</button>"""


def blocking(project):
    return list(Problem.objects.of(project).filter(blocking=True).values_list("message", flat=True))


def the_flow(project):
    return Flow.objects.of(project).get(is_defined=True, words__icontains="till")


def saved(flow, title, text):
    flow = save_flow(flow, title, text, "tester", version_of(flow))
    work()
    return flow


def written_in_the_editor(project, *steps):
    feature = Feature(project=project)
    assert not save_feature(feature, "\n".join(["Feature: By hand", "Scenario: Evening", *steps]), "tester").errors
    return feature


def test_a_later_upload_of_a_flow_unblocks_the_tests_that_waited(project):
    waiting, failed = send(project, "a.txt", CALLER), send(project, "b.txt", "Start the shift")
    assert failed.status == "failed"
    send(project, "shift.txt", "Flow: Start the shift\nOpen the till as Otto")
    flows = send(project, "flows.txt", TILL)
    assert (flows.status, flows.scenarios.count(), blocking(project)) == ("converted", 0, [])
    assert lines(waiting.feature)[2:4] == ['Given I open the till as "Mina"', 'When I click the "Sell" element']
    assert 'I should see the "Hello, Otto" text' in said(failed.scenarios.get())


def test_an_import_reports_each_file_as_it_is_once_all_flows_are_known(project, tmp_path, capsys):
    for name, text in {"a.txt": CALLER, "b.txt": "Flow: Begin\n- Open the till as Otto", "z.txt": TILL}.items():
        (tmp_path / name).write_text(text)
    with (tmp_path.parent / "import.log").open("w") as log:
        reports = import_files(project, [tmp_path], to=log)
    assert sorted((each.source, each.flows, each.problems) for each in reports) == [
        ("a.txt", 0, []),
        ("b.txt", 1, []),
        ("z.txt", 1, []),
    ]


def test_one_edit_reaches_files_and_the_editor_and_keeps_unchanged_steps(project):
    send(project, "flows.txt", TILL)
    from_file = send(project, "a.txt", CALLER).feature
    by_hand = written_in_the_editor(project, 'Given I open the till as "Ot\\"to <b>"')
    before = set(Step.objects.of(project).values_list("pk", flat=True))
    edit(from_file, "Morning", "Early")
    assert not Step.objects.of(project).filter(scenario__feature=from_file, by_hand=True)

    flow = the_flow(project)
    saved(
        flow, "Unlock the till for <person>", flow.text.replace("cashier", "person").replace("4.", "4. Tick Float\n4.")
    )

    assert not blocking(project)
    assert before < set(Step.objects.of(project).values_list("pk", flat=True))
    assert [said(each)[5] for each in Scenario.objects.of(project)] == ['I check the "Float" element'] * 2
    assert 'Given I unlock the till for "Mina"' in lines(from_file)
    assert 'Given I unlock the till for "Ot\\"to <b>"' in lines(by_hand)
    assert ('I unlock the till for ""', "flow") in suggestions_for(project)["steps"]
    audited = AuditEvent.objects.of(project).filter(action__startswith="flow.").values_list("action", flat=True)
    assert sorted(audited) == ["flow.created", "flow.edited", "flow.renamed"]

    send(project, "flows.txt", TILL + "\nFlow: Lock up\nClick Lock")
    assert "Float" in the_flow(project).text
    send(project, "flows.txt", TILL.replace("Click Start", "Click Begin"))
    assert ("Float" in the_flow(project).text, blocking(project)) == (False, [])


def edit_page(client, recording):
    """Open the file's Edit page. Return its text, and a function that saves another from that page."""
    recording.refresh_from_db()
    address = url("rewrite", recording.project, recording.pk)
    page = client.get(address)
    form = {"then": "save", "version": recording.digest}
    form["flow_version"] = re.findall(r'name="flow_version" value="(.*?)"', page.text)

    def save(steps):
        assert client.post(address, form | {"steps": steps}).status_code == 302
        work()

    return page.context["written"].steps, save


@pytest.mark.parametrize("added", ["\n6. Tick Float", "\n\n1. Tick Float"])
def test_a_files_edit_page_starts_from_the_flow_as_it_now_is(admin_client, project, added):
    recording = send(project, "a.txt", f"{TILL}\n{CALLER}")
    saved(the_flow(project), "Unlock the till for <cashier>", the_flow(project).text + added)
    text, save = edit_page(admin_client, recording)
    assert text.startswith("Flow: Unlock the till for <cashier>\n")
    assert text.endswith(f"Tick Float\n\n{CALLER}")
    save(text.replace("Click Start", "Click Begin"))
    steps = said(recording.scenarios.get())
    assert {'I check the "Float" element', 'I click the "Begin" element'} <= set(steps)
    assert (the_flow(project).replaced_edits, list(recording.problems.all())) == ([], [])

    before, _ = edit_page(admin_client, recording)
    saved(the_flow(project), the_flow(project).words, "Click Other")
    edit_page(admin_client, recording)[1](before)
    assert said(recording.scenarios.get()) == steps


def test_an_edit_that_a_file_replaces_is_kept_and_can_be_restored(admin_client, project, other_project):
    recording = send(project, "a.txt", TILL)
    text, save_from_older_page = edit_page(admin_client, recording)
    title = the_flow(project).words
    saved(the_flow(project), title, "Type <cashier> into First")
    save_from_older_page(text.replace("Click Start", "Click Begin"))
    saved(the_flow(project), title, "Type <cashier> into Second")
    send(project, "a.txt", TILL)
    send(project, "a.txt", "Click Sell")
    flow = the_flow(project)
    assert flow.replaced_edits == [f"{title}\nType <cashier> into {field}" for field in ("Second", "First")]
    imported(other_project, exported(project))
    assert the_flow(other_project).replaced_edits == flow.replaced_edits

    link = re.findall(r'href="([^"]*restore=[^"]*)"', admin_client.get(flow.get_absolute_url()).text)[1]
    shown = admin_client.get(link).context
    admin_client.post(link, {"title": shown["title"], "steps": shown["text"], "version": shown["version"]})
    assert (the_flow(project).text, len(the_flow(project).replaced_edits)) == ("Type <cashier> into First", 1)


def test_a_broken_flow_blocks_every_caller_until_it_is_mended(project):
    send(project, "flows.txt", TILL)
    send(project, "a.txt", CALLER)
    scenario = written_in_the_editor(project, 'Given I open the till as "Otto"').scenarios.get()
    send(project, "flows.txt", TILL.replace("Click Start", "Ponder"))
    assert 'In the flow "Open the till as <cashier>", line 4' in broken_call(scenario)
    assert len(blocking(project)) == 2
    send(project, "flows.txt", TILL)
    assert (broken_call(scenario), blocking(project)) == (None, [])


def test_two_files_cannot_define_one_flow_differently(project):
    send(project, "one.txt", TILL)
    send(project, "same.txt", TILL)
    assert not blocking(project)
    send(project, "two.txt", TILL.replace("Start", "Begin"))
    assert blocking(project) == ["one.txt defines another flow with these words. Keep one of the two."]
    send(project, "same.txt", "Flow: Lock up\nClick Lock")
    send(project, "one.txt", "Flow: Cash up\nClick Count")
    assert ("Begin" in the_flow(project).text, blocking(project)) == (True, [])


def test_a_password_in_a_flow_or_its_call_becomes_a_secret(project):
    text = (
        "Flow: Enter the till\nType first-secret-1 into Password\n\nFlow: Unlock with <key>\nType <key> into Password"
    )
    flows, caller = send(project, "f.txt", text), send(project, "a.txt", "Enter the till\nUnlock with second-secret-2")
    stored = [flows.listing, caller.listing, downloadable(caller.feature), *Flow.objects.of(project).values("text")]
    assert "-secret-" not in str([*stored, *Step.objects.of(project).values("data")])
    assert Variable.objects.of(project).filter(is_secret=True).count() == 2


def test_a_flow_is_deleted_only_when_unused_and_keeps_its_parameters_until_then(project):
    flow = saved(Flow(project=project), "Open the till as <cashier>", "Type <cashier> into Cashier")
    outer = saved(Flow(project=project), "Start the shift", "Open the till as Otto")
    with pytest.raises(Refused, match="used by 1 flow"):
        delete_flow(flow, "tester")
    with pytest.raises(Refused, match="must keep 1 parameter"):
        saved(flow, "Open the till", "Click Till")
    with pytest.raises(Refused, match="circle"):
        saved(flow, flow.words, "Start the shift")
    with pytest.raises(Refused, match="already has these words"):
        saved(outer, "Open a till as <name>", "Click Till")
    delete_flow(outer, "tester")
    delete_flow(flow, "tester")
    assert not Flow.objects.of(project)


def test_a_detected_flow_is_taken_by_editing_it(project, record):
    check = 'expect(page).to_have_title("Home")\n'
    recordings = [record(signed_in(check, user=user), name=f"{user}.py") for user in ("ada", "bo")]
    flow, before = Flow.objects.of(project).get(shared=True), list(Step.objects.of(project).values("pk", "element"))
    definition = text_of(flow)
    assert definition.title == "I log in as <username> with the password <password>"
    saved(flow, definition.title, definition.text + '\nI should see "Hello"')
    record(signed_in(check + 'page.get_by_text("Orders").click()', user="ada"), name="ada.py")

    assert all(row in Step.objects.of(project).values("pk", "element") for row in before)
    assert not blocking(project)
    for recording, user in zip(recordings, ("ada", "bo"), strict=True):
        assert f'I log in as "{user}"' in "".join(lines(recording.feature))
        assert said(recording.scenarios.get())[5] == 'I should see the "Hello" text'
    assert (
        said(send(project, "cy.txt", "Log in as cy with password ${P}").scenarios.get())[2]
        == 'I enter "cy" into the "Username" field'
    )


def test_a_downloaded_feature_works_in_another_project_and_in_its_own(project, other_project, record):
    fields = "".join(f'page.get_by_label("{name}").fill("{name}!")\n' for name in ("Street", "City", "Zip", "Land"))
    form = fields + 'page.get_by_role("button", name="Save").click()\n'
    recorded = record(signed_in(f'expect(page).to_have_title("A")\n{form}expect(page).to_have_title("B")\n{form}'))
    send(project, "flows.txt", TILL + "\nFlow: Start the shift\nOpen the till as Otto")
    saved(the_flow(project), "Unlock the till for <cashier>", the_flow(project).text)
    for number, feature in enumerate((recorded.feature, send(project, "a.txt", "Start the shift\nClick Sell").feature)):
        flows = Flow.objects.of(project).filter(is_defined=True, words__startswith="I ").count()
        for into in (other_project, project):
            copy = send(into, f"copy{number}.feature", downloadable(feature))
            assert not blocking(into)
            assert said(copy.scenarios.get()) == said(feature.scenarios.get())
        assert flows == Flow.objects.of(project).filter(is_defined=True, words__startswith="I ").count() == 0


def test_a_call_in_another_users_browser_survives_the_editor(project):
    send(project, "flows.txt", TILL)
    text = "Open the till as Mina\nOpen a browser for Otto\nOpen the till as Otto\nClick Sell"
    feature = send(project, "a.txt", text).feature
    before = list(Step.objects.of(project).values("pk", "data", "by_hand"))
    assert 'I open the till as "Otto" in the tab "Otto"' in feature_text(feature)
    assert "".join(texts(project).values()).count("def open_the_till") == 1
    edit(feature)
    assert list(Step.objects.of(project).values("pk", "data", "by_hand")) == before


def test_flows_and_their_calls_travel_in_a_state_file(project, other_project):
    send(project, "flows.txt", TILL)
    send(project, "a.txt", CALLER)
    imported(other_project, exported(project))
    flow = the_flow(other_project)
    assert (flow.definition, flow.recording.name) == (the_flow(project).definition, "flows.txt")
    saved(flow, flow.words, flow.text + "\n6. Click Float")
    scenario = Scenario.objects.of(other_project).get()
    assert (said(scenario)[-2], lines(scenario.feature)[2]) == (
        'I click the "Float" element',
        'Given I open the till as "Mina"',
    )


def test_the_pages_make_show_and_guard_a_flow(admin_client, project):
    typed = {"title": "Open the till as <cashier>", "steps": "Type <cashier> into Cashier"}
    assert "Not saved" in words(admin_client.post(url("new-flow", project), typed | {"steps": "Ponder"}))
    assert "All understood" in words(admin_client.post(url("check-flow", project), typed))
    admin_client.post(url("new-flow", project), typed)
    flow = the_flow(project)
    send(project, "a.txt", CALLER)
    assert "Morning" in words(admin_client.get(flow.get_absolute_url()))
    for name in ("flows", "write", "definitions"):
        assert "pen the till as" in words(admin_client.get(url(name, project)))
    reading = admin_client.post(url("read-steps", project), {"steps": "Open the till as Bo"})
    assert "All understood" in words(reading)

    version = version_of(flow)
    admin_client.post(url("rename-flow", project, flow.pk), {"name": "Man the till as <cashier>"})
    late = admin_client.post(url("edit-flow", project, flow.pk), typed | {"version": version})
    assert "has changed since you opened it" in words(late)
    assert the_flow(project).words == "Man the till as <cashier>"


def test_a_run_names_the_sentence_that_failed_and_an_export_has_one_method(project, site, run, tmp_path):
    site.serve("/till", PAGE)
    send(project, "flows.txt", TILL)
    send(project, "short.txt", "Test: short\nOpen the till as Mina\nClick Sell")
    send(project, "long.txt", "Test: long\nNote: The page cuts it short.\nOpen the till as Ottoline")
    steps = [step for scenario in report_run(run(timeout=1)).scenarios for step in scenario.steps]
    assert [(step.source_line, step.in_flow) for step in steps if step.error] == [
        (3, ['Open the till as <cashier>, line 5: I should see "Hello, <cashier>"'])
    ]
    for framework in ("pytest", "behave"):
        export(project, folder := tmp_path / framework, framework)
        code = "".join(file.read_text() for file in folder.glob("pages/*.py"))
        assert (code.count("def open_the_till"), code.count("(self, cashier: str)")) == (1, 1)
        assert run_suite(folder, site, ["short", "long"], timeout=1) == ({"short": True, "long": False}, ["sell"])
    assert run_in(folder, "ruff", "check")[0] == 0
