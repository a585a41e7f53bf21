"""Adds to each step's outcome what the page logged and showed, with secrets masked."""

import asyncio
from contextlib import suppress

from playwright.async_api import ElementHandle, Error, Page

from engine.browser.session import Session
from engine.evidence.candidate_elements import can_be_pointed_at, gather_candidates
from engine.evidence.diagnostics import examine
from engine.evidence.screenshots import photograph
from engine.model.errors import StepFailed
from engine.model.journal import storable
from engine.model.plans import Outcome, PlannedStep
from engine.model.symptoms import SettingHint
from engine.network.addresses import origin
from engine.redact.redaction import mask_secrets
from engine.redact.url_hashes import hash_tokens, hash_urls
from engine.run.events import StepListener

PHOTO_SECONDS = 6
TEXT_LIMIT = 2000


class StepEvidence(StepListener):
    def __init__(self, session: Session) -> None:
        self.session = session

    async def after_step(self, planned: PlannedStep, outcome: Outcome) -> None:
        session, page = self.session, self.session.open_page(planned.step.tab)
        outcome.console, outcome.network = session.page_log.take(
            outcome.began, session.scrub_evidence, failed=bool(outcome.failure)
        )
        url = page.url if page and (outcome.failure or not outcome.url) else outcome.url
        outcome.origin = origin(session.scrub(url))
        outcome.url = session.scrub(session.site.as_recorded(url))[:TEXT_LIMIT]
        if outcome.failure:
            outcome.symptoms = await examine(session, planned, outcome, outcome.failure)
            outcome.failure = await self._masked(outcome.failure, page, outcome.symptoms.setting)
        session.widgets.close_step(outcome)
        lacks_photo = session.plan.capture.screenshots == "always" and not outcome.photo
        if page and (outcome.failure or lacks_photo):
            outcome.photo = None
            with suppress(TimeoutError):
                async with asyncio.timeout(PHOTO_SECONDS):
                    target = await self._failed_element(planned, outcome) if outcome.failure else None
                    outcome.photo = await photograph(session, page, target, whole=session.plan.capture.full_page)
        if page and can_be_pointed_at(planned, outcome):
            outcome.candidates = await gather_candidates(session, page, planned, outcome.photo, outcome.heal_result)

    async def _failed_element(self, planned: PlannedStep, outcome: Outcome) -> ElementHandle | None:
        """Return the element that a step failed on, where there is just one and it can be seen."""
        route = outcome.route or (planned.known[0].route if planned.known and not planned.readings else None)
        with suppress(Error, StepFailed):
            if route and await (found := self.session.locate(planned.step.tab, route.locator)).is_visible():
                return await found.element_handle(timeout=500)
        return None

    async def _masked(self, failure: StepFailed, page: Page | None, hint: SettingHint | None) -> StepFailed:
        """Mask the secrets, and what has become of them in the fields that they were typed into."""
        private = self.session.secrets | (await self.session.cover.read_fields(page) if page else set())
        message = f"{failure.message} {hint.said} {hint.advice}" if hint else failure.message
        return StepFailed(
            failure.cause,
            storable(hash_urls(mask_secrets(message, private, weak="ignore", remnants=True)), TEXT_LIMIT),
            expected=storable(hash_tokens(self.session.scrub(failure.expected)), TEXT_LIMIT),
            found=storable(hash_urls(mask_secrets(failure.found, private, remnants=True)), TEXT_LIMIT),
        )
