"""Keeps a secret from reaching any host but those that it is for."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager, suppress

from playwright.async_api import Error, Frame, Page, Request

from engine import probe
from engine.actions.api import API_ACTIONS
from engine.actions.base import Action, ActionContext, Needs
from engine.actions.downloads import DOWNLOAD_ACTIONS
from engine.model.errors import Cause, StepFailed
from engine.model.values import Variables, variables_in
from engine.network.addresses import origin
from engine.network.hosts import Pattern, Place, addresses_in, place_of
from engine.redact.redaction import Masker

TELL_NO_PAGE = ("wait_for_url", "find_tab", "to_have_url", "answer_only_if", "answer_unless")
"""These actions keep their values from every page. Any other is taken to hand them over."""
OFF_THE_PAGE = {action.name for action in (*API_ACTIONS, *DOWNLOAD_ACTIONS)} - {"mock_response"}
"""So do these. A request is judged by `check_request`, at each address that it goes to."""
ADVICE = "An admin can add the host to the secret under Settings > Variables, or make it an environment's."
CLOSE_SECONDS = 1


class SecretGuard:
    """One scenario's restricted secrets, and the remembered values that hold one."""

    def __init__(self, hosts: Mapping[str, tuple[Pattern, ...]], variables: Variables) -> None:
        """`variables` is the session's own mapping, to which steps add what they remember."""
        self._hosts, self._variables = hosts, variables
        self._values = {name: variables[name] for name in hosts if name in variables}
        self._held_by = {name: {name} for name in self._values}
        self._used: set[str] = set()
        self._answers: dict[Page, set[str]] = {}

    @asynccontextmanager
    async def guarding(self, action: Action, ctx: ActionContext) -> AsyncIterator[None]:
        """Wrap a step's action. Raises `StepFailed` before a secret would reach a host that it is not for."""
        if not self._hosts:
            yield
            return
        given = self._secrets_in(ctx.step.values)
        secrets = given | self._secrets_in(ctx.step.target)
        frames = await self._check(secrets, action, ctx) if secrets else []
        self._used |= secrets
        before = dict(self._variables)
        if frames and given and not action.is_check:
            async with self._stopping_on_navigation(given, frames, sends_keys=_sends_keys(action)):
                yield
        else:
            yield
        for name, value in self._variables.items():
            if value != before.get(name):
                self._held_by[name] = given | self._secrets_within(value)

    def refusal_to_answer(self, page: Page) -> StepFailed | None:
        """Judge a prompt's page once the prompt opens, since its answer is planned ahead."""
        return self._refusal(self._answers.get(page, ()), [page.main_frame])

    def check_request(self, url: str, sent: Iterable[str]) -> None:
        """Raise `StepFailed` if a test's own request would take a secret to a host that it is not for."""
        place = place_of(url)
        if refused := self._not_for({name for text in sent for name in self._secrets_within(text)}, place):
            raise _failure(refused, "the host of this request" if self._secrets_within(str(place)) else str(place))

    async def _check(self, secrets: set[str], action: Action, ctx: ActionContext) -> list[Frame]:
        """Return the frames that the action hands its values to, with those around them."""
        if action.name == "goto":
            place = place_of(origin(ctx.session.site.destination(ctx.texts[0])))
            if refused := self._not_for(secrets, place):
                # The host is not named, since the secret may be part of it.
                raise _failure(refused, "the host of this address")
        elif action.name == "answer_dialog":
            self._answers.setdefault(ctx.page, set()).update(secrets)
        elif action.name not in TELL_NO_PAGE and not action.computes and action.name not in OFF_THE_PAGE:
            frames = [each for frame in await _receiving_frames(action, ctx) for each in _with_ancestors(frame)]
            if refusal := self._refusal(secrets, frames):
                raise refusal
            return frames
        return []

    @asynccontextmanager
    async def _stopping_on_navigation(
        self, secrets: set[str], frames: list[Frame], *, sends_keys: bool
    ) -> AsyncIterator[None]:
        """Cancel the action if one of `frames` leaves for a host that the secrets are not for.

        Playwright would go on typing into the next page. Closing the tab does not stop that, since Chromium may drop
        a close that comes as a navigation commits. Keys follow each other too fast to wait for the commit, so they
        stop as soon as the page is asked for.
        """
        page, refusals, cancellation = frames[0].page, list[StepFailed](), asyncio.timeout(None)

        def judge(frame: Frame, url: str) -> None:
            if frame in frames and not refusals and (refusal := self._refusal_at(secrets, frame, url)):
                refusals.append(refusal)
                cancellation.reschedule(0)

        def judge_commit(frame: Frame) -> None:
            judge(frame, frame.url)

        def judge_request(request: Request) -> None:
            if sends_keys and request.is_navigation_request():
                with suppress(Error):  # A new frame's first request may come before the frame exists.
                    judge(request.frame, request.url)

        page.on("framenavigated", judge_commit)
        page.on("request", judge_request)
        try:
            async with cancellation:
                yield
        finally:
            page.remove_listener("framenavigated", judge_commit)
            page.remove_listener("request", judge_request)
            if refusals:
                await _close(page)
                raise refusals[0]

    def _refusal(self, secrets: Iterable[str], frames: Iterable[Frame]) -> StepFailed | None:
        return next(filter(None, (self._refusal_at(secrets, frame, frame.url) for frame in frames)), None)

    def _refusal_at(self, secrets: Iterable[str], frame: Frame, url: str) -> StepFailed | None:
        place = place_of(url)
        belongs_to_parent = place is None and frame.parent_frame is not None
        if not belongs_to_parent and (refused := self._not_for(secrets, place)):
            return _failure(refused, str(place or "a page that has no host"))
        return None

    def _not_for(self, secrets: Iterable[str], place: Place | None) -> list[str]:
        return sorted(name for name in secrets if not (place and is_listed(place, self._hosts[name])))

    def _secrets_in(self, part: object) -> set[str]:
        read = (each.name if each.name in self._variables else each.fallback for each in variables_in(part))
        return {secret for name in read for secret in self._held_by.get(name, ())}

    def _secrets_within(self, text: str) -> set[str]:
        """Return the secrets in `text`, of those that a step has used: a page can show no other."""
        used = {name: self._values[name] for name in self._used}
        return {name for name, value in used.items() if value in text or Masker([value]).finds(text)}


