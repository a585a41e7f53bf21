"""Sentences about an email that has come: its subject, text, sender and attachments, its link and its code.

"Email" is also the name of many a field, and a page has links too. So a sentence is about an email only if it says
so, or if the steps before it leave no doubt.
"""

import re
from dataclasses import replace

from engine.model.locators import described
from engine.model.steps import Step
from recordings.formats.english.inputs import FILL, TYPE
from recordings.formats.english.mail_arrivals import (
    ARRIVALS,
    CONTAINS,
    EMAIL,
    HOW_TO_WAIT,
    KIND,
    LATEST,
    SUBJECT,
    WRITTEN_ADDRESS,
    address_of,
    read_arrival,
)
from recordings.formats.english.rules import Clause, Rules, listed, step
from recordings.formats.english.targets import target_of
from recordings.formats.english.verbs import VERIFY, bare
from recordings.formats.english.wording import HELD, Unclear, fits, has, is_quoted, key

CHECKS, USES = Rules(), Rules()
HOW_TO_CHECK = (
    'Write it like this: The email\'s subject should contain "Welcome". Or: The email should contain "Hello Ada".'
)
HOW_TO_USE = (
    'Write it like this: Open the link in the email, Click "Confirm" in the email, or Type the code from the email into'
    " Code."
)
_PURPOSE = (
    r"confirm(?:ation)?|verif(?:y|ication)|activat(?:e|ion)|(?:password[ -])?reset|recovery|magic|invit(?:e|ation)|"
    r"welcome|(?:sign|log)[ -]?(?:in|up)|registration|one[- ]time|received|receipt|notification|"
    r"main|only|e-?mailed"
)
_THE_EMAIL = (
    rf"(?P<email>(?:(?:the|that|this|my|their) )?(?P<kind>{KIND})(?:{EMAIL}|message)"
    r"(?: (?:i|we) (?:just )?(?:received|got))?|it)"
)
_SENT_TO = rf"(?P<rest> (?:(?:that was )?sent )?(?:to|for) {WRITTEN_ADDRESS}(?: with (?:the )?{SUBJECT} {HELD})?)?"
_FROM_IT = (
    rf"(?:(?:that (?:is |was )?|(?:that )?(?:i|we) )?(?:found |given |contained |provided |sent |received |got )?"
    rf"(?:in|from|inside|of|by|via) (?:the body of )?{_THE_EMAIL}(?: body)?{_SENT_TO})"
)
_MAILED_TO = rf"(?:that was )?(?P<email>sent|e-?mailed)(?P<rest> to {WRITTEN_ADDRESS})"
_ITS = r"(?P<email>(?:the )?e-?mailed|(?:the )?e-?mail['’]s|its) "
_SHOULD = r"(?:(?:should|must|does|do|will)(?P<denial> not| never|n['’]t)? (?:also )?|to )?"
_IS = rf"{_SHOULD}(?:be|is|equals?|match(?:es)?|reads?)(?P<not> not)?(?: exactly| equal to)?:?"
_HAS = rf"{_SHOULD}(?:{CONTAINS}|ha(?:ve|s)|shows?|states?|greets?|names?|quotes?|lists?|with):?"
_PART = (
    rf"(?P<part>{SUBJECT}|body(?: text)?|text|contents?|sender(?:['’]s)?(?: address| name)?|"
    r"from(?: address| name| field)?)"
)
_PART_OF_IT = (
    rf"(?:the )?{_PART} of {_THE_EMAIL}",
    rf"{_THE_EMAIL}(?:['’]?s)? {_PART}",
    rf"(?:the )?{_PART}",
)
_FILE = rf"{HELD}|\S+\.\w{{1,5}}"
_CODE = (
    r"(?:(?:(?!(?:it|as|in|into|from) )[\w-]+ ){0,3}?(?:code|otp|pin|passcode|token)|"
    r"(?:one[- ]time|temporary) password)"
)
_THE_CODE = (
    rf"{_ITS}{_CODE}",
    rf"(?:the )?(?P<code>{_CODE})(?: {_FROM_IT})?",
    rf"(?:the )?(?P<code>{_CODE}) {_MAILED_TO}",
)
_LINK = r"(?:link|url|button)"
_WITH = (
    rf"(?: (?:(?P<says>named|called|label+ed|titled|saying|(?:that|which) (?:says|reads)|with (?:the )?(?:text|label))|"
    rf"containing|(?:that|which) (?:contains|includes|has|(?:goes|points|leads) to)|matching|pointing to|to|with|"
    rf"whose (?:url|address|href) (?:contains|includes|has))? ?(?P<words>{HELD}|/\S+|(?<=containing )\S+|"
    rf"(?(says)(?-i:[A-Z]).*?|(?!))))?"
)
_THE_LINK = (
    rf"{_ITS}(?P<name>.+? )??{_LINK}{_WITH}",
    rf"the (?P<name>.+? )??{_LINK} (?:that )?(?P<email>it|the {EMAIL}) contains",
    rf"(?:the |an? |that )?(?P<name>.+? )??{_LINK}{_WITH}(?: {_FROM_IT})?",
    rf"(?:the )?(?P<name>.+? )??{_LINK} {_FROM_IT}{_WITH}",
    rf"(?:the )?(?P<name>.+? )??{_LINK} {_MAILED_TO}",
)
_OPEN = r"(?:open|follow|visit|use|go to|navigate to|click(?: on)?|press|tap(?: on)?)"
_REMEMBER = r"(?:remember|save|store|note|capture|extract|get|read|copy|take|grab)"
_AS = r"(?:,? and (?:remember|save|store) it)? (?:as|in|into) (?:the variable )?(?P<variable>[\w -]+|" + HELD + ")"
_MAY_BE_MAIL = re.compile(
    r"(?i)mail(?!(?: address)? (?:field|box|input)\b)(?<!into email)|inbox|"
    r"message.* (?:to|for|at) |(?:no|any)thing| sent to "
)
"""Most tests only fill in an Email field, and are spared compiling the rules."""


