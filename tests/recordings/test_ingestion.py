"""Uploads through the real pipeline: secrets, updates and bad files."""

import pytest
from django.apps import apps
from django.core import serializers

from bdd.gherkin import feature_text
from bdd.models import Scenario
from healing import review
from pacts_web.workers.loop import work
from projects.config.variables import value_of
from projects.models import ProjectModel, Variable
from recordings.formats import Unreadable
from recordings.models import Recording
from recordings.problems import waive
from recordings.reports import report
from recordings.uploads import upload

PASSWORD = "c0rrect-horse-battery"


def everything_stored():
    models = [model for model in apps.get_models() if issubclass(model, ProjectModel)]
    return "".join(serializers.serialize("json", model.unscoped.all()) for model in models)


def test_a_recorded_password_becomes_a_secret_and_is_stored_nowhere_else(site, record, run, project):
    site.serve(
        "/", '<input aria-label="Password" data-does="typed" oninput="echo.textContent = this.value"><p id=echo>'
    )
    recording = record(
        f"""
        page.get_by_label("Password").fill("{PASSWORD}")
        expect(page.get_by_text("{PASSWORD}")).to_be_visible()
        expect(page.locator("#echo")).to_have_text("Not {PASSWORD}")
        """
    )
    assert 'When I enter "${RECORDED_PASSWORD}" into the "Password" field' in feature_text(recording.feature)
    assert value_of(Variable.objects.of(project).get(is_secret=True)) == PASSWORD

    assert (run(timeout=1).state, site.effects) == ("failed", [f"typed={PASSWORD}"])
    assert PASSWORD not in everything_stored()


def test_a_password_field_that_only_a_run_can_recognise_is_concealed_then(site, record, run):
    site.serve("/", '<input><input type="password" data-does="typed">')
    record(f'page.locator("input").nth(1).fill("{PASSWORD}")')

    for _ in range(2):
        assert (run().state, site.effects) == ("passed", [f"typed={PASSWORD}"])
        assert PASSWORD not in everything_stored()


def test_a_password_in_a_default_or_an_unconverted_statement_is_not_shown(site, record, run):
    site.serve("/", '<input aria-label="Password" data-does="typed">')
    recording = record(
        f"""
        page.get_by_label("Password").fill(os.environ.get("SHOP_PASSWORD", "{PASSWORD}"))
        if page.evaluate("1"):
            page.get_by_label("Password").fill("an0ther-one")
        """
    )
    waive(recording.problems.get(blocking=True), "tester")

    assert (run().state, site.effects) == ("passed", [f"typed={PASSWORD}"])
    assert PASSWORD not in everything_stored() and "an0ther-one" not in everything_stored()


def test_equal_passwords_share_a_secret_and_an_ordinary_word_is_left_in_other_text(record, project):
    record('page.get_by_label("Password").fill("admin")', "one.py")
    two = record(
        'page.locator("#pwd").fill("admin")\npage.get_by_role("link", name="admin").click()', "two.py", "/admin"
    )
    record('page.get_by_label("Password").fill("other")', "three.py")

    assert [each.name for each in Variable.objects.of(project)] == ["RECORDED_PASSWORD", "RECORDED_PASSWORD_2"]
    assert '/admin"' in "\n".join(map(str, two.scenarios.get().steps.all())) and 'the "admin" link' in "\n".join(
        map(str, two.scenarios.get().steps.all())
    )


def test_an_unconverted_statement_keeps_its_scenario_from_running(site, record, run):
    site.serve("/", '<button data-does="go">Go</button>')
    record('page.get_by_role("button").click()\npage.evaluate("1")')
    result = run().results.get()

    assert (result.verdict, site.effects) == ("fail", [])
    assert result.error.startswith("flow.py, line 6:")


def test_an_unchanged_file_is_a_no_op(project):
    source = b'def test_a(page):\n    page.goto("http://127.0.0.1:1/")\n'
    upload(project, "a.py", source, "tester", inline=True)
    work(inline=True)
    assert upload(project, "a.py", source, "tester")[1] is False


def test_a_changed_file_keeps_its_history_and_approved_heals(site, record, run, project):
    site.serve("/", '<input aria-label="Note" data-does="note"><a href="#" data-does="go">Send</a>')
    record('page.get_by_role("button", name="Send").click()')
    run()
    review.approve(review.queue(project).get(), "reviewer")

    record('page.get_by_label("Note").fill("hi")\npage.get_by_role("button", name="Send").click()')
    assert (run().state, site.effects) == ("passed", ["note=hi", "go"])
    assert Scenario.objects.of(project).get().results.count() == 2


def test_a_broken_update_loses_nothing_and_cannot_pass_as_the_old_version(site, record, run):
    site.serve("/", "")
    record("page.reload()")
    broken = record("page.reload(")

    assert (report(broken).status, [each.line for each in report(broken).problems]) == ("failed", [5])
    assert broken.feature.scenarios.get().steps.count() == 2
    assert run().state == "failed"
    assert record("page.reload()").status == "converted"
    assert run().state == "passed"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.py", b"", "empty"),
        ("a.py", b"\x89PNG\0", "UTF-8"),
        ("a.py", b"#" * 6_000_000, "5 MB"),
        ("a\n.py", b"1", "name"),
    ],
    ids=["empty", "binary", "oversized", "name"],
)
def test_what_is_plainly_no_recording_is_refused_and_not_stored(project, name, data, cause):
    with pytest.raises(Unreadable, match=cause):
        upload(project, name, data, "tester")
    assert not Recording.objects.of(project)
