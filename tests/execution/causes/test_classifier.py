"""The classifier and signatures, on evidence that needs no browser."""

import random
from dataclasses import replace

import pytest

from engine.model.errors import Cause
from engine.model.journal import ConsoleLine, Exchange
from engine.model.symptoms import Message, Shown, Symptoms
from execution.causes.classifier import classify
from execution.causes.evidence import FailureEvidence, RecentPasses, troubles_in
from execution.causes.signatures import generalised

SITE = "https://shop.example.com"


def call(path, status=0, method="GET", kind="fetch", duration_ms=5, **more):
    url = path if "//" in path else SITE + path
    return Exchange(at_ms=0, method=method, url=url, kind=kind, status=status, duration_ms=duration_ms, **more)


def line(text, level="exception", source=f"{SITE}/app.js:3"):
    return ConsoleLine(at_ms=0, level=level, text=text, source=source)


def missing(*network, console=(), usual=None, page="/cart", shown=None, **symptoms):
    """A click whose button was not found, after another click."""
    given = {"cause": Cause.SELECTOR_DRIFT, "obstacle": "missing", "status": 200, "was_on_login": False} | symptoms
    return FailureEvidence(
        error='The "Pay" button was not found.',
        symptoms=Symptoms(url=SITE + page, timeout_ms=10_000, shown=Shown(**shown or {}), **given),
        action="click",
        element='"Pay" button',
        earlier=("goto", "click"),
        console=tuple(console),
        network=network,
        usual=usual or RecentPasses(passes=1),
    )


def says(text, tone="error", fresh=True):
    return {"messages": (Message(text=text, tone=tone, fresh=fresh),)}


@pytest.mark.parametrize(
    ("evidence", "cause", "cited"),
    [
        (missing(), "selector_drift", 'lacks the "Pay" button'),
        (missing(call("/api/cart", 500), proposal=True), "selector_drift", "likely match"),
        (missing(call("https://api.example.com/cart", 503), shown={"busy": ("a",)}), "env_fault", "HTTP 503"),
        (missing(call("/api/cart", failure="net::ERR_CONNECTION_RESET")), "env_fault", "CONNECTION_RESET"),
        (missing(call("/main.js", 404, kind="script")), "env_fault", "/main.js"),
        (missing(shown={"heading": "Down for maintenance"}), "env_fault", "Down for maintenance"),
        (missing(status=404, page="/orders/17"), "data_issue", "record is not there"),
        (missing(status=404), "assertion_mismatch", "HTTP 404"),
        (missing(call("/api/users", 409, "POST")), "data_issue", "HTTP 409"),
        (missing(shown=says("That name is taken")), "data_issue", "That name is taken"),
        (missing(shown={"asks_password": True}), "data_issue", "asks for a password"),
        (missing(shown={"empty": ('"No orders yet"',)}, was_in_record=True), "data_issue", "No orders yet"),
        (missing(console=[line("TypeError: x is undefined")]), "assertion_mismatch", "TypeError"),
        (missing(call("/api/cart", duration_ms=None)), "timing_instability", "GET /api/cart had not answered"),
        (missing(call("/api/jobs/7", 202)), "timing_instability", "HTTP 202"),
        (missing(shown={"heading": "Cart", "lacks_record": True}, former_heading="Cart"), "data_issue", "whole row"),
        (missing(usual=RecentPasses(3, step_ms=8_500)), "timing_instability", "about 8.5 s"),
        (missing(shown={"blank": True}), "unknown", "blank"),
        (missing(obstacle="", cause=Cause.TIMING_INSTABILITY), "unknown", "says why"),
    ],
)
def test_the_class_follows_the_evidence_and_the_sentence_cites_it(evidence, cause, cited):
    found = classify(evidence)
    assert found.cause == cause
    assert cited in found.summary
    assert found.action
    assert (found.confidence == 0) == (cause == "unknown")


@pytest.mark.parametrize(
    "evidence",
    [
        missing(call("https://www.google-analytics.com/g/collect", failure="net::ERR_NAME_NOT_RESOLVED")),
        missing(call("/api/telemetry", 503, "POST"), call("/favicon.ico", 404, kind="other")),
        missing(call("https://chat.example.net/widget.js", 500, kind="script"), call("/a.png", 500, kind="image")),
        missing(shown=says("Card required for all orders", fresh=False)),
        missing(shown=says("This is the staging system", fresh=None)),
        missing(call("/api/me", 401), call("/api/token", 200, "POST"), call("/api/notifications", 500)),
        missing(call("/api/cart", 502), call("/api/cart", 200)),
        missing(call("/api/cart", failure="net::ERR_ABORTED")),
        missing(call("/socket.io/?transport=polling", duration_ms=None)),
        missing(console=[line("TypeError: no", source="https://ads.example.net/x.js:1"), line("Old API", "error")]),
        missing(shown=says("Saved", "alert") | {"empty": ('"No comments yet"',)}),
        missing(shown={"text": "How we handle a Bad Gateway", "elements": 300}),
    ],
)
def test_noise_does_not_mislead_it(evidence):
    assert classify(evidence) == classify(missing())