def _sends_keys(action: Action) -> bool:
    return action.needs is Needs.KEYS or action.name.startswith("keyboard_")


async def _close(page: Page) -> None:
    """Close the tab, so that nothing else acts on it. If Chromium drops the close, the tab goes with its context."""
    with suppress(Error, TimeoutError):
        await asyncio.wait_for(page.close(), CLOSE_SECONDS)


def is_listed(place: Place, hosts: Iterable[Pattern]) -> bool:
    addresses = addresses_in(place.host) or (None,)
    return any(host.fits(place, address) for host in hosts for address in addresses)


def _failure(secrets: list[str], where: str) -> StepFailed:
    return StepFailed(Cause.DATA_ISSUE, f"The secret {secrets[0]} may not go to {where}. {ADVICE}")


async def _receiving_frames(action: Action, ctx: ActionContext) -> list[Frame]:
    frames: list[Frame | None] = [ctx.page.main_frame]
    if ctx.found:
        elements = await ctx.found.element_handles()
        if not elements and not (action.is_check or action.reads_text):
            elements = [await ctx.found.element_handle(timeout=ctx.timeout)]
        frames += [await element.owner_frame() for element in elements]
        if action.needs is Needs.KEYS:
            await ctx.found.focus(timeout=ctx.timeout)
    # Keys go to whatever has the focus, even where a step names an element that cannot take it.
    if _sends_keys(action):
        frames.append(await _focused_frame(ctx.page.main_frame))
    return [frame for frame in frames if frame]


async def _focused_frame(frame: Frame) -> Frame:
    for child in frame.child_frames:
        if await probe.evaluate_on(await child.frame_element(), "frame => frame.getRootNode().activeElement === frame"):
            return await _focused_frame(child)
    return frame


def _with_ancestors(frame: Frame | None) -> Iterator[Frame]:
    while frame:
        yield frame
        frame = frame.parent_frame
