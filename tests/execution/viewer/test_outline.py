from engine.actions.phrases import phrase
from engine.model.steps import Step, Target
from engine.run.sequence import NOT_TAKEN
from execution.models import StepResult
from execution.viewer.outline import FIRST_BROWSER, outline

BUTTON = Target(name="Save", noun="button")


def row(action, *values, condition=False, tab=None, **columns):
    target = BUTTON if action in ("click", "fill", "to_be_visible") else None
    step = Step(action=action, target=target, values=values, condition=condition, **({"tab": tab} if tab else {}))
    return StepResult(action=action, text=phrase(step), **columns)


def test_conditions_nest_and_a_teardown_stands_apart():
    places = list(
        outline(
            [
                row("to_be_visible", condition=True, note=StepResult.CONDITION_NOTES[False]),
                row("to_be_visible", condition=True, note=NOT_TAKEN),
                row("click", note=NOT_TAKEN),
                row("end_if", note=NOT_TAKEN),
                row("otherwise"),
                row("click", note="Answered by Ada."),
                row("end_if"),
                row("teardown"),
                row("click"),
            ]
        )
    )
    assert [place.depth for place in places] == [0, 1, 2, 1, 0, 1, 0, 0, 0]
    assert [place.answer for place in places[:6]] == ["It does not hold", *["Not taken"] * 3, "", ""]
    assert [(place.starts_teardown, place.in_teardown) for place in places[6:]] == [
        (False, False),
        (True, True),
        (False, True),
    ]
    assert not any(place.starts_browser for place in places)


def test_each_call_of_a_flow_and_each_turn_of_a_user_begins_once():
    flow = "Log in as <name>, line 1: Click Save"
    places = list(
        outline(
            [
                row("click", in_flow=flow, source_line=3),
                row("fill", 'put it in the tab "Max"', in_flow=flow, source_line=3),
                row("new_context", "Max"),
                row("click", tab="Max", in_flow=flow, source_line=5),
                row("click", tab="Max", in_flow=flow, source_line=6),
                row("click"),
            ]
        )
    )
    title = "Log in as <name>"
    assert [place.starts_flow for place in places] == [title, "", "", title, title, ""]
    assert [place.starts_browser for place in places] == [FIRST_BROWSER, "", "Browser: Max", "", "", FIRST_BROWSER]
