"""Values, requests, mocks, downloads and axe in Playwright code."""

import textwrap

import pytest

from tests.recordings.formats.reading import csharp, java, problems, read, steps

PYTHON = """import random, re, secrets, time, uuid; from pathlib import Path
from datetime import date, datetime, timedelta, timezone; from faker import Faker
def test_a(page):
"""
TYPESCRIPT = """import { faker } from '@faker-js/faker'; import dayjs from 'dayjs'; import fs from 'fs';
import AxeBuilder from '@axe-core/playwright';
test('a', async ({ page, request, playwright }) => {
"""


def py(body):
    return read("a.py", PYTHON + textwrap.indent(f"page.reload()\n{body}", "    ")).tests[0]


def ts(body):
    return read("a.ts", f"{TYPESCRIPT}await page.reload();\n{body}\n}});").tests[0]


def outline(test):
    shown = " | ".join(steps(test)[1:]).replace(" any_status=True cookies=False", "")
    return shown.replace('\\"', "'").replace('"', "")


@pytest.mark.parametrize(
    ("language", "value", "expected"),
    [
        (py, "uuid.uuid4().hex[:8]", "unique uuid uuid | replace_text ${uuid} - text | slice ${text} part end=8"),
        (py, "secrets.token_hex(4)", "unique hex random_hex length=8"),
        (py, "random.randrange(5, 10)", "random_integer 5 9 random_number"),
        (py, "int(time.time())", "unique timestamp timestamp | slice ${timestamp} seconds end=-3"),
        (py, "Faker('de_DE').city()", "fake city city locale=de_DE"),
        (py, "date.today() - timedelta(1)", "date now - 1 day YYYY-MM-DD date"),
        (py, "f'{datetime.now(timezone.utc) + timedelta(hours=2):%H:%M}'", "date now + 2 hours %H:%M date utc=True"),
        (ts, "Math.floor(1000 + Math.random() * 9000)", "random_integer 1000 9999 random_number"),
        (ts, "faker.person.firstName()", "fake first_name first_name"),
        (
            ts,
            "new Date(Date.now() + 864e5 * 7).toISOString().split('T')[0]",
            "date now + 7 days YYYY-MM-DD date utc=True",
        ),
        (ts, "String(new Date().getMonth() + 1).padStart(2, '0')", "date now MM date"),
        (ts, "dayjs().subtract(2, 'months').format('D MMM YYYY')", "date now - 2 months D MMM YYYY date"),
        (ts, "page.url().match(/(\\d+)/)[1]", "url url | match_text ${url} /(\\d+)/ match group=1"),
    ],
)
def test_a_value_becomes_the_steps_that_make_it(language, value, expected):
    made, _, typed = outline(
        language(f"page.keyboard.type({'str' if language is py else 'String'}({value}))")
    ).rpartition(" | ")
    assert made == expected and typed.startswith("keyboard_type ${")


def test_java_and_csharp_write_dates_by_their_own_letters():
    in_java = java('page.navigate(LocalDate.now().plusDays(3).format(DateTimeFormatter.ofPattern("dd.MM.yyyy")));')
    in_csharp = csharp('await Page.GotoAsync($"{DateTime.Today.AddDays(3):dd.MM.yyyy}");')
    assert steps(in_java) == steps(in_csharp) == ['date "now + 3 days" "DD.MM.YYYY" "date"', 'goto "${date}"']


def test_a_value_from_the_top_of_the_file_is_made_by_each_test_that_uses_it():
    uses = "test('{}', ({{ page }}) => page.goto(`/${{id}}`));\n"
    source = f"const id = Date.now();\n{uses.format('a')}{uses.format('b')}test('c', ({{ page }}) => page.reload());"
    first, second, third = read("a.ts", source).tests
    assert steps(first) == steps(second) == ['unique "timestamp" "timestamp"', 'goto "/${timestamp}"']
    assert steps(third) == ["reload"] and "gets its own" in second.warnings[0].message


