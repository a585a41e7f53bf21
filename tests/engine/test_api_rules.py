"""The parts of API steps that need no browser."""

import pytest

from engine.actions.api import with_status_rules
from engine.actions.phrases import read_phrase
from engine.model.errors import StepFailed
from engine.portable.api_exchange import MAX_BODY_BYTES, ApiExchange
from engine.portable.filled_text import FilledText, as_address, as_json
from engine.portable.json_fields import MissingField, field_at, field_reads_as, json_includes, parse_json
from engine.portable.request_patterns import fits_typed_address, glob_regex

variable = FilledText.of_variable
DOCUMENT = parse_json('{"items": [{"id": 1, "tags": ["a"]}, {"id": 2}], "a.b": 3, "dueDate": null, "sum": 42.50}')


def test_a_variable_stays_text_in_json_and_in_an_address():
    assert parse_json(as_json('{"a": "\\"' + variable('", "b": "') + '"}')) == {"a": '"", "b": "'}
    assert as_json("[" + variable("7") + ", " + variable("007") + ", " + variable("1, 2") + "]") == '[7, "007", "1, 2"]'
    assert as_json(variable('{"a": 1}')) == '{"a": 1}'
    assert as_address(variable("http://a.test/v1") + "/x/" + variable("a/b?c") + "?q=" + variable("1&d")) == (
        "http://a.test/v1/x/a%2Fb%3Fc?q=1%26d"
    )
    for text in ("", ".."):
        with pytest.raises(StepFailed, match="somewhere else"):
            as_address("/users/" + variable(text) + "/")


@pytest.mark.parametrize(
    ("path", "value"),
    [("items[1].id", 2), ("$.items.0.tags[-1]", "a"), ("items.length", 2), ("items[*].id", [1, 2]), ("a.b", 3)],
)
def test_a_path_leads_to_its_field(path, value):
    assert field_at(DOCUMENT, path) == value


@pytest.mark.parametrize(
    ("path", "is_last"), [("owner", True), ("items[2]", True), ("owner.id", False), ("items.id", False)]
)
def test_only_a_field_whose_parent_is_there_can_be_absent(path, is_last):
    with pytest.raises(MissingField) as missing:
        field_at(DOCUMENT, path)
    assert missing.value.is_last == is_last


def test_text_is_read_as_the_fields_own_type():
    assert field_reads_as(DOCUMENT["sum"], "42.5") and field_reads_as(field_at(DOCUMENT, "due date"), "null")
    assert not any(field_reads_as(*pair) for pair in [("42", "42.0"), (True, "1"), (1, "true"), (None, ""), (0, "")])
    assert json_includes(DOCUMENT["items"], {"id": 2}) and not json_includes(DOCUMENT["items"], {"id": True})


@pytest.mark.parametrize(
    ("typed", "fits"),
    [
        *((each, True) for each in ("/api/users/7", "api/users/:id/", "/api/*", "**/users/*", "/api/users/7?a=1")),
        *((each, False) for each in ("/api/users", "/users/7", "/api/users/7?a=2", "https://b.test/api/users/7")),
    ],
)
def test_an_address_fits_as_a_person_means_it(typed, fits):
    assert fits_typed_address(typed, "https://a.test/api/users/7/?b=2&a=1") == fits


def test_a_glob_fits_as_in_playwright():
    fitting = ["**/api/*.{png,jpg}", "https://a.test/**/x.png", "https://a.test/api/**/x.png", "**"]
    others = ["*/api/x.png", "**/api", "**/x.pn?", "https://a.test/*.png"]
    assert [each for each in fitting + others if glob_regex(each).fullmatch("https://a.test/api/x.png")] == fitting


def test_only_a_later_status_check_or_a_teardowns_delete_allows_an_error():
    delete, status = 'I send a "DELETE" request to "/x"', 'the response status should be "404"'
    lines = [delete, delete, "I reload the page", status, delete, "I clean up, whatever has happened", status, delete]
    ruled = with_status_rules([read_phrase(line)[0] for line in lines])
    assert {at: step.options for at, step in enumerate(ruled) if step.options} == {
        1: {"any_status": True},
        7: {"missing_ok": True},
    }


def test_an_exchange_is_shown_without_credentials_and_has_a_size_limit():
    exchange = ApiExchange("POST", "http://a.test/", {"x-key": "k1"}, "user=ada&password=p1", 200, {"set-cookie": "c1"})
    exchange.take_body(b'{"user": {"refresh_token": "r1", "name": "Ada"}}')
    shown = exchange.describe(set())
    assert "user=ada" in shown and "Ada" in shown and not any(each in shown for each in ("k1", "p1", "c1", "r1"))
    exchange.take_body(bytes(MAX_BODY_BYTES + 1))
    assert "10 MB" in exchange.unreadable
