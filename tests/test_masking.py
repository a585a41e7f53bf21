"""Every way out of PACTS, against every way that a secret may be spelled."""

import base64
import html
import json
from io import BytesIO
from urllib.parse import quote, quote_plus
from xml.sax.saxutils import escape
from zipfile import ZipFile

import pytest

from agents.llm.masking import mask
from agents.skills.calling import shown
from bdd.export.contents import gather
from engine.evidence.traces import scrub_trace
from engine.redact.page_cover import private_parts
from execution.runs.revisions import Revision
from execution.spans.publishing import read_spans
from insights.junit.importing import import_junit
from operations.state.exporting import export_state
from projects.config.variables import set_variable
from tests.attempts import concluded, end
from tests.pages import begin_run

SECRET = 'Qz7kum <é> &"Wv9lox'
WEAK = "walrus"
JSON_WEB_TOKEN = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln"

# A name, a text, and the part of it that must not get out.
SPELLINGS = [
    ("plain", SECRET, "Wv9lox"),
    ("capitals", SECRET.upper(), "WV9LOX"),
    ("URL", quote(SECRET), "Wv9lox"),
    ("URL twice", quote(quote(SECRET)), "Wv9lox"),
    ("form", quote_plus(SECRET), "Wv9lox"),
    ("HTML", html.escape(SECRET), "Wv9lox"),
    ("JSON", json.dumps(SECRET), "Wv9lox"),
    ("hexadecimal", SECRET.encode().hex(), b"Wv9lox".hex()),
    ("base64", base64.b64encode(SECRET.encode()).decode(), base64.b64encode(b"Qz7kum").decode()),
    ("cut short", f"{SECRET[:8]}…", "Qz7kum"),
    ("wider spaces", SECRET.replace(" ", "   "), "Wv9lox"),
]
EXTRAS = {
    "weak": (f"as {WEAK} now", WEAK),
    "weak in capitals": (f"as {WEAK.upper()}_1 now", WEAK.upper()),
    "remnant": (SECRET[:-2], "Qz7kum"),
    "URL token": ("https://shop.test/reset/9f8e7d6c5b4a39281706", "9f8e7d6c5b4a39281706"),
    "JSON web token": (JSON_WEB_TOKEN, "eyJzdWIiOiIxIn0"),
    "e-mail address": ("ada@example.com", "ada@"),
    "card number": ("4242 4242 4242 4242", "4242 4242"),
}


def log_line(scenario, texts):
    return " ".join(shown(scenario.project, text) for text in texts)


def result(scenario, texts):
    cases = (f'<testcase name="n{at}"><failure>{escape(text)}</failure></testcase>' for at, text in enumerate(texts))
    report = BytesIO(f"<testsuite>{''.join(cases)}</testsuite>".encode())
    run = import_junit(scenario.project, [("junit.xml", report)], actor="tester", revision=Revision())
    return " ".join(f"{each.error} {each.rca_summary}" for each in run.results.all())


def span(scenario, texts):
    run = begin_run(scenario.project)
    end(run.results.get(), " | ".join(texts))
    return read_spans(concluded(run)).decode()


def trace(scenario, texts):
    raw = BytesIO()
    with ZipFile(raw, "w") as archive:
        archive.writestr("trace.network", "")
        archive.writestr("trace.trace", "\n".join(json.dumps({"type": "log", "message": text}) for text in texts))
    with ZipFile(BytesIO(scrub_trace([raw], [SECRET, WEAK]))) as archive:
        return archive.read("trace.trace").decode()


def picture(scenario, texts):
    letters = [list(text) for text in texts]
    for index, start, stop in private_parts([f"{text} " for text in texts], [SECRET, WEAK], emails=True):
        letters[index][start:stop] = " " * (stop - start)
    return " ".join(map("".join, letters))


def state_file(scenario, texts):
    scenario.description = " | ".join(texts)
    scenario.save()
    return export_state(scenario.project).decode()


def exported_suite(scenario, texts):
    scenario.feature.description = " | ".join(texts)
    scenario.feature.save()
    [document] = gather(scenario.project, scenario.feature.scenarios.all()).documents
    return document.feature.description


def prompt(scenario, texts):
    return " ".join(mask(text, [SECRET, WEAK]) for text in texts)


SHAPES = ["URL token", "JSON web token", "e-mail address", "card number"]
OUTLETS = {
    log_line: ["URL token"],
    result: ["weak", "URL token"],
    span: ["weak", "weak in capitals", *SHAPES],
    trace: ["remnant", "URL token", "JSON web token"],
    picture: ["weak", "remnant", *SHAPES],
    state_file: [],
    exported_suite: [],
    prompt: ["weak", "remnant", *SHAPES],
}
"""What each hides besides the spellings of a secret."""


@pytest.mark.parametrize("outlet", OUTLETS)
def test_no_secret_gets_out(project, record, outlet):
    scenario = record('page.get_by_role("button", name="Pay").click()').scenarios.get()
    for name, value in {"STRONG": SECRET, "WEAK": WEAK}.items():
        set_variable(project, name, value, secret=True, actor="admin")
    cases = [*SPELLINGS, *((name, *EXTRAS[name]) for name in OUTLETS[outlet])]

    sent = outlet(scenario, ["Nothing private", *(f"Saw {text}" for _, text, _ in cases)])

    assert "Nothing private" in sent
    assert [name for name, _, private in cases if private in sent] == []
