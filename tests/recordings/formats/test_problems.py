"""Whatever could change a test's meaning is converted or reported, and never dropped."""

import pytest

from tests.recordings.formats.reading import problems, python, read, typescript

PYTHON = [
    ('while "hunter2": page.reload()', "loop"),
    ('if os.getenv("hunter2"): page.reload()', "branch"),
    ('page.is_visible("hunter2") or page.reload()', "branch"),
    ('page.evaluate("hunter2")', "runs a script"),
    ('print(page.evaluate("hunter2"))', "runs a script"),
    ('page.route_from_har("hunter2")', "mocks the network"),
    ('page.dispatch_event("a", "drop", {"hunter2": 1})', "An option"),
    ('page.mouse.click(1, "hunter2")', "pixels"),
    ('page.frame(url="**/hunter2/*/a").click("a")', "wildcards"),
    ('assert page.locator("a").count() >= 0', "checks nothing"),
    ('n = page.locator("a").count(); page.fill("a", str(n / 3))', "rounded"),
    ('page.click("hunter2", trial=True)', "option trial"),
    ('page.click("a", **{"hunter2": 1})', "An option"),
    ('page.click("a", button="hunter2")', "option button"),
    ('page.fill("a", str(random.gauss(0, 1)))', "random.gauss()"),
    ('random.choice([page.locator("a")]).click()', "random.choice()"),
    ('page.goto("file:///hunter2")', "only http and https"),
    (r'page.goto(" java\tscript:hunter2")', "only http and https"),
    ('page.goto("about:blank")', "only http and https"),
    ('expect(page.locator("hunter2")).to_be_visible', "incomplete"),
    ('expect(page.locator("a")).to_have_js_property("hunter2", page)', "to_have_js_property()"),
    ('expect(page).to_have_title(re.compile("hunter2("))', "regular expression"),
    ('assert page.locator("hunter2")', "assertion"),
    ('assert "hunter2" == "x"', "assertion"),
    ('log_in(page, "hunter2")', "log_in is not defined"),
    ('os.environ["A"] = "hunter2"', "assignment"),
    (r'page.fill("a", "hunter2\0")', "NUL"),
    (r'page.fill("a", "hunter2\ud800")', "surrogate"),
]
TYPESCRIPT = [
    ("while (true) await page.reload();", "loop"),
    ("try { await page.reload(); } catch {}", "Catching"),
    ("await page.reload().catch(() => {});", "promise"),
    ("await page.isVisible('hunter2') && await page.reload();", "branch"),
    ("await page.waitForRequest('hunter2');", "wait_for_request()"),
    ("await expect(page).toHaveScreenshot('hunter2');", "pictures"),
    ("await expect(page).toHaveTitle(/hunter2/y);", "flags"),
    (r"await expect(page).toHaveTitle(/\p{L}hunter2/u);", "regular expression"),
    ("await page.setInputFiles('a', { name: 'hunter2', buffer: 1 });", "in memory"),
    ("test.skip(process.env.CI, 'hunter2');", "condition"),
    ("await expect(async () => { await page.reload(); }).toPass();", "single check"),
    ("stray", "stray is not defined"),
    ("test.fail();", "expected to fail"),
    (r"await page.fill('a', 'hunter2\u{0}');", "NUL"),
    (r"await page.fill('a', `hunter2\udc00`);", "surrogate"),
    (r"await page.fill('a', 'hunter2\u{110000}');", "escape"),
]


@pytest.mark.parametrize(
    ("language", "statement", "cause"),
    [*((python, *row) for row in PYTHON), *((typescript, *row) for row in TYPESCRIPT)],
)
def test_a_statement_is_reported_at_its_line_without_its_strings_and_the_rest_is_kept(language, statement, cause):
    test = language(f'page.goto("/")\n{statement}\npage.go_back()')
    [problem] = test.problems
    assert problem.line == 4
    assert cause in problem.message
    assert "hunter2" not in problem.message
    assert (test.actions[0].line, test.actions[-1].line) == (3, 5)


@pytest.mark.parametrize("options", ["storageState: 'a.json'", "locale: 'de'", "...devices['Pixel 7']"])
def test_an_option_that_changes_the_browser_is_reported(options):
    source = f"import {{ devices }} from '@playwright/test';\ntest.use({{ {options} }});\ntest('a', ({{ page }}) => page.reload());"
    parsed = read("a.ts", source)
    assert list(problems(parsed) | problems(parsed.tests[0])) == [2]


def test_an_import_of_the_projects_own_code_stops_only_the_tests_that_use_it():
    uses, clean = read(
        "a.py",
        """
        from pages import Cart
        def test_a(page):
            Cart(page).empty()
        def test_b(page):
            page.reload()
        """,
    ).tests
    assert (list(problems(uses)), problems(clean)) == ([1, 3], {})


@pytest.mark.parametrize("statement", ["import './setup';", "import { test } from './fixtures';", "seed();"])
def test_what_the_top_of_a_file_leaves_out_stops_every_test(statement):
    assert list(problems(read("a.ts", statement + "\ntest('a', ({ page }) => page.reload());"))) == [1]


@pytest.mark.parametrize(
    ("decorator", "parameters", "line"),
    [
        ("@pytest.mark.xfail()", "page", 2),
        ("@pytest.mark.skipif(os.getenv('CI'))", "page", 2),
        ("@pytest.mark.parametrize('row', load())", "page", 2),
        ("@pytest.mark.parametrize('a, b', [(1,)])", "page, a, b", 2),
        ("@retry(3)", "page", 2),
        ("@pytest.mark.usefixtures('signed_in')", "page", 3),
        ("", "page, signed_in", 3),
    ],
)
def test_a_mark_or_fixture_that_is_not_understood_is_reported(decorator, parameters, line):
    [test] = read("a.py", f"import os, pytest\n{decorator}\ndef test_a({parameters}): page.reload()").tests
    assert list(problems(test)) == [line]


def test_the_file_is_never_run(tmp_path):
    trace = tmp_path / "trace"
    assert list(problems(python(f"open({str(trace)!r}, 'w')\npage.reload()"))) == [3]
    assert not trace.exists()
