"""Causes that the page shows."""

import re

from engine.model.errors import Cause
from engine.model.symptoms import Message
from execution.causes import phrases
from execution.causes.diagnosis import Diagnosis
from execution.causes.evidence import FailureEvidence
from execution.causes.network_rules import SEE_ACCOUNT, SEE_DATA, SEE_RECORD
from execution.causes.signatures import generalised, path_of, path_pattern

SMALL_PAGE = 40
"""With more elements than this, a page may only be mentioning an error, so its title or heading must say it."""
SEE_TIMEOUT = "Raise the step timeout, or find out why the application is slow here."


def bot_check(evidence: FailureEvidence) -> Diagnosis | None:
    if not (said := _headline(evidence, phrases.BOT_CHECK)):
        return None
    action = "Exempt the machine that runs the tests from the bot check."
    return Diagnosis(Cause.ENV_FAULT, 0.9, f'A bot check stands in front of the site: "{said}"', action, "bot check")


def outage_page(evidence: FailureEvidence) -> Diagnosis | None:
    if not (said := _headline(evidence, phrases.OUTAGE)) or phrases.OUTAGE.search(evidence.expected):
        return None
    return _outage(said)


def _outage(said: str) -> Diagnosis:
    action = "Run again once the site is back, or look in the server's log."
    return Diagnosis(Cause.ENV_FAULT, 0.85, f'The page says "{said}"', action, f"says {generalised(said)}")


def complaint(evidence: FailureEvidence) -> Diagnosis | None:
    shown = evidence.symptoms.shown
    if evidence.expects_refusal:
        return None
    message = next((each for each in shown.messages if _is_complaint(evidence, each)), None)
    if message and phrases.OUTAGE.search(message.text):
        return _outage(message.text)
    if message and not phrases.CRASH.search(message.text):
        key, sure = f"says {generalised(message.text)}", 0.9 if phrases.REFUSAL.search(message.text) else 0.7
        if shown.asks_password and not phrases.NEW_ACCOUNT.search(message.text):
            action = "Check the test's user name and password, and the state of the account."
            return Diagnosis(Cause.DATA_ISSUE, sure, f'The sign-in form says "{message.text}"', action, key)
        return Diagnosis(Cause.DATA_ISSUE, sure, f'The application says "{message.text}"', SEE_DATA, key)
    invalid = next((field for field in shown.invalid if _may_explain(evidence, field)), None)
    if invalid and evidence.follows_input:
        said = f"The form marks a field as invalid: {invalid}"
        action = "Give that field a value that the form accepts."
        return Diagnosis(Cause.DATA_ISSUE, 0.8, said, action, f"invalid {generalised(invalid)}")
    return None


def _may_explain(evidence: FailureEvidence, invalid: str) -> bool:
    """An invalid field stops its form, but explains a wrong value only if the check is about that field."""
    name = invalid.partition(":")[0]
    return not evidence.has_wrong_value or name.casefold() in evidence.element.casefold()


def _is_complaint(evidence: FailureEvidence, message: Message) -> bool:
    """Whether a message refuses what the test did, unlike a permanent banner or a price in red."""
    if message.fresh is False:
        return False
    if not evidence.follows_input:
        is_dire = any(each.search(message.text) for each in (phrases.OUTAGE, phrases.DENIED, phrases.NOT_FOUND))
        return (
            evidence.lacks_element and message.tone != "red" and is_dire and "maintenance" not in message.text.lower()
        )
    if phrases.REFUSAL.search(message.text) or phrases.OUTAGE.search(message.text):
        return message.tone != "red" or message.by_form or bool(message.fresh)
    if message.by_form and evidence.symptoms.shown.asks_password:
        return message.tone != "plain"
    return message.tone == "error" and (message.by_form or bool(message.fresh))


def refusal_page(evidence: FailureEvidence) -> Diagnosis | None:
    """Find "access denied" or "not found" in the page, as a single-page application says it with a 200."""
    if evidence.expects_refusal:
        return None
    if said := _headline(evidence, phrases.DENIED) or _headline(evidence, phrases.SIGNED_OUT):
        return Diagnosis(Cause.DATA_ISSUE, 0.8, f'The page says "{said}"', SEE_ACCOUNT, f"says {generalised(said)}")
    if (said := _headline(evidence, phrases.NOT_FOUND)) and "{id}" in (page := path_pattern(evidence.symptoms.url)):
        return Diagnosis(Cause.DATA_ISSUE, 0.75, f'The page says "{said}"', SEE_RECORD, f"not found {page}")
    return None


