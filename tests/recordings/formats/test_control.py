"""Teardown, loops, branches and several contexts, each with the meaning that its tool gives it."""

import pytest

from recordings.formats import Unreadable
from tests.recordings.formats.reading import csharp, java, problems, python, read, steps, typescript


def outline(test):
    return " | ".join(step.removeprefix("goto ").replace('"', "") for step in steps(test))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("try: go('a')\nfinally: go('z')", "a | teardown | z"),
        ("go('a')\ntry: go('b')\nfinally: go('z')", "a | defer finally | b | named_teardown finally | z"),
        ("try:\n  try: go('a')\n  finally: go('y')\nfinally: go('z')", "a | teardown | y | teardown | z"),
        (
            "try: go('a')\nfinally: go('z')\ngo('b')",
            "a | store yes reached_line_5 | z | b | teardown | if not to_equal ${reached_line_5:-no} yes | z | end_if",
        ),
        (
            "made = False\ntry:\n  go('a')\n  made = True\n  go('b')\nfinally:\n  if made: go('z')",
            "a | store yes reached_line_7 | b | teardown | if to_equal ${reached_line_7:-no} yes | z | end_if",
        ),
        ("for i, x in enumerate(['a', 'b', 'c']):\n  if i == 1: continue\n  go(x)", "a | c"),
        ("xs = ['a', 'b']\nwhile xs: go(xs.pop())", "b | a"),
        (
            "if page.locator('p').is_hidden(): go('a')\nelse: go('b')",
            "if not to_be_visible locator(p) | a | otherwise | b | end_if",
        ),
        ("if not page.locator('p').is_visible(): return\ngo('a')", "if to_be_visible locator(p) | a | end_if"),
        (
            "if page.locator('p').count() > 2 and '/a' in page.url: go('b')",
            "count locator(p) count | if to_be_greater_than ${count} 2 | url url | if to_contain ${url} /a | b | end_if | end_if",
        ),
        ("go('a')\nif os.getenv('DEBUG'): print(1)", "a"),
    ],
)
def test_control_flow_keeps_its_meaning(body, expected):
    assert outline(python(f"go = page.goto\n{body}")) == expected


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("let a = '/a';\nif (await page.isVisible('p')) a = '/b';\nawait page.goto(a);", 6, "inside a branch"),
        ("if (await page.isVisible('p')) test.skip();", 4, "only steps"),
        ("if (await page.isVisible('p')) await context.newPage();", 4, "only steps"),
        ("const seen = await page.isVisible('p');\nawait page.reload();\nif (seen) await page.reload();", 6, "before"),
        ("['a'].forEach(async (a) => { await page.goto(a); });", 4, "does not wait"),
        ("for (const a of await page.locator('a').all()) await a.click();", 4, "add up"),
        ("for (let i = 0; i < 3; i++) { i = 5; }", 4, "counter"),
        ("const all = [];\npage.on('console', (m) => all.push(m));", 5, "listener"),
        ("let on = false;\npage.on('console', () => { on = true; });\nif (on) await page.reload();", 6, "listener"),
    ],
)
def test_what_only_a_run_could_tell_is_a_problem(body, line, cause):
    assert cause in problems(typescript(f"await page.goto('/');\n{body}"))[line]


def test_an_early_return_that_cannot_be_decided_keeps_the_rest_of_the_test():
    test = typescript("if (process.env.CI) return;\nawait page.reload();")
    assert (list(problems(test)), [action.line for action in test.actions]) == ([3], [4])


def test_playwright_tests_hooks_come_before_the_teardown_of_its_fixtures():
    [test] = read(
        "a.ts",
        """
        import { test as base } from '@playwright/test';
        const test = base.extend({
          cart: async ({ page }, use) => { await page.goto('b'); await use('c'); await page.goto('y'); },
          audit: [async ({ page }, use) => { try { await page.goto('a'); await use(); } finally { await page.goto('z'); } }, { auto: true }],
        });
        test.afterEach(({ page }) => page.goto('x'));
        test('pays', ({ page, cart }) => page.goto(cart));
        """,
    ).tests
    assert outline(test) == "a | b | defer cart | c | teardown | x | named_teardown cart | y | teardown | z"


