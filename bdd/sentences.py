"""Gives back the sentences of a test in English, so that a run shows its steps as they were written."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from bdd.models import Flow, Step
from engine.actions.control import TEARDOWNS
from engine.model.values import Template
from engine.redact.redaction import MASK
from projects.models import Project
from recordings.formats.english.lines import lines_of
from recordings.models import Recording

LONGEST_LINE = 900
"""A listing cuts off lines that are much longer."""
_CELL_OR_PLACEHOLDER = re.compile(r"\||<\w|(?<!\$)\{\w")


def sentences_of(steps: Sequence[Step], recording: Recording | None) -> list[str]:
    """Return the sentence of each step, or "" where its phrase says more.

    That is so for a line of several steps, a row of a table, a line with a placeholder or a password, and a step that
    someone has since edited in Gherkin.
    """
    if recording is None or not recording.is_text:
        return [""] * len(steps)
    lines = _lines(recording.listing)
    # A test that does not begin by opening an address is given a first step that does.
    has_given_start = len(steps) > 1 and steps[0].line == steps[1].line and steps[0].data["action"] == "goto"
    written = steps[has_given_start:]
    uses = Counter(step.line for step in written if step.data["action"] not in TEARDOWNS)
    alone = [uses[step.line] == 1 and step.data["action"] not in TEARDOWNS for step in written]
    sentences = [
        _if_whole(lines.get(step.line or 0, ""), step) if is_alone else ""
        for step, is_alone in zip(written, alone, strict=True)
    ]
    return [""] * has_given_start + sentences


@lru_cache(maxsize=8)
def _lines(listing: str) -> dict[int, str]:
    return {line.line: line.text for line in lines_of(listing) if len(line.text) < LONGEST_LINE}


def _if_whole(sentence: str, step: Step) -> str:
    """A variable that the sentence does not name has taken the place of a password."""
    pieces = (piece for value in step.step.values if isinstance(value, Template) for piece in value.pieces)
    names_its_variables = all(isinstance(piece, str) or piece.name in sentence for piece in pieces)
    is_as_written = step.action_id is not None and not step.by_hand and names_its_variables and MASK not in sentence
    return sentence if is_as_written and not _CELL_OR_PLACEHOLDER.search(sentence) else ""


def places_in_flows(project: Project, steps: Sequence[Step]) -> dict[int, str]:
    """Say which flow and which of its sentences gave each step, by position. Each flow on the way has a line."""
    sources = {position: step.step.flow for position, step in enumerate(steps) if "flow" in step.data}
    titles = {title for source in sources.values() if source for title, _ in source.lines}
    flows = Flow.objects.of(project).filter(is_defined=True, words__in=titles) if titles else ()
    texts = {flow.words: _lines(flow.text) for flow in flows}

    def place(title: str, line: int, step: Step) -> str:
        # A repeat of a run may have a step that the flow has since lost.
        sentence = None if step.former else texts.get(title, {}).get(line)
        return f"{title}, line {line}: {sentence}" if sentence else f"{title}, line {line}"

    return {
        position: "\n".join(place(title, line, steps[position]) for title, line in source.lines)
        for position, source in sources.items()
        if source
    }
