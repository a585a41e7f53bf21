"""Passes a person's mouse and keys on to the page, and notes each as a step.

An element is described before its input is made, since the input may take it away.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from playwright.async_api import Dialog, Error, FileChooser, Page

from engine.live.commands import Answer, Mouse
from engine.live.elements import LiveElement, element_at, focused_element
from engine.live.session import LiveSession
from engine.live.state import DraftStep, Prompt
from engine.live.steps import Entry, LiveSteps
from engine.model.errors import Cause, StepFailed
from engine.model.plans import FoundElement
from engine.model.snapshots import Photo
from engine.model.steps import Step, Target
from engine.redact.redaction import MASK

PICKED_TYPES = ("date", "time", "datetime-local", "month", "week", "color")
"""The browser opens a picker for these, which the picture would not show."""
EDITING_KEYS = ("Backspace", "Delete", *(f"ControlOrMeta+{key}" for key in ("Backspace", "Delete", "x", "y", "z")))
ARROWS = ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End", "PageUp", "PageDown")
PRESSED_IN_A_FIELD = ("Enter", "Tab", "Shift+Tab", "Escape", "ArrowUp", "ArrowDown", "ControlOrMeta+Enter")
DRAG_PIXELS = 8
LONGEST_CHECKED_TEXT = 200


@dataclass
class Press:
    """A mouse button that is down."""

    at: Mouse
    element: LiveElement | None = None
    entry: Entry | None = None


class Recorder:
    def __init__(
        self,
        session: LiveSession,
        steps: LiveSteps,
        ask: Callable[[Prompt], Awaitable[Answer]],
        is_password: Callable[[Step], bool],
    ) -> None:
        self.session, self.steps, self.ask, self.is_password = session, steps, ask, is_password
        self.records_clicks = True
        self._press: Press | None = None
        self._last_used: tuple[LiveElement, Entry] | None = None
        self._typing: tuple[LiveElement, Entry] | None = None
        self._photo: tuple[LiveElement, asyncio.Task[Photo | None]] | None = None

    @property
    def page(self) -> Page:
        return self.session.page

    def step(self, action: str, *values: str, **options: object) -> Step:
        """Return a step in the tab that is in front, which first gets a name if the test has none for it."""
        session = self.session
        if (tab := session.name_of(self.page)) is None:
            tab, beside = session.unused_tab_name(), next(filter(None, map(session.name_of, self.page.context.pages)))
            self.steps.add(Step(action="find_tab", values=(tab, session.site.as_recorded(self.page.url)), tab=beside))
            session.name_tab(tab, self.page)
        return Step.model_validate({"action": action, "values": values, "tab": tab, "options": options})

    async def prepare_photo(self, at: Mouse) -> None:
        """Photograph the element that the pointer rests on, so that a click on it need not wait for that."""
        if self.records_clicks and self._press is None:
            element = await element_at(self.session, self.page, at.x, at.y)
            # Its picture would cover a private field, while the person may still be typing there.
            if element.snapshot.can and not element.is_same(self._typing and self._typing[0]):
                self._photo_of(element)

    def _photo_of(self, element: LiveElement) -> asyncio.Task[Photo | None]:
        if self._photo is None or not element.is_same(self._photo[0]):
            self._photo = element, asyncio.create_task(_photograph(element, after=self._photo and self._photo[1]))
        return self._photo[1]

    async def _describe(self, element: LiveElement, action: str) -> FoundElement:
        found, photo = await asyncio.gather(element.describe(action), self._photo_of(element))
        self._photo = None
        return replace(found, photo=photo)

    async def _begin(self, element: LiveElement, step: Step) -> Entry:
        """Add a step whose input is about to be made."""
        self.end_typing()
        used, last = self._last_used or (None, None)
        is_just_clicked = element.is_same(used) and last is self.steps.last_recorded and "fill" in element.snapshot.can
        found = last.found if is_just_clicked and last else None
        entry = self.steps.add(step, found or await self._describe(element, step.action))
        await self.steps.begin_input(entry)
        self._last_used = element, entry
        return entry

    async def perform(self, step: Step, element: LiveElement | None = None) -> None:
        """Add a step, and have the run's own step runner do it."""
        self.end_typing()
        await self.steps.perform(self.steps.add(step, await self._describe(element, step.action) if element else None))

    async def down(self, mouse: Mouse) -> None:
        self.end_typing()
        self._press = press = Press(mouse)
        try:
            moving = self.page.mouse.move(mouse.x, mouse.y)
            _, element = await asyncio.gather(moving, element_at(self.session, self.page, mouse.x, mouse.y))
            if mouse.button == "left" and _has_picker(element) and not (await element.content()).is_read_only:
                self._press = None
                await self._pick(element)
            elif self.records_clicks:
                press.element, press.entry = element, await self._click_entry(mouse, element)
        finally:  # An element that cannot be recorded still takes the click.
            if self._press:
                for key in mouse.modifiers:
                    await self.page.keyboard.down(key)
                await self.page.mouse.down(button=mouse.button, click_count=mouse.count)

    async def _click_entry(self, mouse: Mouse, element: LiveElement) -> Entry | None:
        used, last = self._last_used or (None, None)
        if mouse.count > 1 and last and element.is_same(used) and last.step.action in ("click", "dblclick"):
            if "fill" not in element.snapshot.can:
                self.steps.change(last, action="dblclick")
            return None
        options: dict[str, object] = {"modifiers": list(mouse.modifiers)} if mouse.modifiers else {}
        options |= {"button": mouse.button} if mouse.button != "left" else {}
        if element.snapshot.tag == "canvas":
            options["position"] = {"x": round(mouse.x - element.box[0]), "y": round(mouse.y - element.box[1])}
        action = "click" if options else await _action_of_click(element)
        return await self._begin(element, self.step(action, **options))

    async def up(self, mouse: Mouse) -> None:
        press, self._press = self._press, None
        if press is None:
            return
        try:
            if math.dist((press.at.x, press.at.y), (mouse.x, mouse.y)) > DRAG_PIXELS:
                await self.page.mouse.move(mouse.x, mouse.y, steps=2)  # A drop needs more than one move.
                if press.element and press.entry:
                    await self._note_drag(press.element, press.entry, mouse)
        finally:
            await self.page.mouse.up(button=press.at.button, click_count=press.at.count)
            for key in press.at.modifiers:
                await self.page.keyboard.up(key)
        if press.element and press.entry and press.element.snapshot.type == "range":
            self.steps.change(press.entry, action="fill", values=((await press.element.content()).value,))
            self.steps.note_text(press.entry)

    async def _note_drag(self, source: LiveElement, entry: Entry, mouse: Mouse) -> None:
        if "fill" in source.snapshot.can or source.snapshot.type == "range":
            return
        target = await element_at(self.session, self.page, mouse.x, mouse.y)
        if (await source.content()).has_selection:
            entry.is_deleted = True
        elif not target.is_same(source) or source.snapshot.tag == "canvas":
            self.steps.change(
                entry, action="drag", options={key: at for key, at in entry.step.options.items() if key == "position"}
            )
            at = {"x": round(mouse.x - target.box[0]), "y": round(mouse.y - target.box[1])}
            await self._begin(target, self.step("drop", position=at) if target.is_same(source) else self.step("drop"))

    async def _pick(self, element: LiveElement) -> None:
        """Ask for what the browser's own list or picker would."""
        content, snapshot = await element.content(), element.snapshot
        common = {"message": snapshot.name or snapshot.label, "multiple": content.multiple}
        if snapshot.tag == "select":
            answer = await self.ask(Prompt(kind="select", options=content.options, values=content.selected, **common))
            step = self.step("select_option", *answer.values, by="label")
        else:
            answer = await self.ask(Prompt(kind="input", input_type=snapshot.type, values=(content.value,), **common))
            step = self.step("fill", *answer.values[:1] or [""])
        if answer.accept:
            await self.perform(step, element)

    async def key(self, key: str) -> None:
        element = await focused_element(self.session, self.page)
        if element.snapshot.tag == "select" and key in (" ", "Enter", "Alt+ArrowDown"):
            return await self._pick(element)
        if _changes_value(element, key):
            return await self._type(element, lambda: self.page.keyboard.press(key), key if len(key) == 1 else "")
        is_field, is_page = "fill" in element.snapshot.can, element.snapshot.tag in ("body", "html")
        only_moves = (
            key not in PRESSED_IN_A_FIELD if is_field else key in ("Tab", "Shift+Tab") or (is_page and key in ARROWS)
        )
        name = "Space" if key == " " else key
        try:
            if is_page and not only_moves:
                self.end_typing()
                await self.steps.begin_input(self.steps.add(self.step("keyboard_press", name)))
            elif not only_moves:
                await self._begin(element, self.step("press", name))
        finally:
            await self.page.keyboard.press(key)

    async def text(self, text: str) -> None:
        """Enter what was pasted, or composed in another script."""
        element = await focused_element(self.session, self.page)
        await self._type(element, lambda: self.page.keyboard.insert_text(text), text)

    async def _type(self, element: LiveElement, make_input: Callable[[], Awaitable[None]], text: str) -> None:
        """Make an input that changes a value. One step stands for all that goes into a field in a row."""
        snapshot, (typed_into, entry) = element.snapshot, self._typing or (None, None)
        is_field = bool({"fill", "choose"} & set(snapshot.can)) or snapshot.type == "range"
        if entry is None or entry is not self.steps.last_recorded or not element.is_same(typed_into):
            entry = await self._begin_typing(element, is_field=is_field)
        await make_input()
        if is_field:
            content = await element.content()
            entry.is_secret |= content.is_concealed or self.session.scrub(content.value) != content.value
            self.steps.change(entry, values=content.selected if snapshot.tag == "select" else (content.value,))
        else:
            self.steps.change(entry, values=(f"{entry.step.values[0]}{text}",))

    async def _begin_typing(self, element: LiveElement, *, is_field: bool) -> Entry:
        snapshot = element.snapshot
        if snapshot.tag == "select":
            entry = await self._begin(element, self.step("select_option", by="label"))
        elif is_field:
            entry = await self._begin(element, self.step("fill", ""))
        else:
            self.end_typing()
            await self.steps.begin_input(entry := self.steps.add(self.step("keyboard_type", "")))
        # A field in a closed shadow root cannot be seen, and may be a password's.
        may_hide_a_field = not is_field and "-" in snapshot.tag
        was_secret = any(each.is_secret and each.step.target == entry.step.target for each in self.steps.entries)
        is_named_so = snapshot.tag != "select" and self.is_password(entry.step)
        entry.is_secret = snapshot.type == "password" or may_hide_a_field or was_secret or is_named_so
        self._typing = element, entry
        if entry.is_secret:
            await element.show_as_dots()
        return entry

    def end_typing(self) -> None:
        if self._typing:
            self.steps.note_text(self._typing[1])
        self._typing = None

    async def add_pointed(self, element: LiveElement, action: str) -> None:
        """Add a hover over the element, or a check that it is as it is now."""
        self.end_typing()
        content, snapshot = await element.content(), element.snapshot
        if action in ("hover", "to_be_visible"):
            step = self.step(action)
        elif snapshot.type in ("checkbox", "radio"):
            step = self.step("to_be_checked").model_copy(update={"negated": not content.is_checked})
        elif snapshot.tag == "select" and len(content.selected) == 1:
            step = self.step("to_have_selected", *content.selected)
        elif snapshot.tag in ("input", "textarea"):
            step = self.step("to_have_value", content.value)
        elif not content.text:
            raise StepFailed(Cause.DATA_ISSUE, "That element has no text. Check that it is shown instead.")
        else:
            is_whole = len(content.text) <= LONGEST_CHECKED_TEXT
            step = self.step("to_have_text" if is_whole else "to_contain_text", content.text[:LONGEST_CHECKED_TEXT])
        is_private = content.is_concealed or any(MASK in self.session.scrub(str(each)) for each in step.values)
        if step.values and is_private:
            raise StepFailed(Cause.DATA_ISSUE, "That element holds a secret, so what it says cannot be checked.")
        await self.perform(step, element)

    async def answer_dialog(self, dialog: Dialog) -> None:
        raised_by, message = self.steps.last_recorded, self.session.scrub(dialog.message)
        answer = await self.ask(
            Prompt.model_validate({"kind": dialog.type, "message": message, "values": [dialog.default_value]})
        )
        text = answer.values[0] if dialog.type == "prompt" and answer.accept and answer.values else None
        if raised_by and dialog.type != "beforeunload":
            action = "answer_dialog" if text is not None else "accept_dialog" if answer.accept else "dismiss_dialog"
            reply = Step(action=action, values=() if text is None else (text,), tab=raised_by.step.tab)
            is_secret = bool(text) and self.is_password(Step(action="fill", target=Target(name=message)))
            self.session.secrets.update([text] if text and is_secret else [])
            raised_by.before.append(DraftStep(step=reply, is_secret=is_secret))
        with suppress(Error):
            await (dialog.accept(text) if answer.accept else dialog.dismiss())

    async def choose_files(self, chooser: FileChooser) -> None:
        opened_by = self.steps.last_recorded
        answer = await self.ask(Prompt(kind="files", multiple=chooser.is_multiple()))
        files = {file.name: file.data for file in answer.files} if answer.accept else {}
        if files:
            self.session.plan.attachments.update(files)
        if opened_by and opened_by.found:
            action = "set_input_files" if opened_by.found.fingerprint.snapshot.type == "file" else "choose_files"
            self.steps.change(opened_by, action=action, values=tuple(files), options={})
            opened_by.is_deleted = not files
        if files:
            await chooser.set_files(self.session.attachments(list(files)))

    def note_popup(self, page: Page) -> None:
        """Name a tab that the person's last input opened."""
        if opened_by := self.steps.last_recorded:
            name = self.session.unused_tab_name()
            self.session.name_tab(name, page)
            self.steps.add(Step(action="popup", values=(name,), tab=opened_by.step.tab))


