"""The types of the parameters in a step's phrase."""

from collections.abc import Iterable, Sequence

from parse import with_pattern

from bdd.export.runtime.variables import control, expand, number

TYPES = {
    "Text": with_pattern(r'(?:[^"\\]|\\.)*')(lambda text: text if control.skips else expand(text)),
    "Number": with_pattern(r"-?[0-9]+(?:\.[0-9]+)?")(lambda text: number(text)),
}


def details(rows: Iterable[Sequence[str]]) -> dict[str, str]:
    """Read a step's table of fields and values, without its heading."""
    return {name: expand(value) for name, value in rows}
