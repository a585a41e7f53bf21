"""Sentences that wait for an email, or say that none comes."""

import re
from dataclasses import dataclass, field, replace

from engine.model.steps import Step
from recordings.formats.english.browsing import DURATION, milliseconds
from recordings.formats.english.rules import NUMBERS, Clause, Rules, step
from recordings.formats.english.targets import NOUN
from recordings.formats.english.wording import HELD, Unclear, fits, has, is_quoted
from recordings.formats.text_values import Text

ARRIVALS = Rules()
HOW_TO_WAIT = 'Write it like this: Wait for an email to ${email} with the subject "Welcome".'
EMAIL = r"(?:e-?mail(?: message| notification)?|mail)"
KIND = rf"(?:(?!(?:in|into|from|to|of|by|for|with|and|the|an?|is|should|that|via) )(?:[\w-]+|{HELD}) ){{0,4}}?"
"""The words before "email" that say what it is for. No message is chosen by them, unless they are in quotes."""
WRITTEN_ADDRESS = rf"(?:[^\s,]*(?:@|{HELD})[^\s,]*)"
LATEST = "latest|last|newest|most recent"
SUBJECT = r"(?:subject(?: line)?|title)"
CONTAINS = r"(?:contain(?:s|ing)?|includ(?:es?|ing)|mention(?:s|ing)?|say(?:s|ing)?|read(?:s|ing)?)"
_INBOX = r"(?:(?:e-?mail |test )?inbox|mailbox)"
_SOMEONE = (
    r"(?:me|us|them|him|her|it|(?:the|that|this|my|their|his|her) (?:[\w'’-]+ ){0,3}?"
    r"(?:address|e-?mail|user|customer)(?: address)?)"
)
_TO = rf"(?P<to>{WRITTEN_ADDRESS}|{_SOMEONE})"
_ITS_INBOX = (
    rf"(?:(?:the |my |their )?{_INBOX}(?: (?:of|for|at) {_TO})?|"
    rf"(?:the )?(?P<owner>{WRITTEN_ADDRESS})(?<!['’]s)(?:['’]s)? {_INBOX})"
)
_AN_EMAIL = (
    r"(?:(?P<how_many>no|any|an?|the|another|my|(?:exactly|only|just) (?:one|1)|at least one|one|two|three|[123]) )?"
    rf"(?P<kind>{KIND})(?P<noun>{EMAIL}|message)s?(?P<rest>,? .+)?"
)
_DENIAL = r"(?P<denial> not| never|n['’]t)?"
_TEXT = rf"{HELD}|(?-i:[A-Z\d\[]).*?(?= (?:to|from) {WRITTEN_ADDRESS}| (?:to arrive|should|within|and)\b|$)"
_WHICH = r"(?:(?:that|which) (?:was |is |has been )?)?"
_DETAILS = tuple(
    re.compile(rf",? (?:and )?(?:{pattern})(?=[ ,]|$)", re.IGNORECASE)
    for pattern in (
        rf"\(?(?:within|for(?: up to| at least)?|in(?: under| the next)?|during the next|after) {DURATION}\)?",
        rf"(?:(?:should|must|will|does|do|did|is|are|was|were|has|have|gets?){_DENIAL} |to |{_WHICH})"
        r"(?:have )?(?:be |been )?(?P<comes>arrives?|arrived|comes?(?: in| through)?|sent(?: out)?|received|"
        rf"delivered|addressed|go(?:es)? out|(?:appears?|lands?|be)(?= in \S+ {_INBOX}))",
        rf"(?:in|to|at) {_ITS_INBOX}",
        rf"(?:to|for|at) (?:the (?:e-?mail )?(?:address )?(?={WRITTEN_ADDRESS}))?{_TO}",
        rf"(?:from|with (?:the )?sender) (?P<sender>{WRITTEN_ADDRESS}|(?-i:[A-Z])\S*)",
        rf"by (?P<by>{WRITTEN_ADDRESS})",
        rf"(?:(?:with |having |whose |where |(?:that|which) has )?(?:the |a |its )?{SUBJECT}"
        rf"(?: (?:is|of|equals?(?: to)?|(?:that )?{CONTAINS}))?:?|(?:en)?titled|called|named|headed) "
        rf"(?P<subject>{_TEXT})",
        rf"with (?P<subject>{HELD}) (?:in|as) (?:the|its) {SUBJECT}",
        rf"(?:with|{_WHICH}{CONTAINS}) (?:an?|the) (?:(?:\w+ )?attachment|attached file)"
        rf"(?: (?:named |called )?(?P<attachment>{HELD}|\S+\.\w+))?(?P<attached>)",
        rf"with (?P<attachment>{HELD}|\S+\.\w+) attached(?P<attached>)",
        rf"(?:with|{_WHICH}{CONTAINS}) (?:an?|the|my|their) {KIND}(?P<carries>link|code)",
        rf"(?:(?:with |whose )?(?:the |a |its )?(?:text|body|words|content)(?: (?:that )?{CONTAINS})?|"
        rf"{_WHICH}{CONTAINS}(?: the (?:text|words?|phrase))?):? (?P<text>{_TEXT})",
        rf"(?:about|regarding) (?P<subject>{HELD})",
        rf"with (?P<text>{HELD}) in (?:it|(?:the|its) (?:body|text))",
    )
)
_GOES_ON = r",? (?:to|for|from|with|about|regarding|that|which|whose|where|in|at|on|by|after|\w+ing|sent|should)\b.*"
"""Words that say more of an email, unlike those of "the email settings"."""
_ACTIONS = {
    (): "email_arrives",
    ("subject",): "email_arrives_with_subject",
    ("text",): "email_arrives_with_text",
    ("sender",): "email_arrives_with_sender",
}