def read_mail(clause: Clause, words: str) -> list[Step] | None:
    """Return the steps of a sentence about mail, or None for any other. Raises `Unclear` for one that is not read."""
    if not clause.context.has_email and not _MAY_BE_MAIL.search(words):
        return None
    if has("json|response", words) and clause.context.has_response and not clause.context.is_at_email:
        return None
    checked = fits(rf"{VERIFY}(?: (?:that|if|whether))?:? (.+)", words)
    claim = bare(checked[1], conjugated=False) if checked else words
    if fits(r".+ on the (?:page|screen)", words):
        return None
    place = fits(rf"(?:in|from) ((?:the|that) {KIND}{EMAIL}),? (.+)", words)
    is_of_taken = clause.context.is_at_email and fits(rf"(?:the {KIND}{EMAIL}|it) .+", claim)
    steps = (
        USES.read(clause, f"{bare(place[2])} in {place[1]}" if place else words)
        or (CHECKS.read(clause, claim) if is_of_taken else None)
        or _check_of_addressed(clause, claim)
        or ARRIVALS.read(clause, words)
        or ARRIVALS.read(clause, claim)
        or CHECKS.read(clause, claim)
    )
    if not steps:
        _refuse_if_about_mail(clause, claim if has("should|is|are", claim) else words)
    return steps


def _check_of_addressed(clause: Clause, claim: str) -> list[Step] | None:
    """Read "The email sent to ada@example.com should contain …" as a wait and a check."""
    verb = rf"(?:should|must|has|is|does|{CONTAINS}) (?!(?:not )?(?:be sent|sent|arrive|come))"
    found = fits(rf"(.*\bthe (?P<kind>{KIND}){EMAIL}){_SENT_TO} (?P<check>{verb}.+)", claim)
    wait = _about_email(replace(clause, groups=found.groupdict())) if found and found["rest"] else None
    if not found or wait is None:
        return None
    email = re.sub(rf"(?i)\b(?:{LATEST}) ", "", found[1])
    if checks := CHECKS.read(replace(clause, context=clause.context.after(wait)), f"{email} {found['check']}"):
        return [*wait, *checks]
    raise Unclear(f"This is about an email, but is not understood. {HOW_TO_CHECK}")


