"""Each statement as Java and C# write it comes to the steps that it does in Python."""

import pytest

from recordings.formats import Unreadable
from tests.recordings.formats.reading import csharp, java, problems, python, steps

SAME = [
    (
        'page.get_by_role("menuitemcheckbox", name=re.compile("^a", re.I), exact=True).first.dblclick()',
        'page.getByRole(AriaRole.MENUITEMCHECKBOX, new Page.GetByRoleOptions().setName(Pattern.compile("^a", Pattern.CASE_INSENSITIVE)).setExact(true)).first().dblclick();',
        'await Page.GetByRole(AriaRole.Menuitemcheckbox, new() { NameRegex = new Regex("^a", RegexOptions.IgnoreCase), Exact = true }).First.DblClickAsync();',
    ),
    (
        'page.locator("a").click(button="right", modifiers=["ControlOrMeta"], position={"x": 1, "y": 2}, timeout=5000)',
        'page.locator("a").click(new Locator.ClickOptions().setButton(MouseButton.RIGHT).setModifiers(Arrays.asList(KeyboardModifier.CONTROLORMETA)).setPosition(1, 2).setTimeout(5_000.0));',
        'await Page.Locator("a").ClickAsync(new LocatorClickOptions { Button = MouseButton.Right, Modifiers = new[] { KeyboardModifier.ControlOrMeta }, Position = new Position { X = 1, Y = 2 }, Timeout = 5000f });',
    ),
    (
        'page.locator("li").filter(has_text="a", has=page.locator("b")).or_(page.locator("i")).hover()',
        'page.locator("li").filter(new Locator.FilterOptions().setHasText("a").setHas(page.locator("b"))).or(page.locator("i")).hover();',
        'await Page.Locator("li").Filter(new() { HasTextString = "a", Has = Page.Locator("b") }).Or(Page.Locator("i")).HoverAsync();',
    ),
    (
        'page.select_option("a", label="A"); page.set_input_files("b", ["a/b.pdf"]); page.set_input_files("b", [])',
        'page.selectOption("a", new SelectOption().setLabel("A")); page.setInputFiles("b", new Path[] {Paths.get("a", "b.pdf")}); page.setInputFiles("b", new Path[0]);',
        'await Page.SelectOptionAsync("a", new[] { new SelectOptionValue { Label = "A" } }); await Page.SetInputFilesAsync("b", [Path.Combine("a", "b.pdf")]); await Page.SetInputFilesAsync("b", new string[] { });',
    ),
    (
        'page.goto("/", wait_until="networkidle"); page.keyboard.press("Tab"); page.mouse.wheel(0, -5); time.sleep(2); page.set_viewport_size({"width": 8, "height": 6})',
        'page.navigate("/", new Page.NavigateOptions().setWaitUntil(WaitUntilState.NETWORKIDLE)); page.keyboard().press("Tab"); page.mouse().wheel(0, -5); Thread.sleep(2000L); page.setViewportSize(8, 6);',
        'await Page.GotoAsync("/", new() { WaitUntil = WaitUntilState.NetworkIdle }).ConfigureAwait(false); Page.Keyboard.PressAsync("Tab").Wait(); await Page.Mouse.WheelAsync(0, -5); await Task.Delay(TimeSpan.FromSeconds(2)); await Page.SetViewportSizeAsync(8, 6);',
    ),
    (
        'expect(page.locator("a")).not_to_have_text(["a"], ignore_case=True); expect(page).to_have_url("/"); expect(page.locator("a")).to_be_in_viewport()',
        'assertThat(page.locator("a")).not().hasText(new String[] {"a"}, new LocatorAssertions.HasTextOptions().setIgnoreCase(true)); PlaywrightAssertions.assertThat(page).hasURL("/"); assertThat(page.locator("a")).isInViewport();',
        'await Expect(Page.Locator("a")).Not.ToHaveTextAsync(new List<string> { "a" }, new() { IgnoreCase = true }); await Assertions.Expect(Page).ToHaveURLAsync("/"); await Microsoft.Playwright.Assertions.Expect(Page.Locator("a")).ToBeInViewportAsync();',
    ),
    (
        """page.fill("a", f"{os.getenv('A', 'b')}/2 {{%}}{os.getenv('B')}")""",
        'page.fill("a", String.format("%s/%d {%%}", System.getenv("A") != null ? System.getenv("A") : "b", 2) + System.getenv().get("B"));',
        """await Page.FillAsync("a", $"{Environment.GetEnvironmentVariable("A") ?? "b"}/{2} {{%}}" + string.Format("{0}", System.Environment.GetEnvironmentVariable("B") ?? throw new Exception()));""",
    ),
    (
        r"""page.fill("a", 'é\t"x"\\\n  y')""",
        'page.fill("a", """\n    \\u00e9\\t"x"\\\\  \n      y""");',
        'await Page.FillAsync("a", "\\u00e9\\t" + @"""x""\\" + """\n    \n      y\n    """);',
    ),
    (
        'assert page.title() == "A"; assert "b" in page.url; assert not page.is_visible("a"); assert page.locator("a").count() > 1',
        'Assertions.assertEquals("A", page.title(), "why"); assertTrue(page.url().contains("b")); assertFalse(page.isVisible("a")); assertThat(page.locator("a").count()).isGreaterThan(1);',
        'Assert.AreEqual("A", await Page.TitleAsync(), "why"); Assert.That(Page.Url, Does.Contain("b")); Assert.That(await Page.IsVisibleAsync("a"), Is.Not.True); Assert.Greater(await Page.Locator("a").CountAsync(), 1);',
    ),
    (
        'assert "b" in page.url; assert "b" in page.url; assert page.url != "c"',
        'assertThat(page.url()).contains("b"); assert page.url().contains("b"); assertFalse("c".equals(page.url()));',
        'Assert.Contains("b", Page.Url); StringAssert.Contains(Page.Url, "b"); Page.Url.Should().NotBe("c");',
    ),
    (
        'with page.expect_popup(timeout=9) as info: page.click("a")\nhelp = info.value\nhelp.reload()',
        'Page help = page.waitForPopup(new Page.WaitForPopupOptions().setTimeout(9), () -> page.click("a")); help.reload();',
        'var help = await Page.RunAndWaitForPopupAsync(() => Page.ClickAsync("a"), new() { Timeout = 9 }); await help.ReloadAsync();',
    ),
    (
        'with page.expect_download() as info: page.locator("a").click()\nassert info.value.suggested_filename == "a"',
        'Download file = page.waitForDownload(page.locator("a")::click); assertEquals("a", file.suggestedFilename());',
        'var task = Page.WaitForDownloadAsync(); await Page.Locator("a").ClickAsync(); var file = await task; Assert.Equal("a", file.SuggestedFilename);',
    ),
    (
        'with page.expect_file_chooser() as info: page.click("a")\ninfo.value.set_files("a")',
        'page.waitForFileChooser(() -> { page.click("a"); }).setFiles(Path.of("a"));',
        'var chooser = await Page.RunAndWaitForFileChooserAsync(async () => { await Page.ClickAsync("a"); }); await chooser.SetFilesAsync("a");',
    ),
    (
        'page.once("dialog", lambda d: d.dismiss()); page.on("dialog", lambda d: d.accept())',
        'page.onceDialog(d -> { System.out.println(String.format("%s", d.message())); d.dismiss(); }); page.onDialog(Dialog::accept);',
        "Page.Dialog += Once; void Once(object sender, IDialog d) { d.DismissAsync(); Page.Dialog -= Once; } Page.Dialog += async (_, d) => await d.AcceptAsync();",
    ),
    (
        'page.frame(name="f").click("a")',
        'page.frame("f").click("a");',
        'await Page.Frame("f")!.ClickAsync("a");',
    ),
]
REPORTED = [
    (java, 'for (String a : "hunter2".split(",")) page.reload();', "computed"),
    (java, 'if (System.getenv("hunter2") != null) page.reload();', "branch"),
    (java, 'if (page.querySelector("hunter2") != null) page.reload();', "branch"),
    (java, 'if (page.isVisible("a")) { return 1; }', "Returning"),
    (java, "try { page.reload(); } catch (Exception e) {}", "Catching"),
    (java, 'new LoginPage(page).logIn("hunter2");', "LoginPage is not defined"),
    (java, 'page.fill("a", String.format("%05d hunter2", 1));', "computed"),
    (java, 'page.fill("a", "hunter2" + UUID.fromString("a"));', "fromString"),
    (java, 'page.waitForRequest("hunter2", () -> page.reload());', "request"),
    (java, 'assertThat(page.title(), equalTo("hunter2"));', "equalTo is not defined"),
    (java, 'assertThat(page.locator("hunter2"));', "incomplete"),
    (java, 'assertEquals(2, page.locator("hunter2").count(), 1);', "argument"),
    (java, 'fail("hunter2");', "Raising"),
    (csharp, "while (true) await Page.ReloadAsync();", "loop"),
    (csharp, 'await Page.EvaluateAsync<int>("hunter2");', "runs a script"),
    (csharp, 'await Page.FillAsync("a", $"hunter2{1,5}");', "alignment"),
    (csharp, 'Assert.That(Page.Url, Is.EqualTo("hunter2").IgnoreCase);', "constraint"),
    (csharp, 'Assert.Equal("hunter2", Page.Url, ignoreCase: true);', "option"),
    (csharp, "Page.Popup += (_, popup) => popup.CloseAsync();", "assignment"),
    (csharp, "var i = 0; i++;", "expression"),
]