def signed_out(evidence: FailureEvidence) -> Diagnosis | None:
    symptoms = evidence.symptoms
    if not symptoms.shown.asks_password or symptoms.was_on_login is not False or not evidence.lacks_element:
        return None
    said = f"The page {path_of(symptoms.url)} asks for a password, which it did not when this step last passed."
    return Diagnosis(Cause.DATA_ISSUE, 0.7, said, SEE_ACCOUNT, f"signed out {path_pattern(symptoms.url)}")


def crash_page(evidence: FailureEvidence) -> Diagnosis | None:
    messages = (each.text for each in evidence.symptoms.shown.messages if phrases.CRASH.search(each.text))
    if evidence.expects_refusal or not (said := _headline(evidence, phrases.CRASH) or next(messages, "")):
        return None
    key = f"says {generalised(said)} {path_pattern(evidence.symptoms.url)}"
    action = "Look in the application's log, and report it as a bug."
    return Diagnosis(Cause.ASSERTION_MISMATCH, 0.6, f'No request failed, yet the page says "{said}"', action, key)


def still_busy(evidence: FailureEvidence) -> Diagnosis | None:
    if not (signs := evidence.symptoms.shown.busy):
        return None
    said = f"The page still showed {signs[0]} when the step's {evidence.symptoms.timeout_ms / 1000:g} s ran out."
    return Diagnosis(Cause.TIMING_INSTABILITY, 0.75, said, SEE_TIMEOUT, f"busy {path_pattern(evidence.symptoms.url)}")


def nothing_listed(evidence: FailureEvidence) -> Diagnosis | None:
    """Blame an empty list for a missing row or a count of none, but not for a missing button beside it."""
    symptoms, shown = evidence.symptoms, evidence.symptoms.shown
    counted_none = evidence.action.startswith("to_have_count") and evidence.found == "0"
    never_passed = symptoms.was_on_login is None
    if not counted_none and not (evidence.lacks_element and (symptoms.was_in_record or never_passed)):
        return None
    if not (signs := shown.empty or shown.bare):
        return None
    said = f"The page shows {signs[0]} where the test needs a record."
    action = "Create the data before the test, or check what it searches for."
    sure = 0.8 if shown.empty and not never_passed else 0.6
    return Diagnosis(Cause.DATA_ISSUE, sure, said, action, f"empty {path_pattern(symptoms.url)}")


def record_gone(evidence: FailureEvidence) -> Diagnosis | None:
    symptoms, shown = evidence.symptoms, evidence.symptoms.shown
    if not (
        evidence.lacks_element and shown.lacks_record and shown.heading and shown.heading == symptoms.former_heading
    ):
        return None
    said = f"The page is the usual one, but the whole row or card that held the {evidence.element} is not on it."
    return Diagnosis(Cause.DATA_ISSUE, 0.65, said, SEE_RECORD, f"no record {path_pattern(symptoms.url)}")


def record_unavailable(evidence: FailureEvidence) -> Diagnosis | None:
    texts = evidence.symptoms.neighbours if evidence.symptoms.obstacle == "disabled" else ()
    if not (said := next(filter(phrases.UNAVAILABLE.search, texts), "")):
        return None
    summary = f'The control is disabled, and beside it the page says "{said}"'
    return Diagnosis(Cause.DATA_ISSUE, 0.75, summary, SEE_DATA, f"beside {generalised(said)}")


def blank_page(evidence: FailureEvidence) -> Diagnosis | None:
    if not evidence.symptoms.shown.blank:
        return None
    said = f"The page {path_of(evidence.symptoms.url)} is blank, and neither the console nor the network says why."
    action = "Run again with a trace, and look in the server's log."
    return Diagnosis(Cause.UNKNOWN, 0, said, action, f"blank {path_pattern(evidence.symptoms.url)}")


def _headline(evidence: FailureEvidence, wording: re.Pattern[str]) -> str:
    """Return what the page as a whole says, if it is in that wording. The element under test would not be there."""
    shown = evidence.symptoms.shown
    if evidence.symptoms.obstacle not in ("missing", "impostor", "unfit", "") or evidence.symptoms.proposal:
        return ""
    is_notice = shown.elements <= SMALL_PAGE and not (shown.controls and shown.heading)
    is_other = not shown.heading or shown.heading != evidence.symptoms.former_heading
    texts = (shown.heading, shown.title, shown.text if is_notice else "") if is_other else ()
    return next(filter(wording.search, texts), "")