def test_what_passes_had_too_is_no_clue():
    def troubles(number):
        network = [call(f"/api/tips/{number}", 500), call("/api/changes", duration_ms=None)]
        return network, [line(f"TypeError: banner {number} is undefined")]

    (network, console), (usual_network, usual_console) = troubles(7), troubles(8)
    usual = RecentPasses(1, frozenset(troubles_in(usual_console, usual_network)))
    assert classify(missing(*network, console=console, usual=usual)).cause == "selector_drift"
    assert classify(missing(*network, console=console)).cause == "env_fault"


def test_a_test_that_expects_a_refusal_is_not_blamed_on_its_data():
    shown = Shown(**says("Sign-in failed"))
    evidence = FailureEvidence(
        error="The check failed: it should say so.",
        symptoms=Symptoms(cause=Cause.ASSERTION_MISMATCH, is_check=True, url=SITE, shown=shown),
        expected='"Wrong password"',
        found='"Sign-in failed"',
        earlier=("goto", "click"),
        network=(call("/login", 401, "POST"),),
    )
    assert classify(evidence).cause == "assertion_mismatch"


@pytest.mark.parametrize(
    ("action", "element", "expected", "found", "cause"),
    [
        ("to_contain_text", '"Total" text', '"$42.50"', '"$8.50"', "assertion_mismatch"),
        ("to_have_number", '"Total" text', "42.5", "8.5", "assertion_mismatch"),
        ("to_be_visible", '"$42.50" text', '"$42.50"', "no such text", "assertion_mismatch"),
        ("to_have_value", '"Recipient" field', '"Ada"', '"A"', "data_issue"),
        ("to_have_text", '"Status" text', '"Sent"', '""', "data_issue"),
        ("to_be_visible", '"Thanks" text', '"Thanks"', "no such text", "data_issue"),
        ("to_have_title", "", '"Thanks"', '"Checkout"', "data_issue"),
    ],
)
def test_an_invalid_field_explains_a_stopped_form_but_no_wrong_value_elsewhere(action, element, expected, found, cause):
    shown = {"invalid": ("Recipient: Please fill out this field.",)}
    check = missing(shown=shown, obstacle="", cause=Cause.ASSERTION_MISMATCH, is_check=True)
    assert classify(replace(check, action=action, element=element, expected=expected, found=found)).cause == cause


def test_ids_numbers_and_times_merge_but_statuses_do_not():
    def signature(evidence):
        return classify(evidence).signature

    assert signature(missing(call("/api/orders/17", 404))) == signature(missing(call("/api/orders/[HASH:0a1b2c]", 404)))
    assert signature(missing(call("/api/orders/17", 404))) != signature(missing(call("/api/orders/17", 403)))
    assert signature(missing(status=403, page="/orders/1")) != signature(missing(status=404, page="/orders/1"))
    assert signature(missing(status=503, page="/a")) == signature(missing(status=503, page="/b"))
    assert signature(missing(page="/a")) != signature(missing(page="/b"))
    assert signature(missing()).startswith("v1-")

    one = "Order A-1042 of ann@example.org expired on Tue, 3 March 2026 at 9:05 am (2026-03-03T09:05:00Z)"
    other = "Order B-77 of bo@example.com expired on Fri, 21 August 2027 at 11:45 pm (2027-08-21T23:45:10.5Z)"
    assert generalised(one) == generalised(other)
    assert generalised("Failed with status code 403") != generalised("Failed with status code 404")
    assert generalised("404 Not Found, item 403") == generalised("404 Not Found, item 404")


def test_any_evidence_gets_an_answer():
    chance = random.Random(6)
    pieces = ["http://", "[HASH:abcdef]@", "[", "/", "?", "#", "api", "404", " ", "é", "Error", "."]

    def text():
        return "".join(chance.choices(pieces, k=chance.randrange(8)))

    for _ in range(500):
        network = [call(text(), chance.choice([0, 200, 404, 500]), failure=text()) for _ in range(2)]
        evidence = missing(*network, console=[line(text(), source=text())], page=text(), shown=says(text()))
        found = classify(evidence)
        assert found.summary
        assert 0 <= found.confidence <= 1


def test_a_control_that_does_something_else_points_at_the_application():
    tried = missing(obstacle="", proposal=True, is_unlikely=True, is_disproved=True)
    found = classify(replace(tried, expected="POST /pay", found="POST /cancel"))
    assert found.summary == 'The nearest control to the "Pay" button does something else: POST /cancel, not POST /pay.'
    assert (found.cause, "Check the application" in found.action) == ("assertion_mismatch", True)
    assert "did not do the same" in classify(tried).summary
    assert "an unlikely match" in classify(missing(proposal=True, is_unlikely=True)).summary
