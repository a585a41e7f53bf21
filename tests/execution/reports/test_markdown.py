import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from execution.reports.document import CauseReport, RunReport, ScenarioReport
from execution.reports.markdown import MAX_BYTES, as_markdown, text

PIECES = [*"\\`*_~[]()<>!&#|@$:\n \"'-=+.a1é", "www.", "http://", "<b>", "&amp;", "```", "\n\n# "]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map("".join))
def test_any_text_renders_as_itself(words):
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(f"Said {text(words)} so")

    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert {part.type for part in tokens[1].children} <= {"text", "code_inline"}
    assert "".join(part.content for part in tokens[1].children).split() == ["Said", *words.split(), "so"]


@pytest.mark.parametrize(
    "word",
    ["@ada", "(@team/all)", "#12", "GH-12", "!12", "~bug", "%v1", ":tada:", "www.a.test", "https://a.test", "$x$"],
)
def test_what_a_forge_would_link_becomes_code(word):
    assert text(f"see {word} now") == f"see `{word}` now"


def test_ordinary_words_stay_plain():
    sentence = 'The "Add to cart" button (2 of 3) isn\'t there: 95% of sign_in.py passed, at 10:30.'
    assert text(sentence) == sentence


def test_a_huge_report_fits_a_comment_and_says_what_it_left_out():
    failure = {"verdict": "fail", "state": "failed", "rca_class": None, "error": None, "duration_ms": 1, "steps": []}
    cause = dict.fromkeys(CauseReport.model_fields) | {"label": "Timing", "is_fault": False, "summary": "é@ " * 900}
    report = RunReport(
        verdict="fail",
        state="failed",
        scenarios=[ScenarioReport(name=f"Case {number}", source="", **failure) for number in range(300)],
        causes=[CauseReport(**cause | {"scenarios": [number]}) for number in range(300)],
    )

    written = as_markdown(report, url="https://pacts.test/run/1")

    assert MAX_BYTES / 2 < len(written.encode()) <= MAX_BYTES
    left_out = [int(number) for number in re.findall(r"Left out for length: (\d+) more", written)]
    assert left_out == [300 - written.count("**Timing**"), 300 - written.count("**Failed:**")]
    assert "0 of 300 scenarios passed, 300 failed. [Open the run](https://pacts.test/run/1)" in written
