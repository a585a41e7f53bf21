"""Reads one entry of a test or a flow, whether it is a sentence or a row of cells."""

import re

from engine.model.steps import Step
from recordings.formats.english.columns import cells, parts_of, read_parts
from recordings.formats.english.drafts import Entry
from recordings.formats.english.rules import Context
from recordings.formats.english.sentences import read_line
from recordings.formats.english.wording import MAX_LENGTH, Row, Unclear


def read_entry(entry: Entry, context: Context, row: Row) -> list[Step]:
    if entry.problem:
        raise Unclear(entry.problem)
    if len(entry.text) > MAX_LENGTH:
        raise Unclear(f"The line is too long: the limit is {MAX_LENGTH:,} characters.")
    if entry.parts is not None:
        return read_parts(entry.parts, context, row, exact=entry.exact)
    has_bar = "|" in re.sub(r'"[^"]*+"|“[^“”]*+”', "", entry.text)
    if has_bar and not entry.expected and len(parts := cells(entry.text)) > 1:
        return read_parts(parts_of(parts), context, row, exact=False)
    return read_line(entry.text, context, row, expected=entry.expected)
