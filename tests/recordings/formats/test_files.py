"""Files as a whole: how they are saved, when they are refused, and the limits."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recordings.formats import MAX_BYTES, check, parse
from recordings.formats.parsed import Unreadable
from tests.recordings.formats.reading import (
    csharp,
    csharp_file,
    java,
    java_file,
    python,
    python_file,
    typescript,
    typescript_file,
)

SAMPLES = {
    "a.py": python_file("""
        def find(words="a"):
            return page.get_by_role("link", name=re.compile(words, re.I)).filter(has=page.locator("b")).nth(1)
        page.once("dialog", lambda dialog: dialog.accept("é"))
        with page.expect_popup() as info:
            find().click(position={"x": 1, "y": 2})
        text = info.value.locator("b").inner_text()
        assert page.title() == f'''{text}
        {os.getenv("A", "b")}'''
    """),
    "a.ts": typescript_file("""
        class Shop { constructor(private tab: Page) {} find({ words = 'é' } = {}) { return this.tab.getByText(words); } }
        const [tab] = await Promise.all([page.waitForEvent('popup'), new Shop(page).find().click({ timeout: 5 })]);
        await test.step('a', async () => { await tab.locator('b').selectOption([{ index: 1 }]); });
        await expect(tab.locator('b')).not.toHaveText([/a/i, `one
        ${process.env.A ?? 'b'}`]);
    """),
    "A.java": java_file(
        """
        Page tab = page.waitForPopup(() -> find(page, "é").click(new Locator.ClickOptions().setPosition(1, 2)));
        try (Playwright p = Playwright.create()) { assertEquals(String.format("%s", A), tab.title()); }
        """,
        'static final String A = """\n  a\n  b"""; Locator find(Page p, String a) { return p.getByText(Pattern.compile(a)); }',
    ),
    "A.cs": csharp_file(
        """
        Page.Dialog += async (_, dialog) => await dialog.AcceptAsync(@"é
        b");
        await Link.ClickAsync(new() { Position = new() { X = 1, Y = 2 } });
        Assert.That(await Page.TitleAsync(), Is.EqualTo($"{new B("a").A}"));
        """,
        'ILocator Link => Page.GetByText(new Regex("a")); record B(string A);',
    ),
    "a.jsonl": """{"browserName":"chromium","contextOptions":{"viewport":{"width":8,"height":6}}}
{"name":"click","selector":"internal:role=link[name=/é/i] >> nth=1","signals":[{"name":"popup","popupPageGuid":"b"}]}
{"name":"select","selector":"internal:label=\\"a\\"i","options":["a"],"pageGuid":"b"}""",
}
quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def refusal(name, data):
    with pytest.raises(Unreadable) as raised:
        parse(name, data if isinstance(data, bytes) else data.encode())
    return raised.value


@pytest.mark.parametrize("suffix", [".py", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"])
def test_an_extension_may_be_in_any_case(suffix):
    source = (python_file if suffix == ".py" else typescript_file)("page.reload()")
    assert len(parse("A" + suffix.upper(), source.encode()).tests[0].actions) == 1


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(("start", "line_end"), [("\ufeff", "\n"), ("", "\r\n"), ("\ufeff", "\r")])
def test_a_byte_order_mark_and_line_ends_change_nothing(name, start, line_end):
    clean = parse(name, SAMPLES[name].encode())
    assert clean.tests[0].problems == []
    assert parse(name, (start + SAMPLES[name].replace("\n", line_end)).encode()) == clean


@pytest.mark.parametrize(
    ("name", "data", "line", "cause"),
    [
        ("a.rb", b"page", 1, "not a recording"),
        ("a.py", b"\xef\xbb\xbf \r\n", 1, "empty"),
        ("a.py", "#\r# é".encode("latin-1"), 2, "UTF-8"),
        ("a.js", "page".encode("utf-16-le"), 1, "UTF-8"),
        pytest.param("a.js", b" " * (MAX_BYTES + 1), 1, "5 MB", id="large"),
    ],
)
def test_the_quick_refusals_need_no_parsing(name, data, line, cause):
    with pytest.raises(Unreadable, match=cause):
        check(name, data)
    assert refusal(name, data).line == line


@pytest.mark.parametrize(
    ("name", "source", "line", "cause"),
    [
        ("a.py", python_file('page.reload()\npage.goto("hunter2'), 4, "not valid Python"),
        ("a.ts", typescript_file("page.reload();\npage.goto('hunter2';"), 4, "not valid TypeScript"),
        ("a.js", "test('a', async ({ page }) => {\n  await page.reload();\n", 2, "not valid JavaScript"),
        ("a.ts", typescript_file(""), 2, "no steps"),
        ("a.ts", typescript_file("for (;;) page.reload();"), 3, "loop"),
        ("a.py", "answer = 42", 1, "has no test"),
    ],
)
def test_a_file_with_nothing_to_use_is_refused_with_the_line_and_cause(name, source, line, cause):
    check(name, source.encode())
    error = refusal(name, source)
    assert (error.line, cause in error.message, "hunter2" in error.message) == (line, True, False)


def fan_out(leaf):
    calls = "".join(f"def f{level + 1}(): " + f"f{level}(); " * 10 + "\n" for level in range(12))
    return python_file(f"def f0(): {leaf}\n{calls}f12()")


LIMITS = {
    "brackets.js": ("(" * 5000 + "1" + ")" * 5000, "100 levels"),
    "brackets.py": ("(" * 5000 + "1" + ")" * 5000, "100 levels"),
    "chain.py": ("a" + ".b" * 50_000, "100 levels"),
    "nested_recursion.js": ("function f() {" + "g(" * 40 + "f()" + ")" * 40 + "} f()", "100 levels"),
    "recursion.py": ("def f(): f()\nf()", "20 calls"),
    "steps.py": (fan_out("page.reload()"), "10,000 steps"),
    "calls.py": (fan_out("pass"), "500,000 operations"),
    "text.js": ("let a = 'a';" + "a += a;" * 99, "20,000,000 characters"),
    "locator.py": (python_file('a = page.locator("a")\n' + "a = a.or_(a)\n" * 99), "50 parts"),
    "rows.py": ("import pytest\n" + "@pytest.mark.parametrize('a', [1, 2])\n" * 99 + "def test(a): 1", "1,000 tests"),
    "long.py": ("page.reload()\n" * 60_000, "300,000 words and symbols"),
    "placeholders.py": ("f'" + "{a}" * 201 + "'", "200 placeholders"),
    "brackets.java": (java_file("a(" * 5000 + ")" * 5000 + ";"), "100 levels"),
    "classes.cs": ("class A {" * 500 + "}" * 500, "100 levels"),
    "inheritance.java": ("class A extends A {}", "100 levels"),
    "constructor.cs": (csharp_file("new A();", "class A { A a = new A(); }"), "20 calls"),
    "brackets.jsonl": ('{"a":' * 50_000, "100 levels"),
    "locator.jsonl": (json.dumps({"name": "check", "selector": "a >> " * 99 + "a"}), "50 parts"),
    "problems.py": ("f()\n" * 10_001, "10,000 problems"),
}


@pytest.mark.parametrize("name", LIMITS)
def test_going_past_a_limit_is_refused_by_its_name(name):
    source, limit = LIMITS[name]
    assert f"the limit is {limit}" in refusal(name, source).message


@quick
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")))
def test_any_text_survives_as_a_literal(text):
    template = text.replace("\\", "\\\\").replace("`", "\\`").replace("$", "\\$").replace("\r", "\\r")
    for test in (
        python(f"page.fill('a', {text!r})"),
        typescript(f"page.fill('a', {json.dumps(text)})"),
        java(f'page.fill("a", {json.dumps(text)});'),
        csharp(f'await Page.FillAsync("a", {json.dumps(text)});'),
        parse("a.js", f"page.fill('a', `{template}`)".encode()).tests[0],
    ):
        assert test.actions[0].step.values == (text,)


@settings(quick, max_examples=200)
@given(st.sampled_from(list(SAMPLES)), st.data())
def test_a_mangled_file_is_read_or_refused_and_nothing_else(name, data):
    source = SAMPLES[name].encode()
    start, other = (data.draw(st.integers(0, len(source))) for _ in range(2))
    patch = data.draw(st.binary(max_size=3) | st.integers(0, 30).map(lambda size: source[other : other + size]))
    with contextlib.suppress(Unreadable):
        assert parse(name, source[:start] + patch + source[start + data.draw(st.integers(0, 30)) :]).tests
