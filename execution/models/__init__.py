from execution.models.fixes import Fix, Retest
from execution.models.lanes import Lane, first_lanes
from execution.models.live import LiveInput, LiveSession
from execution.models.logins import Question, SavedLogin, UsedCode
from execution.models.mail import MailListener, MailTurn, ReceivedEmail
from execution.models.runs import (
    CAUSE_LABELS,
    ERROR_CATEGORIES,
    FAULT_LABEL,
    Run,
    ScenarioResult,
    StepResult,
    Timed,
    Verdict,
)

__all__ = [
    "CAUSE_LABELS",
    "ERROR_CATEGORIES",
    "FAULT_LABEL",
    "Fix",
    "Lane",
    "LiveInput",
    "LiveSession",
    "MailListener",
    "MailTurn",
    "Question",
    "ReceivedEmail",
    "Retest",
    "Run",
    "SavedLogin",
    "ScenarioResult",
    "StepResult",
    "Timed",
    "UsedCode",
    "Verdict",
    "first_lanes",
]
