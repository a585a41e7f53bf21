import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.actions.phrases import phrase, read_phrase
from pacts_web.workers.loop import work
from recordings.formats import Unreadable, parse
from recordings.formats.selenium.commands import READERS
from recordings.uploads import upload
from tests.recordings.formats.reading import problems, steps

A = 'locator("#a").first'
B = 'locator("#b").first'


def command(row):
    if isinstance(row, dict):
        return row
    return dict(zip(("command", "target", "value"), row.split("|"), strict=False))


def source(tests, **root):
    """Each command has a line of its own, and the first is on line 2."""
    listed = [{"id": name, "name": name, "commands": [command(row) for row in rows]} for name, rows in tests.items()]
    text = json.dumps({"version": "2.0", "url": "http://127.0.0.1:1", **root, "tests": listed})
    return text.replace('{"command"', '\n{"command"').encode()


def read(*rows, **root):
    test = parse("a.side", source({"one": ["open|/", *rows]}, **root)).tests[0]
    del test.actions[0]
    return test


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["type|id=a| one\\ntwo ", "//click|id=a", "", "echo|hi"], [f'set_value {A} "one\\ntwo"']),
        (["type|name=a|C:\\fakepath\\new.txt"], ['set_input_files locator("[name=\\"a\\"]").first "new.txt"']),
        (["sendKeys|id=a|x${KEY_LEFT}y${KEY_TAB}z"], [f'press_sequentially {A} "x" append=True', f'press {A} "ArrowLeft"', f'press_sequentially {A} "y"', f'press {A} "Tab"', 'keyboard_type "z"']),
        (["sendKeys|id=a|${KEY_CTRL}a${KEY_NULL}${KEY_DEL}"], [f'press {A} "Control+a"', f'press {A} "Delete"']),
        (["select|id=a|x=y", "click|css=option:nth-child(2)", "select|id=a|value=v", "select|id=a|index=1"], [f'select_option {A} "x=y" by=label', f'select_option {A} "v" by=value', f'select_option {A} "1" by=index']),
        (["click|id=a", "click|id=a", "doubleClick|id=a"], [f"dblclick {A}"]),
        (["mouseDownAt|id=a|3,4", "mouseMoveAt|id=a|3,4", "mouseUpAt|id=a|3,4", "click|id=a"], [f"click {A}"]),
        (["mouseOver|id=a", "mouseOut|id=a", "click|id=b"], [f"hover {A}", f"click {B}"]),
        (["dragAndDropToObject|id=a|id=b"], [f"drag {A}", f"drop {B}"]),
        (["store|a|field", 'storeJson|{"n": [7]}|o', "type|id=${field}|${o.n[0]} ${USER}"], [f'set_value {A} "7 ${{USER}}"']),
        (["store|old|t", "storeText|id=a|t", "store|${t}!|u", "assert|u|Hi!"], [f'inner_text {A} "t" rules=selenium', 'store "${t}!" "u"', 'to_equal "${u}" "Hi!"']),
        (["storeAttribute|//a[@x]@href|h", "storeXpathCount|//a|n"], ['get_attribute locator("xpath=//a[@x]").first "href" "h" rules=selenium', 'count locator("xpath=//a") "n" rules=selenium']),
        (["assertText|id=a|Hi", "waitForText|id=a|1${nbsp}kg"], [f'to_have_text {A} "Hi" rules=selenium once', f'to_have_text {A} "1 kg" rules=selenium']),
        (["setSpeed|200", "click|id=a", "verifyChecked|id=a"], [f"click {A}", 'wait_for_timeout "200"', f"to_be_checked {A} rules=selenium once softly"]),
        (["addSelection|id=a|value=v", "removeSelection|id=a|index=0"], [f'add_selection {A} "v" by=value', f'remove_selection {A} "0" by=index']),
        (["click|id=a", "waitForElementNotPresent|id=b|900"], [f"click {A}", f"not to_be_attached {B} rules=selenium within 900"]),
        (["selectFrame|id=b", "selectFrame|index=2", "selectFrame|relative=parent", "check|id=a", "open|/", "check|id=a"], [f"check {B}.content_frame.{A} rules=selenium", 'goto "/" rules=selenium', f"check {A} rules=selenium"]),
        (["runScript|window.scrollTo(0,120.6)", "pause|20", "close"], ['scroll_window "0" "121" rules=selenium', 'wait_for_timeout "20"']),
        (["chooseCancelOnNextPrompt", "click|id=a", "assertPrompt|Name?", "webdriverAnswerOnVisiblePrompt|Ada"], ['answer_dialog "Ada"', 'answer_only_if "Name?"', f"click {A}", 'dialog_said "Name?"']),
        (["click|id=a", "dismissConfirmation", "assertAlert|Kept"], ["dismiss_dialog", "accept_dialog", 'answer_only_if "Kept"', f"click {A}", "dialog_opened", 'dialog_said "Kept"']),
        (["storeWindowHandle|root", {"command": "click", "target": "id=a", "opensWindow": True, "windowHandleName": "w"}, "selectWindow|handle=${w}", "close", "selectWindow|handle=${root}", "click|id=b"], [f"click {A}", 'popup "popup"', "close rules=selenium in popup", f"click {B}"]),
    ],
)  # fmt: skip
def test_commands(rows, expected):
    assert steps(read(*rows)) == expected


