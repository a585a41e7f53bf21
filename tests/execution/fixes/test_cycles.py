"""Fixes and retests, on rows that are made without a browser."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bdd.models import Step
from execution.fixes.cycles import start_retest
from execution.fixes.recording import FixDetails, record_fix
from execution.fixes.reports import report_fixes, report_retests
from execution.fixes.scenarios import failures_named
from execution.models import Fix, Lane, Run
from execution.runs.lifecycle import cancel_run
from execution.runs.revisions import Revision
from healing import review
from projects.config.variables import set_variable
from projects.errors import Refused
from projects.models import AuditEvent, Environment, Role
from tests.api import client_of, post
from tests.pages import button_of, make_heal, press, submit, url, words
from tests.reports import render_report


def fix(run, *names, **said):
    remedy = FixDetails(**{"root_cause": "It was hidden.", "change": "Showed it."} | said)
    return record_fix(run, [each.outcome for each in failures_named(run, names)], remedy, "ada")


def retest(run, **options):
    start_retest(run, "ada", **options)
    run.refresh_from_db()


def statuses(run):
    return [each.retest_status for each in report_fixes(run)]


def test_only_failures_run_again_and_a_pass_is_flaky_unless_it_was_fixed(project, ended, end):
    run = ended("fail", "pass", "fail", revision=Revision("aaa"))
    fix(run, "A/example", commit="bbb")
    retest(run)
    assert (run.verdict, run.finished_at, statuses(run)) == ("running", None, ["running"])
    with pytest.raises(Refused, match="being retested already"):
        retest(run)
    assert end(run, "pass", "pass") == ["passed", "passed", "flaky"]
    assert (run.state, run.results.count(), run.commit, statuses(run)) == ("flaky", 5, "aaa", ["passed"])
    assert report_retests(run).caveats == [
        'Passed with no fix recorded, and so flaky: "c/Example".',
        'Passed before the commit bbb, and not run on it: "b/Example".',
        "The commit aaa did not pass. The retest is of bbb.",
    ]
    api = client_of(project)
    found = [[each["commit"] for each in api.get(f"/api/runs?commit={commit}").json()] for commit in ("aaa", "bbb")]
    assert found == [[], ["bbb"]]
    assert all("and not run on it" in render_report(run, name) for name in ("html", "json", "markdown"))
    assert render_report(run, "junit").count("<flakyFailure") == 1
    with pytest.raises(Refused, match="does not stand as failed"):
        record_fix(run, [run.results.all()[2]], FixDetails("Too", "late"), "ada")
    with pytest.raises(Refused, match="nothing to retest"):
        retest(run)
    logged = AuditEvent.objects.of(project).filter(actor="ada").values_list("action", flat=True)
    assert list(logged) == ["run.retested", "fix.recorded"]


def test_a_fix_that_failed_explains_no_later_pass_and_three_cycles_are_all(ended, end):
    run = ended("fail", "fail", "pass")
    fix(run, "a/Example")
    retest(run)
    end(run, "fail", "fail")
    with pytest.raises(Refused, match="1 of its 3 retests"):
        retest(run, after_cycle=0)
    retest(run)
    assert end(run, "pass", "fail") == ["flaky", "failed", "passed"]
    retest(run)
    end(run, "fail")
    with pytest.raises(Refused, match="had its 3 retests"):
        retest(run)
    assert (run.verdict, statuses(run)) == ("fail", ["failed"])


def test_what_was_never_run_is_retested_and_a_cancel_or_a_fault_disproves_nothing(ended, end):
    run = ended("fail", "partial", "error")
    fix(run, "a/Example")
    retest(run)
    cancel_run(run)
    assert end(run) == ["failed", "cancelled", "error"]
    assert (run.verdict, statuses(run)) == ("fail", ["pending"])
    retest(run)
    assert not run.cancel_requested
    end(run, "error", "pass", "pass")
    retest(run)
    assert end(run, "pass") == ["passed"] * 3
    assert (run.state, statuses(run)) == ("passed", ["passed"])


def test_taking_a_scenario_away_leaves_its_failure(suite, ended, end):
    run = ended("fail", "fail", "fail")
    suite[0].delete()
    suite[1].skipped = True
    suite[1].save()
    retest(run)
    assert (end(run, "pass"), run.verdict) == (["failed", "failed", "flaky"], "fail")
    with pytest.raises(Refused, match="deleted or marked as skipped"):
        retest(run)


def test_an_edit_needs_a_fix_and_stays_on_show_but_a_rename_is_no_edit(admin_client, project, suite, ended, end):
    run = ended("fail", "fail", "pass")
    button = button_of(project)
    button.name = "Enter"
    button.save()
    check = Step.objects.of(project).filter(scenario=suite[0]).last()
    gone = f"- {check}"
    check.delete()
    with pytest.raises(Refused, match=r'Edited since it failed: "a/Example"\. Record'):
        retest(run)
    fix(run, "a/Example")
    retest(run)
    end(run, "pass", "pass")
    assert [each.edits for each in run.outcomes] == [[gone], [], []]
    page = words(admin_client.get(run.get_absolute_url()))
    assert 'Passed with edited steps: "a/Example".' in page


def test_a_lane_is_judged_on_all_the_time_spent_running_and_on_no_wait(project, ended, end):
    lane = Lane.objects.create(project=project, name="gate", budget_seconds=60, pass_rate=100)
    for first, second, verdict in ((20, 30, "pass"), (20, 50, "fail")):
        run = ended("fail", "partial", "partial", lane=lane)
        finished, row = timezone.now() - timedelta(hours=1), Run.objects.of(project).filter(pk=run.pk)
        row.update(started_at=finished - timedelta(seconds=first), finished_at=finished)
        fix(run)
        retest(run)
        row.update(started_at=run.started_at - timedelta(seconds=second))
        end(run, "pass", "pass", "pass")
        assert run.verdict == verdict
        assert [each["met"] for each in run.objectives] == [verdict == "pass", True]
    assert "Over the time budget" in run.error


def test_a_run_that_lost_its_environment_or_left_out_a_file_is_not_retested(project, ended):
    environment = Environment.objects.create(project=project, name="QA", base_url="http://127.0.0.1:1")
    run, other = ended("fail", "pass", "pass", environment=environment), ended("fail", "pass", "pass")
    environment.delete()
    Run.objects.of(project).filter(pk=other.pk).update(failed_imports=[{"source": "d.py", "status": "failed"}])
    for each, reason in ((run, "QA has been deleted"), (other, "could not be imported")):
        with pytest.raises(Refused, match=reason):
            retest(each)


def test_an_approved_heal_is_a_fix_of_what_it_mends_until_it_is_rolled_back(project, ended):
    heal = make_heal(button_of(project), is_proposal=True)
    mended = ended("fail", "pass", "fail", failed={"heal": heal})
    ended("fail", "pass", "pass", failed={"heal": heal, "healed": True})
    ended("fail", "pass", "pass")
    review.approve(heal, "rita")
    assert [(each.test, each.recorded_by) for each in report_fixes(mended)] == [
        ("a/Example", "rita"),
        ("c/Example", "rita"),
    ]
    assert Fix.objects.of(project).count() == 2
    review.roll_back(heal, "rita")
    assert not Fix.objects.of(project).exists()


def test_the_page_records_a_fix_for_a_whole_cause_and_retests_once(client, member, project, ended, end):
    run = ended("fail", "fail", "pass")
    client.force_login(member(Role.TESTER))
    said = {
        "result": run.outcomes[0].pk,
        "root_cause": "<i>Hidden</i>",
        "files": "a.js\r\n\r\n b.js ",
        "lint": "failed",
    }
    assert "Say what was changed" in submit(client, url("record-fix", project, run.pk), **said)
    assert not submit(client, url("record-fix", project, run.pk), **said, change="Showed it", alike="on")
    assert [(each.files, each.lint_passed, each.tests_passed) for each in report_fixes(run)] == [
        (["a.js", "b.js"], False, None)
    ] * 2
    page = words(client.get(run.get_absolute_url()))
    assert all(text in page for text in ("<i>Hidden</i>", "2 of 2 failures have", "Only the 2 tests"))
    assert "1 of 3 used" in press(client, url("retest-run", project, run.pk), after_cycle=0)
    end(run, "pass", "fail")
    assert "Look at it again" in press(client, url("retest-run", project, run.pk), after_cycle=0)


def test_the_api_goes_round_the_loop(project, other_project, ended, end):
    set_variable(project, "KEY", "s3cret-marker", secret=True, actor="ada")
    run = ended("fail", "fail", "pass", failed={"found": "s3cret-marker"})
    client, path = client_of(project), f"/api/runs/{run.req_id}"
    (failure,) = client.get(f"{path}/failures?offset=1").json()
    assert (failure["test"], failure["step_number"], failure["found"]) == ("b/Example", 2, "••••••")
    said = {"root_cause": "The key s3cret-marker expired.", "change": "Renewed it.", "tests": ["b/Example"]}
    for bad, reason in (
        ({"tests": []}, "Say which failure"),
        ({"tests": ["Example"]}, "More than one"),
        ({"tests": ["c/Example"]}, "No failure of this run"),
        ({"change": " "}, "Say what was changed"),
        ({"files": ["a\nb"]}, "in one line"),
        ({"commit": "f" * 65}, "A commit is"),
    ):
        assert reason in post(client, f"{path}/fixes", said | bad).json()["detail"]
    assert post(client, f"{path}/fixes", said).json()[0]["root_cause"] == "The key •••••• expired."
    assert "s3cret" not in str(list(AuditEvent.objects.of(project).values()))
    assert [post(client, f"{path}/retest", {}).status_code for _ in range(2)] == [202, 409]
    end(run, "fail", "pass")
    assert client.get(f"{path}/fixes").json()[0]["retest_status"] == "passed"
    assert [len(each["attempts"]) for each in client.get(f"{path}/attempts").json()["tests"]] == [2, 2]
    state = client.get(f"{path}/state.json").json()
    assert client.get(state["failures"][1]["screenshot"]).status_code == 200
    stranger = client_of(other_project)
    assert {stranger.get(f"{path}/{end}").status_code for end in ("failures", "fixes", "attempts", "state.json")} == {
        404
    }
    assert post(stranger, f"{path}/retest", {}).status_code == 404
