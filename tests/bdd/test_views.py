from bdd.gherkin import feature_text
from tests.pages import SIGN_IN, button_of, finish_run, url, words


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
    assert response.text == feature_text(feature)


def test_the_list_shows_the_last_result_and_the_scenario_all_of_them(admin_client, project, record):
    scenario = record(SIGN_IN).feature.scenarios.get()
    assert "Not run" in words(admin_client.get(url("features", project)))
    failed, healed = finish_run(project, "fail"), finish_run(project, click={"healed": True})
    listed = words(admin_client.get(url("features", project)))
    assert "Healed" in listed
    assert "Failed" not in listed
    page = admin_client.get(scenario.get_absolute_url())
    assert f"Run {healed.pk} Healed" in words(page)
    assert f"Run {failed.pk} Failed" in words(page)
    assert all(f'id="step-{step.pk}"' in page.text for step in scenario.steps.all())
