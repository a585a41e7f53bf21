"""Finding a statement in a file that has moved on, the diff, and writing."""

import subprocess

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.model.locators import ByRole, ByText, Filter, Locator, Nth, selector
from healing.patches.folder import SuiteFolder
from healing.patches.syntax import Unpatchable
from recordings.formats import parse
from tests.healing.patches.suites import Suite, route

CLICK = 'page.locator("#a").click()\n'


def test_a_statement_is_followed_when_it_moves_and_skipped_when_it_changes(tmp_path):
    suite = Suite(tmp_path, {"a.py": CLICK * 2 + CLICK.replace("#a", "#b")}).ran("#a", 2, "#new").ran("#b", 3, "#c")
    (tmp_path / "a.py").write_text("import re\n\n" + CLICK * 2 + 'page.locator("#b").hover()\n')

    assert suite.write() == "The line has changed since it last ran."
    assert suite.text() == "import re\n\n" + CLICK + CLICK.replace("#a", "#new") + 'page.locator("#b").hover()\n'


def test_a_line_that_one_heal_gave_the_old_text_of_another_is_not_patched_again(tmp_path):
    suite = Suite(tmp_path, {"a.py": CLICK + CLICK.replace("#a", "#b")}).ran("#a", 1, "#b").ran("#b", 2, "#c")

    assert (suite.write(), suite.text()) == ("", CLICK.replace("#a", "#b") + CLICK.replace("#a", "#c"))


def test_a_click_that_a_formatter_has_rewrapped_is_not_added_again(tmp_path):
    suite = Suite(tmp_path, {"a.py": CLICK}).ran("#a", 1, route("#a", "#more"))
    (tmp_path / "a.py").write_text("page.locator(\n    '#more',\n).click()\n" + CLICK)

    assert not suite.patch().files


def test_no_path_leaves_the_folder(tmp_path):
    (tmp_path / "outside.py").write_text(CLICK)
    suite = Suite(tmp_path / "suite", {"a.py": CLICK, "node_modules/b.js": CLICK}).ran("#a", 1, "#b")
    (suite.root / "link.py").symlink_to(tmp_path / "outside.py")
    (own,) = suite.uses

    for path in ("../outside.py", str(tmp_path / "outside.py"), "link.py", "node_modules/b.js", "gone.py", "a\0.py"):
        assert suite.site((path, 1)) is None
        site = own.use.built[0].model_copy(update={"path": path})
        suite.uses = [own.model_copy(update={"use": own.use.model_copy(update={"built": (site,)})})]
        assert suite.write()
    assert (tmp_path / "outside.py").read_text() == CLICK


def test_writing_keeps_the_mode_and_changes_no_file_if_one_has_just_changed(tmp_path):
    suite = Suite(tmp_path, {"a.py": CLICK, "b.py": CLICK}).ran("#a", 1, "#b").ran("#a", ("b.py", 1), "#b")
    (tmp_path / "a.py").chmod(0o750)
    patch = suite.patch()
    (tmp_path / "b.py").write_text(f"{CLICK}# More\n")

    with pytest.raises(Unpatchable, match=r"b\.py has just changed"):
        SuiteFolder(tmp_path).write(patch.files)
    assert suite.text() == CLICK and len(list(tmp_path.iterdir())) == 2
    assert suite.write() == "" and (tmp_path / "a.py").stat().st_mode & 0o777 == 0o750


@pytest.mark.parametrize("name", ["a.py", 'my tests/é "a".py'])
@pytest.mark.parametrize("text", [CLICK, f"\ufeff{CLICK}x = '\f'\n".replace("\n", "\r\n"), CLICK.rstrip()])
def test_git_applies_the_diff_in_a_folder_of_a_repository(tmp_path, name, text):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    suite = Suite(tmp_path / "e2e", {name: text}).ran("#a", 1, route("#b", "#more"))
    (file,) = suite.patch().files

    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=file.diff.encode(), cwd=suite.root, check=True)

    end = "\r\n" if "\r" in text else "\n"
    assert suite.text(name) == text.replace(
        'page.locator("#a")', f'page.locator("#more").click(){end}page.locator("#b")'
    )


TRICKS = st.sampled_from(
    ['"', "'", "`", "\\", "${", "{", "}", "\n", "\r", "\u2028", "\u202e", '").click(); ("', "😀", "#"]
)
WORDS = st.lists(
    TRICKS | st.text(st.characters(codec="utf-8", exclude_characters="\0•"), max_size=3), min_size=1, max_size=4
)
TEXTS = WORDS.map(lambda words: "a" + "".join(words))
FINDERS = st.one_of(
    st.builds(selector, TEXTS),
    st.builds(ByText, kind=st.sampled_from(["text", "label", "title"]), text=TEXTS, exact=st.booleans()),
    st.builds(ByRole, kind=st.just("role"), role=st.sampled_from(["row", "link"]), name=st.none() | TEXTS),
)
NARROWERS = st.builds(Filter, kind=st.just("filter"), has_text=TEXTS) | st.builds(
    Nth, kind=st.just("nth"), index=st.integers(-1, 2)
)
LOCATORS = st.builds(
    lambda first, rest: Locator(parts=(first, *rest)), FINDERS, st.lists(FINDERS | NARROWERS, max_size=3)
)
FILES = {
    "test_a.py": "def test_a(page):\n    (\n        page\n        .locator('#a')\n        .click()\n    )\n"
    "    page.locator('#z').fill('kept')\n",
    "a.spec.ts": 'test("a", async ({page}) => {\n\tawait page.locator("#a").click()\n'
    '\tawait page.locator("#z").fill("kept")\n})\n',
}


@settings(max_examples=120, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(list(FILES)), st.lists(LOCATORS, min_size=2, max_size=3), st.none() | LOCATORS, st.booleans())
def test_the_importer_reads_a_patched_file_as_its_heal_and_nothing_else(tmp_path, name, locators, menu, is_windows):
    """Each heal is patched into what the one before it left, so the calls that are rewritten are of every kind."""
    text = "\ufeff" + FILES[name].replace("\n", "\r\n") if is_windows else FILES[name]

    def read():
        parsed = parse(name, text.encode())
        assert not parsed.problems and not parsed.tests[0].problems
        return parsed.tests[0].actions

    for new in locators:
        click, fill = read()
        menus = [menu] if menu and new is locators[-1] else []
        suite = Suite(tmp_path, {name: text}).ran(click.step.target.locators[0], click.line, route(new, *menus))
        if reason := suite.write():
            # With no line of its own for each part, two equal calls cannot be told apart.
            assert "not clear which" in reason
            return
        text = suite.text()
        assert [each.step.target.locators[0] for each in read()[:-1]] == [*menus, new]
        assert read()[-1].step == fill.step
        assert text.startswith("\ufeff") == is_windows and text.count("\r\n") == text.count("\n") * is_windows