@pytest.mark.parametrize(
    ("language", "body", "expected"),
    [
        (
            py,
            "n = page.locator('a').count()\npage.go_back()\nassert n - 1 < 1.234",
            "count locator(a) n | go_back | subtract ${n} 1 difference | to_be_less_than ${difference} 1.2340",
        ),
        (
            py,
            "assert sum(int(t.lstrip('$')) for t in page.locator('a').all_inner_texts()) >= 5",
            "sum_texts locator(a) total whole=True use_inner_text=True without=^[\\$]+ | to_be_at_least ${total} 5",
        ),
        (
            ts,
            "const r = await request.post('/a', { data: { n: 1, t: process.env.T } }); expect(r.status()).not.toBe(500);",
            "request_json {'n': 1, 't': '${T}'} | send_request POST /a | not response_status 500",
        ),
        (
            ts,
            "const a = await (await request.get('/a')).json(); await request.get('/b'); expect(a.items[0].n).toBe('5');",
            "send_request GET /a | response_field_type items[0].n string | read_response_field items[0].n n"
            " | send_request GET /b | to_equal ${n} 5",
        ),
        (
            py,
            "assert any(x['n'] == 5 for x in page.request.get('/a').json())",
            "send_request GET /a any_status=True cookies=True csrf=False | response_field_contains [*].n 5 json=True",
        ),
        (
            ts,
            "const api = await playwright.request.newContext({ baseURL: 'https://api.test/v1/' }); await api.get('a');",
            "send_request GET https://api.test/v1/a",
        ),
        (
            py,
            "with page.expect_response(lambda r: '/a' in r.url and r.request.method == 'PUT'): page.go_back()",
            "go_back | wait_for_response /\\/a/ any_status=True method=PUT",
        ),
        (
            ts,
            "await page.route('**/a', (r) => r.request().method() === 'PUT' ? r.abort() : r.fallback());",
            "mock_failure **/a glob=True method=PUT",
        ),
        (
            ts,
            "await page.route(/a/, async (r) => { await new Promise((f) => setTimeout(f, 50)); await r.continue(); });",
            "mock_delay /a/ 50",
        ),
        (
            py,
            "with page.expect_download() as d: page.go_back()\nassert 'a' not in Path(d.value.path()).read_text()",
            "go_back | download | not download_contains a",
        ),
        (
            ts,
            "const { violations } = await new AxeBuilder({ page }).withTags('wcag2a').analyze();"
            "expect(violations.filter((v) => ['serious', 'critical'].includes(v.impact))).toEqual([]);",
            "page_is_accessible tags=['wcag2a'] impact=serious",
        ),
    ],
)
def test_a_statement_keeps_its_meaning(language, body, expected):
    assert outline(language(body)) == expected


@pytest.mark.parametrize(
    ("language", "body", "cause"),
    [
        (py, "random.seed(1)", "seed"),
        (py, "page.goto(date.today().strftime('%H hunter2'))", "format"),
        (py, "open('hunter2').read()", "downloaded"),
        (ts, "const start = Date.now(); expect(Date.now() - start).toBeLessThan(3000);", "computed"),
        (ts, "const d = new Date(); d.setMonth(d.getMonth() + 1);", "set_month"),
        (ts, "expect(await page.title()).toBeGreaterThan(3);", "assertion"),
        (ts, "await request.post('hunter2', { multipart: { a: 1 } });", "option"),
        (ts, "(await (await request.get('hunter2')).json()).sort();", "sort"),
        (ts, "await page.waitForResponse((r) => r.status() !== 500);", "pick a response"),
        (ts, "await page.route('hunter2', async (r) => { await page.reload(); await r.abort(); });", "handler"),
        (ts, "await page.route('hunter2', (r) => r.continue({ method: 'PUT' }));", "option"),
        (ts, "await request.get('/a'); await (await playwright.request.newContext()).get('/a');", "cookies"),
        (ts, "(await new AxeBuilder({ page }).analyze()).violations.filter((v) => v.impact === 'minor');", "impact"),
    ],
)
def test_what_a_run_could_not_reproduce_is_a_problem(language, body, cause):
    [(line, message)] = problems(language(body)).items()
    assert line == 5 and cause in message and "hunter2" not in message
