from bdd.models import Feature, Scenario
from tests.pages import SIGN_IN, finish_run, url, words


def test_every_kind_of_test_is_listed_and_can_be_searched_and_filtered(admin_client, project, other_project, record):
    def add(name, file=None, owner=project, **feature):
        own = Feature.objects.of(owner).create(project=owner, name=f"Of {name}", **feature)
        return Scenario.objects.of(owner).create(project=owner, feature=own, position=0, name=name, recording=file)

    def listed(**query):
        rows = admin_client.get(url("features", project), query).context["rows"]
        return {scenario.name: source for scenario, source, *_ in rows}

    recording = record(SIGN_IN, name="sign_in.py")
    finish_run(project, "fail", click={"status": "failed", "error": "The button is gone."})
    text = record(SIGN_IN, name="other.py")
    text.scenarios.all().delete()
    text.name = "pay.txt"
    text.save()
    add("Pay by card", text, tags=["@money"])
    add("Search")
    Scenario.unscoped.filter(pk=add("Refund").pk).update(arranged_by_hand=True)
    add("test_cart", runner="pytest")
    add("On a branch", branch="topic")
    add("Not ours", owner=other_project)
    Feature.objects.of(project).create(project=project, name="Emptied")
    sign_in = recording.scenarios.get().name

    assert listed() == {
        sign_in: "Uploaded",
        "Search": "Recorded",
        "Pay by card": "Plain English",
        "Refund": "Gherkin",
        "test_cart": "Own suite",
    }
    assert list(listed(q="CARD pay")) == list(listed(q="pay.txt")) == list(listed(tags="@money")) == ["Pay by card"]
    assert list(listed(result="failed")) == [sign_in]
    assert list(listed(result="none", source="suite")) == ["test_cart"]
    assert listed(result="passed") == listed(source="\0") == listed(q="\0") == {}
    page = words(admin_client.get(url("features", project)))
    assert "Emptied" in page.partition("Features with no tests:")[2]
    assert "-- npx playwright test" in page
