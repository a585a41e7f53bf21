"""One person's live browser. It takes their commands in order, and keeps up what their page shows."""

import asyncio
import json
import logging
import traceback
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Protocol

from playwright.async_api import Error, FileChooser, Page

from engine.browser.contexts import FreshContext
from engine.evidence.candidate_elements import can_be_pointed_at, candidates_around
from engine.live.commands import Answer, Command, Key, Mouse, Numbered, Plain, Point, Words
from engine.live.elements import LiveElement, element_at, focused_element
from engine.live.recorder import Recorder
from engine.live.session import LiveSession
from engine.live.state import Draft, Prompt, State, Tab
from engine.live.steps import LiveSteps
from engine.locate.attempts import Healer
from engine.model.candidates import CandidateElements
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Plan, PlannedStep
from engine.model.snapshots import Box, Fingerprint
from engine.model.steps import MAIN_TAB, Step, Target
from engine.redact.url_hashes import hash_urls
from engine.run.services import ServiceClient

logger = logging.getLogger(__name__)

REFRESH_SECONDS = 0.1
REST_SECONDS = 0.12
"""How long the pointer stays on an element before a click on it is prepared for."""
LAST_EFFECT_SECONDS = 5
MOST_STEPS = 1000
NOT_A_CANDIDATE = "The step cannot use that element. Point at one of the kind that it needs."
RELOADED = "The step tried another element, which proved wrong. The page was loaded again, so that nothing came of it."
UNPROVED = "A step used another element, and only a later step can show that this was right. Press Next step first."
PAGE_CHANGED = "The page changed just then, so that may not have been recorded. Look at the steps."


class Library(Protocol):
    """What a live browser asks of the layers above. The last two need the database, and may raise `StepFailed`."""

    def name(self, step: Step, seen: Fingerprint | None) -> Target: ...

    def is_password(self, step: Step) -> bool: ...

    def read_sentence(self, sentence: str, tab: str) -> list[PlannedStep]: ...

    def repair(
        self, step_id: int, planned: PlannedStep, found: CandidateElements, number: int
    ) -> dict[int, PlannedStep]:
        """Approve the candidate with this number as the step's element, and return the test's steps by their ids."""


@dataclass(frozen=True)
class Start:
    plan: Plan
    step_ids: Sequence[int] = ()
    """Those of the plan's steps, if a test is being debugged."""
    run_to: int = 0
    url: str = ""
    """The address to open, if none is."""
    keeps_login: bool = False
    """It leaves its storage state, and no steps."""


