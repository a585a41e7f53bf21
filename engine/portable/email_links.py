"""Chooses the link of an email that a step means."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from engine.portable.emails import EmailLink
from engine.redact.url_tokens import find_tokens

FOOTER_LINK = re.compile(
    r"unsubscribe|opt.?out|preferences|privacy|\bterms\b|\blegal\b|imprint|\bhelp\b|\bsupport\b|\bcontact\b|\bfaq\b"
    r"|in (?:your |a )?browser|web version|(?:was|is|did)(?: ?n[o'’]t)(?: you| me| request)|not (?:you|me)\b"
    r"|//(?:www\.)?(?:facebook|twitter|x|instagram|linkedin|youtube)\.com",
    re.IGNORECASE,
)
HOME_PAGE = re.compile(r"https?://[^/?#]+/?(?:\?(?:utm_[^&]*&?)*)?", re.IGNORECASE)
LONGEST_LABEL = 40
"""Longer words are a sentence that leads up to an address, and may speak of anything."""


def main_links(links: Sequence[EmailLink]) -> list[str]:
    """Return the addresses that may be the main one: not a footer's, and the ones with a token if any has one."""
    footers = {link.url for link in links if _is_footer(link)}
    others = _distinct(link for link in links if link.url not in footers)
    with_token = [url for url in others if any(token.is_credential for token in find_tokens(url))]
    return with_token or others or _distinct(links)


def links_named(links: Sequence[EmailLink], words: str) -> list[str]:
    """Return the addresses of the links that say just these words or, failing that, have them."""
    wanted = " ".join(words.casefold().split())
    exact = _distinct(link for link in links if link.words.casefold() == wanted)
    within = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")
    return exact or _distinct(link for link in links if within.search(link.words.casefold()))


def links_containing(links: Sequence[EmailLink], part: str) -> list[str]:
    """Return the addresses that have this part or, failing that, those of the links whose words do."""
    wanted = part.casefold()
    by_address = _distinct(link for link in links if wanted in f"{link.url} {unquote(link.url)}".casefold())
    return by_address or links_named(links, part)


def _is_footer(link: EmailLink) -> bool:
    label = link.words if len(link.words) <= LONGEST_LABEL else ""
    path = re.sub(r"(?<=//)(?:help|support)\.", "", link.url.partition("?")[0])
    return bool(HOME_PAGE.fullmatch(link.url) or FOOTER_LINK.search(f"{label} {path}"))


def _distinct(links: Iterable[EmailLink]) -> list[str]:
    return list(dict.fromkeys(link.url for link in links))