def test_a_test_does_not_see_what_another_added():
    first, second = read(
        "a.ts",
        """
        const made = [];
        test.afterEach(async ({ page }) => { for (const one of made) await page.goto(one); });
        test('a', async ({ page }) => { await page.goto('a'); made.push('z'); });
        test('b', ({ page }) => page.goto('b'));
        """,
    ).tests
    assert outline(first).endswith("teardown | if to_equal ${reached_line_3:-no} yes | z | end_if")
    assert outline(second) == "b"


def test_finalizers_context_managers_and_unittest():
    finalized, unit = read(
        "a.py",
        """
        import unittest, pytest
        from contextlib import contextmanager
        @contextmanager
        def visiting(page):
            try: yield 'b'
            finally: page.goto('y')
        @pytest.fixture
        def cart(page, request):
            page.goto('a')
            request.addfinalizer(lambda: page.goto('z'))
        def test_a(page, cart):
            with visiting(page) as where: page.goto(where)
        class Cart(unittest.TestCase):
            def setUp(self): self.addCleanup(page.goto, 'z')
            def tearDown(self): page.goto('y')
            def test_b(self): self.assertEqual(page.title(), 'a')
        """,
    ).tests
    assert (
        outline(finalized)
        == "a | defer finally | defer cart | b | named_teardown finally | y | named_teardown cart | z"
    )
    assert outline(unit) == "to_have_title a exact=True once | teardown | y | teardown | z"


def test_java_and_csharp_have_the_same():
    in_java = java(
        'for (String a : List.of("a", "b")) if (page.locator("p").isVisible()) page.navigate(a);',
        '@AfterEach void clean(Page page) { page.navigate("z"); }',
    )
    in_csharp = csharp(
        'foreach (var a in new[] { "a", "b" }) if (await Page.Locator("p").IsVisibleAsync()) await Page.GotoAsync(a);',
        '[TearDown] public async Task Clean() { await Page.GotoAsync("z"); }',
    )
    optional = "if to_be_visible locator(p) | {} | end_if | "
    assert outline(in_java) == outline(in_csharp) == optional.format("a") + optional.format("b") + "teardown | z"


def test_a_second_context_is_another_user_with_tabs_of_their_own():
    [test] = read(
        "a.py",
        """
        def test_a(page, browser):
            other = browser.new_context(storage_state={})
            max = other.new_page()
            more = other.new_page()
            other.close()
            page.evaluate("window.scrollTo(0, 500)")
        """,
    ).tests
    assert (
        outline(test) == "new_context max | new_page more in max | close in max | close in more | scroll_window 0 500"
    )


@pytest.mark.parametrize(
    ("options", "setting"),
    [
        ("timezoneId: 'UTC'", "Time zone"),
        ("...devices['Pixel 7']", "Device"),
        ("httpCredentials: { password: 'hunter2' }", "Basic auth"),
    ],
)
def test_an_option_of_the_browser_names_its_setting(options, setting):
    source = f"import {{ devices }} from '@playwright/test';\ntest.use({{ {options} }});\ntest('a', ({{ page }}) => page.reload());"
    message = problems(read("a.ts", source).tests[0])[2]
    assert f"the setting {setting}" in message and "hunter2" not in message


@pytest.mark.parametrize(
    ("name", "source", "tool"),
    [
        ("a.cy.js", "it('a', () => {\n  cy.visit('/');\n});", "Cypress"),
        ("a.js", "it('a', async () => {\n  await browser.url('/');\n});", "WebdriverIO"),
        ("a.py", "import os\nfrom selenium import webdriver", "Selenium WebDriver"),
        ("A.java", "package a;\nimport org.openqa.selenium.By;", "Selenium WebDriver"),
    ],
)
def test_another_tools_file_is_told_so(name, source, tool):
    with pytest.raises(Unreadable, match=f"This is a {tool} test") as refusal:
        read(name, source)
    assert refusal.value.line == 2


def test_code_from_another_file_points_to_exec_and_re_needs_no_import():
    source = "from pages import Cart\ndef test_a(page):\n    expect(page).to_have_url(re.compile('a'))\n    Cart(page)"
    found = problems(read("a.py", source).tests[0])
    assert list(found) == [1, 4] and "pacts exec" in found[1]