def _refuse_if_about_mail(clause: Clause, words: str) -> None:
    an_email = rf"(?:the|that|an|my) {KIND}{EMAIL}(?=$|,| (?:and|into|in|as|to|sent|that|should|is|i)\b)"
    is_entry = fits(rf"(?:{TYPE}|{FILL}|clear|set) .*", words) and not has(f"from {an_email}", words)
    is_use = has(rf"(?:links?|buttons?|code|otp|pin|token|attachments?)\b.* (?:in|from|of) {an_email}", words)
    if is_use and not is_entry:
        raise Unclear(f"This use of an email is not understood. {HOW_TO_USE}")
    is_of_part = has(
        rf"{EMAIL}['’]s (?:{SUBJECT}|body|sender|attachments?|link|code)|{EMAIL} (?:body|attachments?) should", words
    )
    is_of_taken = clause.context.has_email and not is_entry and has(f"(?:in|from|of) {an_email}", words)
    is_its_subject = clause.context.is_at_email and fits(
        rf"(?:it|its|the {KIND}{EMAIL})(?:['’]s)? (?!field|box|input).*", words
    )
    if is_of_part or is_of_taken or is_its_subject:
        raise Unclear(f"This is about an email, but is not understood. {HOW_TO_CHECK} {HOW_TO_USE}")
    if has(rf"see that (?:the|an) {KIND}{EMAIL} (?:has been|was|is) sent", words):
        raise Unclear(f'Quote what the page says: I should see "Email sent". Or wait for the email. {HOW_TO_WAIT}')
    if has(rf"(?:the|my|their) (?:mailbox|e-?mail inbox)|check (?:the|my) inbox|check my {EMAIL}s?", words):
        raise Unclear(f"Say which email to wait for. {HOW_TO_WAIT}")


def _about_email(clause: Clause, *steps: Step) -> list[Step] | None:
    """Put a wait before the steps, if the sentence gives an address or no step has waited yet."""
    is_latest = has(LATEST, clause["kind"])
    if is_latest and clause.context.is_at_email and not clause["rest"]:
        clause = replace(clause, groups={**clause.groups, "to": clause.wording.hold(clause.context.addresses[-1])})
    if clause["rest"] or is_latest:
        wait = read_arrival(replace(clause, groups={**clause.groups, "how_many": "the", "noun": "email"})) or []
        is_taken = wait and clause.context.is_at_email and wait[0].values == clause.context.addresses[-1:]
        return [*([] if is_taken and not is_latest else wait), *steps]
    subject = [clause.wording.text(quoted) for quoted in re.findall(HELD, clause["kind"])[:1]]
    # With neither an email nor an address, these may be the steps of a flow, whose caller has taken one.
    if clause.context.has_email or not clause.context.addresses:
        return [*(step("email_subject_contains", None, text) for text in subject), *steps]
    action = "email_arrives_with_subject" if subject else "email_arrives"
    return [step(action, None, address_of(clause), *subject), *steps]


def _says_email(clause: Clause) -> bool:
    """Whether the sentence names an email. "It" and "the message" do only just after a step about one."""
    return "mail" in clause["email"].lower() or bool(clause["rest"] or (clause["email"] and clause.context.is_at_email))


def _is_emails_link(clause: Clause, words: str, *, is_described: bool) -> bool:
    if _says_email(clause):
        return True
    said = str(clause.wording.text(words))
    if clause["email"] or clause["button"] or has("re-?send|again|back|(?:log|sign) ?(?:out|off)", said):
        return False
    is_unlike_a_pages = is_described and not has("(?:log|sign)[ -]?(?:in|up)|account", said)
    return clause.context.is_at_email or (clause.context.has_unused_email and is_unlike_a_pages)


def _link(clause: Clause, verb: str, *name: str) -> list[Step] | None:
    """A link that is only described, as "the confirmation link" is, is the email's main one."""
    before, after = clause["name"], clause["words"]
    words = after or before
    is_purpose = before.islower() and fits(rf"(?:(?:{_PURPOSE}|account|e-?mail|password) ?)+", before)
    is_described = not after and bool(is_purpose or not before)
    if not _is_emails_link(clause, words, is_described=is_described):
        return None
    is_by_position = has(r"first|second|third|last|\d+(?:st|nd|rd|th)", before)
    is_named_twice = before and after and not before.islower()
    if is_by_position or is_named_twice:
        raise Unclear('Name the link by its words or its address: Open the link containing "/confirm" in the email.')
    if is_described:
        return _about_email(clause, step(f"{verb}_email_link", None, *name))
    how = "containing" if after and not clause["says"] else "named"
    return _about_email(clause, step(f"{verb}_email_link_{how}", None, clause.wording.text(words), *name))


@USES.on(
    *(
        rf"{_OPEN} (?=(?P<button>.*button))?{link}(?: to (?:confirm|verify|activate|reset|sign|log|accept|finish)\b.*)?"
        for link in _THE_LINK
    ),
    rf"(?:click(?: on)?|press|tap(?: on)?|follow) (?!the {KIND}attach)(?P<name>{HELD}|(?-i:[A-Z]).*?) {_FROM_IT}",
)
def _open_link(clause: Clause) -> list[Step] | None:
    return _link(clause, "open")


def _variable(clause: Clause, usual: str) -> str:
    name = clause.wording.text(clause["variable"] or usual)
    return key(name if isinstance(name, str) else getattr(name.pieces[0], "name", usual))


