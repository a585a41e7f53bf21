"""Says for which branch a scenario plans and learns."""

from bdd.models import Scenario
from execution.models import Run
from recordings.branches import Origin


def branch_of(run: Run, scenario: Scenario | None) -> str:
    """Return the branch, or nothing for the main one. A branch's copy of a test is that branch's in any run."""
    own = scenario.feature.branch if scenario else ""
    return own or Origin(branch=run.branch, pull_request=run.pull_request).learning_branch(run.project)
