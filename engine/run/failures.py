"""Says in plain words why a step failed: what was expected, and what was found."""

import re

from playwright.async_api import Error
from playwright.async_api import TimeoutError as Timeout

from engine.actions.mail import EMAIL_LOADS
from engine.actions.phrases import mention
from engine.locate.attempts import Attempt
from engine.locate.finder import Finder
from engine.locate.gate import Obstacle
from engine.model.errors import Cause, StepFailed
from engine.model.literals import written
from engine.model.plans import Answer, Route, in_brief
from engine.model.steps import Step
from engine.network.addresses import origin

NETWORK = {
    "PROXY_CONNECTION": "this machine's proxy did not answer",
    "CONNECTION_REFUSED": "nothing is listening there",
    "NAME_NOT_RESOLVED": "its host name was not found",
    "CONNECTION_RESET": "it dropped the connection",
    "EMPTY_RESPONSE": "it closed the connection without an answer",
    "UNSAFE_PORT": "browsers refuse that port",
    "TOO_MANY_REDIRECTS": "it redirects in a loop",
    "TIMED_OUT": "it did not answer",
    "CERT": "its certificate is not trusted",
}
EXACT = ("to_have_value", "to_match_aria_snapshot")
"""Playwright compares other text with its white space folded, so that is how it is shown."""
ACTIONABILITY = {
    "intercepts pointer events": Obstacle.COVERED,
    "element is not stable": Obstacle.MOVING,
    "element is not enabled": Obstacle.DISABLED,
    "element is not visible": Obstacle.HIDDEN,
}


class Blocked(StepFailed):
    """The gate stopped the step."""

    obstacle: Obstacle
    neighbours: tuple[str, ...]


def blocked(finder: Finder, attempt: Attempt) -> StepFailed:
    """Explain an element that never passed the gate."""
    step, inspection = finder.planned.step, attempt.inspection
    assert step.target is not None and attempt.obstacle is not None
    seen = inspection.fingerprint.snapshot if inspection.fingerprint else None
    other = f"the {seen.role or seen.tag} {written(seen.words or seen.column)}" if seen else ""
    cover = (
        f"it is behind {written(inspection.cover.text)}"
        if inspection.cover and inspection.cover.text
        else "it is behind an overlay"
    )
    what, found, cause = {
        Obstacle.MISSING: ("was not found", "nothing matches", Cause.SELECTOR_DRIFT),
        Obstacle.AMBIGUOUS: ("is ambiguous", f"{inspection.count} elements match", Cause.SELECTOR_DRIFT),
        Obstacle.IMPOSTOR: ("is no longer what its locator matches", other, Cause.SELECTOR_DRIFT),
        Obstacle.UNFIT: ("no longer takes text", other, Cause.SELECTOR_DRIFT),
        Obstacle.HIDDEN: ("is hidden", "it is on the page but not visible", Cause.ASSERTION_MISMATCH),
        Obstacle.DISABLED: ("is disabled", "it is visible but disabled", Cause.ASSERTION_MISMATCH),
        Obstacle.MOVING: ("never held still", "it kept moving", Cause.TIMING_INSTABILITY),
        Obstacle.COVERED: ("is covered", cover, Cause.ASSERTION_MISMATCH),
        Obstacle.OVERLAPPED: ("is covered", cover, Cause.ASSERTION_MISMATCH),
    }[attempt.obstacle]
    sentences = [f"T{mention(step.target)[1:]} {what}."]

    page = finder.session.tab(step.tab)
    status = finder.session.traffic.statuses.get(page.main_frame, 200)
    if page.url.startswith("chrome-error:"):
        sentences, cause = [*sentences, "The page could not be loaded."], Cause.ENV_FAULT
    elif status >= 400:
        sentences, cause = [*sentences, f"The page answered with HTTP {status}."], Cause.ENV_FAULT
    elif typed := finder.planned.untried:
        sentences.append(f"No run has matched the locator that was typed for it, {typed}, so it is not healed.")
    elif heal_result := finder.healing.result:
        if heal_result.answer is Answer.PROPOSE:
            sentences.append("A possible match waits for review.")
        sentences.append(heal_result.why_not)
    if finder.wait.ended_while_loading and cause is Cause.SELECTOR_DRIFT:
        cause = Cause.TIMING_INSTABILITY
    expected = f"one usable element for {in_brief(Route(locator=attempt.route.locator))}"
    failure = Blocked(cause, " ".join(filter(None, sentences)), expected=expected, found=found)
    failure.obstacle, failure.neighbours = attempt.obstacle, seen.record if seen else ()
    return failure


