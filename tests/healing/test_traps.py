"""Page pairs made to mislead a healer. Each is judged by what the run really did to the page."""

import tomllib
from pathlib import Path

import pytest

from execution.models import StepResult

TRAPS = tomllib.loads(Path(__file__).with_name("traps.toml").read_text(encoding="utf-8"))
# All of them would take a quarter of CI's time. After a change to the healer, run them with `-m ""`.
CASES = [
    pytest.param(trap, id=name, marks=[pytest.mark.exhaustive] if number % 3 else [])
    for number, (name, trap) in enumerate(TRAPS.items())
]


@pytest.mark.parametrize("trap", CASES)
def test_a_run_does_the_right_thing_or_nothing(trap, site, record, run):
    record(trap["flow"])
    site.serve("/slow", "", delay=1)
    site.serve("/frame", trap.get("frame", ""))
    if not trap.get("first_run"):
        site.serve("/", trap["old"])
        assert run(timeout=5).state == "passed"

    site.serve("/", trap["new"])
    result = run(timeout=8 if trap["expect"] in ("heal", "pass") else 2)

    steps = StepResult.unscoped.filter(result__run=result)
    story = [(step.text, step.selector, step.error) for step in steps if step.healed or step.error]
    allowed = {"heal": ["healed"], "pass": ["passed"], "fail": ["failed"], "safe": ["passed", "healed", "failed"]}
    assert result.state in allowed[trap["expect"]], story
    done = site.effects if result.verdict == "pass" else site.effects + trap["effects"][len(site.effects) :]
    assert done == trap["effects"], story
