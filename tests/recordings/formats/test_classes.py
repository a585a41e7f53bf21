"""Java and C# files as people arrange them: fields, set-up, helpers, page objects and parameters."""

import pytest

from recordings.formats.parsed import Unreadable
from tests.recordings.formats.reading import csharp, csharp_file, java, problems, read, steps


def test_a_junit_class_with_its_life_cycle_and_helpers():
    parsed = read(
        "A.java",
        """
        package shop;
        import static com.microsoft.playwright.options.AriaRole.LINK;
        abstract class Base {
            static final String URL = System.getProperty("base.url", "https://shop.test");
            static Playwright playwright;
            static Browser browser;
            protected Page page;
            @BeforeAll static void launch() { playwright = Playwright.create(); browser = playwright.chromium().launch(); }
            @AfterAll static void stop() { if (playwright != null) playwright.close(); }
            @BeforeEach void open() {
                page = browser.newContext(new Browser.NewContextOptions().setViewportSize(800, 600)).newPage();
                page.navigate(URL + path());
            }
            @AfterEach void close() { if (page != null) { page.context().close(); } }
            String path() { return "/"; }
        }
        @Tag("shop") class ShoppingCartTest extends Base {
            private static final Logger LOG = LoggerFactory.getLogger(ShoppingCartTest.class);
            @Override String path() { return super.path() + "cart"; }
            @Test @Tag("smoke") void testAddsAnItem() { LOG.info("a"); new Cart(page).add().add("b"); }
            @Test @Disabled("later") @DisplayName("Leaves") void b() { page.getByRole(LINK).click(); }
            @Nested class WhenEmpty {
                @BeforeEach void empty() { page.reload(); }
                @Test void goesBack() { page.goBack(); }
            }
        }
        class Cart {
            private final Locator add;
            Cart(Page page) { this.add = page.locator("#add"); }
            Cart add() { return add("a"); }
            Cart add(String item) { add.fill(item); return this; }
        }
        """,
    )
    assert (parsed.title, parsed.problems) == ("Shopping cart", [])
    assert [(test.name, test.tags, test.skipped) for test in parsed.tests] == [
        ("Adds an item", ["@shop", "@smoke"], False),
        ("Leaves", ["@shop"], True),
        ("When empty: Goes back", ["@shop"], False),
    ]
    opening = ['set_viewport_size "800" "600"', 'goto "${base_url:-https://shop.test}/cart"']
    assert [steps(test) for test in parsed.tests] == [
        [*opening, 'fill locator("#add") "a"', 'fill locator("#add") "b"'],
        [*opening, 'click get_by_role("link")'],
        [*opening, "reload", "go_back"],
    ]


def test_an_nunit_class_with_options_properties_and_a_page_object():
    parsed = read(
        "A.cs",
        """
        using NUnit.Framework;
        namespace Shop.Tests;
        [TestFixture, Category("shop")]
        public class LoginTests : PageTest
        {
            #region set-up
            private LoginPage _login = null!;
            public override BrowserNewContextOptions ContextOptions() =>
                new() { BaseURL = "https://shop.test", ViewportSize = new() { Width = 800, Height = 600 } };
            [SetUp] public async Task Open() { _login = new(Page); await Page.GotoAsync(Paths.Login); }
            [TearDown] public async Task Trace() => await Context.Tracing.StopAsync(new()
                { Path = Path.Combine(TestContext.CurrentContext.WorkDirectory, $"{TestContext.CurrentContext.Test.Name}.zip") });
            #endregion
            [Test(Description = "As Ada")] public Task SignsInAsync() => _login.As(new User { Name = "ada" });
            [Test, Ignore("later")] public async Task Greets() { await _login.As(new User(), times: "2"); }
        }
        static class Paths { public const string Login = "/login"; }
        class User { public string Name { get; set; } = "guest"; }
        class Screen(IPage page) { protected ILocator Field => page.Locator("input"); }
        class LoginPage(IPage page) : Screen(page)
        {
            public async Task As(User user, string times = "1") => await Field.FillAsync(user.Name + times);
        }
        """,
    )
    assert (parsed.title, parsed.base_url, parsed.problems) == ("Login", "https://shop.test", [])
    assert [(t.name, t.description, t.tags, t.skipped, steps(t)[1:]) for t in parsed.tests] == [
        ("Signs in", "As Ada", ["@shop"], False, ['goto "/login"', 'fill locator("input") "ada1"']),
        ("Greets", "", ["@shop"], True, ['goto "/login"', 'fill locator("input") "guest2"']),
    ]


