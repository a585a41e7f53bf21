import tomllib
from pathlib import Path

import pytest

from engine.model.literals import written
from recordings.formats import parse

CASES = tomllib.loads(Path(__file__).with_name("english_mail.toml").read_text(encoding="utf-8"))
BEFORE = ["Go to /", "Type ada@x.io into Email", "Click Send"]
LEADS = {"before": BEFORE, "after": [*BEFORE, "Wait for an email to ada@x.io"]}


def shown(step):
    element = " / ".join(map(str, step.target.locators)) if step.target else ""
    limit = f"{step.timeout_ms}ms" if step.timeout_ms else ""
    return " ".join(filter(None, ["not" * step.negated, step.action, element, *map(written, step.values), limit]))


def last_line(*lines):
    test = parse("a.txt", "\n".join(f"{n}. {line}" for n, line in enumerate(lines, 1)).encode()).tests[0]
    return "refused" if test.problems else "; ".join(shown(a.step) for a in test.actions if a.line == len(lines))


@pytest.mark.parametrize("when", LEADS)
def test_sentences_about_mail_are_read(when):
    assert {sentence: last_line(*LEADS[when], sentence) for sentence in CASES[when]} == CASES[when]


def test_an_address_is_not_guessed_among_several():
    typed = [*BEFORE, "Type bob@x.io into Guest"]
    assert last_line(*typed, "Open the link in the email") == "refused"
    assert last_line(*typed, "No email should be sent") == 'not email_arrives "ada@x.io"; not email_arrives "bob@x.io"'


def test_a_link_or_code_that_is_not_said_to_be_the_emails_is_the_pages_once_that_was_used():
    used = [*LEADS["after"], "Open the link in the email"]
    assert last_line(*used, 'Click the "Reset" link') == 'click the "Reset" link'
    assert last_line(*used, "Type the code into Code") == "refused"
    assert last_line("Go to /", "Open the link in the email") == "open_email_link"