@USES.on(*(rf"{_REMEMBER} {link}(?:{_AS})?" for link in _THE_LINK))
def _remember_link(clause: Clause) -> list[Step] | None:
    return _link(clause, "remember", _variable(clause, "link")) if _says_email(clause) else None


def _is_emails_code(clause: Clause) -> bool:
    if _says_email(clause):
        return True
    words = clause["code"]
    is_literal = not words.replace("OTP", "otp").replace("PIN", "pin").islower()
    is_from_elsewhere = clause["email"] or clause.variable(f"the {words}")
    is_of_other_kind = has("zip|post(?:al)?|area|country|promo|coupon|discount|sms|totp|authenticator", words)
    is_described = has("wrong|invalid|incorrect|expired|an?", words)
    return clause.context.has_unused_email and not (is_literal or is_from_elsewhere or is_of_other_kind or is_described)


@USES.on(
    *(rf"{TYPE} {code} (?:in|into|in to|as) (?P<field>.+)" for code in _THE_CODE),
    *(rf"(?:{FILL}|set) (?P<field>.+?) (?:with|to) {code}" for code in _THE_CODE),
    rf"(?:copy|use) {_THE_CODE[1]} (?:to fill(?: in)?|into|in|to(?= the .+ field| (?-i:[A-Z]))) (?P<field>.+)",
    rf"{TYPE} (?:the )?(?P<code>{_CODE}) in(?:to)? (?P<field>.+?) (?=from){_FROM_IT}",
    *(rf"{TYPE} {code}" for code in _THE_CODE),
)
def _enter_code(clause: Clause) -> list[Step] | None:
    if not _is_emails_code(clause):
        return None
    usual = target_of([(described(name, "field"),) for name in ("Code", "Verification code", "One-time code")])
    field = clause.target(clause["field"], "field") if clause["field"] else usual
    return _about_email(clause, step("enter_email_code", field))


@USES.on(rf"{TYPE} it in(?:to)? (?P<field>.+)")
def _enter_it(clause: Clause) -> list[Step] | None:
    is_code = clause.context.is_at_email and has(_CODE, str(clause.wording.text(clause["field"])))
    return [step("enter_email_code", clause.target(clause["field"], "field"))] if is_code else None


@USES.on(*(rf"{_REMEMBER} {code}(?:{_AS})?" for code in _THE_CODE))
def _remember_code(clause: Clause) -> list[Step] | None:
    if not _says_email(clause) and not (clause.context.is_at_email and _is_emails_code(clause)):
        return None
    return _about_email(clause, step("remember_email_code", None, _variable(clause, "code")))


def _checks(clause: Clause, action: str, *values: str, is_plain: bool = False) -> list[Step] | None:
    """Check each value, if the sentence is about an email. With `is_plain`, it could not be about a field."""
    context = clause.context
    has_address = any("@" in str(clause.wording.text(each)) for each in values)
    may_be_field = has_address or clause["email"].endswith("Email") or not context.has_email
    is_named = _says_email(clause) and (is_plain or has(_PURPOSE, clause["kind"]) or not may_be_field)
    is_pages_message = has("message", clause["email"]) and clause["kind"]
    if not is_named and (is_pages_message or not context.is_at_email):
        return None
    negated = bool(clause["denial"] or clause["not"])
    checks = [step(action, None, clause.wording.text(each), negated=negated) for each in values]
    return _about_email(clause, *(checks or [step(action, negated=negated)]))


def _texts(clause: Clause) -> list[str]:
    """Return the texts to look for. Words that only describe a text are not one."""
    words = re.sub(rf"(?i)^the (?:[a-z]+ ){{1,3}}(?={HELD})", "", clause["value"])
    texts = listed(words)
    is_described = (
        fits(r"(?:an?|the|my|their|his|her|some|no|correct|valid|empty|blank)(?: .*)?", words) and words[0].islower()
    )
    is_mixed = len(texts) == 1 and not is_quoted(words) and clause.wording.has_quotes(words)
    if is_described or is_mixed or (len(texts) > 1 and has("or", words) and not clause["denial"]):
        raise Unclear(f"Give the text itself, in quotes. {HOW_TO_CHECK}")
    return texts