class LiveBrowser:
    """Use it on the browser's thread. Only `frame`, `state` and `draft` may be read from another."""

    def __init__(
        self, fresh: FreshContext, start: Start, healer: Healer, services: ServiceClient, library: Library
    ) -> None:
        self.start, self.library = start, library
        self.frame, self.state, self.draft = b"", State(), Draft()
        self.session = LiveSession(fresh, start.plan, services, self._show)
        self.steps = LiveSteps(self.session, start.step_ids, healer, library.name)
        self.recorder = Recorder(self.session, self.steps, self._ask, library.is_password)
        self.recorder.records_clicks = not start.keeps_login
        self.session.on_dialog = self.recorder.answer_dialog
        self._commands: asyncio.Queue[Command] = asyncio.Queue()
        self._finishing, self._asking = asyncio.Event(), asyncio.Lock()
        self._prompt: tuple[Prompt, asyncio.Future[Answer]] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._watched: set[Page] = set()
        self._outline: Box | None = None
        self._notice = ""
        self._is_running = self._should_pause = False

    def send(self, command: Command) -> None:
        """Take a command. Most wait their turn, and are dropped during a prompt or one of the test's steps."""
        if isinstance(command, Answer):
            if self._prompt and not self._prompt[1].done():
                self._prompt[1].set_result(command)
        elif command.type == "finish":
            self._finishing.set()
        elif command.type == "pause":
            self._should_pause = True
        elif command.type == "up" or not (self._prompt or self.steps.is_running_the_test):
            self._commands.put_nowait(command)

    async def serve(self) -> None:
        """Take commands until told to finish, and then complete the draft."""
        self._watch(self.session.page)
        self.session.context.on("page", self._opened)
        await self.session.bring_up(self.session.page)
        self._in_background(self._take_commands())
        try:
            while not self._finishing.is_set():
                self._refresh()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._finishing.wait(), REFRESH_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(
                    self._commands.join(), 0 if self._is_running or self._prompt else LAST_EFFECT_SECONDS
                )
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._complete_draft()

    async def tear_down(self) -> None:
        self.session.on_dialog, self._is_running = None, True
        await self.steps.tear_down()

    async def _complete_draft(self) -> None:
        self.recorder.end_typing()
        with suppress(Error, TimeoutError, StepFailed):
            async with asyncio.timeout(LAST_EFFECT_SECONDS):
                if self.start.keeps_login:
                    self.draft = Draft(
                        storage_state=json.dumps(await self.session.context.storage_state(indexed_db=True))
                    )
                elif self.draft.steps:
                    await self.steps.watch.after_scenario(failed=False)
        self._refresh()
        self._update_draft(is_final=True)

    def _update_draft(self, *, is_final: bool = False) -> None:
        """Pictures and files are left out until the end, since the draft is stored after each step."""
        if not self.start.keeps_login:
            steps = tuple(self.steps.draft_steps(with_pictures=is_final))
            self.draft = Draft(steps=steps, files=self.session.plan.attachments if is_final else {})

    def _show(self, frame: bytes) -> None:
        self.frame = frame

    def _refresh(self) -> None:
        session, page, failed = self.session, self.session.page, self.steps.next
        if not self._is_running and self._commands.empty() and (refusal := session.guard.take_failure()):
            self._notice = refusal.message
        size = page.viewport_size or {"width": session.plan.viewport[0], "height": session.plan.viewport[1]}
        lines = () if self.start.keeps_login else tuple(self.steps.lines())
        if lines != self.state.lines:
            self._update_draft()
        self.state = State(
            lines=lines,
            tabs=tuple(Tab(name=session.name_of(each) or "new tab", is_shown=each is page) for each in session.pages),
            url=session.scrub_evidence(page.url)[:2000],
            size=(size["width"], size["height"]),
            prompt=self._prompt[0] if self._prompt else None,
            outline=self._outline,
            notice=session.scrub_evidence(self._notice),
            is_running=self._is_running,
            can_repair=bool(failed and failed.outcome and can_be_pointed_at(failed.planned, failed.outcome)),
        )

    async def _ask(self, prompt: Prompt) -> Answer:
        async with self._asking:
            self._prompt = prompt, asyncio.get_running_loop().create_future()
            self._refresh()
            try:
                return await self._prompt[1]
            finally:
                self._prompt = None

    def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(self._reporting(work)))
        task.add_done_callback(self._tasks.discard)

    async def _reporting(self, work: Coroutine[Any, Any, None]) -> None:
        """Do the work, and tell the person if it fails. An error's text may quote them, so it is not logged."""
        try:
            await work
        except StepFailed as failure:
            self._notice = failure.message
        except (Error, TimeoutError):
            self._notice = PAGE_CHANGED
        except Exception as error:
            where = "".join(traceback.format_tb(error.__traceback__))
            logger.error("A live browser met a %s:\n%s", type(error).__name__, where)
            self._notice = "PACTS hit an internal error. Its log has the details."

    def _watch(self, page: Page) -> None:
        if page not in self._watched:
            self._watched.add(page)
            page.on("filechooser", self._choose_files)
            page.on("close", self._closed)

    def _choose_files(self, chooser: FileChooser) -> None:
        if not self._is_running:
            self._in_background(self.recorder.choose_files(chooser))

    def _opened(self, page: Page) -> None:
        self._watch(page)
        if not self._is_running:
            self.recorder.note_popup(page)
            self._in_background(self.session.bring_up(page))

    def _closed(self, page: Page) -> None:
        if not (others := self.session.pages):
            self._finishing.set()
        elif page is self.session.page:
            self._in_background(self.session.bring_up(others[-1]))

    async def _take_commands(self) -> None:
        await self._reporting(self._begin())
        resting_at: Mouse | None = None
        while True:
            try:
                command = await asyncio.wait_for(self._commands.get(), REST_SECONDS if resting_at else None)
            except TimeoutError:
                assert resting_at is not None
                with suppress(Error):
                    await self.recorder.prepare_photo(resting_at)
                resting_at = None
                continue
            is_move = isinstance(command, Mouse) and command.type in ("move", "aim")
            resting_at = command if isinstance(command, Mouse) and command.type == "move" else None
            if is_move and self._commands.empty():
                with suppress(Error):
                    await self._do(command)
            elif not is_move:
                self._outline, self._notice = None, self._notice if command.type in ("up", "wheel") else ""
                await self._reporting(self._do(command))
                self._update_draft()
                self._refresh()
            self._commands.task_done()

    async def _begin(self) -> None:
        if self.start.url:
            await self.recorder.perform(self.recorder.step("goto", self.start.url))
        else:
            await self._run_to(self.start.run_to)

    async def _do(self, command: Command) -> None:
        recorder, steps, session = self.recorder, self.steps, self.session
        if len(steps.entries) >= MOST_STEPS + len(self.start.step_ids):
            raise StepFailed(Cause.DATA_ISSUE, f"A recording takes at most {MOST_STEPS} steps. Save it now.")
        if steps.proving.unproved and command.type not in ("step", "run", "run_to", "move", "aim", "wheel", "show_tab"):
            raise StepFailed(Cause.DATA_ISSUE, UNPROVED)
        match command:
            case Mouse():
                await self._use_mouse(command)
            case Key():
                await recorder.key(command.key)
            case Words(type="text"):
                await recorder.text(command.text)
            case Words(type="open"):
                await recorder.perform(recorder.step("goto", session.site.as_recorded(command.text.strip())))
            case Words(type="sentence"):
                await self._try_sentence(command.text)
            case Point():
                await self._point(command)
            case Numbered(type="delete"):
                steps.delete(command.number)
            case Numbered(type="run_to"):
                await self._run_to(command.number)
            case Numbered(type="show_tab") if command.number < len(session.pages):
                self._watch(page := session.pages[command.number])
                await session.bring_up(page)
            case Plain(type="step" | "run"):
                await self._run_to(steps.position + 1 if command.type == "step" else len(steps.entries))
            case Plain(type="skip"):
                steps.skip_next()
            case Plain(type="check_address"):
                await self._check_address()
            case Plain():
                await recorder.perform(recorder.step(command.type))

    async def _use_mouse(self, mouse: Mouse) -> None:
        page = self.session.page
        if mouse.type == "down":
            await self.recorder.down(mouse)
        elif mouse.type == "up":
            await self.recorder.up(mouse)
        else:
            await page.mouse.move(mouse.x, mouse.y)
        if mouse.type == "wheel":
            await page.mouse.wheel(mouse.dx, mouse.dy)
        is_aiming = mouse.type == "aim"
        self._outline = (
            (await element_at(self.session, page, mouse.x, mouse.y, control=False)).box if is_aiming else None
        )

    async def _check_address(self) -> None:
        url = self.session.site.as_recorded(self.session.page.url)
        if hash_urls(self.session.scrub(url)) != url:
            raise StepFailed(Cause.DATA_ISSUE, "This address holds a secret or a token, so it cannot be checked.")
        await self.recorder.perform(self.recorder.step("to_have_url", url))

    async def _run_to(self, position: int) -> None:
        """Run the test's steps up to the one at this position, until one fails or the person pauses."""
        self._should_pause = False
        with self._running():
            while (entry := self.steps.next) and self.steps.position < position and not self._should_pause:
                await self._show_tab(entry.step.tab)
                if not await self.steps.run_next():
                    self._notice = RELOADED if self.steps.was_reloaded else ""
                    return
            if entry := self.steps.next:
                await self._show_tab(entry.step.tab)

    async def _show_tab(self, name: str) -> None:
        if page := self.session.open_page(name):
            self._watch(page)
            await self.session.bring_up(page)

    @contextmanager
    def _running(self) -> Iterator[None]:
        """While steps run, they answer dialogs and name new tabs themselves."""
        self.recorder.end_typing()
        self._is_running, self.session.on_dialog = True, None
        try:
            yield
        finally:
            self._is_running, self.session.on_dialog = False, self.recorder.answer_dialog

    async def _try_sentence(self, sentence: str) -> None:
        tab = self.session.name_of(self.session.page) or MAIN_TAB
        with self._running():
            for planned in await self.session.services(lambda _: self.library.read_sentence(sentence, tab)):
                entry = self.steps.add_planned(planned)
                entry.is_secret = self.library.is_password(planned.step)
                if entry.is_secret:
                    self.session.secrets.update(each for each in planned.step.values if isinstance(each, str) and each)
                await self.steps.perform(entry)

    async def _point(self, point: Point) -> None:
        session, page = self.session, self.session.page
        wants_control = point.purpose == "hover"
        element = await (
            element_at(session, page, *point.at, control=wants_control) if point.at else focused_element(session, page)
        )
        if point.purpose == "repair":
            await self._repair(element)
        else:
            await self.recorder.add_pointed(element, point.purpose)

    async def _repair(self, element: LiveElement) -> None:
        """Make the element that of the step which failed, and run the step again."""
        entry, session = self.steps.next, self.session
        if (
            not entry
            or entry.step_id is None
            or not entry.outcome
            or not can_be_pointed_at(entry.planned, entry.outcome)
        ):
            raise StepFailed(Cause.DATA_ISSUE, "Only a step that did not find its element can be given another.")
        step_id, planned = entry.step_id, entry.planned
        pointed = await candidates_around(session, session.page, planned, element.candidate.frame, element.around)
        if pointed is None:
            raise StepFailed(Cause.DATA_ISSUE, NOT_A_CANDIDATE)
        planned_now = await session.services(lambda _: self.library.repair(step_id, planned, *pointed))
        for each in self.steps.entries[self.steps.position :]:
            each.planned = planned_now.get(each.step_id or 0, each.planned)
        self.steps.update_plan()
        self._notice = "The test now uses the element that you pointed at."
        await self._run_to(self.steps.position + 1)
