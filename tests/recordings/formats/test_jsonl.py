"""The recorder's JSON lines come to the steps that its Python does."""

import json

import pytest

from recordings.formats import parse
from recordings.formats.advice import NO_ANSWER, NO_SNAPSHOT
from recordings.formats.parsed import Unreadable
from recordings.formats.reader.invocation import unconverted_option
from tests.recordings.formats.reading import problems, python, show, steps

HEADER = {"browserName": "chromium", "launchOptions": {"headless": False}, "contextOptions": {}}
OPEN = {"name": "openPage", "url": "about:blank"}
CLICK = {"name": "click", "selector": "a", "button": "left", "modifiers": 0, "clickCount": 1}

SELECTORS = [
    (r'internal:role=button[name="a \"b\" >> c"s][pressed=true]', """get_by_role("button", name='a "b" >> c', exact=True, pressed=True)"""),
    ("internal:role=heading[level=2][include-hidden][name=/it\\'s [/]/i]", """get_by_role("heading", level=2, include_hidden=True, name=re.compile("it's [/]", re.I))"""),
    (r'internal:text="a\nb"i >> nth=-1', r'get_by_text("a\nb").last'),
    ('internal:label="a"s >> visible=true', 'get_by_label("a", exact=True).filter(visible=True)'),
    ('internal:attr=[placeholder="a"i] >> internal:describe="x"', 'get_by_placeholder("a")'),
    ('internal:testid=[data-testid="a"s]', 'get_by_test_id("a")'),
    ('internal:testid=[data-qa="a"s]', """locator('[data-qa="a"]')"""),
    ("div > p >> internal:has-text=/^a$/ >> nth=2", 'locator("div > p").filter(has_text=re.compile("^a$")).nth(2)'),
    (r'li >> internal:has="internal:text=\"a\"i" >> internal:or="b"', 'locator("li").filter(has=page.get_by_text("a")).or_(page.locator("b"))'),
    ("#f >> internal:control=enter-frame >> xpath=//a", 'locator("#f").content_frame.locator("//a")'),
    ("internal:control=any-frame >> text=it's >> b", """frame_locator().locator("text=it's").locator("b")"""),
]  # fmt: skip
ACTIONS = [
    (CLICK | {"clickCount": 2}, "{}.dblclick()"),
    (CLICK | {"clickCount": 3, "button": "right", "modifiers": 12, "position": {"x": 1, "y": 2}}, '{}.click(click_count=3, button="right", modifiers=["ControlOrMeta", "Shift"], position=dict(x=1, y=2))'),
    ({"name": "press", "key": "a", "modifiers": 3}, '{}.press("Alt+ControlOrMeta+a")'),
    ({"name": "fill", "text": ""}, '{}.fill("")'),
    ({"name": "hover"}, "{}.hover()"),
    ({"name": "uncheck"}, "{}.uncheck()"),
    ({"name": "select", "options": ["a", "b"]}, '{}.select_option(["a", "b"])'),
    ({"name": "setInputFiles", "files": []}, "{}.set_input_files([])"),
    ({"name": "assertText", "text": "a", "substring": False}, 'expect({}).to_have_text("a")'),
    ({"name": "assertValue", "value": ""}, "expect({}).to_be_empty()"),
    ({"name": "assertChecked", "checked": False}, "expect({}).not_to_be_checked()"),
    ({"name": "assertSnapshot", "snapshot": "- list"}, 'expect({}).to_match_aria_snapshot("- list")'),
    (CLICK | {"signals": [{"name": "expect", "selector": "b"}, {"name": "navigation", "url": "/"}]}, "{}.click()"),
]  # fmt: skip


def lines(*actions, header=HEADER, indent=None):
    entries = [header, *({"signals": [], "pageGuid": "page@1"} | action for action in (OPEN, *actions))]
    return "\n".join(json.dumps(entry, indent=indent) for entry in entries)


def recorded(*actions, **how):
    return parse("a.jsonl", lines(*actions, **how).encode()).tests[0]


@pytest.mark.parametrize(("selector", "code"), SELECTORS)
def test_a_selector_is_the_locator_that_the_recorder_writes_for_it(selector, code):
    assert recorded(CLICK | {"selector": selector}).actions[0].step == python(f"page.{code}.click()").actions[0].step


@pytest.mark.parametrize(("action", "code"), ACTIONS)
def test_an_action_is_the_call_that_the_recorder_writes_for_it(action, code):
    assert steps(recorded({"selector": "a"} | action)) == steps(python(code.format('page.locator("a")')))


def test_signals_surround_their_action_and_pages_are_named_in_order():
    signals = [{"name": "dialog"}, {"name": "download"}, {"name": "popup", "popupPageGuid": "page@2"}]
    test = recorded(
        CLICK | {"signals": signals},
        {"name": "closePage", "pageGuid": "page@2"},
        {"name": "openPage", "url": "https://a.test/", "pageGuid": "page@3"},
    )
    assert problems(test) == {3: NO_ANSWER}
    assert [show(action.step) for action in test.actions] == [
        *("dismiss_dialog", 'click locator("a")', "dialog_opened", "download", 'popup "page1"', "close in page1"),
        *('new_page "page2"', 'goto "https://a.test/" in page2'),
    ]
    assert [action.line for action in test.actions] == [3, 3, 3, 3, 3, 4, 5, 5]


def test_older_recordings_name_pages_by_alias_and_list_their_frames():
    first = CLICK | {"pageAlias": "page", "signals": [{"name": "popup", "popupAlias": "page1"}]}
    second = CLICK | {"pageAlias": "page1", "framePath": ["#f"]}
    test = parse("a.jsonl", f"{json.dumps(first)}\n\n{json.dumps(second)}\n".encode()).tests[0]
    assert steps(test)[1:] == ['popup "page1"', 'click locator("#f").content_frame.locator("a") in page1']


def test_the_header_sets_up_the_browser():
    options = {"viewport": {"width": 8, "height": 6}, "locale": "de"}
    test = recorded(CLICK, header=HEADER | {"contextOptions": options})
    assert (test.actions[0].step.values, problems(test)) == (
        ("8", "6"),
        {1: unconverted_option("locale", "the browser")},
    )


def test_a_snapshot_that_the_recorder_left_out_is_a_problem():
    test = recorded({"name": "assertSnapshot", "selector": "a"})
    assert [show(action.step) for action in test.actions] == ['to_be_visible locator("a")']
    assert problems(test) == {3: NO_SNAPSHOT}


def test_spacing_changes_no_step():
    assert steps(recorded(CLICK, indent=2)) == steps(recorded(CLICK))


@pytest.mark.parametrize(
    "action",
    [
        {"name": "hunter2", "selector": "a"},
        {"name": "fill", "selector": "hunter2"},
        {"name": "fill", "selector": "a", "text": ["hunter2"]},
        {"name": "assertChecked", "selector": "hunter2"},
        {"name": "navigate", "url": "file:///hunter2"},
        CLICK | {"selector": "a >> nth=hunter2"},
        CLICK | {"signals": [{"name": "hunter2"}]},
    ],
)
def test_a_line_that_cannot_be_converted_is_reported_without_its_strings(action):
    [(line, message)] = problems(recorded(action, CLICK)).items()
    assert (line, "hunter2" in message) == (3, False)


@pytest.mark.parametrize("last", ['{"name": "hunter2', '["hunter2"]'])
def test_a_line_that_is_no_object_refuses_the_file(last):
    with pytest.raises(Unreadable) as raised:
        parse("a.jsonl", f"{lines(CLICK)}\n{last}".encode())
    assert (raised.value.line, "hunter2" in raised.value.message) == (4, False)
