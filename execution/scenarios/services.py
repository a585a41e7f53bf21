"""Serves what a running scenario asks for, and notes beside its steps what came of it."""

import sys
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from agents.queue import limits
from agents.queue.database_retries import retried_in_outage
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Outcome, Plan
from engine.portable.emails import Email
from engine.redact.redaction import mask_secrets
from execution.logins import saved_logins
from execution.logins.login_steps import Decision
from execution.mail.reading import ScenarioMail
from execution.models import Question, Run, ScenarioResult, StepResult, UsedCode
from execution.scenarios.results import update_result
from projects.audit import audit
from projects.encryption import decrypt
from projects.models import Project

NO_TERMINAL = (
    "This step needs a person, and there is no terminal to ask on. Run it from a terminal or from the web app,"
    " or make the code from a TOTP secret."
)


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


class ScenarioServices:
    """The `engine.run.services.Services` of one scenario's result."""

    def __init__(self, result: ScenarioResult, plan: Plan, rows: list[StepResult], decision: Decision, *, inline: bool):
        self.result, self.plan, self.rows, self.decision, self.inline = result, plan, rows, decision, inline
        self.project = result.project
        self._question = Question.objects.of(self.project).filter(result=result)
        self._run = Run.objects.of(self.project).filter(pk=result.run_id)
        self._frame: bytes | None = None
        self._is_queueing = False
        self.mail = ScenarioMail(result, plan)
        if decision.why_not:
            self._note(rows[0], f"No saved login stands in for this scenario’s: {decision.why_not}.")

    def ask(self, prompt: str, *, wants_code: bool) -> None:
        if self.inline and not has_terminal():
            raise StepFailed(Cause.ENV_FAULT, NO_TERMINAL)
        if self._run.filter(unattended=True).exists():
            raise StepFailed(Cause.ENV_FAULT, "This step needs a person, and nobody answered earlier in this run.")
        self._frame = None
        Question.objects.create(
            project=self.project,
            result=self.result,
            prompt=prompt[:300],
            wants_code=wants_code,
            expires_at=timezone.now() + timedelta(seconds=self.plan.second_factor_seconds),
        )
        self._note(self._running(), "Waiting for a person.")

    @retried_in_outage
    def poll_answer(self, frame: bytes | None) -> str | None:
        limits.waiting()
        if frame and frame != self._frame:
            self._frame = frame
            self._question.update(frame=frame, frame_number=F("frame_number") + 1)
            update_result(self.result)
        with transaction.atomic():
            question = self._question.select_for_update().defer("frame").first()
            if question and not question.answered_by and question.expires_at > timezone.now():
                return None
            self._question.delete()
        limits.waiting(still=False)
        if question is None:
            raise StepFailed(Cause.ENV_FAULT, "The run ended while the step waited for a person.")
        return self._take_answer(question)

    def _take_answer(self, question: Question) -> str:
        self._note(self._running(), f"Answered by {question.answered_by}." if question.encrypted else "")
        if question.encrypted:
            return decrypt(question.encrypted).decode()
        if question.answered_by:
            raise StepFailed(Cause.ENV_FAULT, f"The step waited for a person, and {question.answered_by} declined.")
        self._run.update(unattended=True)
        audit(self.project, "PACTS", "question.expired", question)
        seconds = self.plan.second_factor_seconds
        raise StepFailed(Cause.ENV_FAULT, f"The step waited for a person, and nobody answered within {seconds:g} s.")

    @retried_in_outage
    def claim_code(self, secret: bytes, window: int) -> bool:
        return claim_code(self.project, secret, window)

    def begin_mail(self) -> None:
        first, usual = self.rows[0], self.rows[0].note
        self.mail.begin(lambda text: self._note(first, text or usual))

    def new_mail(self) -> list[Email]:
        return self.mail.fetch()

    @retried_in_outage
    def claim_login(self) -> str | None:
        state = saved_logins.claim(self.result, self.decision)
        limits.waiting(still=state is None)
        if self._is_queueing != (state is None):
            self._is_queueing = state is None
            self._note(self.rows[0], "Waiting for another scenario to log in." if state is None else "")
        return state

    @retried_in_outage
    def keep_login(self, saved: str) -> None:
        assert self.plan.login is not None
        user = mask_secrets(" · ".join(self.plan.login.names), self.plan.secrets)
        saved_logins.keep(self.result, self.decision.key, saved, user)
        self._note(self.rows[self.plan.login.length - 1], "This login was saved for other scenarios.", add=True)

    @retried_in_outage
    def drop_login(self, saved: str, why: str) -> None:
        assert self.plan.login is not None
        saved_logins.drop(self.result, self.decision.key, saved)
        if why:
            self._note(self.rows[self.plan.login.length - 1], why, add=True)

    @retried_in_outage
    @transaction.atomic
    def store_reused(self, outcome: Outcome) -> None:
        """Mark a step that a saved login stood in for. It has shown nothing, so the library learns nothing."""
        if update_result(self.result):
            steps = self.result.steps
            steps.filter(position=outcome.index).update(
                status=StepResult.Status.SKIPPED, reused=True, duration_ms=outcome.duration_ms
            )
            steps.filter(position=outcome.index + 1).update(status=StepResult.Status.RUNNING)
            if outcome.index == 0:
                saved_logins.count_use(self.project, self.decision.key)

    def _running(self) -> StepResult:
        running = self.result.steps.filter(status=StepResult.Status.RUNNING).first()
        return self.rows[running.position if running else 0]

    def _note(self, row: StepResult, text: str, *, add: bool = False) -> None:
        row.note = f"{row.note} {text}".strip() if add else text
        if update_result(self.result):
            row.save(update_fields=["note"])


def claim_code(project: Project, secret: bytes, window: int) -> bool:
    """Take the secret's code for this time window, unless it has been used."""
    codes = UsedCode.objects.of(project)
    row, is_first = codes.get_or_create(project=project, secret=project.digest(secret), defaults={"window": window})
    return is_first or bool(codes.filter(pk=row.pk, window__lt=window).update(window=window))
