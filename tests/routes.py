"""Every route, and who may use it. tests/pacts_web/test_access.py walks them all, and fails on one that is not here.

To add a route, put its name on the line with its role and its row. For a new kind of row, add a line to `fill`.
"""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.urls import reverse

from agents.models import Task
from bdd.definitions import definitions_of
from bdd.models import Publication
from execution.models import Lane, Question, SavedLogin
from insights.alerts.models import Channel
from insights.digesting import digest
from insights.golden.pictures import keep
from insights.models import History
from projects.encryption import encrypt
from projects.models import Environment, Membership, Role, SuccessToken, Token, Variable
from projects.people.invitations import invite
from projects.people.tokens import create_token
from projects.storage.artifacts import store
from recordings.models import RecordingVersion
from recordings.uploads import upload
from tests.pages import SIGN_IN, button_of, finish_run, lost_click, make_heal

VIEWER, TESTER, REVIEWER, ADMIN = Role


class Route(NamedTuple):
    name: str
    method: str
    role: Role
    row: str | None
    """The key in `fill` of what its address takes, after a page's slug."""
    sends: dict
    """An endpoint's required fields, or fields that hold ids. A value such as "{run}" names a row."""
    is_shared: bool
    """Its row is one that every project has, so another project does not answer 404."""
    poster: Role
    """Who may POST. It differs where a page holds a form that not all its readers may send."""

    def address(self, project, rows):
        given = rows[self.row] if self.row else ()
        arguments = given if isinstance(given, tuple) else (given,)
        return reverse(self.name, args=arguments if self.name.startswith("api:") else (project.slug, *arguments))


def get(role, names, row=None, *, method="GET", is_shared=False, poster=None, **sends):
    return [Route(name, method, role, row, sends, is_shared, poster or role) for name in names.split()]


def post(role, names, row=None, **rest):
    return get(role, names, row, method="POST", **rest)


def api(method, role, names, row=None, **rest):
    """An endpoint's name is its function's."""
    return get(role, " ".join(f"api:{name}" for name in names.split()), row, method=method, **rest)


# fmt: off
PAGES = [
    *get(VIEWER, "overview search recordings features flows definitions pages catalog shared"),
    *get(VIEWER, "runs lanes failures flakes review decided"),
    *get(VIEWER, "export", poster=ADMIN),
    *get(VIEWER, "sample", "sample", is_shared=True),
    *get(VIEWER, "recording recording-log", "recording"),
    *get(VIEWER, "feature download-feature", "feature"),
    *get(VIEWER, "scenario scenario-test conflicts", "scenario"),
    *get(VIEWER, "definition", "definition"),
    *get(VIEWER, "flow", "flow"),
    *get(VIEWER, "page", "page"),
    *get(VIEWER, "element", "element"),
    *get(VIEWER, "run", "run"),
    *get(VIEWER, "download-report", "report"),
    *get(VIEWER, "attempt attempt-video attempt-trace", "attempt"),
    *get(VIEWER, "cause", "cause"),
    *get(VIEWER, "history", "history"),
    *get(VIEWER, "heal", "heal"),
    *get(VIEWER, "candidates", "lost element"),
    *get(VIEWER, "agents"),
    *get(VIEWER, "task", "task"),
    *get(VIEWER, "picture", "picture"),
    *get(VIEWER, "baselines alerts deliveries digest"),
    *get(VIEWER, "trends daily healing sharing"),
    *get(VIEWER, "trend-table", "table", is_shared=True),
    *get(VIEWER, "skills"),
    *get(VIEWER, "skill", "skill", is_shared=True, poster=ADMIN),
    *get(VIEWER, "compare-run", "run"),
    *get(VIEWER, "compare-scenario", "attempt"),
    *get(VIEWER, "golden-picture", "golden picture"),

    *get(TESTER, "write new-flow new-feature suggestions"),
    *get(TESTER, "record live-browser"),
    *get(TESTER, "debug", "scenario"),
    *get(TESTER, "rewrite", "english"),
    *get(TESTER, "edit-feature", "feature"),
    *get(TESTER, "edit-flow", "flow"),
    *get(TESTER, "add-hover", "step"),
    *get(TESTER, "question-frame", "question"),

    *get(ADMIN, "settings environments variables logins success-tokens new-lane"),
    *get(ADMIN, "tokens members audit about-project"),
    *get(ADMIN, "state"),
    *get(ADMIN, "environment", "environment"),
    *get(ADMIN, "channels"),
    *get(ADMIN, "edit-channel", "channel"),
    *get(ADMIN, "edit-lane", "lane"),
    *get(ADMIN, "edit-success-token", "success token"),
]

