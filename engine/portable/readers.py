"""The scripts that have files of their own. An export writes their text out."""

from importlib.resources import files

LIST_READER = files(__package__).joinpath("choices.js").read_text(encoding="utf-8")
TABLE_READER = files(__package__).joinpath("tables.js").read_text(encoding="utf-8")
SELENIUM_READER = files(__package__).joinpath("selenium.js").read_text(encoding="utf-8")
