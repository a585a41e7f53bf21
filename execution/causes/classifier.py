"""Finds a failure's root cause in its stored evidence. It touches neither a browser nor the database."""

from collections.abc import Callable
from dataclasses import replace

from engine.model.errors import Cause
from execution.causes import network_rules, page_rules
from execution.causes.diagnosis import Diagnosis
from execution.causes.evidence import FailureEvidence
from execution.causes.signatures import generalised, path_of, path_pattern

CLOSE_TO_TIMEOUT = 0.6
CHANGED = {"ambiguous": "matches several elements", "unfit": "takes no text"}
CHECK_FIRST = "This may be a bug. Check the application before you approve anything in Review."
ACTIONS = {
    Cause.SELECTOR_DRIFT: "If the change is intended, give the element a new locator or record the step again.",
    Cause.TIMING_INSTABILITY: page_rules.SEE_TIMEOUT,
    Cause.ASSERTION_MISMATCH: "If the change is intended, update the test. Otherwise report it as a bug.",
    Cause.DATA_ISSUE: "Correct the step, or the data that it uses.",
    Cause.ENV_FAULT: "Put that right, and run again.",
    Cause.UNKNOWN: "Run again with a trace, and look at the step's screenshot, console and network.",
}


def classify(evidence: FailureEvidence) -> Diagnosis:
    found = next(filter(None, (rule(evidence) for rule in RULES)), None) or _at_face_value(evidence)
    # A quoted sentence brings its own full stop.
    ended = found.summary.rstrip('"').endswith((".", "!", "?", "…"))
    return replace(found, summary=found.summary + ("" if ended else "."), confidence=round(found.confidence, 2))


def without_step(cause: Cause, error: str) -> Diagnosis:
    """Diagnose a scenario that failed with no step to blame."""
    action = "Correct the scenario or its recording." if cause is Cause.DATA_ISSUE else ACTIONS[cause]
    return Diagnosis(cause, 0 if cause is Cause.UNKNOWN else 1, error, action, generalised(error))


def fault(cause: Cause, error: str) -> Diagnosis:
    """Diagnose a scenario that PACTS itself could not finish."""
    action = "This says nothing about the test or the site. Run again, and if it recurs look in the log of PACTS."
    return Diagnosis(cause, 1, error, action, f"fault {generalised(error)}")


def _browser_setting(evidence: FailureEvidence) -> Diagnosis | None:
    hint = evidence.symptoms.setting
    if hint is None or not hint.is_the_cause:
        return None
    return Diagnosis(Cause.ENV_FAULT, 0.95, hint.said, hint.advice, generalised(hint.said))


def _self_evident(evidence: FailureEvidence) -> Diagnosis | None:
    """Take the engine's word where it is certain: a site is unreachable, or a variable has no value."""
    symptoms = evidence.symptoms
    if (
        symptoms.url.startswith("chrome-error:")
        and (lost := network_rules.failed_service(evidence))
        and symptoms.obstacle
    ):
        return lost
    if symptoms.cause is Cause.ENV_FAULT and not (symptoms.obstacle and symptoms.status >= 400):
        if slow := _usually_slow(evidence) if evidence.expected == "a page" and not evidence.found else None:
            return slow
        return Diagnosis(Cause.ENV_FAULT, 0.95, evidence.error, ACTIONS[Cause.ENV_FAULT], generalised(evidence.error))
    if symptoms.cause is Cause.DATA_ISSUE and not evidence.expected:
        return Diagnosis(Cause.DATA_ISSUE, 0.9, evidence.error, ACTIONS[Cause.DATA_ISSUE], generalised(evidence.error))
    return None


def _other_effect(evidence: FailureEvidence) -> Diagnosis | None:
    """Suspect the application if a control that was tried in an element's place was seen to do something else."""
    if not evidence.symptoms.is_disproved or not evidence.found:
        return None
    element = _subject(evidence) if evidence.symptoms.proposal else "an earlier step's element"
    instead = f", not {_brief(evidence.expected)}" if evidence.expected else ""
    said = f"The nearest control to {element} does something else: {_brief(evidence.found)}{instead}"
    return Diagnosis(Cause.ASSERTION_MISMATCH, 0.8, said, CHECK_FIRST, f"other effect {_place(evidence)}")