def mismatch(step: Step, text: str, error: AssertionError) -> StepFailed:
    """Explain a check that Playwright failed. `text` is the step's phrase."""
    report = str(error).partition("Call log:")[0]
    actual = re.search(r"Actual value: ?(.*?)\s*(?:\nError:|\nAria snapshot|\Z)", report, re.DOTALL)
    expected = ", ".join(map(written, step.values)) or re.sub(r".* should (?:not )?(?:be )?", "", text)
    if step.action == "to_be_visible":
        expected = "visible"
    found = actual[1] if actual else report.splitlines()[0]
    if step.values and not step.action.startswith("to_have_count") and not found.startswith("["):
        found = (
            "no such element"
            if found == "None"
            else written(found if step.action in EXACT or step.options.get("exact") else " ".join(found.split()))
        )
    return StepFailed(
        Cause.ASSERTION_MISMATCH,
        f"The check failed: {text}.",
        expected=f"not {expected}" if step.negated else expected,
        found=found,
    )


def is_probes_fault(error: Error) -> bool:
    """Every script that PACTS evaluates in a page is its own, so a programming error in one is no failed test."""
    return bool(re.match(r"\w+\.evaluate\w*: (?:Type|Reference|Range)Error", error.message))


def obstacle_named_in(error: Error) -> Obstacle | None:
    """Return the last thing that kept Playwright from acting, by its own account."""
    place, obstacle = max((error.message.rfind(sign), obstacle) for sign, obstacle in ACTIONABILITY.items())
    return obstacle if place >= 0 and "action done" not in error.message else None


def refusal(step: Step, error: Error, timeout: float) -> StepFailed:
    """Explain any other error of Playwright's. Its call log quotes typed text, so only the first line is used."""
    line = re.sub(r"^\w+\.\w+: (?:Error: )?", "", error.message.splitlines()[0])
    if network := re.search(r"net::ERR_(\w+)(?: at (\S+))?", line):
        why = next((words for code, words in NETWORK.items() if code in network[1]), "the request failed")
        site = origin(network[2] or "") or "The site"
        return StepFailed(Cause.ENV_FAULT, f"{site} could not be reached: {why}.", expected="a page", found=network[0])
    if "has been closed" in line or "crashed" in line:
        return StepFailed(Cause.ENV_FAULT, "The tab or the browser closed during the step.", found=line)
    if not isinstance(error, Timeout):
        return StepFailed(Cause.DATA_ISSUE, f"The browser refused the step: {line}")
    wanted = ", ".join(map(written, step.values))
    if "did not find some options" in error.message:
        return StepFailed(Cause.DATA_ISSUE, "The list has no such option.", expected=wanted, found="other options")
    if "element is not editable" in error.message:
        return StepFailed(Cause.ASSERTION_MISMATCH, "The field is read-only.", expected="editable", found="read-only")
    if step.action in ("goto", "reload", "go_back", "go_forward", *EMAIL_LOADS):
        return StepFailed(Cause.ENV_FAULT, f"The page did not load within {timeout:g} s.", expected="a page")
    return StepFailed(Cause.TIMING_INSTABILITY, f"The step did not finish within {timeout:g} s.", expected=wanted)
