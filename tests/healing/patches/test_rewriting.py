"""What a heal makes of the line that built its locator."""

import pytest

from engine.model.locators import FIRST_MATCH, chain, selector
from tests.healing.patches.suites import Suite, locator, route

SAVE, CHANGES = 'get_by_role("button", name="Save")', 'get_by_role("button", name="Save changes")'
ROW, MORE = 'get_by_role("row").filter(has_text="Acme")', 'get_by_role("button", name="More")'
ANY_SAVE = chain(selector("#save"), FIRST_MATCH)

# fmt: off
PYTHON = [
    ("page.get_by_role('button', name='Save').click()  # é", SAVE, CHANGES,
     "page.get_by_role('button', name='Save changes').click()  # é"),
    ('é = page.locator("#save")', "#save", SAVE, 'é = page.get_by_role("button", name="Save")'),
    ('x = page.get_by_role(role="button", name="Save", exact=False)', SAVE, 'get_by_test_id("save")',
     'x = page.get_by_test_id("save")'),
    ('x = page.get_by_role(\n    "button",\n    name="Save",  # The form\'s\n)', SAVE,
     'get_by_role("button", name="Save", exact=True)',
     'x = page.get_by_role(\n    "button",\n    name="Save",\n    exact=True,  # The form\'s\n)'),
    ('x = page.locator(("#save"))', "#save", SAVE, 'x = page.get_by_role("button", name="Save")'),
    ('x = page.locator("#save").first', 'locator("#save").first', SAVE, 'x = page.get_by_role("button", name="Save")'),
    ('x = (\n    page.locator("form")\n    .locator("#save")\n)', 'locator("form").locator("#save")',
     'locator("form").locator("footer").locator("#save")',
     'x = (\n    page.locator("form")\n    .locator("footer")\n    .locator("#save")\n)'),
    ('page.locator("tr", has_text=name).locator(".del").click()', 'locator("tr", has_text="Acme").locator(".del")',
     'locator("li").filter(has_text="Acme").locator(".del")', 'page.locator("li", has_text=name).locator(".del").click()'),
    ('page.get_by_label(field).fill("Name")', 'get_by_label("Name")', 'get_by_placeholder("Name")',
     'page.get_by_placeholder(field).fill("Name")'),
    ('page.frame_locator("#a").locator("#b").click()', 'frame_locator("#a").locator("#b")',
     'frame_locator("#c").locator("#b")', 'page.frame_locator("#c").locator("#b").click()'),
    ('expect(page.get_by_test_id("total")).to_have_text("total")', 'get_by_test_id("total")', 'get_by_test_id("sum")',
     'expect(page.get_by_test_id("sum")).to_have_text("total")'),
    ('x = page.get_by_test_id("total")', '[data-qa="total"]', '[data-qa="sum"]', 'x = page.get_by_test_id("sum")'),
    ('x = page.get_by_test_id("total")', '[data-qa="total"]', 'get_by_test_id("sum")',
     "x = page.locator('[data-testid=\"sum\"]')"),
    ('page.click("#save")', ANY_SAVE, "#submit", 'page.click("#submit")'),
    ('page.click("#save")', ANY_SAVE, SAVE, 'page.get_by_role("button", name="Save").click()'),
    ('page.fill("#save", "x", timeout=5)', ANY_SAVE, 'get_by_label("A")', 'page.get_by_label("A").fill("x", timeout=5)'),
    ('if page.locator("#save").is_visible():\n    pass', "#save", "#a", 'if page.locator("#a").is_visible():\n    pass'),
]
JAVASCRIPT = [
    ("await page.locator('#save').click();", "#save", SAVE, "await page.getByRole('button', { name: 'Save' }).click();"),
    ('x = page.getByRole("button", {name: "Save", exact: true})', 'get_by_role("button", name="Save", exact=True)',
     CHANGES, 'x = page.getByRole("button", {name: "Save changes"})'),
    ("x = page.getByRole('button', {\n  name: 'Save',\n})", SAVE, 'get_by_role("link", name="Save", include_hidden=True)',
     "x = page.getByRole('link', {\n  name: 'Save',\n  includeHidden: true,\n})"),
    ("x = page.getByRole('button', { name: /save/i })", 'get_by_role("button", name=/save/i)',
     'get_by_role("link", name=/save/i).last', "x = page.getByRole('link', { name: /save/i }).last()"),
    ("x = page.getByRole('button', { name })", SAVE, 'get_by_role("link", name="Save")',
     "x = page.getByRole('link', { name })"),
    ("await page.click('#save', { force: true })", ANY_SAVE, SAVE,
     "await page.getByRole('button', { name: 'Save' }).click({ force: true })"),
    ("class A {\n  readonly x: Locator = this.page.locator('#save');\n}", "#save", "#a",
     "class A {\n  readonly x: Locator = this.page.locator('#a');\n}"),
]
SKIPPED = [
    ("page.get_by_role('button', name=label).click()", SAVE, CHANGES, "built at run time"),
    ("page.locator(f'#{name}').click()", "#save", SAVE, "built at run time"),
    ("page.get_by_role('button', **options).click()", SAVE, CHANGES, "built at run time"),
    ("page.click(SAVE)", ANY_SAVE, SAVE, "built at run time"),
    ("page.get_by_role('row').filter(has_text=name).locator('a').click()", f'{ROW}.locator("a")',
     f'{ROW}.get_by_label("Delete Acme")', "only knows at run time"),
    ("expect(page.get_by_text('Saved')).to_be_visible()", 'get_by_text("Saved")', 'get_by_text("Failed")',
     "what the check expects"),
    ("expect(page.locator('text=Saved')).not_to_be_visible()", "text=Saved", "#toast", "what the check expects"),
    ("page.wait_for_selector('#save')", ANY_SAVE, SAVE, "takes only a selector"),
    ("page.get_by_text(a).drag_to(page.get_by_text(b))", 'get_by_text("A")', 'get_by_title("A")', "not clear which"),
    ("page.locator('#save').click()", "#save", "get_by_text(/save/)", "does not import re"),
    ("page.locator('#save').click()", "#save", 'get_by_text("Hi ••••••")', "holds a secret"),
    ("page.locator('#save').click()", "#save", route("#save", MORE, kind="dismiss"), "closes a notice"),
    ("ok and page.locator('#save').click()", "#save", route("#save", MORE), "no line can be added"),
]
# fmt: on


