"""Sentences about logging in and out."""

from engine.model.locators import described
from engine.model.steps import Step, Target
from recordings.formats.english.rules import COMMON_FIELDS, Clause, Rules, step
from recordings.formats.english.targets import target_of
from recordings.formats.english.wording import fits

LOGINS = Rules()


def _any_of(*names: str, noun: str = "element") -> Target:
    return target_of([(described(name, noun),) for name in names])


@LOGINS.on(
    r"(?:log|sign)[ -]?(?:in|on)(?: to \S+(?: \S+)?)? (?:as|with|using) (?:the )?"
    r"(?:(?P<kind>user ?name|user|e-?mail):? )?(?P<user>\S+?)"
    r"(?:,? (?:and|with|using)(?: the)? (?P<named>password):?|,? (?P<also>password):?| /| and| with| using) "
    r"(?P<password>\S+)"
)
def _log_in(clause: Clause) -> list[Step] | None:
    if fits(f"{COMMON_FIELDS}|valid|invalid|google|sso", clause["user"]) and not clause["kind"]:
        return None
    if fits("password|google|sso|2fa|mfa|continue|submit|proceed", clause["password"]) and not (
        clause["named"] or clause["also"]
    ):
        return None
    user, password = clause.value(clause["user"]), _any_of("Password", noun="field")
    is_email = "@" in str(user) or "mail" in clause["kind"].lower()
    names = ("Email", "Username", "Email address") if is_email else ("Username", "Email", "User name")
    return [
        step("fill", _any_of(*names, noun="field"), user),
        step("fill", password, clause.value(clause["password"])),
        step("press", password, "Enter"),
    ]


@LOGINS.on(r"(?P<verb>log|sign)[ -]?(?P<way>in|out|off)(?: (?:of|from) the (?:app|application|site))?")
def _sign_in_or_out(clause: Clause) -> list[Step] | None:
    way = "in" if clause["way"].lower() == "in" else "out"
    if way == "in" and not clause.context.last_field:
        return None
    names = sorted((f"Log {way}", f"Sign {way}", f"Log{way}"), key=lambda name: name[0] != clause["verb"][0].upper())
    return [step("click", _any_of(*names))]
