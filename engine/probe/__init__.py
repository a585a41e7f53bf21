"""The script that PACTS adds to every page under test. Its files share one scope, in this order."""

from functools import cache
from importlib.resources import files

PROBE = 'window[Symbol.for("pacts")]'
POINTER = "pacts-pointer"
PARTS = "activity names surroundings describe gate scan wording regions discover symptoms veil questions"


@cache
def script() -> str:
    source = "\n".join(files(__name__).joinpath(f"{part}.js").read_text(encoding="utf-8") for part in PARTS.split())
    return f"(() => {{\nif ({PROBE}) return;\n{source}\n}})();"


def pointer() -> str:
    return files(__name__).joinpath("pointer.js").read_text(encoding="utf-8")
