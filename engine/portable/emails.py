"""Reads a raw email into what steps ask about: its addresses, subject, text, links and attachments."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import getaddresses
from html.parser import HTMLParser
from typing import NamedTuple

RECIPIENT_HEADERS = ("To", "Cc", "Bcc", "Delivered-To", "X-Original-To", "Envelope-To")
WRITTEN_URL = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)
UNSEEN_TAGS = ("script", "style", "title", "template")
EMPTY_TAGS = ("br", "hr", "img", "input", "link", "meta", "col", "area", "base", "source", "wbr")
INLINE_TAGS = ("a", "b", "big", "code", "em", "font", "i", "mark", "s", "small", "span", "strong", "sub", "sup", "u")
UNSEEN_STYLE = re.compile(r"(?<![\w-])display\s*:\s*none", re.IGNORECASE)
ZERO_WIDTH = dict.fromkeys(map(ord, "\0\xad\u034f\u200b\u200c\ufeff"))


class EmailLink(NamedTuple):
    url: str
    words: str
    """What it says or, for an address that is written out, the words that lead up to it."""


@dataclass(frozen=True)
class Email:
    recipients: frozenset[str]
    """In lower case."""
    sender: str
    sender_name: str
    subject: str
    texts: tuple[str, ...]
    """What the HTML shows, and then the plain text. Either may be missing."""
    links: tuple[EmailLink, ...]
    attachments: tuple[str, ...]


def read_email(raw: bytes, envelope: Iterable[str] = ()) -> Email:
    """Parse a message. Where the `envelope` is known, it says who got the message, whatever the headers claim."""
    message = message_from_bytes(raw, policy=policy.compat32)
    parts = list(_leaves(message))
    bodies = [part for part in parts if not _is_attachment(part)]
    html = _HtmlText()
    html.feed("\n".join(_body_text(part) for part in bodies if part.get_content_type() == "text/html"))
    html.close()
    plain = "\n".join(_body_text(part) for part in bodies if part.get_content_type() == "text/plain")
    name, sender = next(_addresses(message, "From"), ("", ""))
    recipients = envelope or (address for _, address in _addresses(message, *RECIPIENT_HEADERS))
    return Email(
        recipients=frozenset(address.casefold() for address in recipients),
        sender=sender,
        sender_name=name,
        subject=_header_text(next(_headers(message, "Subject"), "")),
        texts=tuple(filter(None, map(_tidied, (html.text, plain)))),
        links=(*html.links, *_written_links(html.text_outside_links)) or tuple(_written_links(plain)),
        attachments=tuple(_header_text(part.get_filename() or "") for part in parts if _is_attachment(part)),
    )


def _leaves(part: Message) -> Iterator[Message]:
    """Yield the parts that hold content. An attached message is one part: its text is not this message's."""
    payload = part.get_payload()
    if part.get_content_maintype() == "multipart" and isinstance(payload, list):
        yield from (leaf for each in payload if isinstance(each, Message) for leaf in _leaves(each))
    else:
        yield part


def _is_attachment(part: Message) -> bool:
    """A picture that the HTML shows by its Content-ID is not one."""
    return part.get_content_disposition() == "attachment" or bool(part.get_filename() and not part["Content-ID"])


def _body_text(part: Message) -> str:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return ""
    try:
        return data.decode(part.get_content_charset() or "utf-8", "replace")
    except (LookupError, ValueError):
        return data.decode(errors="replace")


def _headers(message: Message, *names: str) -> Iterator[str]:
    """Yield their values on one line. Bytes outside ASCII are taken for UTF-8."""
    wanted = {name.lower() for name in names}
    for name, value in message.raw_items():
        if name.lower() in wanted:
            yield " ".join(value.encode(errors="surrogateescape").decode(errors="replace").split())


def _header_text(value: str) -> str:
    def decoded(found: re.Match[str]) -> str:
        try:
            return str(make_header(decode_header(found[0])))
        except (HeaderParseError, LookupError, ValueError):
            return found[0]

    word = r"=\?[^?\s]+\?[bBqQ]\?[^?]*\?="
    return _tidied(re.sub(rf"{word}(?:\s+{word})*", decoded, value))


def _addresses(message: Message, *headers: str) -> Iterator[tuple[str, str]]:
    for value in _headers(message, *headers):
        yield from ((_header_text(name), address) for name, address in getaddresses([value]) if address)


def _tidied(text: str) -> str:
    lines = (" ".join(line.split()) for line in text.translate(ZERO_WIDTH).splitlines())
    return "\n".join(filter(None, lines))


def _written_links(text: str) -> Iterator[EmailLink]:
    text, start = _tidied(text), 0
    for found in WRITTEN_URL.finditer(text):
        url = found[0].rstrip(".,;:!?'*")
        for opening, closing in ("()", "[]"):
            url = url.removesuffix(closing) if url.count(closing) > url.count(opening) else url
        yield EmailLink(url, text[start : found.start()].rstrip("\n :<([").rpartition("\n")[2].strip())
        start = found.end()


class _HtmlText(HTMLParser):
    """Gathers the text that a reader would see, and the links in it."""

    def __init__(self) -> None:
        super().__init__()
        self.links: list[EmailLink] = []
        self._pieces: list[tuple[str, bool]] = []
        """Each piece of text, and whether it is in a link."""
        self._link: tuple[str, int] | None = None
        """The open link's address, and its first piece."""
        self._unseen: list[str] = []
        """The tag that began a hidden part, once for each that is open within it."""

    @property
    def text(self) -> str:
        return "".join(piece for piece, _ in self._pieces)

    @property
    def text_outside_links(self) -> str:
        return "".join(" " if is_link else piece for piece, is_link in self._pieces)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if self._unseen:
            self._unseen += [tag] if tag == self._unseen[0] else []
        elif tag in UNSEEN_TAGS or "hidden" in given or UNSEEN_STYLE.search(given.get("style", "")):
            self._unseen = [] if tag in EMPTY_TAGS else [tag]
        elif tag == "a":
            self._end_link()
            url = given.get("href", "").strip()
            self._link = (url, len(self._pieces)) if WRITTEN_URL.match(url) else None
        elif tag == "img" and self._link:
            self.handle_data(given.get("alt", ""))
        elif tag not in INLINE_TAGS:
            self._pieces.append(("\n", False))

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            self._unseen = self._unseen[1:] if tag == self._unseen[0] else self._unseen
        elif tag == "a":
            self._end_link()
        elif tag not in INLINE_TAGS:
            self._pieces.append(("\n", False))

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._pieces.append((re.sub(r"\s+", " ", data), self._link is not None))

    def close(self) -> None:
        super().close()
        self._end_link()

    def _end_link(self) -> None:
        if self._link:
            url, first = self._link
            self.links.append(EmailLink(url, " ".join("".join(piece for piece, _ in self._pieces[first:]).split())))
        self._link = None