@dataclass
class _Details:
    """What a sentence says of an email."""

    said: dict[str, str] = field(default_factory=dict)
    """By the names of the groups in `_DETAILS`."""
    rest: str = ""
    """What could not be read."""


def _details(words: str) -> _Details:
    details = _Details(rest=f" {words}".replace(" ,", ",") if words else "")
    while found := next(filter(None, (pattern.match(details.rest) for pattern in _DETAILS)), None):
        given = {name: text for name, text in found.groupdict().items() if text is not None}
        if (given.keys() & details.said.keys()) - {"comes"}:
            break
        details.said |= given
        details.rest = details.rest[found.end() :]
    return details


def _looks_like_address(clause: Clause, words: str) -> bool:
    """Whether the words are an address, or a variable that is named like one."""
    return bool(re.search(r"(?i)@|mail|address", str(clause.wording.text(words))))


def address_of(clause: Clause, words: str = "") -> Text:
    """Return the address that the words give, or else the only one that the test has used so far."""
    if fits(WRITTEN_ADDRESS, words):
        return clause.wording.text(words)
    if variable := clause.variable(words) or clause.variable(re.sub(r"(?i) address$", "", words)):
        return variable
    if len(clause.context.addresses) != 1:
        raise Unclear(f"Say to which address the email goes. {HOW_TO_WAIT}")
    return clause.context.addresses[0]


def read_arrival(clause: Clause, *, needs_verb: bool = False) -> list[Step] | None:
    """Read the groups of `_AN_EMAIL`. With `needs_verb`, the rest must say that it comes."""
    details, how_many = _details(clause["rest"]), clause["how_many"].lower()
    said = {name: clause[name] for name in ("to", "owner", "amount", "unit", "denial") if clause[name]} | details.said
    to = said.get("to") or said.get("owner") or (said.get("by", "") if said.get("comes") == "received" else "")
    is_addressed = _looks_like_address(clause, to)
    is_on_page = fits(rf",? (?:{NOUN}|address|column|error|message|banner|toast|notice)(?:e?s)?\b.*", details.rest)
    is_mail = is_addressed or (fits(EMAIL, clause["noun"]) and (how_many or clause["kind"].islower() or to))
    is_part_of_name = details.rest and not details.said and not fits(_GOES_ON, details.rest)
    if not is_mail or is_on_page or is_part_of_name or (needs_verb and "comes" not in said):
        return None
    is_counted = has(rf"(?!one)(?:{'|'.join(NUMBERS)}|\d+)|several|multiple|both|all|each|every", clause["kind"])
    skips_one = has("second|third", clause["kind"]) and not clause.context.has_email
    if details.rest or is_counted or skips_one:
        raise Unclear(f"This is about an email, but not all of it is understood. {HOW_TO_WAIT}")
    if "by" in said and said.get("comes") != "received":
        said["sender"] = said["by"]
    if quoted := re.search(HELD, clause["kind"]):
        said.setdefault("subject", quoted[0])
    is_denied = how_many == "no" or "denial" in said
    if is_denied and (said.keys() & {"attached", "carries"} or (how_many == "no" and "denial" in said)):
        raise Unclear('Tell an email that must not come by its subject or text: No email to ${email} containing "Pay".')
    # With no address, a test that has used several means all of them.
    addresses = (is_denied and not to and clause.context.addresses) or (address_of(clause, to),)
    waits = [_wait(clause, address, said, negated=is_denied) for address in addresses]
    if is_denied:
        return waits
    if has(LATEST, clause["kind"]):
        waits = [wait.model_copy(update={"options": {"latest": True}}) for wait in waits]
    steps = [*waits, *_carried(clause, said)] * {"two": 2, "2": 2, "three": 3, "3": 3}.get(how_many, 1)
    is_exact = fits(r"(?:exactly|only|just) .*", how_many)
    return steps + ([waits[0].model_copy(update={"negated": True, "timeout_ms": None})] if is_exact else [])


