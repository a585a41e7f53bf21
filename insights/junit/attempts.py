"""Works out which test cases are attempts at one test. Each tool writes its retries in a way of its own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from insights.junit.reader import Case, Failure
from projects.errors import Refused

MAX_ATTEMPTS = 40_000
KEPT = 20
"""Of one test's attempts, the last."""
UNTOLD = "It failed and was run again. pytest does not report why."


@dataclass
class Tested:
    group: str
    name: str
    failures: list[Failure] = field(default_factory=list)
    pass_seconds: float | None = None
    """Set if its last attempt passed."""
    skip_reason: str = ""

    @property
    def has_failed(self) -> bool:
        return bool(self.failures) and self.pass_seconds is None


def gather(cases: Sequence[Case]) -> list[Tested]:
    """A case that follows a failure of the same name, in the same suite and on the same host, is its retry.

    One that follows a pass is another test of that name, except from pytest, whose failed attempts look like passes.
    """
    tests: list[Tested] = []
    latest: dict[tuple[str, ...], tuple[Tested, Case]] = {}
    namesakes = Counter[tuple[str, str]]()
    for case in cases:
        key = (case.suite.name, case.suite.host, case.group, case.name)
        test, before = latest.get(key, (None, None))
        if test and before and test.pass_seconds is not None and case.suite.is_pytest and before.suite is case.suite:
            test.failures.append(Failure(UNTOLD, seconds=test.pass_seconds))
            test.pass_seconds = None
        if test is None or not test.has_failed:
            tests.append(test := Tested(case.group, _numbered(case, namesakes)))
        _add(test, case)
        latest[key] = test, case
    for test in tests:
        del test.failures[:-KEPT]
    if sum(len(test.failures) + 1 for test in tests) > MAX_ATTEMPTS:
        raise Refused(f"A run may have {MAX_ATTEMPTS:,} attempts in all.")
    return tests


def _numbered(case: Case, namesakes: Counter[tuple[str, str]]) -> str:
    name = case.name
    while namesakes[case.group, name]:
        namesakes[case.group, case.name] += 1
        name = f"{case.name} ({namesakes[case.group, case.name]})"
    namesakes[case.group, name] += 1
    return name


def _add(test: Tested, case: Case) -> None:
    test.failures += case.retried
    if case.failure:
        case.failure.seconds = case.seconds
        test.failures.append(case.failure)
    elif case.skipped is None:
        test.pass_seconds = case.seconds
    else:
        test.skip_reason = case.skipped