def test_xunit_sets_up_in_methods_that_have_no_attribute():
    [test] = read(
        "A.cs",
        """
        namespace Shop { public class Tests : IAsyncLifetime {
            IPlaywright _playwright; IPage _page;
            public Tests(ITestOutputHelper output) { output.WriteLine("a"); }
            public async Task InitializeAsync() {
                _playwright = await Microsoft.Playwright.Playwright.CreateAsync();
                _page = await (await _playwright.Chromium.LaunchAsync()).NewPageAsync();
            }
            public async Task DisposeAsync() { if (_page is not null) await _page.GoBackAsync(); _playwright?.Dispose(); }
            [Fact(DisplayName = "Reloads"), Trait("Category", "smoke")] public async Task A() { await _page.ReloadAsync(); }
        } }
        """,
    ).tests
    assert (test.name, test.tags, steps(test)) == ("Reloads", ["@smoke"], ["reload", "teardown", "go_back"])


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("A.java", 'class A { public static void main(String... args) { try (Playwright p = Playwright.create()) { p.chromium().launch().newPage().navigate("/"); } } }'),
        ("A.CS", 'using var p = await Playwright.CreateAsync(); var page = await (await p.Chromium.LaunchAsync()).NewPageAsync(); await Open(); Task Open() => page.GotoAsync("/");'),
        ("A.cs", 'class Program { static async Task Main() { using (var p = await Playwright.CreateAsync()) { await p.Chromium.LaunchAsync().Result.NewPageAsync().Result.GotoAsync("/"); } } }'),
    ],
)  # fmt: skip
def test_a_program_is_one_test(name, source):
    [test] = read(name, source).tests
    assert (test.name, steps(test)) == ("", ['goto "/"'])


JAVA_TEST = 'void types(String text, int n, Page page) { page.fill("a", text + (n + 1)); }'
CSHARP_TEST = 'public Task Types(string text, int n) => Page.FillAsync("a", text + (n + 1));'


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("A.java", '@ParameterizedTest @CsvSource({"a, 1", "\'b,\', 2"}) ' + JAVA_TEST),
        ("A.java", '@ParameterizedTest @CsvSource(delimiter = \'|\', textBlock = """\n a | 1\n # c\n b, | 2\n """) ' + JAVA_TEST),
        ("A.java", 'static Stream<Arguments> rows() { return Stream.of(Arguments.of("a", 1), arguments("b,", 2)); } @ParameterizedTest @MethodSource("rows") ' + JAVA_TEST),
        ("A.java", '@DataProvider(name = "r") Object[][] rows() { return new Object[][] {{"a", 1}, {"b,", 2}}; } @Test(dataProvider = "r") ' + JAVA_TEST),
        ("A.java", '@ParameterizedTest @ValueSource(strings = {"a2", "b,3"}) void types(String text, Page page) { page.fill("a", text); }'),
        ("A.cs", 'const string A = "a"; [TestCase(A, 1)] [TestCase("b,", 2)] ' + CSHARP_TEST),
        ("A.cs", '[TestMethod] [DataRow("a", 1), DataRow("b,", 2)] ' + CSHARP_TEST),
        ("A.cs", 'public static TheoryData<string, int> Rows => new() { { "a", 1 }, { "b,", 2 } }; [Theory, MemberData(nameof(Rows))] ' + CSHARP_TEST),
        ("A.cs", 'static IEnumerable<TestCaseData> Rows() { yield return new TestCaseData("a", 1); yield return new TestCaseData("b,", 2); } [TestCaseSource(nameof(Rows))] ' + CSHARP_TEST),
    ],
)  # fmt: skip
def test_each_row_of_parameters_is_a_test(name, members):
    tests = read(name, f"class Tests {': PageTest' * name.endswith('cs')} {{ {members} }}").tests
    assert [(test.name, steps(test)) for test in tests] == [
        ("Types (example 1)", ['fill locator("a").first "a2"']),
        ("Types (example 2)", ['fill locator("a").first "b,3"']),
    ]


@pytest.mark.parametrize(
    "start",
    [
        "class A {\n@Test @EnabledOnOs(MAC) void a(Page page)",
        "class A {\n@Test(expected = Error.class) void a(Page page)",
        'class A {\n@ParameterizedTest @MethodSource("Other#rows") void a(Page page)',
        "class A {\n@Test void a(Page page, Account account)",
        "package a;\n@UsePlaywright(Mine.class) class A { @Test void a(Page page)",
        "package a;\nclass A extends BaseTest { @Test void a()",
        "class A { static Page page;\n@BeforeAll static void open(Page p) { page = p; } @Test void b() {} @Test void a()",
    ],
)
def test_what_could_change_a_test_from_outside_is_reported(start):
    test = read("A.java", start + " { page.reload(); } }").tests[-1]
    assert (list(problems(test)), len(test.actions)) == ([2], 1)


def test_junit_4_takes_the_message_first():
    source = 'import static org.junit.Assert.*; class A { @Test void a(Page page) { assertEquals("why", "A", page.title()); } }'
    assert steps(read("A.java", source).tests[0]) == ['to_have_title "A" exact=True once']


def test_overloads_that_differ_only_in_their_types_are_not_guessed():
    assert "no single method" in problems(java('page.reload(); go("a");', "void go(String a) {} void go(int a) {}"))[3]


def test_an_override_may_call_playwrights_own_set_up():
    members = "public override async Task InitializeAsync() { await base.InitializeAsync(); await Page.GoBackAsync(); }"
    assert steps(csharp("await Page.ReloadAsync();", members)) == ["go_back", "reload"]


def test_conditional_compilation_is_refused_at_its_line():
    with pytest.raises(Unreadable, match="#if") as raised:
        read("A.cs", csharp_file("#if DEBUG\nawait Page.ReloadAsync();\n#endif"))
    assert raised.value.line == 3


def test_a_test_may_hand_itself_to_a_helper():
    members = "static Task Refresh(Tests test) => test.Page.ReloadAsync();"
    assert steps(csharp("await Refresh(this);", members)) == ["reload"]
