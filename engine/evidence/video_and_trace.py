"""Records a scenario's video and trace. They are evidence, so a fault here is a note and never a failure."""

import asyncio
import shutil
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir
from typing import NamedTuple

from playwright.async_api import BrowserContext, Error, Page

from engine.actions.phrases import phrase
from engine.browser.session import Session
from engine.evidence.traces import scrub_trace
from engine.model.plans import Captured, Outcome, Plan, PlannedStep, Video, When
from engine.model.steps import MAIN_TAB
from engine.model.values import resolve
from engine.probe import sources
from engine.redact.redaction import mask_secrets
from engine.run.events import StepListener

ANSWER_SECONDS = 10
SAVING_SECONDS = 120
LAST_FRAME_SECONDS = 0.3
NO_FFMPEG = (
    "this browser needs Playwright's ffmpeg for that. Install it where the run takes place with"
    " `playwright install ffmpeg`. Without a way to download it, install ffmpeg with your package manager and link it"
    " to {path}"
)
BAD_SELECTOR = (
    'No screenshot, video or trace was taken, because the setting "Also hide" (redact_selectors) is not a list of CSS'
    " selectors."
)


class RawTraceFolder:
    """Where Playwright keeps traces that are not scrubbed yet. It would leave them until the warm browser closes."""

    def __init__(self) -> None:
        self.path = Path(gettempdir()) / f"pacts-raw-{token_hex(8)}"
        self._users, self._counting = 0, threading.Lock()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Traces that are made at the same time share files, so the last to end clears up."""
        with self._counting:
            if not self._users:
                shutil.rmtree(self.path, ignore_errors=True)  # A launch makes it too, but for all to read.
                self.path.mkdir(mode=0o700)
            self._users += 1
        try:
            yield
        finally:
            with self._counting:
                self._users -= 1
                if not self._users:
                    shutil.rmtree(self.path, ignore_errors=True)


raw_traces = cache(RawTraceFolder)


class Screencast(NamedTuple):
    page: Page
    path: Path
    began: datetime


class VideoAndTrace(StepListener):
    """Records as the steps run, and reports the files at the end. With both off, it asks the browser nothing."""

    def __init__(self, session: Session, report: Callable[[Captured], None]) -> None:
        self.session, self.capture, self.report = session, session.plan.capture, report
        self._screencasts: dict[str, Screencast] = {}
        """Those under way, by the name of each user's first tab."""
        self._finished: dict[str, Screencast] = {}
        self._traced: list[BrowserContext] = []
        self._grouping: BrowserContext | None = None
        self._may_record = True
        self._notes: list[str] = []

    async def start(self) -> None:
        if self.capture.selector and not await self._knows_selector():
            self._notes.append(BAD_SELECTOR)
            self._may_record = False
        elif _uses_first_context(self.session.plan):
            await self._start_in(MAIN_TAB)

    async def _start_in(self, tab: str) -> None:
        """Begin to record the context that has just opened with this tab."""
        page = self.session.tab(tab)
        if self.capture.video != "never":
            async with self._noting_faults("video"):
                self._screencasts[tab] = await self._start_video(page)
        if self.capture.trace != "never":
            async with self._noting_faults("trace"):
                # Frames of the screen cannot be scrubbed afterwards, as snapshots of the DOM can.
                await page.context.tracing.start(snapshots=True, screenshots=False, title=self.capture.title)
                self._traced.append(page.context)

    async def before_step(self, planned: PlannedStep) -> None:
        step, page = planned.step, self.session.open_page(planned.step.tab)
        if step.action == "close" and step.tab in self._screencasts:
            await self._stop_video(step.tab)
        if page and page.context in self._traced:
            with suppress(Error):
                await page.context.tracing.group(phrase(step))
                self._grouping = page.context

    async def after_step(self, planned: PlannedStep, outcome: Outcome) -> None:
        step = planned.step
        if (self._screencasts or self._traced) and (page := self.session.open_page(step.tab)):
            with suppress(Error, TimeoutError):
                paints = any(page is each.page for each in self._screencasts.values())
                await asyncio.wait_for(self.session.cover.draw(page, paints=paints), ANSWER_SECONDS)
        grouping, self._grouping = self._grouping, None
        if grouping:
            with suppress(Error):
                await grouping.tracing.group_end()
        if step.action == "new_context" and self._may_record and not outcome.failure:
            tab = str(resolve(step.values[0], self.session.variables))
            if self.session.open_page(tab):
                await self._start_in(tab)

    async def after_scenario(self, *, failed: bool) -> None:
        """Save and report the files that the settings ask for. The others end with their contexts."""

        def is_wanted(when: When) -> bool:
            return when == "always" or failed

        videos = await self._save_videos() if is_wanted(self.capture.video) else ()
        trace = b""
        if self._traced and is_wanted(self.capture.trace):
            async with self._noting_faults("trace", SAVING_SECONDS):
                trace = await self._save_trace()
        if videos or trace or self._notes:
            note = " ".join(dict.fromkeys(self._notes))
            self.report(Captured(videos, trace, note, self.session.cover.has_met_secrets))

    async def _save_videos(self) -> tuple[Video, ...]:
        if self._screencasts:
            await asyncio.sleep(LAST_FRAME_SECONDS)
        for tab in list(self._screencasts):
            await self._stop_video(tab)
        videos = [
            Video(self.session.scrub(tab), await asyncio.to_thread(each.path.read_bytes), each.path.suffix, each.began)
            for tab, each in self._finished.items()
        ]
        return tuple(sorted(videos, key=lambda video: video.began))

    async def _save_trace(self) -> bytes:
        raws, cover = [_raw_file(".zip") for _ in self._traced], self.session.cover
        for context, raw in zip(self._traced, raws, strict=True):
            await context.tracing.stop(path=raw)
        secrets = self.session.secrets | cover.values
        return await asyncio.to_thread(scrub_trace, raws, secrets, cover.words, cover.telling_secrets)

    async def _knows_selector(self) -> bool:
        page = self.session.tab(MAIN_TAB)
        try:
            await page.evaluate("selector => void document.querySelector(selector)", self.capture.selector)
        except Error as error:
            return "SyntaxError" not in error.message
        return True

    async def _start_video(self, page: Page) -> Screencast:
        """Chromium has an encoder of its own. Other browsers, and older ones, need ffmpeg."""
        watch = sources.video_cover(self.capture.selector)
        await page.add_init_script(watch)
        await asyncio.gather(*(frame.evaluate(watch) for frame in page.frames), return_exceptions=True)
        self.session.cover.is_constant = True
        await self.session.cover.draw(page)
        try:
            return await self._record(page, ".mp4")
        except Error:
            with suppress(Error):
                await page.screencast.stop()
            return await self._record(page, ".webm")

    async def _record(self, page: Page, suffix: str) -> Screencast:
        size = page.viewport_size
        viewport = (size["width"], size["height"]) if size else self.session.plan.viewport
        scale = min(1, *(most / side for most, side in zip(self.capture.video_size, viewport, strict=True)))
        width, height = (round(side * scale) for side in viewport)
        path = _raw_file(suffix)
        await page.screencast.start(path=path, size={"width": width, "height": height})
        return Screencast(page, path, datetime.now(UTC))

    async def _stop_video(self, tab: str) -> None:
        screencast = self._screencasts.pop(tab)
        async with self._noting_faults("video", SAVING_SECONDS):
            await screencast.page.screencast.stop()
            if screencast.path.stat().st_size:
                self._finished[tab] = screencast

    @asynccontextmanager
    async def _noting_faults(self, what: str, seconds: float = ANSWER_SECONDS) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(seconds):
                yield
        except Exception as error:
            why = mask_secrets(why_not_recorded(error), self.session.secrets)
            self._notes.append(f"There is no {what}: {why}. This has no bearing on the verdict.")


def _raw_file(suffix: str) -> Path:
    return raw_traces().path / f"{token_hex(8)}{suffix}"


def _uses_first_context(plan: Plan) -> bool:
    """A test that gives each of its users a browser of their own leaves the first one blank."""
    actions = [planned.step.action for planned in plan.steps if planned.step.tab == MAIN_TAB]
    return "new_context" not in actions or "goto" in actions or "new_page" in actions


def why_not_recorded(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return "the browser did not answer in time"
    said = (str(error).splitlines() or [""])[0]
    if not isinstance(error, Error):
        return f"PACTS could not save it ({said if isinstance(error, OSError) else type(error).__name__})"
    if "ffmpeg" in said and "exist at " in said:
        return NO_FFMPEG.format(path=said.partition("exist at ")[2])
    return "the tab or the browser closed first" if "closed" in said else f"Playwright said “{said[:200]}”"
