"""Conditions, loops and teardown have the same verdicts and effects in a run as in each export."""

import threading
import time

from django.db import connection

from bdd.models import Feature
from execution.models import Run, StepResult
from execution.reports.gathering import report_run
from execution.reports.junit import as_junit
from recordings.models import Problem
from tests.bdd.export.running import export, run_in
from tests.bdd.export.test_agreement import ORIGIN, run_suite, verdicts_of
from tests.bdd.suite import edit, send

TIDY = 'And I clean up, whatever has happened\nAnd I click the "Tidy" button'

BUTTONS = "".join(f'<button data-does="{name.lower()}">{name}</button>' for name in ("Make", "Tidy", "Sweep", "Skip"))
LATE_DIALOG = """<dialog id="news" aria-label="News"><button data-does="got it" onclick="news.close()">Got it</button>
</dialog><script>setTimeout(() => news.showModal(), 900)</script>"""
TESTS = {
    "late": (LATE_DIALOG, 'If the "News" dialog appears, click Got it\nClick Make', True, ["got it", "make"]),
    "other": (
        "",
        'If "News" is shown:\n  Remember the text of News as x\n  If Make is enabled, type ${x} into Note\n'
        "Otherwise:\n  For each name in Skip and Make: click <name>",
        True,
        ["skip", "make"],
    ),
    "unanswerable": ("", "If the Gift box is ticked, click Make", False, []),
    "broken": (
        "",
        'Click Make\nI should see "Made"\nClick Skip\nTeardown:\nClick Tidy\nI should see "Tidied"\nClick Skip\n'
        "After each:\nClick Sweep",
        False,
        ["make", "tidy", "sweep"],
    ),
    "untidy": ("", 'Click Make\nTeardown:\nI should see "Tidied"', False, ["make"]),
}
FIXTURES = f"""Feature: fixtures
Scenario: fixtures
Given I open "{ORIGIN}/plain"
And I will clean up "first" at the end
Then I should see the "Made" text
And I will clean up "second" at the end
When I clean up "second", if I got that far
And I click the "Sweep" button
And I clean up "first", if I got that far
And I click the "Tidy" button
"""


def write(project, site, name, lines, page=""):
    site.serve(f"/{name}", BUTTONS + page)
    return send(project, f"{name}.txt", f"Go to {ORIGIN}/{name}\n{lines}")


def test_a_run_and_each_export_take_the_same_steps(project, site, run, tmp_path):
    for name, (page, lines, *_) in TESTS.items():
        write(project, site, name, lines, page)
    site.serve("/plain", BUTTONS)
    send(project, "fixtures.feature", FIXTURES)
    assert not Problem.objects.of(project).filter(blocking=True)
    verdicts = {name: passes for name, (_, _, passes, _) in TESTS.items()} | {"fixtures": False}
    effects = [effect for *_, done in TESTS.values() for effect in done] + ["tidy"]

    ran = run()

    assert (verdicts_of(ran), site.effects) == (verdicts, effects)
    broken = ran.results.get(name="Broken")
    assert [step.error for step in broken.steps.exclude(error="")] == [
        'The page does not show the "Made" text.',
        'Teardown failed: The page does not show the "Tidied" text.',
    ]
    assert "Teardown failed" in as_junit(report_run(ran))
    other = ran.results.get(name="Other").steps.all()
    assert [(step.status, step.note) for step in other[1:3]] == [
        ("success", "It does not hold."),
        ("skipped", "Not taken."),
    ]
    for framework in ("pytest", "behave", "pytest-bdd"):
        export(project, tmp_path / framework, framework)
        exported, done = run_suite(tmp_path / framework, site, verdicts)
        assert (exported, sorted(done)) == (verdicts, sorted(effects)), framework
        assert run_in(tmp_path / framework, "ruff", "check") == (0, "All checks passed!\n")


def test_a_teardown_leaves_out_what_needs_a_value_that_was_never_remembered(project, site, run):
    lines = 'I should see "Made"\nRemember the text of Id as id\nTeardown:\nGo to /records/${id}\nClick Tidy\n'
    write(project, site, "unmade", f"{lines}Go to /unmade\nClick Sweep")

    steps = run(timeout=1).results.get().steps.all()

    assert site.effects == ["sweep"]
    assert [step.status for step in steps[3:]] == ["success", "skipped", "skipped", "success", "success"]


def test_a_step_that_was_not_taken_excuses_only_the_value_that_it_would_have_remembered(project, site, run):
    lines = 'If "News" is shown, remember the text of Id as id\nTeardown:\nGo to /records/${id}\nGo to /records/${typo}'
    write(project, site, "mistyped", lines)

    result = run().results.get()

    assert (result.verdict, [step.status for step in result.steps.all()][-2:]) == ("fail", ["skipped", "failed"])


def test_a_teardown_has_its_own_time_limit(project, site, run):
    project.overrides |= {"teardown_timeout_seconds": 1}
    project.save()
    write(project, site, "slow", "Teardown:\nWait 60 seconds")

    result = run().results.get()

    assert result.verdict == "fail" and "teardown_timeout_seconds" in result.steps.last().error


def test_a_teardown_runs_after_a_cancel(transactional_db, project, site, run):
    write(project, site, "cancelled", "Click Make\nWait 60 seconds\nClick Skip\nTeardown:\nClick Tidy")

    def cancel():
        while not StepResult.unscoped.filter(action="wait_for_timeout", status="running").exists():
            time.sleep(0.05)
        Run.unscoped.update(cancel_requested=True)
        connection.close()

    threading.Thread(target=cancel, daemon=True).start()
    result = run().results.get()

    assert (result.verdict, site.effects) == ("partial", ["make", "tidy"])
    assert [step.status for step in result.steps.all()[2:]] == ["skipped", "skipped", "success", "success"]


def test_a_teardown_sends_its_writes_after_a_trial_was_disproved(project, site, record, run):
    def button(name, sends):
        return f"""<button onclick="fetch('/{sends}', {{method: 'POST', body: '{sends}'}})">{name}</button>"""

    site.serve("/", button("Approve", "approve") + button("Tidy", "tidy"))
    record("""page.get_by_role("button", name="Approve").click()""")
    edit(Feature.objects.of(project).get(), '"Approve" button', f'"Approve" button\n{TIDY}')
    assert (run().verdict, site.effects) == ("pass", ["approve", "tidy"])
    site.serve("/", button("Decide", "reject") + button("Tidy", "tidy"))

    result = run(timeout=5).results.get()

    assert "tried with its writes held" in result.steps.get(position=1).error
    assert site.effects == ["tidy"]
