"""Finds the login that a scenario starts with, and decides whether a saved one may stand in for it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from bdd.models import Scenario, Step
from bdd.patterns import is_password
from bdd.sequences import FIELDS, KEYS, is_focus_click
from components.logins import NOT_LOGIN
from components.models import Element, Selector
from engine.actions import ACTIONS, may_navigate
from engine.actions.mail import MAIL_STEPS
from engine.model.errors import StepFailed
from engine.model.plans import Login, Plan, PlannedStep
from engine.model.steps import MAIN_TAB
from engine.model.values import Template, resolve
from engine.network.addresses import Site, origin
from execution.models import Run
from recordings.passwords import TYPING

REUSE, FRESH = "@reuse-login", "@fresh-login"
ABOUT_LOGIN = re.compile(
    r"\b(?:log|sign)(?:s|ged|ging|ed|ing)?.?(?:ins?|on|out|off)\b|\bauth(?:\b|entic)|\b(?:[2m]fa|t?otp|sso)\b|two.?factor"
    r"|password|credential|session",
    re.IGNORECASE,
)
LEAVING = re.compile(r"(?:log|sign).?(?:out|off)|switch.{1,9}(?:user|account)|impersonat|(?:log|sign).?in as", re.I)
ONWARD = re.compile(
    r"\b(?:log|sign).?(?:in|on)\b|^(?:next|continue|submit|confirm|(?:my |your )?account)$|^verify|^continue with"
    r"|(?:send|text|email|use|enter|submit|confirm)\b.*\bcode\b|\bsso\b|authenticat|^send.{1,8}push"
    r"|^(?:accept|reject|allow)(?: all)?(?: cookies)?$",
    re.IGNORECASE,
)
TRUSTING = re.compile(r"remember|trust|ask.{1,12}again|stay|keep me", re.IGNORECASE)
APPROVING = re.compile(r"(?:log|sign).?(?:in|on)|push|phone|[2m]fa|authenticat|captcha|security key", re.IGNORECASE)
WRITTEN = (Selector.Source.RECORDED, Selector.Source.TYPED, Selector.Source.DESCRIBED)
WAITS = ("wait_for_timeout", "wait_for_load_state", "wait_for_url", "wait_for_navigation", "set_viewport_size")
# The way to the form, perhaps a page for the user's name, the password, and any second factor. See `_letter`.
LOGIN = re.compile(
    r"w*o[wfn]*"
    r"(?:(?:[it][itfw]*n[fw]*)?[itfw]*p[itfw]*[nm]|[it][itfw]*n(?=[ftw]*[cg]))"
    r"(?:[fntw]*(?:c[ftw]*n?|g(?:w*n)?))*w*"
)


@dataclass(frozen=True)
class Decision:
    login: Login | None = None
    key: str = ""
    """Equal only for the same steps with the same values, at the same address in the same environment."""
    origin: str = ""
    why_not: str = ""


def decide(run: Run, scenario: Scenario, steps: list[Step], plan: Plan) -> Decision:
    tags = {f"@{tag.removeprefix('@').lower()}" for tag in (*scenario.feature.tags, *scenario.tags)}
    if not (run.settings.reuse_logins or REUSE in tags) or any(step.former for step in steps):
        return Decision()
    letters = "".join(map(_letter, steps, [*steps[1:], None], plan.steps))
    found = LOGIN.match(letters)
    if not found or _is_other_form(steps[: found.end()], letters):
        return Decision(why_not="it does not start with a plain login" if REUSE in tags or "p" in letters else "")
    rest = steps[found.end() :]
    if why_not := _why_not(scenario, tags, rest, letters[found.end() :]):
        return Decision(why_not=why_not)
    try:
        return _identify(run, steps[: found.end()], letters, plan)
    except StepFailed:
        return Decision()  # The step that lacks a variable will say so.


def _why_not(scenario: Scenario, tags: set[str], rest: list[Step], letters: str) -> str:
    if FRESH in tags:
        return f"it is tagged {FRESH}"
    if not rest:
        return "it does nothing but log in"
    if "p" in letters or "q" in letters:
        return "it enters a password again"
    before_mail = list(takewhile(lambda step: step.data["action"] not in MAIL_STEPS, rest))
    if len(before_mail) < len(rest) and (REUSE not in tags or all(map(_only_looks, before_mail))):
        return "it reads mail, which its login may send"
    if REUSE in tags:
        return ""
    if ABOUT_LOGIN.search(" ".join([scenario.name, *tags]).replace("_", " ")):
        return "its name or a tag says that it is about logging in"
    if any(LEAVING.search(str(step)) for step in rest if not ACTIONS[step.data["action"]].is_check):
        return "it logs out or changes user"
    first = ACTIONS[rest[0].data["action"]]
    if first.is_check or first.reads_text or all(_only_looks(step) for step in rest):
        return f"it checks what the login leads to. Tag it {REUSE} if the login is not what it tests"
    return ""


def _only_looks(step: Step) -> bool:
    action = ACTIONS[step.data["action"]]
    return action.is_check or action.awaits or action.name == "close"


def _is_other_form(steps: list[Step], letters: str) -> bool:
    """Whether the steps sign up or change a password, which take a password too."""
    of_form = [step for step, letter in zip(steps, letters, strict=False) if letter in "ipm"]
    typed_in = {step.element_id for step in steps if step.data["action"] in TYPING}
    return len(typed_in) > 4 or any(NOT_LOGIN.search(_name(step)) for step in of_form)


def _identify(run: Run, steps: list[Step], letters: str, plan: Plan) -> Decision:
    site = Site(plan.recorded_origin, plan.base_url, plan.default_base_url)
    facts: list[object] = [run.environment_id]
    names: list[str] = []
    for step, letter in zip(steps, letters, strict=False):
        values = [str(resolve(value, plan.variables)) for value in step.step.values]
        if letter == "o":
            facts.append(site.destination(values[0]))
        elif letter != "f":
            way = _as_written(step.element) if step.element else None
            read = [resolve(template, plan.variables) for template in _templates(way)]
            facts.append([step.data["action"], step.data.get("options"), values, way, read])
        if letter == "i" and step.data["action"] in TYPING and values[0].strip():
            names.append(values[0].strip())
    # Any of these may say who the user is, and a saved login replaces the storage state.
    browser = plan.browser_settings
    facts += filter(None, (browser.basic_auth, browser.headers, browser.storage_state, browser.device, browser.locale))
    key = run.project.digest(json.dumps(facts, sort_keys=True).encode())
    return Decision(Login(len(steps), tuple(dict.fromkeys(names))), key, origin(str(facts[1 + letters.index("o")])))


def _as_written(element: Element) -> object:
    """Return how a person named the element. Discovering or healing it does not make it another."""
    selectors = [each for each in element.selectors.all() if each.source in WRITTEN]
    if element.primary in selectors or not selectors:
        return element.primary.data
    return min(selectors, key=lambda each: each.pk).data


def _templates(data: object) -> Iterator[Template]:
    """Yield the parts of a stored locator that read variables, as one that picks an account by name does."""
    if isinstance(data, dict) and "pieces" in data:
        yield Template.model_validate(data)
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _templates(item)


def _name(step: Step) -> str:
    return step.element.name if step.element else ""


def _letter(step: Step, following: Step | None, planned: PlannedStep) -> str:
    """Return the letter that stands for the step in `LOGIN`.

    o: open, w: wait, f: focus, i: input, t: "remember me", p: password, q: one in another tab, c: code, g: go-ahead, n:
    a move that is plainly part of logging in, m: another move, and a dot for anything else.
    """
    action, name = step.data["action"], _name(step)
    if action in TYPING and (is_password(step.element) or _is_password_field(planned)):
        return "p" if planned.step.tab == MAIN_TAB else "q"
    if planned.step.tab != MAIN_TAB:
        return "."
    if action in ("enter_totp", "enter_asked_code"):
        return "c"
    if action == "wait_for_person":
        return "g" if APPROVING.search(str(step)) else "."
    if action == "goto" or action in WAITS:
        return "o" if action == "goto" else "w"
    if action in KEYS:
        if may_navigate(planned.step):
            return "n"
        return "f" if str(planned.step.values[0]).endswith("Tab") else "i"  # Any other key may change who logs in.
    noun = step.element.noun if step.element else ""
    if is_focus_click(step, following) or action in ("hover", "focus") or (action == "click" and noun == "field"):
        return "f"
    if action in (*TYPING, "clear", "select_option", "check", "uncheck") or (action == "click" and noun in FIELDS):
        return "t" if action not in TYPING and TRUSTING.search(name) else "i"
    if action in ("click", "tap", "submit"):
        return "n" if ONWARD.search(name) else "m"
    return "."


def _is_password_field(planned: PlannedStep) -> bool:
    return planned.fingerprint is not None and planned.fingerprint.snapshot.type == "password"