@CHECKS.on(
    *(rf"{part} {verb} (?P<value>.+)" for part in _PART_OF_IT for verb in (f"(?P<whole>{_IS})", _HAS)),
    rf"{_THE_EMAIL} {_HAS} (?:the |an? )?{_PART}(?: (?:(?P<partly>(?:that )?{CONTAINS})|of))?:? "
    rf"(?P<value>{HELD}|(?-i:[A-Z]).*)(?P<whole>)",
    rf"{_THE_EMAIL} {_HAS} (?P<value>{HELD}) in (?:the|its) {_PART}",
    rf"{_THE_EMAIL} {_SHOULD}(?:be|is|was|comes?|came|have come)(?P<not> not)?(?: sent)? "
    r"(?P<part>from|by) (?P<value>.+)(?P<whole>)",
)
def _check_part(clause: Clause) -> list[Step] | None:
    said = clause["part"].lower()
    part = "subject" if fits(SUBJECT, said) else "sender" if fits("(?:sender|from|by).*", said) else "text"
    is_pages = not clause["email"] and said in ("title", "text")
    is_field = not clause.context.has_email and key(f"email {said}") in clause.context.inputs
    is_whole = clause.groups.get("whole") is not None and not clause["partly"] and part != "text"
    action = f"email_{part}_{'is' if is_whole else 'contains'}"
    if is_pages or is_field or not _checks(clause, action, clause["value"], is_plain=said not in ("text", "title")):
        return None
    if part == "text" and clause["whole"]:
        raise Unclear('Give a part of the text: The email should contain "Hello Ada".')
    return _checks(clause, action, *_texts(clause), is_plain=True)


@CHECKS.on(
    rf"{_THE_EMAIL} {_HAS} (?:(?P<not>no)|an?|the|any)? ?(?:(?P<type>pdf|csv|xlsx|zip|ics) )?(?:file )?"
    rf"(?:attachments?|attached files?)(?: (?:named|called|with the name))?:?"
    rf"(?: (?P<value>{_FILE}|(?:{HELD}(?:,|,? and) )+{HELD}))?",
    rf"{_THE_EMAIL} {_HAS} (?:an? |the )?(?:file )?(?:named |called )?"
    rf"(?:(?P<value>{_FILE})|(?P<type>pdf|csv|xlsx|zip|ics)) (?:attached|(?:as an )?attachment)",
    rf"(?:an? |the )?(?:file )?(?:named |called )?(?P<value>{_FILE}) {_IS} attached(?: to {_THE_EMAIL})?",
    rf"(?:{_THE_EMAIL}(?:['’]?s)?|the) attachment(?:(?:['’]s)? (?:file ?)?name)? {_IS}"
    rf"(?: named| called)? (?P<value>{_FILE})",
)
def _check_attachment(clause: Clause) -> list[Step] | None:
    any_name = clause.wording.quote(f"*.{clause['type'].lower()}" if clause["type"] else "*")
    return _checks(clause, "email_has_attachment", *listed(clause["value"] or any_name), is_plain=True)


@CHECKS.on(rf"{_THE_EMAIL}(?: body)? {_HAS} (?:an?|the|(?P<not>no)) (?P<name>{HELD} |{KIND})(?:link|button){_WITH}")
def _check_link(clause: Clause) -> list[Step] | None:
    words = clause["words"] or ("" if fits(rf"(?:(?:{_PURPOSE}|password) ?)*", clause["name"]) else clause["name"])
    if not words and clause["name"] and (clause["denial"] or clause["not"]):
        raise Unclear('Name the link: The email should not have a link containing "/reset".')
    return _checks(clause, "email_has_link", words or "http", is_plain=True)


@CHECKS.on(rf"{_THE_EMAIL} {_IS} (?:sent|addressed) to (?P<value>{WRITTEN_ADDRESS})")
def _check_recipient(clause: Clause) -> list[Step] | None:
    return _checks(clause, "email_recipient_is", clause["value"], is_plain=True) if clause.context.is_at_email else None


@CHECKS.on(rf"{_THE_EMAIL}(?: body)? {_HAS} an? (?!.*\d){_CODE}")
def _check_code(clause: Clause) -> list[Step] | None:
    return _checks(clause, "email_has_code", is_plain=True)


@CHECKS.on(
    rf"{_THE_EMAIL} {_HAS} (?P<value>.+)",
    rf"{_SHOULD}see (?P<value>.+) (?=in){_FROM_IT}",
    rf"(?P<value>.+?) {_SHOULD}(?:be|is|appears?)(?P<not> not)?(?: shown| present| mentioned)? (?=in){_FROM_IT}",
)
def _check_text(clause: Clause) -> list[Step] | None:
    if not _checks(clause, "email_text_contains", clause["value"]):
        return None
    return _checks(clause, "email_text_contains", *_texts(clause), is_plain=True)
