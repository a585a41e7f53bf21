"""One scenario's browser contexts: their tabs, its variables and secrets, and the events that steps wait for."""

import mimetypes
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from playwright.async_api import BrowserContext, Dialog, Error, FilePayload, Frame, Locator, Page

from engine.actions import ACTIONS
from engine.actions.api import MOCKS
from engine.actions.phrases import phrase
from engine.browser.settling import LONG_POLL_SECONDS, Traffic
from engine.effects.hold import Hold
from engine.effects.recorder import Recorder
from engine.effects.values import Values
from engine.evidence.page_log import PageLog
from engine.evidence.setting_hints import SettingHints
from engine.mcp.server import Server
from engine.model import locators
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Plan, Route
from engine.model.unique_values import name_unique_values
from engine.network.addresses import Site, attachment_name
from engine.network.guard import Guard
from engine.network.secret_hosts import SecretGuard
from engine.portable.browser_tabs import BrowserTabs
from engine.portable.control import ControlFlow
from engine.portable.mailbox import Mailbox
from engine.portable.network_mocks import NetworkMocks, route_mocks
from engine.redact.page_cover import PageCover
from engine.redact.redaction import mask_secrets
from engine.run.services import ServiceClient
from engine.widgets.usage import WidgetUsage


class Session(BrowserTabs):
    has_our_settings = True
    """Its contexts were opened by the project's settings, and not by a team's own suite."""

    def __init__(
        self,
        context: BrowserContext,
        plan: Plan,
        guard: Guard | None = None,
        services: ServiceClient | None = None,
        open_another: Callable[[], Awaitable[BrowserContext]] | None = None,
    ) -> None:
        """`open_another` gives a context for another user, and closes it when the first one closes."""
        self._open_another = open_another
        self.plan, self.guard = plan, guard or Guard(plan.reach)
        self.site = Site(plan.recorded_origin, plan.base_url, plan.default_base_url)
        self.variables = dict(plan.variables)
        self.unique_values: dict[str, str] = {}
        """The variables whose values were made for this run, and so tell its records from all others."""
        self.repeated_values = {name: list(values) for name, values in plan.repeated_values.items()}
        self.secrets = set(plan.secrets)
        self.secret_guard = SecretGuard(plan.secret_hosts, self.variables)
        self.cover = PageCover(
            self.secrets, _public_text(plan), plan.capture.selector, emails=plan.capture.hides_emails
        )
        self.traffic = Traffic()
        self.effects = Recorder(Values(self.scrub_evidence))
        self.hold = Hold(self.effects, self.traffic)
        self.page_log = PageLog(self.guard.with_real_error)
        self.setting_hints = SettingHints(self)
        self.services = services or ServiceClient()
        self.mailbox = Mailbox(lambda: self.services(lambda services: services.new_mail()), self.secrets)
        self.mcp: Server | None = None
        self.widgets = WidgetUsage()
        self.control = ControlFlow()
        self.heals = 0
        self.found_by: dict[Route, list[Route]] = defaultdict(list)
        """For each recorded route, the others that have stood in for it during this scenario."""
        self.tried: dict[Route, set[str]] = defaultdict(set)
        """For each recorded route, the digests of the elements that were tried in its place."""
        super().__init__(context)
        self.guard.is_mocked = self.state(NetworkMocks).keeps_from_network
        self.page_log.mocked = self.page_requests.mocked

    def _add_context(self, context: BrowserContext) -> None:
        super()._add_context(context)
        for watcher in (self.traffic, self.effects, self.page_log, self.setting_hints):
            watcher.watch(context)
        context.on("dialog", self._reply)

    async def _new_context(self) -> BrowserContext:
        assert self._open_another is not None
        return await self._open_another()

    def _is_sending(self) -> bool:
        return self.traffic.pending(since=time.monotonic() - LONG_POLL_SECONDS)

    def share_a_context(self, tab: str, other: str) -> bool:
        return self.tab(tab).context is self.tab(other).context

    async def hold_writes(self, tab: str) -> str | None:
        """Hold the writes of the tab's context, or say why they cannot be held."""
        if any(ACTIONS[planned.step.action] in MOCKS for planned in self.plan.steps):
            await route_mocks(self, self.tab(tab).context)  # The hold must see a write before a later mock answers it.
        return await self.hold.start(self.tab(tab).context)

    async def _reply(self, dialog: Dialog) -> None:
        is_prompt = dialog.type == "prompt"
        if is_prompt and dialog.page and (refusal := self.secret_guard.refusal_to_answer(dialog.page)):
            self.dialogs.failure = refusal
            with suppress(Error):
                await dialog.dismiss()
        else:
            await self.dialogs.reply(dialog)

    async def check_request(self, url: str, sent: Iterable[str]) -> None:
        """Refuse a test's own request, if its host is not allowed or not one for the secrets that it holds."""
        await self.guard.check_with_addresses(url)
        self.secret_guard.check_request(url, sent)

    def shows_a_mock(self, tab: str) -> bool:
        page = self.open_page(tab)
        return page is not None and self.page_requests.is_mocked(page)

    def open_page(self, name: str) -> Page | None:
        page = self._tabs.get(name)
        return page if page and not page.is_closed() else None

    def adopt_tab(self, name: str, page: Page) -> None:
        """Name a tab that was opened before this session began."""
        self._watch(page)
        self._tabs[name] = page

    def locate(self, tab: str, locator: locators.Locator) -> Locator:
        return self.locate_in(self.tab(tab), locator)

    def locate_in(self, root: Page | Frame, locator: locators.Locator) -> Locator:
        found: Locator = locator.on(root, self.variables, self.plan.browser_settings.test_id_attribute)
        return found

    def attachments(self, paths: list[str]) -> list[FilePayload]:
        """Return files to upload. They are the recording's attachments, never files of this machine's."""
        names = [attachment_name(path) for path in paths]
        if missing := [name for name in names if name not in self.plan.attachments]:
            raise StepFailed(Cause.DATA_ISSUE, f"The file {missing[0]} is missing. Attach it to the recording.")
        return [
            FilePayload(
                name=name,
                mimeType=mimetypes.guess_type(name)[0] or "application/octet-stream",
                buffer=self.plan.attachments[name],
            )
            for name in names
        ]

    def scrub(self, text: str) -> str:
        """Mask secrets in what a page says. Masking one that is an ordinary word would only point to it."""
        return mask_secrets(text, self.secrets, weak="ignore")

    def scrub_snapshots(self, answer: str) -> str:
        """Mask secrets in the probe's description of elements, and name the unique values in it."""
        return name_unique_values(self.scrub(answer), self.unique_values)

    def scrub_evidence(self, text: str) -> str:
        """Mask weak secrets too, in text that is only shown. In an element's description that would mislead."""
        return mask_secrets(text, self.cover.telling_secrets, remnants=True)


def _public_text(plan: Plan) -> str:
    """Return what anyone who reads the test can see."""
    steps = (phrase(planned.step) for planned in plan.steps)
    routes = (str(known.route) for planned in plan.steps for known in planned.known)
    return " ".join((plan.recorded_origin, plan.base_url, *steps, *routes))
