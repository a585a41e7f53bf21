"""Adds the steps that a person means but does not write, around mocks, downloads, responses and axe's check."""

from dataclasses import replace

from engine.actions import ACTIONS
from engine.actions.api import GET_A_RESPONSE, MOCKS, RESPONSE_STEPS
from engine.actions.base import Needs
from engine.actions.control import TEARDOWNS
from engine.actions.downloads import DOWNLOAD_ACTIONS
from engine.effects.inputs import is_input
from engine.model.steps import Step
from recordings.formats.parsed import ParsedAction

_MOCKS, _OF_A_RESPONSE, _OF_A_FILE = ({a.name for a in each} for each in (MOCKS, RESPONSE_STEPS, DOWNLOAD_ACTIONS))


def with_implied_steps(actions: list[ParsedAction]) -> list[ParsedAction]:
    return _with_mock_checks(_with_waits(_with_scans_joined(actions)))


def _with_scans_joined(actions: list[ParsedAction]) -> list[ParsedAction]:
    """Make one check of "Run an accessibility scan" and "There should be no critical violations"."""
    done: list[ParsedAction] = []
    for action in actions:
        scan = done[-1].step if done and action.step.action == "page_is_accessible" else None
        if scan and scan.action in ("page_is_accessible", "to_be_accessible") and "impact" not in scan.options:
            is_narrower = action.step.options.keys() - scan.options.keys() or scan.options == action.step.options
            if is_narrower and not (scan.target and not action.step.options):
                done[-1] = replace(action, step=scan.model_copy(update={"options": scan.options | action.step.options}))
                continue
        done.append(action)
    return done


def _with_waits(actions: list[ParsedAction]) -> list[ParsedAction]:
    """Wait for the file or the response that a check is about, so that it is never an earlier one."""
    done: list[ParsedAction] = []
    cause: Step | None = None
    has_file = has_response = False
    for action in actions:
        step = action.step
        if step.action == "download_named" and done and done[-1].step in (Step(action="download", tab=step.tab), step):
            done.pop()  # Both lines are about one file.
        elif step.action in _OF_A_FILE and not has_file:
            done.append(replace(action, step=Step(action="download", tab=step.tab), comment=""))
        elif step.action in _OF_A_RESPONSE and not has_response and cause and cause.action == "goto":
            wait = Step(action="wait_for_response", values=(cause.values[0] or "/",), tab=step.tab)
            done.append(replace(action, step=wait, comment=""))
        if is_input(step):
            cause = step
            has_file &= ACTIONS[step.action].needs is not Needs.CLICK
        has_file |= step.action in ("download", "download_named", *_OF_A_FILE)
        has_response |= step.action in (*GET_A_RESPONSE, *_OF_A_RESPONSE)
        done.append(action)
    return done


def _with_mock_checks(actions: list[ParsedAction]) -> list[ParsedAction]:
    """Check that each mock was used before it ends, since one that matches nothing lets a test pass untested.

    No mock outlasts the test itself, or it might answer what the teardown sends.
    """
    done: list[ParsedAction] = []
    checks: list[ParsedAction] = []
    depth, has_mocks = 0, False
    for action in actions:
        step = action.step
        depth += step.condition - (step.action == "end_if")
        own = [each for each in checks if each.step.values == step.values[:1] and each.step.tab == step.tab]
        method = {name: value for name, value in step.options.items() if name == "method"}
        if step.action in ("stop_all_mocks", *TEARDOWNS):
            own = checks
        elif step.action in _MOCKS:
            own = [each for each in own if each.step.options == method and step.action != "mock_delay"]
        elif step.action not in ("stop_mocking", "mock_was_used"):
            own = []
        done += own if step.action != "mock_was_used" else []
        checks = [each for each in checks if each not in own]
        done.append(action)
        if step.action in TEARDOWNS and has_mocks:
            done.append(replace(action, step=Step(action="stop_all_mocks")))
        has_mocks |= step.action in _MOCKS
        if step.action in _MOCKS and not depth:
            check = Step(action="mock_was_used", values=step.values[:1], options=method, tab=step.tab)
            checks.append(replace(action, step=check, comment=""))
    return done + checks