def _wait(clause: Clause, address: Text, said: dict[str, str], *, negated: bool) -> Step:
    wanted = {part: clause.wording.text(said.get(part, "")) for part in ("sender", "subject", "text")}
    parts = tuple(part for part, text in wanted.items() if text)
    values = [wanted[part] for part in parts] if parts in _ACTIONS else wanted.values()
    timeout = milliseconds(replace(clause, groups=said)) if "amount" in said else None
    wait = step(_ACTIONS.get(parts, "email_arrives_with_all"), None, address, *values, negated=negated)
    return wait.model_copy(update={"timeout_ms": timeout})


def _carried(clause: Clause, said: dict[str, str]) -> list[Step]:
    steps = []
    if "attached" in said:
        steps.append(step("email_has_attachment", None, clause.wording.text(said.get("attachment", "*"))))
    if kind := said.get("carries", "").lower():
        steps.append(step("email_has_link", None, "http") if kind == "link" else step("email_has_code"))
    return steps


@ARRIVALS.on(rf"(?:open|read|view) {_AN_EMAIL}")
def _open(clause: Clause) -> list[Step] | None:
    is_the_same = clause["how_many"].lower() in ("the", "my") and not clause["rest"] and not is_quoted(clause["kind"])
    if is_the_same and clause.context.has_email and fits(EMAIL, clause["noun"]):
        is_another = has(f"new|next|second|third|other|recent|{LATEST}", clause["kind"])
        if not is_another and (clause.context.is_at_email or not clause["kind"]):
            return [step("open_email")]
    return read_arrival(clause) if clause["noun"].islower() else None


@ARRIVALS.on(
    rf"(?:wait|await|watch|poll)(?: (?:for )?(?:up to |at most )?{DURATION})?(?: for| until| till| on)? {_AN_EMAIL}",
    rf"(?:check|look|watch) for {_AN_EMAIL}",
    rf"(?:expect|fetch|retrieve|there (?:should|must){_DENIAL} be|there (?:is|are)) "
    rf"(?=.*(?:@|{HELD}|inbox|sent|arrive)){_AN_EMAIL}",
    rf"(?:wait (?:until|till|for) )?(?:(?:{_TO}|i|we|user) )?"
    rf"(?:(?:should|must|will|do|does|did|has|have){_DENIAL} |to )?(?:have |also |then )?"
    rf"(?:receive[sd]?|gets?|got|(?:be|is|am) sent) {_AN_EMAIL}",
    rf"(?:check|open|watch|poll|look in) {_ITS_INBOX} for {_AN_EMAIL}",
    rf"{_ITS_INBOX} (?:(?:should|must|does){_DENIAL} )?(?:ha(?:ve|s)|contains?|receives?|gets?) {_AN_EMAIL}",
    rf"the (?:app|application|system|site) (?:(?:should|must|does){_DENIAL} )?sends? {_AN_EMAIL}",
)
def _wait_for(clause: Clause) -> list[Step] | None:
    return read_arrival(clause)


@ARRIVALS.on(_AN_EMAIL)
def _comes(clause: Clause) -> list[Step] | None:
    is_cut_short = clause["how_many"].lower() == "no" and fits(rf"(?:to|for) {WRITTEN_ADDRESS}.*", clause["rest"])
    return read_arrival(clause, needs_verb=not is_cut_short)


@ARRIVALS.on(
    rf"(?:check|open|go to) {_ITS_INBOX}",
    rf"check (?:the )?{EMAIL}s? (?:of|for) {_TO}",
    rf"(?:{_TO} (?:should|must){_DENIAL} (?:receive|get) (?P<nothing>nothing|anything))",
    rf"{_ITS_INBOX} (?:should (?:be|stay|remain)|is|stays|remains) (?P<nothing>empty)",
)
def _inbox(clause: Clause) -> list[Step] | None:
    """An application may have an inbox of its own, so this one must be given by its address."""
    to = clause["to"] or clause["owner"]
    if not fits(WRITTEN_ADDRESS, to) or not _looks_like_address(clause, to):
        return None
    return [step("email_arrives", None, address_of(clause, to), negated=bool(clause["nothing"]))]