@pytest.mark.parametrize(("py", "jv", "cs"), SAME, ids=range(len(SAME)))
def test_a_statement_means_what_it_does_in_python(py, jv, cs):
    expected = steps(python(py))
    assert steps(java(jv)) == expected
    assert steps(csharp(cs)) == expected


@pytest.mark.parametrize(("language", "statement", "cause"), REPORTED)
def test_a_statement_is_reported_at_its_line_without_its_strings_and_the_rest_is_kept(language, statement, cause):
    step = "page.reload();" if language is java else "await Page.ReloadAsync();"
    test = language(f"{step}\n{statement}\n{step}")
    [(line, message)] = problems(test).items()
    assert (line, cause in message, "hunter2" in message) == (4, True, False), message
    assert (test.actions[0].line, test.actions[-1].line) == (3, 5)


def test_assertions_that_are_grouped_are_soft():
    expected = ['to_have_title "A" exact=True once softly']
    assert steps(java('assertAll("all", () -> assertEquals("A", page.title()));')) == expected
    assert steps(csharp('Assert.Multiple(async () => { await Expect(Page).ToHaveTitleAsync("A"); });')) == [
        'to_have_title "A" softly'
    ]


def test_a_pasted_non_breaking_space_is_named_as_the_cause():
    with pytest.raises(Unreadable, match="non-breaking space"):
        java('page.fill("#a",\xa0"b");')


def test_a_frame_by_address_is_read_as_in_python():
    tests = java('page.frameByUrl("**/b").click("a");'), csharp('await Page.FrameByUrl("**/b").ClickAsync("a");')
    expected = python('page.frame(url="**/b").click("a")')
    assert [(test.actions, test.problems) for test in tests] == [(expected.actions, expected.problems)] * 2
