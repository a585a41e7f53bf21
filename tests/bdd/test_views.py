import re

from bdd.definitions import definitions_of
from bdd.gherkin import feature_text
from bdd.models import Flow
from projects.models import AuditEvent
from recordings.problems import waive
from tests.bdd.suite import signed_in
from tests.pages import SIGN_IN, button_of, finish_run, submit, url, words


def test_a_feature_reads_as_gherkin_and_links_to_elements_and_lines(admin_client, project, record):
    recording = record(SIGN_IN)
    button = button_of(project)
    page = admin_client.get(recording.feature.get_absolute_url())
    assert "When I log in" in words(page)
    assert 'I click the "Log in" button' in words(page)
    assert button.get_absolute_url() in page.text
    assert f"{recording.get_absolute_url()}#L{button.steps.get().line}" in page.text


def test_a_feature_downloads_as_a_file(admin_client, project, record):
    feature = record(SIGN_IN, name="sign_in.py").feature
    response = admin_client.get(url("download-feature", project, feature.pk))
    assert response["Content-Disposition"] == 'attachment; filename="sign_in.feature"'
    assert response.text.startswith(feature_text(feature) + "\n# Flow: I log in")


def test_the_list_shows_the_last_result_and_the_scenario_all_of_them(admin_client, project, record):
    scenario = record(SIGN_IN).feature.scenarios.get()
    assert "Not run" in words(admin_client.get(url("features", project)))
    failed = finish_run(project, "fail", click={"status": "failed", "error": "The button is gone."})
    healed = finish_run(project, click={"healed": True})
    listed = words(admin_client.get(url("features", project))).partition("Last result")[2]
    assert "Healed" in listed
    assert "Failed" not in listed
    page = admin_client.get(scenario.get_absolute_url())
    assert f"Run {healed.pk} Healed" in words(page)
    assert f"Run {failed.pk} Failed" in words(page)
    assert all(f'id="step-{step.pk}"' in page.text for step in scenario.steps.all())
    assert "The button is gone." in words(page)


def search_for(record, text, name):
    statements = f"""
        page.get_by_role("searchbox", name="Search").fill({text!r})
        page.get_by_role("button", name="Search").click()
        expect(page.get_by_role("status")).to_contain_text("found")
    """
    return record(signed_in(statements), name=name, start="/login")


def test_a_feature_shows_its_background_flows_and_examples(admin_client, project, record):
    first, second = search_for(record, "tea | <b>", "search_tea.py"), search_for(record, "cups", "search_cups.py")
    finish_run(project, "fail", options={"scenario_ids": [second.scenarios.get().pk]})
    page = admin_client.get(first.feature.get_absolute_url())
    background, outline = words(page).split("Scenario Outline:")
    assert 'I log in as "ada"' in background.partition("Background:")[2]
    assert 'I search for "<' in outline
    assert re.search(r"Example 1 .*tea \| <b> Not run Example 2 .*cups Failed", outline)
    assert all(f'"{each.scenarios.get().get_absolute_url()}"' in page.text for each in (first, second))


def test_a_flow_and_a_step_definition_lead_to_each_use(admin_client, project, record):
    scenarios = [search_for(record, text, f"{text}.py").scenarios.get() for text in ("tea", "cups")]
    flow = Flow.objects.of(project).get(kind="search", shared=True)
    listed = admin_client.get(url("definitions", project), {"words": "SEARCH for"})
    (definition,) = listed.context["page"]
    assert (definition.line.flow, definition.method, len(definition.uses)) == (flow, "search_for", 2)
    for path in (url("flow", project, flow.pk), url("definition", project, definition.key)):
        page = admin_client.get(path).text
        assert all(scenario.steps.filter(flow=flow)[0].get_absolute_url() in page for scenario in scenarios)
    linked = set(re.findall(r"/definitions/(\w+)/", admin_client.get(scenarios[0].get_absolute_url()).text))
    assert linked == {each.key for each in definitions_of(project)}

    rename = url("rename-flow", project, flow.pk)
    assert "letters, digits and spaces" in submit(admin_client, rename, name='I "look"')
    assert submit(admin_client, rename, name="I hunt for") == ""
    assert "I hunt for" in feature_text(scenarios[0].feature)


def test_names_and_tags_keep_history_and_outlast_an_upload(admin_client, project, record):
    scenario = record(SIGN_IN).scenarios.get()
    other = record('page.get_by_text("Help").click()', name="help.py", start="/help").scenarios.get()
    run, change = finish_run(project), url("change-scenario", project, scenario.pk)
    assert "1 to 180 characters" in submit(admin_client, change, name=" ")
    assert "such as @smoke" in submit(admin_client, change, name="Enter", tags="a#b")
    assert submit(admin_client, change, name=" Get  in ", tags="smoke, @fast smoke") == ""
    change = url("change-feature", project, scenario.feature_id)
    assert "already a feature" in submit(admin_client, change, name=other.feature.name.upper())
    assert submit(admin_client, change, name="Door", tags="auth") == ""

    record(SIGN_IN + 'page.get_by_text("More").click()')
    scenario.refresh_from_db()
    assert (scenario.name, scenario.tags, scenario.results.get().run) == ("Get in", ["@smoke", "@fast"], run)
    assert (scenario.feature.name, scenario.feature.tags) == ("Door", ["@auth"])
    assert AuditEvent.objects.of(project).filter(action__in=["scenario.changed", "feature.changed"]).count() == 2

    for path in (url("features", project), scenario.feature.get_absolute_url(), scenario.get_absolute_url()):
        assert "Get in @smoke @fast" in words(admin_client.get(path)), path

    def listed(tags):
        context = admin_client.get(url("features", project), {"tags": tags}).context
        return [one for one, *_ in context["rows"]], bool(context["error"])

    assert listed("@auth and @smoke") == ([scenario], False)
    assert listed("not @auth") == ([other], False)
    assert listed("@auth and (") == ([scenario, other], True)

    submit(admin_client, url("change-scenario", project, other.pk), name="Help", tags="@skip")
    assert [result.scenario for result in finish_run(project).results.all()] == [scenario]


def test_a_scenario_that_cannot_run_says_so_until_its_problem_is_waived(admin_client, project, record):
    recording = record(SIGN_IN + 'page.evaluate("go()")')
    paths = url("features", project), recording.feature.get_absolute_url(), recording.scenarios.get().get_absolute_url()

    def warned():
        return [bool(re.search('title="Blocked"|It cannot run', admin_client.get(path).text)) for path in paths]

    assert warned() == [True] * 3
    waive(recording.problems.get(blocking=True), "tester")
    assert warned() == [False] * 3