@pytest.mark.parametrize(
    ("name", "before", "old", "new", "after"),
    [*(("a.py", *case) for case in PYTHON), *(("a.ts", *case) for case in JAVASCRIPT)],
)
def test_only_what_changed_is_rewritten_in_the_lines_own_style(tmp_path, name, before, old, new, after):
    suite = Suite(tmp_path, {name: before}).ran(old, 2 if before.startswith("class") else 1, new)

    assert (suite.write(), suite.text()) == ("", after)


@pytest.mark.parametrize(("line", "old", "new", "reason"), SKIPPED)
def test_what_cannot_be_patched_safely_is_skipped_with_a_reason(tmp_path, line, old, new, reason):
    suite = Suite(tmp_path, {"a.py": line}).ran(old, 1, new)

    assert reason in suite.write() and suite.text() == line


PAGES = {
    "pages/list.py": """
        class ListPage:
            def __init__(self, page):
                self.page = page
                self.export_link = page.get_by_role("link", name="Export")

            def row(self, name):
                return self.page.get_by_role("row").filter(has_text=name)

            async def export(self):
                async with self.page.expect_download():
                    await self.export_link.click()

            def press(self, control):
                control.click()
        """,
    "test_list.py": """
        def test_rows(page, invoices):
            invoices.row("Acme").get_by_role("button", name="Save").click()
            invoices.row("Acme").get_by_role("link").click()
            expect(invoices.export_link).to_be_visible()
            invoices.export_link.click()
            expect(invoices.export_link).not_to_be_visible()
        """,
}
EXPORT = 'get_by_role("link", name="Export")'


def in_test(line):
    return "test_list.py", line


