"""Stores the flows that files define, and brings a change of any flow to the tests that call it."""

from collections.abc import Collection

from django.db.models import Q

from bdd.calls import flow_key
from bdd.flow_callers import defined, queue_callers, titles_touched_by
from bdd.flow_reader import FlowReader
from bdd.flows import give_up_words
from bdd.models import Flow
from bdd.recalling import update_calls
from projects.audit import audit
from projects.config.variables import keep_password
from projects.models import Project
from recordings.formats.english.credentials import without_passwords
from recordings.formats.english.flow_titles import Title, title_of
from recordings.formats.parsed import FlowDefinition, Note, ParsedFile
from recordings.models import Recording
from recordings.pipeline import log

ON_A_BRANCH = "Only this file uses the branch's version of this flow. Other tests keep the project's."
PROJECTS_OWN = "The project has another version of this flow, which is the one that runs."
REPLACES_EDIT = (
    "The file's new version has replaced an edit made in PACTS. The flow's page keeps that edit, to restore."
)


def store_flows(recording: Recording, parsed: ParsedFile) -> list[Title]:
    """Save the file's flows, and add to `parsed` what there is to say of them. Return the titles that have changed."""
    project, changed = recording.project, list[Title]()
    own = {flow_key(each.title): each for each in reversed(parsed.flows) if each.has_title}
    stored = list(defined(project).filter(Q(key__in=own) | Q(recording=recording) | ~Q(former_titles=[])))
    reader, kept = FlowReader(project, recording.name), set()
    for key, definition in reversed(own.items()):
        if original := reader.original_of(definition):
            differs = original.key == key and original.text != definition.text
            parsed.warnings += [Note(definition.line, PROJECTS_OWN)] * differs
            continue
        flow = next((each for each in stored if key in (each.key, each.file_key)), None)
        flow = flow or Flow(project=project, key=key, is_defined=True, shared=True)
        if _store(flow, definition, recording, parsed, reader):
            changed.append(title_of(flow.words))
        kept.add(flow.pk)
    for flow in stored:
        if flow.recording_id == recording.pk and flow.pk not in kept:
            log(recording, f'The file no longer has the flow "{flow}". It stays for as long as a test calls it.')
            flow.recording = None
            flow.save(update_fields=["recording"])
            changed.append(title_of(flow.words))
    return changed


def _store(flow: Flow, new: FlowDefinition, recording: Recording, parsed: ParsedFile, reader: FlowReader) -> bool:
    """Give the flow the file's text if it is the file's to change, and say whether its steps may have changed."""
    digest, owner = reader.digest_of(new), flow.recording
    is_same = digest == flow.file_digest or (flow.pk is not None and digest == reader.digest_of(flow.definition))
    is_free = not flow.named_by_hand if owner is None else owner.is_branch_copy and not recording.is_branch_copy
    may_change = owner == recording or flow.pk is None or (is_free and not recording.is_branch_copy)
    if not may_change:
        if not is_same and recording.is_branch_copy:
            parsed.warnings.append(Note(new.line, ON_A_BRANCH))
        elif not is_same:
            where = f"{owner} defines" if owner else "Someone has defined, in PACTS,"
            parsed.problems.append(Note(new.line, f"{where} another flow with these words. Keep one of the two."))
        return False
    if not is_same:
        if flow.named_by_hand:
            parsed.warnings.append(Note(new.line, REPLACES_EDIT))
            flow.replaced_edits = [flow.whole_text, *flow.replaced_edits]
        set_text(flow, new)
        flow.named_by_hand = False
        log(recording, f"Stored the flow: {flow}.", new.line)
        audit(flow.project, recording.uploaded_by, "flow.edited" if flow.pk else "flow.created", flow.words)
    flow.recording, flow.line, flow.file_digest, flow.file_key = recording, new.line, digest, flow_key(new.title)
    flow.save()
    return not is_same


def set_text(flow: Flow, definition: FlowDefinition) -> None:
    """Give the flow this title and text, with a secret in the place of each password."""
    secrets = {each: f"${{{keep_password(flow.project, each)}}}" for each in definition.passwords}
    flow.text = without_passwords(definition.text, secrets, {note.line for note in definition.problems})
    title = title_of(definition.title)
    formers = map(title_of, dict.fromkeys(filter(None, [*flow.former_titles, flow.words])))
    flow.former_titles = [
        each.text for each in formers if each.key != title.key and len(each.parameters) == len(title.parameters)
    ]
    flow.words, flow.key = title.text, flow_key(title.text)
    flow.replaced_edits = [each for each in flow.replaced_edits if each != flow.whole_text]
    give_up_words(flow.project, title.stem, but=flow)


def spread(project: Project, titles: Collection[Title], *, but: Recording | None = None) -> list[str]:
    """Bring a change of these flows to every test that it may touch. Return why any call can no longer be read.

    A file is queued to be read again. A call that a person wrote in the editor has no file, and is changed at once.
    """
    if not titles:
        return []
    titles = titles_touched_by(project, titles)
    queue_callers(project, titles, but=but)
    return update_calls(project, titles)
