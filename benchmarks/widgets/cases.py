"""The steps for each page, written as plain English and as a recording."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

ORIGIN = "http://127.0.0.1:1"


@dataclass(frozen=True)
class Case:
    page: str
    folder: str
    file: str
    source: str
    effects: list[str]


def _both_ways(page: str, folder: str, steps: list[list[str]]) -> list[Case]:
    sentences = [f"Go to {ORIGIN}/{page}.html", *(sentence for sentence, _, _ in steps)]
    english = Case(page, folder, f"{page}.txt", "\n".join(sentences), [effect for _, _, effect in steps])
    calls = [f'goto("{ORIGIN}/{page}.html")', *(call for _, call, _ in steps if call)]
    source = "def test_recorded(page):\n" + "".join(f"    page.{call}\n" for call in calls)
    recorded = Case(page, folder, f"{page}.py", source, [effect for _, call, effect in steps if call])
    return [english, recorded] if recorded.effects else [english]


def cases() -> list[Case]:
    pages = tomllib.loads(Path(__file__).with_name("cases.toml").read_text(encoding="utf-8"))
    return [case for page, table in pages.items() for case in _both_ways(page, table["folder"], table["steps"])]