def test_each_part_is_patched_in_the_file_that_built_it(tmp_path):
    suite = Suite(tmp_path, PAGES)
    item = 'get_by_role("listitem").filter(has_text="Acme")'
    suite.ran(f"{ROW}.{SAVE}", [7, 7, in_test(2)], f"{item}.{CHANGES}")
    suite.ran(f'{ROW}.get_by_role("link")', [7, 7, in_test(3)], f'{item}.get_by_role("link")')

    assert suite.write() == ""
    assert 'return self.page.get_by_role("listitem").filter(has_text=name)\n' in suite.text()
    assert f'invoices.row("Acme").{CHANGES}.click()\n' in suite.text("test_list.py")


def test_a_row_that_the_healer_names_in_its_own_way_stays_as_it_is_written(tmp_path):
    row = 'get_by_role("row").filter(has=page.get_by_text("Acme", exact=True))'
    suite = Suite(tmp_path, PAGES).ran(f"{ROW}.{SAVE}", [7, 7, in_test(2)], route(f"{row}.{CHANGES}", f"{row}.{MORE}"))

    assert [file.path for file in suite.patch().files] == ["test_list.py"] and suite.write() == ""
    assert f'invoices.row("Acme").{MORE}.click()\n    invoices.row("Acme").{CHANGES}' in suite.text("test_list.py")


def test_a_shared_line_stays_unless_all_its_uses_were_healed_alike(tmp_path):
    suite = Suite(tmp_path, PAGES)
    suite.ran(f"{ROW}.{SAVE}", [7, 7, in_test(2)], f'get_by_role("listitem").filter(has_text="Acme").{CHANGES}')
    suite.ran(f'{ROW}.get_by_role("link")', [7, 7, in_test(3)])

    assert "also serves" in suite.write() and not suite.patch().files
    assert SAVE in suite.text("test_list.py") and '"row"' in suite.text()


def test_a_locator_that_leaves_a_shared_scope_starts_from_the_page(tmp_path):
    source = "test('a', async ({ page }) => {\n  const form = page.locator('form');\n  await form.locator('#a').click();\n});"
    suite = Suite(tmp_path, {"a.js": source}).ran('locator("form").locator("#a")', [2, 3], SAVE)

    assert suite.write() == ""
    assert suite.text() == source.replace("form.locator('#a')", "page.getByRole('button', { name: 'Save' })")


def test_a_menu_is_opened_once_before_the_lines_that_need_it(tmp_path):
    suite, behind = Suite(tmp_path, PAGES), route(EXPORT, MORE)
    suite.ran(EXPORT, 4, behind, used=11, test="other")
    for line in (4, 5, 6):
        suite.ran(EXPORT, 4, behind, used=in_test(line))
    suite.ran(f"{ROW}.{SAVE}", [7, 7, in_test(2)], route(f"{ROW}.{SAVE}", f"{ROW}.{MORE}", kind="hover"))

    assert suite.write() == ""
    assert f"            await self.page.{MORE}.click()\n            await self.export_link.click()" in suite.text()
    lines = [line.strip() for line in suite.text("test_list.py").splitlines()]
    assert lines[1] == f'invoices.row("Acme").{MORE}.hover()' and len(lines) == 8
    assert lines[4:6] == [f"invoices.export_link.page.{MORE}.click()", "expect(invoices.export_link).to_be_visible()"]


def test_no_menu_is_opened_in_a_helper_that_presses_other_controls_too(tmp_path):
    suite = Suite(tmp_path, PAGES).ran(EXPORT, 4, route(EXPORT, MORE), used=14).ran(ROW, 7, used=14)

    assert "also serves" in suite.write()


def test_a_column_tells_two_calls_of_a_line_apart(tmp_path):
    line = "await page.getByText(a).dragTo(page.getByText(b));"
    suite = Suite(tmp_path, {"a.js": line}).ran(locator('get_by_text("B")'), ("a.js", 1, 37), 'get_by_title("B")')

    assert (suite.write(), suite.text()) == ("", line.replace("getByText(b)", "getByTitle(b)"))
