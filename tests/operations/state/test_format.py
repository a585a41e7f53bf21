"""The format is kept for good: nothing drops out of it unnoticed, and a file of each release still opens."""

import pytest
from django.apps import apps

from agents.skills.models import SkillState
from operations.state.entries import Entry, fields_of
from operations.state.layout import APPS, ENTRY_CLASSES, STANDARD_SECTIONS, carried_models
from operations.state.sections.project import ProjectEntry
from operations.state.storing import CLEARED
from projects.config.variables import set_variable
from projects.encryption import encrypted_fields
from projects.models import Project, Variable
from tests.operations.state.test_round_trip import NEWER, PASSWORD, run_in
from tests.state_files import content, exported, imported, sample

ACCESS = "A file grants nobody access."
INSTALLATION = "It belongs to the installation, not to a project."
UNTOUCHED = {
    "projects.Membership": ACCESS,
    "projects.Token": ACCESS,
    "projects.Invitation": ACCESS,
    "projects.InstallationEvent": INSTALLATION,
    "projects.Submission": INSTALLATION,
    "insights.Badge": ACCESS,
    "agents.Cluster": INSTALLATION,
    "operations.Job": INSTALLATION,
    "insights.VisualDiff": "It is worked out again from the two pictures.",
    "insights.Chore": "It only says when weekly work is next due.",
    "insights.Channel": "Its address is a secret.",
    "insights.Delivery": "It belongs to a channel.",
    "projects.UnusedFile": "It is a passing mark of retention's.",
    "execution.ReceivedEmail": INSTALLATION,
    "execution.MailListener": INSTALLATION,
    "execution.MailTurn": "It matters only while its scenario runs.",
    "execution.UsedCode": "It is a digest of a secret, and matters for half a minute.",
    "recordings.Rewording": "It is found by a digest with the project's own key.",
}
"""The models that do not travel, and that an import leaves as they are. Each has its reason."""
OF_EVERY_FLOW = {"key": "It is made from ids or a title, so an import works it out.", "shared": "Its list says."}
LEFT_OUT = {
    "ProjectEntry": {
        "overrides": "It stands in configuration.",
        "slug": "The file goes into the project that is named on import.",
        "archived_at": "An archived project takes no import, and one that has just been imported is in use.",
        "digest_key": "It is a secret.",
    },
    **{
        name: dict.fromkeys(
            ("rank", "request", "group", "limit", "overrides", "inline", "retry_at"),
            "It matters only to a task that is yet to run.",
        )
        for name in ("TaskEntry", "RunningTaskEntry", "QueuedTaskEntry")
    },
    "RecordingEntry": {
        "encrypted": "The upload may hold passwords. Its listing, in which they are masked, takes its place.",
        "digest": "Without it, the next upload of the file is converted again, which brings its passwords back.",
    },
    "SharedFlowEntry": OF_EVERY_FLOW,
    "FlowEntry": OF_EVERY_FLOW
    | dict.fromkeys(
        ("is_defined", "text", "former_titles", "replaced_edits", "recording", "line", "file_key", "file_digest"),
        "A defined flow is always a shared one.",
    ),
    "PageEntry": {"hosts": "Only a shared component appears on other pages."},
    "ComponentEntry": {"pattern": "A shared component has no address."},
    "SelectorEntry": dict.fromkeys(("key", "kind"), "It follows from the selector."),
    "RunEntry": {
        "encrypted_variables": "They are secrets.",
        "spans": "The file of spans is written afresh from the run's rows when it is asked for.",
        "versions": "They are read only while the run is under way, and are digests with the project's own key.",
    },
    "AttemptEntry": {"attempt_key": "It is read only while the run is under way."},
    "HealEntry": {"key": "It follows from the new selector."},
    "VariableEntry": dict.fromkeys(("is_recorded", "is_user_name"), "It tells of a secret's value, which is left out."),
    "LaneEntry": {"tags": "It stands in configuration.test_config.tags."},
    "PublicationEntry": {"encrypted_token": "It is a secret."},
}
"""The columns that do not travel in each kind of entry, with the reasons."""
SKILL_COLUMNS = {
    *("name", "enabled", "configuration", "manifest"),
    *("usage_count", "last_used", "fault_count", "last_fault", "last_fault_at"),
}
"""The columns of `SkillState` that `agents.skills.documents` writes and restores."""


def carried_by(kind):
    return {field.name for field in kind.carried_fields()} | ({"position"} if kind.IS_ORDERED else set())


def test_every_model_is_carried_or_left_out_with_a_reason():
    models = {model._meta.label for app in APPS for model in apps.get_app_config(app).get_models()}
    carried, left_out = {model._meta.label for model in (*carried_models(), Project, SkillState)}, UNTOUCHED | CLEARED

    assert models == carried | left_out.keys(), "Give it a place in operations/state/layout.py, or a reason here."
    assert not carried & left_out.keys() and all(left_out.values())


@pytest.mark.parametrize("kind", [*ENTRY_CLASSES, ProjectEntry], ids=lambda kind: kind.__name__)
def test_every_column_is_carried_or_left_out_with_a_reason(kind):
    columns, left_out = fields_of(kind.MODEL).keys(), LEFT_OUT.get(kind.__name__, {})

    assert columns - carried_by(kind) == left_out.keys(), "Add each to the entry's KEYS, or give a reason here."
    assert set(kind.CONVERTED) <= columns
    assert not columns & {*dir(Entry), "location", "raw", "findings"}, "The column would hide an attribute of Entry."


def test_every_column_of_a_skills_state_is_carried():
    assert fields_of(SkillState).keys() == SKILL_COLUMNS


def test_no_ciphertext_is_carried_but_that_of_plain_variables():
    carried = {(kind.MODEL, name) for kind in ENTRY_CLASSES for name in carried_by(kind)}

    assert carried & {(field.model, field.name) for field in encrypted_fields()} == {(Variable, "encrypted")}


def test_an_empty_project_has_every_key_of_the_standards_minimal_file(project):
    def keys(value, path=""):
        inner = (keys(each, f"{path}.{key}") for key, each in value.items()) if isinstance(value, dict) else ()
        return {path}.union(*inner)

    ours, standard = exported(project), sample("minimal")
    del standard["configuration"], standard["skills_index"]["skill_registry"]["custom_skills_enabled"]

    assert keys(standard) <= keys(ours)
    assert list(ours)[:9] == ["schema_version", *STANDARD_SECTIONS] and ours["schema_version"] == "2.0.0"


def is_within(old, new, path=""):
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            is_within(value, new.get(key, "no such key"), f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            is_within(*pair, f"{path}[{index}]")
    else:
        assert old == new, path


@pytest.mark.parametrize("version", ["2.0.0"])
def test_the_file_of_each_release_opens_whole_and_still_runs_and_heals(version, project, site):
    """A sample is never written again. If this fails, mend the code, or add an upgrade and a new version."""
    document = sample(version)

    result = imported(project, document)

    assert [note.path for note in result.notes if "no place" in note.message] == []
    # Skills are the installation's, and the cache's locators are in the library.
    is_within(content(document) | {"skills_index": {}, "cache": {}}, exported(project) | {"cache": {}})
    assert result.blocked_scenarios == ["Visit Home"]
    set_variable(project, "RECORDED_PASSWORD", PASSWORD, secret=True, actor="admin")
    site.serve("/", NEWER)
    assert run_in(project, site, scenarios=["Note"]).state == "healed"
    assert site.effects == [f"password={PASSWORD}", "save", "print"]
