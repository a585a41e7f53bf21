"""Sentences about logging in and out, one-time codes, and waiting for a person."""

from engine.locators import described
from engine.steps import Step, Target
from engine.values import Template
from recordings.formats.english.rules import COMMON_FIELDS, Rules, Said, step
from recordings.formats.english.targets import target_of
from recordings.formats.english.wording import Unclear, fits

LOGINS = Rules()
_CODE = (
    r"(?:the |an? |my )?(?:current )?"
    r"(?:one[ -]time|2fa|mfa|t?otp|two[ -]factor|authenticator|verification|sms|security)"
)
_PERSON = r"(?:me|(?:an? |the )?(?:person|human|tester|operator)|someone|somebody)"
_INTO = r"(?:into|in) (?P<field>.+)"


def _any_of(*names: str, noun: str = "element") -> Target:
    return target_of([(described(name, noun),) for name in names])


@LOGINS.on(
    r"(?:log|sign)[ -]?(?:in|on)(?: to \S+(?: \S+)?)? (?:as|with|using) (?:the )?"
    r"(?:(?P<kind>user ?name|user|e-?mail):? )?(?P<user>\S+?)"
    r"(?:,? (?:and|with|using)(?: the)? (?P<named>password):?|,? (?P<also>password):?| /| and| with) (?P<password>\S+)"
)
def _log_in(said: Said) -> list[Step] | None:
    if fits(f"{COMMON_FIELDS}|valid|invalid|google|sso", said["user"]) and not said["kind"]:
        return None
    if fits("password|google|sso|2fa|mfa|continue|submit|proceed", said["password"]) and not (
        said["named"] or said["also"]
    ):
        return None
    user, password = said.value(said["user"]), _any_of("Password", noun="field")
    is_email = "@" in str(user) or "mail" in said["kind"].lower()
    names = ("Email", "Username", "Email address") if is_email else ("Username", "Email", "User name")
    return [
        step("fill", _any_of(*names, noun="field"), user),
        step("fill", password, said.value(said["password"])),
        step("press", password, "Enter"),
    ]


@LOGINS.on(r"(?P<verb>log|sign)[ -]?(?P<way>in|out|off)(?: (?:of|from) the (?:app|application|site))?")
def _sign_in_or_out(said: Said) -> list[Step] | None:
    way = "in" if said["way"].lower() == "in" else "out"
    if way == "in" and not said.context.last_field:
        return None
    names = sorted((f"Log {way}", f"Sign {way}", f"Log{way}"), key=lambda name: name[0] != said["verb"][0].upper())
    return [step("click", _any_of(*names))]


@LOGINS.on(
    rf"(?:enter|type|fill in) {_CODE}(?: code| password)? (?:generated )?(?:from|for|using|with) "
    rf"(?P<secret>.+?) {_INTO}",
    rf"(?:enter|type|fill in) {_CODE}(?: code| password)? {_INTO} (?:from|using|with) (?P<secret>.+)",
    rf"fill(?: in)? (?P<field>.+) with {_CODE}(?: code| password)? (?:generated )?(?:from|for) (?P<secret>.+)",
)
def _totp(said: Said) -> list[Step]:
    if fits(r"(?:my |the |your )?(?:phone|sms|e-?mail|text message|app|authenticator(?: app)?)", said["secret"]):
        return _asked_code(said)
    secret = said.variable(said["secret"]) or said.wording.text(said["secret"])
    if not isinstance(secret, Template):
        raise Unclear("Keep the TOTP secret among the project's secrets, and name it as in ${TOTP_SECRET}.")
    return [step("enter_totp", said.target(said["field"], "field"), secret)]


@LOGINS.on(
    rf"(?:ask|prompt) (?:{_PERSON} |the user )?for (?:{_CODE}|the|a) code(?: to (?:enter|type))? {_INTO}",
    rf"wait for {_PERSON} to (?:enter|type|provide) (?:{_CODE}|the|a) code {_INTO}",
)
def _asked_code(said: Said) -> list[Step]:
    return [step("enter_asked_code", said.target(said["field"], "field"))]


@LOGINS.on(rf"(?:wait for|pause for|ask) {_PERSON}(?: to (?P<request>.+))?")
def _wait_for_person(said: Said) -> list[Step]:
    if fits(r"(?:enter|type|provide) .*code", said["request"]):
        raise Unclear("Name the field too: Ask a person for the code and enter it into Code.")
    return [step("wait_for_person", None, said.wording.text(said["request"]) or "go ahead")]