async def _photograph(element: LiveElement, *, after: asyncio.Task[Photo | None] | None) -> Photo | None:
    """Take pictures in turn, since the end of one would uncover what the next must hide."""
    if after:
        await asyncio.wait([after])
    with suppress(Error):
        return await element.photograph()
    return None


def _has_picker(element: LiveElement) -> bool:
    return not element.snapshot.disabled and (element.snapshot.tag == "select" or element.snapshot.type in PICKED_TYPES)


async def _action_of_click(element: LiveElement) -> str:
    if element.snapshot.type not in ("checkbox", "radio"):
        return "click"
    is_cleared = element.snapshot.type == "checkbox" and (await element.content()).is_checked
    return "uncheck" if is_cleared else "check"


def _changes_value(element: LiveElement, key: str) -> bool:
    snapshot = element.snapshot
    if snapshot.tag == "select" or snapshot.type in (*PICKED_TYPES, "range", "number"):
        return len(key) == 1 or key in (*EDITING_KEYS, *ARROWS)
    if "fill" in snapshot.can:
        is_new_line = key in ("Enter", "Shift+Enter") and snapshot.tag != "input"
        return len(key) == 1 or key in EDITING_KEYS or is_new_line
    is_pressed_by_space = bool(snapshot.can) or snapshot.tag in ("body", "html")
    return len(key) == 1 and not (key == " " and is_pressed_by_space)