ACTIONS = [
    *post(VIEWER, "download-suite"),
    *post(VIEWER, "download-healed", "recording"),

    *post(TESTER, "read-steps upload upload-samples check-feature check-flow"),
    *post(TESTER, "start-run", scenario="{scenario}", environment="{environment}"),
    *post(TESTER, "attach delete-recording", "recording"),
    *post(TESTER, "waive", "problem"),
    *post(TESTER, "restore-version", "version"),
    *post(TESTER, "revive-tests", "recording"),
    *post(TESTER, "change-feature delete-feature", "feature"),
    *post(TESTER, "change-scenario release resolve-conflicts drop-edits", "scenario"),
    *post(TESTER, "switch-step", "step"),
    *post(TESTER, "rename-flow delete-flow", "flow"),
    *post(TESTER, "rename-page", "page"),
    *post(TESTER, "rename-element", "element"),
    *post(TESTER, "repeat-run cancel-run run-again record-fix retest-run answer-question decline-question", "run"),
    *post(TESTER, "save-live-browser discard-live-browser"),
    *post(TESTER, "open-at-step", "lost element"),
    *post(TESTER, "start-lane", "lane"),
    *post(TESTER, "prioritise-task", "task"),

    *post(REVIEWER, "publish"),
    *post(REVIEWER, "decide", decision="approve", selected="{heal}"),
    *post(REVIEWER, "take-baseline", "run"),
    *post(REVIEWER, "quarantine", "scenario"),
    *post(REVIEWER, "retire-target", "run's fact"),
    *post(REVIEWER, "point", "lost element", candidate=1),
    *post(REVIEWER, "switch-healing add-selector accept-look", "element"),
    *post(REVIEWER, "edit-selector arrange-selector", "selector"),

    *post(ADMIN, "add-success-presets"),
    *post(ADMIN, "publish-badge withdraw-badge remove-sample"),
    *post(ADMIN, "download-state"),
    *post(ADMIN, "delete-success-token", "success token"),
    *post(ADMIN, "test-channel delete-channel", "channel"),
    *post(ADMIN, "switch-skill", "skill", is_shared=True, enabled="off"),
    *post(ADMIN, "stop-publishing", "publication"),
    *post(ADMIN, "switch-schedule delete-lane", "lane"),
    *post(ADMIN, "delete-environment log-in-by-hand", "environment"),
    *post(ADMIN, "add-member archive-project unarchive-project delete-project"),
    *post(ADMIN, "change-role remove-member", "membership"),
    *post(ADMIN, "revoke-invitation", "invitation"),
    *post(ADMIN, "replace-variable secret-hosts delete-variable", "variable"),
    *post(ADMIN, "forget-login", "login"),
    *post(ADMIN, "revoke-token", "token"),
]

ENDPOINTS = [
    *api("GET", VIEWER, "list_runs list_causes list_scenarios list_lanes list_recordings list_heals list_memory"),
    *api("GET", VIEWER, "get_metrics get_discovery_metrics list_flakes export"),
    *api("GET", VIEWER, "get_run list_steps get_report get_log list_artifacts list_causes_in_run", "req_id"),
    *api("GET", VIEWER, "list_failures list_fixes get_attempts get_state", "req_id"),
    *api("GET", VIEWER, "list_incidents list_baselines"),
    *api("GET", VIEWER, "list_lost_elements list_heal_sources"),
    *api("GET", VIEWER, "list_candidates", "lost element"),
    *api("POST", REVIEWER, "point_at_candidate", "lost element", candidate=1),
    *api("GET", VIEWER, "get_overview get_trends get_daily get_healing get_prometheus"),
    *api("GET", VIEWER, "get_table", "table", is_shared=True),
    *api("GET", VIEWER, "list_skills"),
    *api("GET", VIEWER, "get_skill", "skill", is_shared=True),
    *api("PATCH", ADMIN, "update_skill", "skill", is_shared=True, enabled=False),
    *api("GET", VIEWER, "compare_run", "req_id"),
    *api("GET", VIEWER, "get_agents list_tasks"),
    *api("GET", VIEWER, "get_task", "task"),
    *api("GET", VIEWER, "download_artifact", "artifact"),
    *api("GET", VIEWER, "get_scenario list_history", "scenario"),
    *api("GET", VIEWER, "get_recording list_attachments", "recording"),
    *api("GET", VIEWER, "get_lane", "lane's name", is_shared=True),
    *api("GET", VIEWER, "list_state_sections get_configuration"),
    *api("GET", VIEWER, "read_state", "state's path", is_shared=True),

    *api("POST", TESTER, "start", scenario_ids=["{scenario}"]),
    *api("POST", TESTER, "start_suite_run", req_id="job"),
    *api("POST", TESTER, "note_suite_heartbeat", "req_id"),
    *api("POST", TESTER, "recall_suite_test", "req_id", owner={}),
    *api("POST", TESTER, "show_suite_test", "req_id", progress={}),
    *api("POST", TESTER, "keep_suite_test", "req_id", file=b"x"),
    *api("POST", TESTER, "finish_suite_run", "req_id", results=0, status=0),
    *api("POST", TESTER, "repeat cancel retest", "req_id"),
    *api("POST", TESTER, "add_fix", "req_id", root_cause="A typo.", change="Mended."),
    *api("POST", TESTER, "upload_recordings post_junit", file=b"x"),
    *api("POST", TESTER, "upload_named", file=b"x", name="a.py"),
    *api("POST", TESTER, "attach_file", "recording", file=b"x", path="a.txt"),
    *api("PUT", TESTER, "prioritise_task", "task", priority="high"),
    *api("DELETE", TESTER, "forget_memory"),
    *api("DELETE", TESTER, "release_scenario", "scenario"),

    *api("POST", REVIEWER, "approve_heal reject_heal roll_back_heal reopen_heal", "heal"),
    *api("POST", REVIEWER, "take_baseline", "req_id"),
    *api("PUT", REVIEWER, "quarantine_scenario", "scenario", owner="QA", reason="It flakes."),

    *api("GET", ADMIN, "list_audit_events export_audit_events"),
    *api("PATCH", ADMIN, "patch_configuration"),
]

