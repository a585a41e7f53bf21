"""Brings the edits that were made on flows' own pages into the text of the file that defines them."""

import textwrap
from collections.abc import Collection

from bdd.calls import flow_key
from bdd.flow_callers import defined
from bdd.flow_editing import version_of
from bdd.flow_reader import FlowReader
from bdd.models import Flow
from recordings.formats.english.flow_blocks import cut_flows
from recordings.models import Recording


def with_edited_flows(recording: Recording, text: str) -> tuple[str, list[str]]:
    """Return the file's text with its edited flows as they now are, and the versions of those flows."""
    versions = []
    for flow in _edited(recording):
        if updated := _with_flow(text, flow):
            text = updated
            versions.append(version_of(flow))
    return text, versions


def hand_to_file(recording: Recording, versions: Collection[str]) -> bool:
    """Make these versions of its flows the file's own, since its new text started from them. Say if there were any.

    An edit that is newer than the text stays an edit, and so is kept if the file replaces it.
    """
    seen = [flow for flow in _edited(recording) if version_of(flow) in versions]
    for flow in seen:
        flow.named_by_hand, flow.file_digest = False, FlowReader(flow.project).digest_of(flow.definition)
        flow.save(update_fields=["named_by_hand", "file_digest"])
    return bool(seen)


def _edited(recording: Recording) -> list[Flow]:
    return list(defined(recording.project).filter(recording=recording, named_by_hand=True))


def _with_flow(text: str, flow: Flow) -> str | None:
    """Return the text with the flow in the place of its block, if it then reads back as that flow."""
    blocks = (each for each in cut_flows(text)[1] if each.has_title)
    if not (old := next((each for each in blocks if flow_key(each.title) in (flow.file_key, flow.key)), None)):
        return None
    lines = text.split("\n")
    before, _, after = lines[old.line - 1].rpartition(old.title)
    heading = before + flow.words + after if before else f"Flow: {flow.words}"
    end, steps = old.line + (old.text.count("\n") + 1 if old.text else 0), textwrap.dedent(flow.text)
    # Unless it is indented, a line after a gap may be taken for the start of a test.
    for indent in ("", "  "):
        updated = "\n".join([*lines[: old.line - 1], heading, textwrap.indent(steps, indent), *lines[end:]])
        if any(each.line == old.line and each.text == steps for each in cut_flows(updated)[1]):
            return updated
    return None
