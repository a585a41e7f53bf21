"""Writes conditions and teardowns as Python's own `if` and `finally`, where one function has the whole of them."""

from dataclasses import replace

from bdd.export.source import block
from engine.actions import ACTIONS
from engine.actions.control import TEARDOWNS, check_of, is_control
from engine.actions.exporting import StepCode
from engine.model.steps import Step

IF, OTHERWISE, END_IF = "control.begin_if(None if control.skips else ", "control.otherwise()", "control.end_if()"
TEARDOWN = "control.begin_teardown("


def condition_code(code: StepCode) -> str:
    step = code.step
    needs = f", needs={code.element}" if code.element and step.action != "to_be_visible" else ""
    statement = ACTIONS[step.action].export(replace(code, step=check_of(step)))
    return f"{IF}{'not ' * step.negated}holds({code.tab}, lambda: {statement}{needs}))"


def role_of(steps: list[Step]) -> str:
    """Return what a step definition tells the suite about itself. Only a lone marker or condition has a role."""
    if len(steps) > 1 or not is_control(steps[0]):
        return ""
    return "teardown" if steps[0].action in TEARDOWNS else "condition"


def with_ifs(code: list[str]) -> list[str]:
    """Indent the statements under each condition. Every condition must end among them."""
    opened: list[tuple[list[str], str]] = []
    body: list[str] = []
    for line in code:
        if line.startswith(IF):
            opened.append((body, f"if {line.removeprefix(IF).removesuffix(')')}:"))
            body = []
        elif line in (OTHERWISE, END_IF) and opened:
            before, head = opened.pop()
            body = [*before, *block(head, _or_pass(body))]
            if line == OTHERWISE:
                opened.append((body, "else:"))
                body = []
        else:
            body.append(line)
    return code if opened else body


def with_teardowns(code: list[str]) -> list[str]:
    starts = [at for at, line in enumerate(code) if line.startswith(TEARDOWN)]
    if not starts:
        return code
    teardowns = []
    for start, end in zip(starts, [*starts[1:], len(code)], strict=True):
        cleaning = block("with cleaning_up(app.session):", _or_pass(code[start + 1 : end]))
        name = code[start].removeprefix(TEARDOWN).removesuffix(")")
        teardowns += block(f"if control.is_deferred({name}):", cleaning) if name else cleaning
    return [*block("try:", _or_pass(code[: starts[0]])), *block("finally:", teardowns)]


def _or_pass(body: list[str]) -> list[str]:
    return body if any(line and not line.startswith("#") for line in body) else [*body, "pass"]