# What a socket asks for, and the least role that gets it.
FEEDS = {
    VIEWER: """
        overview waiting tour:0:1 queue:1 lanes:1 runs:1 filtered:1:0:0:0:0:0:0 recordings:1
        run:{run}:1 attempt:{attempt} recording:{recording}:1 agents:1:0 task:{task}
    """,
}
# fmt: on

# The changes that an archived project still takes.
EVEN_ARCHIVED = """
download-state
unarchive-project delete-project members add-member change-role remove-member revoke-invitation tokens revoke-token withdraw-badge
"""

# Routes of no project. Those for visitors have tests of their own, since each checks something other than a role.
FOR_VISITORS = "login setup invitation oidc-start openid_connect_callback badge-image api:health api:openapi-json api:openapi-view api:api-root"
FOR_ANY_ACCOUNT = "home logout password account oidc-connect oidc-disconnect"
FOR_SUPERUSERS = "new-project installation-audit system system-browser start-job"


def fill(project, record):
    """Give the project a row of each kind, and return how addresses name them."""
    recording = record(SIGN_IN + 'page.evaluate("go()")')
    element, lane = button_of(project), Lane.objects.of(project).get(name="nightly")
    heal = make_heal(element)
    failed = finish_run(project, "fail", click=lost_click(element, "#enter"))
    run = finish_run(project, click={"healed": True, "heal": heal}, options={"lane": lane})
    digest(project, [failed.pk, run.pk])
    create_token(project, "CI", "admin")
    run.results.update(
        video=store(project, b"frames", ".mp4"), video_is_for_admins=False, trace=store(project, b"events", ".zip")
    )
    result, colleague = run.results.first(), User.objects.create_user("colleague")

    def new(model, **fields):
        return model.objects.create(project=project, **fields).pk

    return {
        "sample": "sign_in_and_out.py",
        "table": "tests",
        "recording": recording.pk,
        "english": upload(project, "steps.txt", b"Click Save", "tester", inline=True)[0].pk,
        "version": new(RecordingVersion, recording=recording, uploaded_at=run.created_at, encrypted=encrypt(b"")),
        "problem": recording.problems.get(blocking=True).pk,
        "feature": recording.feature.pk,
        "scenario": recording.feature.scenarios.get().pk,
        "step": element.steps.get().pk,
        "flow": element.steps.get().flow_id,
        "definition": next(each.key for each in definitions_of(project) if each.line.flow),
        "page": element.page_id,
        "element": element.pk,
        "selector": element.primary.pk,
        "heal": heal.pk,
        "lost element": failed.results.get().steps.get(action="click").pk,
        "picture": heal.new_photo["name"],
        "golden picture": keep(project, heal.new_photo)["name"],
        "skill": "behave-exporter",
        "channel": new(Channel, name="Chat"),
        "run": run.pk,
        "req_id": run.req_id,
        "report": (run.pk, "junit"),
        "artifact": (run.req_id, result.video),
        "attempt": result.pk,
        "cause": failed.results.get().signature,
        "run's fact": run.fact.pk,
        "history": History.objects.of(project).get().pk,
        "state's path": "bdd_registry/scenarios",
        "task": Task.objects.of(project).last().pk,
        "lane": lane.pk,
        "lane's name": lane.name,
        "question": new(Question, result=result, wants_code=True, expires_at=run.created_at),
        "login": new(SavedLogin, saved_at=run.created_at),
        "publication": new(Publication, remote="http://127.0.0.1:1/tests.git"),
        "success token": new(SuccessToken, app="Shop", page="Home"),
        "environment": new(Environment, name="QA", base_url="http://127.0.0.1:1"),
        "variable": Variable.objects.of(project).get().pk,
        "membership": new(Membership, user=colleague, role=ADMIN),
        "invitation": invite(project, colleague, VIEWER)[0].pk,
        "token": Token.objects.of(project).get().pk,
    }
