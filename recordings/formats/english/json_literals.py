"""Finds JSON that is written out in a sentence, so that its quotes and commas are not taken for the sentence's."""

import re

JSON_START = r"""(?<![\w$\]{])"?(?:\[ *)?(?:\{ *(?:["“'}]|\w+ *: )|\[ *["\]])"""
"""A quotation mark may stand around it."""
JSON_STRING = r"""["“](?:[^"“”\\]|\\.)*+["”]|'(?:[^'\\]|\\.)*+'"""
_TOKEN = re.compile(rf"{JSON_STRING}|[\[\]{{}}]")


def json_span(line: str, start: int) -> tuple[str, int] | None:
    """Return the JSON that `JSON_START` found at `start`, and where it ends. None if its brackets do not close."""
    is_quoted, depth = line[start] == '"', 0
    for token in _TOKEN.finditer(line, start + is_quoted):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if not depth:
            is_whole = not is_quoted or line[token.end() : token.end() + 1] == '"'
            return (line[start + is_quoted : token.end()], token.end() + is_quoted) if is_whole else None
    return None
