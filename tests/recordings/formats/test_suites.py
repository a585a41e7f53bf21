"""Several tests in a file: names, tags, hooks, fixtures and parameters."""

from tests.recordings.formats.reading import problems, python, read, steps, typescript


def visits(test):
    return " ".join(step.removeprefix("goto ").replace('"', "") for step in steps(test))


def test_a_recorders_default_name_is_no_name():
    assert python("page.reload()").name == typescript("await page.reload()").name == ""


def test_hooks_wrap_the_tests_of_their_own_group():
    parsed = read(
        "a.ts",
        """
        test.use({ baseURL: 'https://shop.test' });
        test.afterEach(({ page }) => page.goto('z'));
        test.describe('Cart', { tag: '@cart' }, () => {
          test('adds @fast', { tag: ['@smoke'] }, ({ page }) => page.goto('1'));
          test.beforeEach(({ page }) => page.goto('b'));
          test.afterEach(({ page }) => page.goto('y'));
        });
        test.beforeEach(({ page }) => page.goto('a'));
        test.skip('pays', ({ page }) => page.goto('2'));
        """,
    )
    assert parsed.base_url == "https://shop.test"
    assert [(test.name, test.line, test.tags, test.skipped, visits(test)) for test in parsed.tests] == [
        ("Cart: adds", 4, ["@cart", "@fast", "@smoke"], False, "a b 1 teardown y teardown z"),
        ("pays", 9, [], True, "a 2 teardown z"),
    ]


def test_the_one_group_of_a_file_is_its_title_and_namesakes_are_numbered():
    parsed = read("a.js", "test.describe('Cart', () => {" + "test('adds', ({ page }) => page.reload());" * 2 + "})")
    assert (parsed.title, [test.name for test in parsed.tests]) == ("Cart", ["adds", "adds (2)"])


def test_a_page_that_tests_share_is_reported():
    parsed = read(
        "a.js",
        """
        let page;
        test.beforeAll(async ({ browser }) => { page = await browser.newPage(); });
        test('a', () => page.reload());
        test('b', () => page.reload());
        """,
    )
    assert all("runs once" in problems(test)[2] for test in parsed.tests)


def test_fixtures_set_up_in_order_and_tear_down_in_reverse():
    [test] = read(
        "test_a.py",
        """
        import pytest

        @pytest.fixture
        def page(page):
            page.goto("a")
            yield page
            page.goto("z")

        @pytest.fixture
        def order(page):
            page.goto("c")
            yield "7"
            page.goto("y")

        class TestOrders:
            @pytest.fixture(autouse=True)
            def start(self, page):
                self.page = page
                page.goto("b")

            def test_opens_an_order(self, order):
                self.page.goto(order)
        """,
    ).tests
    assert (test.name, visits(test)) == (
        "Opens an order",
        "a defer page b c defer order 7 named_teardown order y named_teardown page z",
    )


def test_the_recorders_context_fixture_sets_the_window():
    [test] = read(
        "test_a.py",
        """
        import pytest

        @pytest.fixture(scope="session")
        def browser_context_args(browser_context_args, playwright):
            return {**browser_context_args, "viewport": {"width": 390, "height": 800}}

        def test_example(page):
            page.reload()
        """,
    ).tests
    assert steps(test) == ['set_viewport_size "390" "800"', "reload"]


def test_each_row_is_a_test_that_is_never_named_after_its_values():
    parsed = read(
        "test_a.py",
        """
        import pytest
        pytestmark = pytest.mark.smoke

        @pytest.mark.parametrize("a, b", [("x", 1), pytest.param("y", 2, id="late", marks=pytest.mark.skip)])
        def test_opens(page, a, b):
            page.goto(f"{a}{b}")
        """,
    )
    assert [(test.name, test.tags, test.skipped, visits(test)) for test in parsed.tests] == [
        ("Opens (example 1)", ["@smoke"], False, "x1"),
        ("Opens (late)", ["@smoke"], True, "y2"),
    ]


def test_two_recordings_pasted_into_one_file_are_both_kept():
    parsed = read("a.py", 'def test_example(page): page.goto("a")\ndef test_example(page): page.goto("b")')
    assert [(test.name, visits(test)) for test in parsed.tests] == [("Test 1", "a"), ("Test 2", "b")]


def test_an_empty_test_beside_a_good_one_has_a_problem():
    good, empty = read("a.py", "def test_a(page): page.reload()\ndef test_b(page): pass").tests
    assert (problems(good), problems(empty)) == ({}, {2: "This test has no steps."})
