"""Lets a record that a test names anew in each run be the same record from run to run.

Snapshots have `${tag}` where the page has that variable's unique value, and a locator that is written from such a
snapshot reads the variable.
"""

import json
import re
from collections.abc import Collection, Iterable

from engine.model.locators import Locator, Part
from engine.model.values import Template, Variable, Variables, variables_in

SHORTEST_UNIQUE = 6
"""A shorter value may be part of another text by chance."""


def name_unique_values(answer: str, unique: Variables) -> str:
    """Put each variable's name in place of its value, in the JSON that describes a page."""
    names = {json.dumps(value, ensure_ascii=False)[1:-1]: name for name, value in unique.items()}
    if not (found := [value for value in names if value in answer]):
        return answer
    # Digits may be those of a coordinate.
    found.sort(key=len, reverse=True)
    patterns = (rf"(?<![\d.]){each}(?!\d)" if each.isdecimal() else re.escape(each) for each in found)
    return re.sub("|".join(patterns), lambda value: json.dumps(f"${{{names[value[0]]}}}")[1:-1], answer)


def unique_names_in(texts: Iterable[str], unique: Variables) -> set[str]:
    """Return the variables that a snapshot's texts name."""
    whole = " ".join(texts)
    return {name for name in unique if f"${{{name}}}" in whole}


def names_in(part: object) -> set[str]:
    return {variable.name for variable in variables_in(part)}


def reading_variables(part: Part, names: Collection[str]) -> Part:
    """Return the part with a variable wherever its texts say `${name}` for one of the names."""
    if not names:
        return part
    changes: dict[str, object] = {}
    for field, value in part:
        if isinstance(value, Locator):
            changes[field] = Locator(parts=tuple(reading_variables(each, names) for each in value.parts))
        elif isinstance(value, str) and field not in ("kind", "role"):
            changes[field] = _as_template(value, names)
    return part.model_copy(update=changes)


def _as_template(text: str, names: Collection[str]) -> str | Template:
    split = re.split(rf"\$\{{({'|'.join(map(re.escape, names))})\}}", text)
    pieces = (Variable(name=piece) if place % 2 else piece for place, piece in enumerate(split) if piece)
    return Template(pieces=tuple(pieces)) if len(split) > 1 else text
