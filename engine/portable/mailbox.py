"""One scenario's mail: what has come since it began, and the message that its steps are about."""

import re
from collections.abc import Awaitable, Callable, Sequence
from fnmatch import fnmatchcase
from typing import Literal
from urllib.parse import unquote

from playwright.async_api import Page

from engine.model.errors import Cause, StepFailed
from engine.portable.email_codes import code_candidates, likeliest_codes
from engine.portable.email_links import links_containing, links_named, main_links
from engine.portable.emails import WRITTEN_URL, Email
from engine.portable.texts import MOST_LISTED, TextOrPattern, expectation, mismatch, quoted, quoted_list, text_matches
from engine.portable.timing import sleep
from engine.portable.waiting import Deadline
from engine.redact.redaction import MASK
from engine.redact.url_tokens import find_tokens, without_tokens

EmailPart = Literal["subject", "text", "sender", "recipient", "attachment", "link"]

INBOX_POLL_SECONDS = 0.25
NO_EMAIL_MS = 10_000
"""How long a step that states no time watches for an email that must not come."""
LATEST_QUIET_MS = 2000
"""An email counts as the latest once no other has followed it for this long."""
LONGEST_EXCERPT = 1000


class Mailbox:
    def __init__(self, fetch: Callable[[], Awaitable[list[Email]]], secrets: set[str]) -> None:
        """`fetch` gives the mail that has come since its last call. Codes and tokens are added to `secrets`."""
        self._fetch, self._secrets = fetch, secrets
        self._arrived: list[Email] = []
        self._waiting: list[Email] = []
        self._taken: list[Email] = []

    @property
    def email(self) -> Email:
        if not self._taken:
            raise StepFailed(
                Cause.DATA_ISSUE, "No step has waited for an email yet. Add: Wait for an email to ADDRESS."
            )
        return self._taken[-1]

    async def expect(
        self,
        page: Page,
        to: TextOrPattern,
        *,
        negated: bool,
        timeout: float | None,
        latest: bool = False,
        **wanted: TextOrPattern,
    ) -> None:
        """Take the oldest email to the address whose parts have what is `wanted`, or see that none comes.

        With `latest` it is the newest, even if an earlier step took it.
        """
        if not isinstance(to, str) or not re.fullmatch(r"[^\s@<>,]+@[^\s@<>,]+", to.strip()):
            raise StepFailed(Cause.DATA_ISSUE, "This step takes one email address.", found=str(to))
        address, deadline = to.strip().casefold(), Deadline(timeout)
        wanted = {part: text for part, text in wanted.items() if text}
        while True:
            is_last_look = deadline.has_passed
            await self._receive()
            emails = self._arrived[::-1] if latest else self._waiting
            if (email := await _first(page, emails, address, wanted)) or is_last_look:
                break
            await sleep(min(INBOX_POLL_SECONDS, deadline.left_ms / 1000))
        asked = "".join(f", {part} {quoted(expectation(text, negated=False))}" for part, text in wanted.items())
        if email and negated:
            raise mismatch("An email came.", f"no email to {to}{asked}", _summary(email))
        if email and latest:
            await self._wait_for_quiet(address, deadline)
            email = await _first(page, self._arrived[::-1], address, wanted)
        if email:
            self._waiting = [each for each in self._waiting if each is not email]
            self._taken.append(email)
        elif not negated:
            message = f"No such email came within {deadline.seconds:.3g} s."
            raise mismatch(message, f"an email to {to}{asked}", self._arrivals(address))

    async def check(
        self, page: Page, part: EmailPart, wanted: TextOrPattern, *, whole: bool = False, negated: bool = False
    ) -> None:
        if await _part_has(page, self.email, part, wanted, whole=whole) == negated:
            texts = _parts_of(self.email, part)
            found = quoted_list(texts) if part in ("recipient", "attachment", "link") else "".join(texts[:1])
            shown = _without_secrets(self.email, found)[:LONGEST_EXCERPT] or "none"
            raise mismatch(f"The email's {part} is not as expected.", expectation(wanted, negated=negated), shown)

    def link(self, *, named: str | None = None, containing: str | None = None) -> str:
        """Return the address of the main link, or of the one that the arguments tell from the others."""
        links = self.email.links
        if named is not None:
            urls, meant = links_named(links, named), f"one link that says {quoted(named)}"
        elif containing is not None:
            urls, meant = links_containing(links, containing), f"one link with {quoted(containing)}"
        else:
            urls, meant = main_links(links), "one main link"
        if len(urls) != 1:
            listed = [f"{quoted(link.words)} {link.url}" for link in links if link.url in urls or not urls]
            found = _without_secrets(self.email, ", ".join(list(dict.fromkeys(listed))[:MOST_LISTED])) or "no link"
            several = "The email has several such links. Name one by its words, or by a part of its address."
            raise mismatch(several if urls else "The email has no such link.", meant, found)
        tokens = [urls[0][token.start : token.end] for token in find_tokens(urls[0])]
        self._secrets.update(tokens, map(unquote, tokens))
        return urls[0]

    def code(self) -> str:
        codes = likeliest_codes(self.email)
        if len(codes) != 1:
            message = f"The email has {len(codes)} texts that may be its code." if codes else "The email has no code."
            text = _without_secrets(self.email, "\n".join([self.email.subject, *self.email.texts[:1]]))
            raise mismatch(message, "one code", text[:LONGEST_EXCERPT])
        self._secrets.add(codes[0])
        return codes[0]

    def check_code(self, *, negated: bool) -> None:
        if not negated:
            self.code()
        elif likeliest_codes(self.email):
            raise mismatch("The email has a code.", "no code", _summary(self.email))

    async def _receive(self) -> list[Email]:
        emails = await self._fetch()
        self._arrived += emails
        self._waiting += emails
        return emails

    async def _wait_for_quiet(self, address: str, deadline: Deadline) -> None:
        """The email that the last step caused may still be on its way."""
        quiet = Deadline(LATEST_QUIET_MS)
        while not (quiet.has_passed or deadline.has_passed):
            await sleep(INBOX_POLL_SECONDS)
            emails = await self._receive()
            if any(address in email.recipients for email in emails):
                quiet = Deadline(LATEST_QUIET_MS)

    def _arrivals(self, address: str) -> str:
        """Say what did come. Mail to other addresses is only counted, since it may be another project's."""
        own = [_summary(email) for email in self._waiting if address in email.recipients]
        taken = [
            f"{_summary(email)}, which an earlier step took" for email in self._taken if address in email.recipients
        ]
        others = sum(address not in email.recipients for email in (*self._waiting, *self._taken))
        elsewhere = [f"{others} email{'s' * (others > 1)} to other addresses"] if others else []
        return "; ".join([*own, *taken][:MOST_LISTED] + elsewhere) or "no mail at all since the scenario began"


