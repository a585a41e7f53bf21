"""English about requests, responses, mocks, downloads and accessibility."""

import pytest

from engine.actions.phrases import phrase
from engine.model.values import resolve
from recordings.formats import parse
from recordings.passwords import conceal, passwords_in

PAGE, REQUEST, FILE = "Click Save", "GET /x", "Download a.csv by clicking Export"
BEARER = 'the next request has the header "Authorization" set to "Bearer ${T}"'
READ = {
    PAGE: {
        "Using the token ${T}, GET /x": [BEARER, 'I send a "GET" request to "/x"'],
        'Create a user via POST /x with name "Ada" and age 7': [
            r'the next request has the JSON body "{\"name\": \"Ada\", \"age\": 7}"',
            'I send a "POST" request to "/x"',
        ],
        "POST /x with the form fields a=1 and b=${B}": [
            'the next request has the form field "a" set to "1"',
            'the next request has the form field "b" set to "${B}"',
            'I send a "POST" request to "/x"',
        ],
        "GET /x without a token should return 401": [
            'I send a "GET" request to "/x" (cookies: false)',
            'the response status should be "401"',
        ],
        "The POST request to /x should succeed": [
            'I wait for the response from "/x" (method: "POST")',
            'the response status should be "ok"',
        ],
        "Intercept /x and return a 503 error\n3. Stop mocking /x": [
            'I answer requests to "/x" with "" (status: 503)',
            'the mock of "/x" should have been used',
            'I stop mocking "/x"',
        ],
        "Block requests to **/ads/**\nTeardown:\nGo back": [
            'I make requests to "**/ads/**" fail',
            'the mock of "**/ads/**" should have been used',
            "I clean up, whatever has happened",
            "I stop all mocks",
            "I go back",
        ],
        'The downloaded file should not contain "a"': [
            "a file is downloaded",
            'the downloaded file should not contain "a"',
        ],
        "Run an axe scan\n3. There should be no critical violations": [
            'the page should pass the accessibility check (impact: "critical")'
        ],
        "The page should meet WCAG 2.0 A": ['the page should pass the accessibility check (tags: ["wcag2a"])'],
        'Put "/tmp" into Path': ['I enter "/tmp" into the "Path" field'],
        "The Accessibility link should be visible": ['I should see the "Accessibility" link'],
    },
    REQUEST: {
        "Extract id from the response and save it as x": ['I remember the response field "id" as "x"'],
        "The returned amount should be 7": ['the response field "amount" should be "7"'],
        "I should get a 404 Not Found": ['the response status should be "404"'],
        "The response's status should be Draft": ['the response field "status" should be "Draft"'],
        "Save the id from the response as invoice": ['I remember the response field "id" as "invoice"'],
        "The response should be a list of at least two users": [
            'the response field "$" should have "at least 2" items'
        ],
        "The name of the last item in the response isn't Ada": ['the response field "[-1].name" should not be "Ada"'],
    },
    FILE: {
        "a.csv should have 4 lines": ['the downloaded file should have "4" rows (header: true, file: "a.csv")'],
        "In the CSV, the Amount in the second row should be 5": [
            'the downloaded file\'s column "Amount" in the row "#2" should be "5"'
        ],
        "a.csv should be visible": ['I should see the "a.csv" text'],
    },
}


def read(text):
    return parse("test.txt", f"Test: One\n{text}".encode()).tests[0]


@pytest.mark.parametrize(("before", "line"), [(before, line) for before in READ for line in READ[before]])
def test_a_sentence_becomes_its_steps(before, line):
    test = read(f"1. {before}\n2. {line}")
    assert not test.problems
    assert [phrase(action.step) for action in test.actions if action.line > 2] == READ[before][line]


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (PAGE, "Delete the invoice through the API"),
        (PAGE, "Send a request to /api/x with admin rights"),
        (PAGE, "POST /api/x should return 201"),
        (PAGE, 'POST {"name": } to /api/x'),
        (PAGE, "Mock the statistics to fail"),
        (PAGE, "The page should be accessible"),
        (PAGE, "The page should have accessibility violations"),
        (REQUEST, "The response time should be short"),
        (REQUEST, "The response should not have the fields a and b"),
        (FILE, 'The downloaded file should have 3 rows and Total is "5"'),
        (FILE, "The downloaded file should be correct"),
        (PAGE, "/api/x is called"),
        (FILE, "The totals in the downloaded file should add up"),
    ],
)
def test_a_sentence_that_is_not_understood_blocks_its_test(before, line):
    assert [problem.line for problem in read(f"1. {before}\n2. {line}").problems] == [3]


def test_a_cell_of_test_data_stays_text():
    test = read('1. POST {"name": "<name>"} to /x?q=<name>\n\nData:\n| name |\n| a"&b |')
    values = [resolve(action.step.values[-1], {}) for action in test.actions]
    assert values == ['{"name": "a\\"&b"}', "/x?q=a%22%26b"]


def test_credentials_that_are_written_out_become_secrets():
    steps = [action.step for action in read('1. POST {"password": "word"} to /x with the token abc123def').actions]
    secrets = dict(zip(passwords_in(steps), "AB", strict=True))
    shown = " ".join(phrase(conceal(step, secrets)) for step in steps)
    assert "Bearer ${A}" in shown and r"\"password\": \"${B}\"" in shown