def test_version_4_counts_options_from_one():
    assert steps(read("select|id=a|index=1", version="3.0")) == [f'select_option {A} "0" by=index']


def test_only_verify_goes_on_after_a_failure():
    assert [action.step.soft for action in read("verifyTitle|A", "assertTitle|A").actions] == [True, False]


def test_fallbacks_serve_an_action_but_never_decide_a_claim():
    element = {"target": "id=a", "targets": [["id=a", "id"], ["id=b", "id"], ["odd=c", "plugin"]]}
    test = read({"command": "click", **element}, {"command": "assertElementPresent", **element})
    assert steps(test) == [f"click {A} {B}", f"to_be_attached {A} rules=selenium"]


def test_suites_are_tags_and_a_test_that_is_only_run_is_a_helper():
    tests = {"buy": [{"command": "run", "target": "start", "comment": "Get in"}], "start": ["open|/"], "alone": ["run|buy"], "Untitled": []}  # fmt: skip
    parsed = parse("a.side", source(tests, suites=[{"name": "Smoke tests", "tests": ["buy"]}]))
    assert [(test.name, test.tags) for test in parsed.tests] == [("buy", ["@smoke-tests"]), ("alone", [])]
    assert [(action.line, action.comment) for action in parsed.tests[0].actions] == [(3, "Get in")]
    assert (parsed.base_url, len(parsed.warnings)) == ("http://127.0.0.1:1", 1)


@pytest.mark.parametrize(
    "row",
    [
        *("executeScript|return 'hush'|x", "runScript|window.scrollTo(0,1); hush()", "hush|id=a", "end", "run|hush"),
        *("run|one", "click|hush=a", "select|id=a|id=hush", "sendKeys|id=a|${KEY_hush}", "selectWindow|title=hush"),
        *("open|javascript:hush()", "pause|hush", "editContent|id=a|<b>hush</b>", "type|id=a|${hush.x}"),
        "mouseUpAt|id=a|-20,4",
    ],
)
def test_what_is_not_converted_is_a_problem_at_its_line(row):
    found = problems(read(row))
    assert list(found) == [3]
    assert "hush" not in found[3]


def test_a_test_that_would_inherit_a_browser_is_blocked():
    suite = {"name": "All", "tests": ["one", "two"], "persistSession": True}
    first, second = parse("a.side", source({"one": ["open|/"], "two": ["open|/"]}, suites=[suite])).tests
    assert (len(first.problems), len(second.problems)) == (0, 1)


def test_every_step_reads_back_from_its_gherkin():
    rows = ["assertText|id=a|Hi", "verifyNotChecked|id=a", "waitForElementNotVisible|id=a|9999999", "storeTitle|t"]
    for action in parse("a.side", source({"one": ["open|/", *rows, "select|id=a|value=2"]})).tests[0].actions:
        (again,) = read_phrase(phrase(action.step))
        unshown = {"target", "default_timeout_ms"}
        assert again.model_dump(exclude=unshown) == action.step.model_dump(exclude=unshown)


def test_a_block_is_left_out_whole():
    test = read("if|x", "do", "click|id=a", "repeatIf|y", "else", "runScript|z()", "end", "click|id=b")
    assert (list(problems(test)), [action.line for action in test.actions]) == ([3], [10])