def _changed_element(evidence: FailureEvidence) -> Diagnosis | None:
    """Blame the locator if the element or its successor is on the page, whatever else went wrong there."""
    symptoms = evidence.symptoms
    if symptoms.proposal and not evidence.unanswered:
        if symptoms.is_unlikely:
            doubt = "did not do the same when it was tried" if symptoms.is_disproved else "is an unlikely match"
            said = f"The locator of {_subject(evidence)} no longer finds it, and the nearest element {doubt}."
            return Diagnosis(Cause.SELECTOR_DRIFT, 0.6, said, CHECK_FIRST, _place(evidence))
        said = f"The locator of {_subject(evidence)} no longer finds it, and the healer has a likely match."
        return Diagnosis(Cause.SELECTOR_DRIFT, 0.9, said, "Approve or reject the proposal in Review.", _place(evidence))
    if symptoms.obstacle in ("ambiguous", "unfit"):
        said = f"The locator of {_subject(evidence)} now {CHANGED[symptoms.obstacle]}."
        action = "Give the element a locator that fits it alone, or remove duplicates that earlier runs left."
        return Diagnosis(Cause.SELECTOR_DRIFT, 0.8, said, action, _place(evidence))
    return None


def _usually_slow(evidence: FailureEvidence) -> Diagnosis | None:
    usual, timeout = evidence.usual.step_ms, evidence.symptoms.timeout_ms
    if not timeout or usual < CLOSE_TO_TIMEOUT * timeout:
        return None
    said = f"This step takes about {usual / 1000:.1f} s when it passes, and it had {timeout / 1000:g} s."
    return Diagnosis(Cause.TIMING_INSTABILITY, 0.65, said, page_rules.SEE_TIMEOUT, f"usually slow {_place(evidence)}")


def _at_face_value(evidence: FailureEvidence) -> Diagnosis:
    """Diagnose a failure that nothing around it explains, as what it seems."""
    symptoms, subject, place = evidence.symptoms, _subject(evidence), _place(evidence)
    cause, sure, said, key = symptoms.cause, 0.7, evidence.error, f"{place} {symptoms.obstacle}"
    if symptoms.obstacle in ("missing", "impostor"):
        # Where a check names its element by its words, those words are what it claims.
        is_claim = evidence.action == "to_be_visible" and evidence.strategy in ("text", "role")
        cause, key = Cause.ASSERTION_MISMATCH if is_claim else Cause.SELECTOR_DRIFT, place
        said = f"The page {path_of(symptoms.url)} shows no sign of trouble, but it lacks {subject}"
    elif symptoms.obstacle in ("covered", "overlapped"):
        said, key = f"A person could not use {subject} either: {evidence.found}", f"cover {generalised(evidence.found)}"
    elif not symptoms.obstacle:
        key = f"{place} {generalised(evidence.error)} {generalised(evidence.found)}"
        if cause in (Cause.TIMING_INSTABILITY, Cause.UNKNOWN):
            cause, sure, said = Cause.UNKNOWN, 0, f"{said} Neither the page, the console nor the network says why."
        elif evidence.error.startswith("The check failed"):
            sure, said = 0.8, f"Expected {_brief(evidence.expected)} of {subject}, but found {_brief(evidence.found)}"
    return Diagnosis(cause, sure, said, ACTIONS[cause], key)


def _subject(evidence: FailureEvidence) -> str:
    return f"the {evidence.element}" if evidence.element else "the page"


def _place(evidence: FailureEvidence) -> str:
    return f"{generalised(evidence.element)} {path_pattern(evidence.symptoms.url)}"


def _brief(text: str) -> str:
    return text if len(text) <= 120 else f"{text[:120]}…"


RULES: tuple[Callable[[FailureEvidence], Diagnosis | None], ...] = (
    _browser_setting,
    _self_evident,
    page_rules.bot_check,
    network_rules.page_status,
    page_rules.outage_page,
    _other_effect,
    _changed_element,
    network_rules.failed_service,
    page_rules.complaint,
    network_rules.refused_change,
    page_rules.refusal_page,
    network_rules.refused_read,
    network_rules.script_error,
    page_rules.crash_page,
    network_rules.slow_answer,
    network_rules.unfinished_job,
    page_rules.still_busy,
    page_rules.signed_out,
    page_rules.record_unavailable,
    page_rules.nothing_listed,
    page_rules.record_gone,
    _usually_slow,
    page_rules.blank_page,
)
"""The first that answers decides. A cause comes before what it leads to: a failed request before its spinner."""