async def _first(page: Page, emails: list[Email], address: str, wanted: dict[str, TextOrPattern]) -> Email | None:
    for email in emails:
        if address in email.recipients:
            answers = [await _part_has(page, email, part, text) for part, text in wanted.items()]
            if all(answers):
                return email
    return None


def _parts_of(email: Email, part: str) -> Sequence[str]:
    return {
        "subject": [email.subject],
        "text": email.texts or [""],
        "sender": [f"{email.sender_name} <{email.sender}>".strip(), email.sender, email.sender_name],
        "recipient": sorted(email.recipients),
        "attachment": email.attachments,
        "link": [text for link in email.links for text in (link.words, link.url) if text],
    }[part]


async def _part_has(page: Page, email: Email, part: str, wanted: TextOrPattern, *, whole: bool = False) -> bool:
    """Compare without regard to letter case or line breaks. A pattern is taken as it is."""
    texts = [" ".join(text.split()) for text in _parts_of(email, part)]
    if not isinstance(wanted, str):
        answers = [await text_matches(page, text, wanted) for text in texts]
        return any(answers)
    wanted, texts = " ".join(wanted.casefold().split()), [text.casefold() for text in texts]
    if part == "attachment":
        return any(fnmatchcase(name, wanted.replace("[", "[[]")) for name in texts)
    if part == "sender" and re.fullmatch(r"[^\s@]+@[^\s@]+\.\w+", wanted):
        return wanted == email.sender.casefold()  # reply@example.com is not part of noreply@example.com.
    return wanted in texts if whole else any(wanted in text for text in texts)


def _summary(email: Email) -> str:
    return f"{quoted(_without_secrets(email, email.subject))} from {email.sender or 'nobody'}"


def _without_secrets(email: Email, text: str) -> str:
    """Mask the tokens of links, and whatever may be the email's code."""
    text = WRITTEN_URL.sub(lambda found: without_tokens(found[0], MASK), text)
    for code in sorted({each.text for each in code_candidates(email)}, key=len, reverse=True):
        text = text.replace(code, MASK)
    return text