def test_a_test_that_opens_no_page_cannot_pass_on_a_blank_one():
    assert list(problems(parse("a.side", source({"one": ["assertElementNotPresent|id=a"]})).tests[0])) == [2]


@pytest.mark.parametrize(
    ("tests", "limit"),
    [
        ({f"t{n}": [f"run|t{n + 1}"] for n in range(30)}, "20 levels"),
        ({f"t{n}": [f"run|t{n + 1}"] * 2 for n in range(18)} | {"t18": ["pause|1"] * 50}, "10,000 steps"),
        ({"t": ["store|xx|a", *["store|${a}${a}|a"] * 40]}, "20,000,000 characters"),
    ],
)
def test_a_short_file_cannot_expand_without_limit(tests, limit):
    with pytest.raises(Unreadable, match=f"the limit is {limit}"):
        parse("a.side", source(tests))


WORDS = st.sampled_from(
    ["", "id=a", "link=${x}", "${x}", "${.}", "index=1", "${KEY_ALT}é", "x", "1", "\0", 3, [], None]
)
NAMES = st.sampled_from([*READERS, "assert", "verifyText", "waitForElementPresent", "run", "if", 1])


@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(st.lists(st.fixed_dictionaries({"command": NAMES, "target": WORDS, "value": WORDS}), max_size=8))
def test_no_command_crashes_the_reader(rows):
    with suppress(Unreadable):
        read(*rows)


def test_a_project_replays_and_hidden_text_does_not_count(project, site, run):
    site.serve("/", """<a style="text-transform: uppercase" data-does="link">More</a><p hidden>Saved</p>
        <button onclick="report(prompt('Name?')); alert('Done')">Ask</button><button data-does="second">Ask</button>""")  # fmt: skip
    rows = ["open|/", "click|css=button", "assertPrompt|Name?", "answerPrompt|Ada", "assertAlert|Done", "acceptAlert"]
    upload(project, "a.side", source({"one": [*rows, "click|linkText=MORE", "assertText|css=p|Saved"]}), "tester", inline=True)  # fmt: skip
    work(inline=True)
    assert (run().verdict, site.effects) == ("fail", ["Ada", "link"])


def test_a_simple_if_is_a_condition_and_a_literal_loop_is_unrolled():
    count, text = "storeXpathCount|xpath=//a|n", "storeText|id=a|t"
    test = read(
        count,
        text,
        "if|${n} > 0",
        "click|id=a",
        "elseIf|${t} === 'x'",
        "store|y|u",
        "else",
        "open|http://b.test/",
        "end",
    )
    assert [phrase(action.step) for action in test.actions if not action.step.target] == [
        *('if the value "${n}" is not "0"', "otherwise", 'if the value "${t}" is "x"', 'I remember "y" as "u"'),
        *("otherwise", 'I open "http://b.test/" (rules: "selenium")', "end if", "end if"),
    ]
    loop = ["executeScript|return ['a', 'b']|all", "forEach|all|one", "times|2", "open|/${one}", "end", "end"]
    assert [action.step.values[0][-2:] for action in read(*loop).actions] == ["/a", "/a", "/b", "/b"]
    assert (
        len(read("store|a|x", 'if|${x} == "b"', "click|id=a", "click|id=b", "else", "click|id=b", "end").actions) == 1
    )


@pytest.mark.parametrize(
    "rows",
    [
        ["storeText|id=a|t", "if|${t} > 0", "end"],
        ["storeText|id=a|t", 'if|"${t}" == "a"', "end"],
        ["storeXpathCount|xpath=//a|n", 'if|${n} === "0"', "end"],
        ["storeText|id=a|t", "times|${t}", "end"],
        ["storeText|id=a|t", "forEach|t|x", "end"],
        ["storeText|id=a|t", 'if|${t} == "a"', "click|id=a"],
        ["storeText|id=a|t", 'if|${t} == "a"', "selectFrame|index=0", "end"],
        ["store|a|x", 'if|${T} == "a"', "store|b|x", "end"],
    ],
)
def test_a_branch_or_loop_that_only_a_script_could_decide_blocks_at_its_line(rows):
    assert [note.line for note in read(*rows).problems] == [4]
