"""Which of a scenario's steps run: those whose conditions hold, and the teardowns that are due."""

from playwright.async_api import Page

from engine.model.errors import Cause, StepFailed
from engine.portable.timing import sleep
from engine.portable.waiting import POLL_SECONDS, Deadline, PageWatcher, Settling

TIMER_SECONDS = 5.0
"""A condition waits for the page's timers for this long, since a dialog often opens after a delay."""
STREAM_SECONDS = 10.0
"""A request that has kept a condition waiting for this long is taken for a long poll."""


class ControlFlow:
    """Follows the markers among a scenario's steps, in order."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.teardowns_begun = 0
        self._deferred: set[str] = set()
        self.is_due = True
        """False during a teardown whose `defer` the test did not reach."""
        self._branches: list[bool | None] = []
        """For each open condition, whether its current branch is taken, or None if it was never asked."""

    @property
    def skips(self) -> bool:
        """Whether the next step is left out."""
        return not self.is_due or not all(self._branches)

    @property
    def has_asked(self) -> bool:
        """Whether the innermost open condition was decided, and not itself left out."""
        return bool(self._branches) and self._branches[-1] is not None

    def begin_if(self, is_taken: bool | None) -> None:
        self._branches.append(is_taken)

    def otherwise(self) -> None:
        self._branches[-1] = not self._branches[-1] if self.has_asked else None

    def end_if(self) -> None:
        self._branches.pop()

    def defer(self, name: str) -> None:
        if not self.skips:
            self._deferred.add(name)

    def is_deferred(self, name: str) -> bool:
        return name in self._deferred

    def begin_teardown(self, name: str | None = None) -> None:
        self.teardowns_begun += 1
        self._branches, self.is_due = [], name is None or self.is_deferred(name)


async def settle_for_condition(page: Page, watcher: PageWatcher, timeout: float | None) -> None:
    """Wait until what the page lacks is not merely still to come."""
    deadline, settling = Deadline(timeout), Settling()
    while True:
        await sleep(POLL_SECONDS)
        activity = await watcher.activity(page, max(TIMER_SECONDS - deadline.waited, 0))
        has_waited = deadline.has_passed or deadline.waited >= TIMER_SECONDS
        if settling.judge(activity) or (has_waited and not activity.loading) or deadline.waited >= STREAM_SECONDS:
            return
        if deadline.has_passed:
            raise StepFailed(Cause.TIMING_INSTABILITY, "The page was still loading, so the condition was not decided.")
