"""Turns what a page sends or shows into values that are safe to store, and equal from run to run.

What the test entered, a token and a clock each get a placeholder. A long or private value becomes a digest.
"""

import base64
import hashlib
import html
import json
import re
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from urllib.parse import quote, quote_plus, unquote, unquote_plus

from engine.portable.dates import find_dates, format_date
from engine.redact.redaction import MASK
from engine.redact.shapes import mask_likely_private
from engine.redact.url_hashes import hash_tokens
from engine.redact.url_tokens import TOKEN_NAME, looks_random

TOKEN, TIME = "‹token›", "‹time›"
UNREADABLE = "‹unreadable›"
ENTERED = re.compile(r"‹entry \d+›")

LONGEST_KEPT, LONGEST_NAME = 40, 120
LONGEST_READ = 2000
SHORTEST_QUOTED = 4
"""A shorter entry is recognised only as a whole value, since it may be part of any other by chance."""
FIRST_GENERATED = 1000
"""Generated values are numbered from here, apart from what is typed."""
DATE_SPELLINGS = (
    *("YYYY-MM-DD", "YYYY/MM/DD", "YYYYMMDD", "DD/MM/YYYY", "MM/DD/YYYY", "D/M/YYYY", "M/D/YYYY", "DD.MM.YYYY"),
    *("DD-MM-YYYY", "MM-DD-YYYY", "DD MMM YYYY", "D MMM YYYY", "D MMMM YYYY", "MMM D, YYYY", "MMMM D, YYYY"),
)
DAY_SECONDS = 86_400
ID_NAME = re.compile(r"(?:^|[\W_])(?i:(?:uu|gu)?ids?|pk)$|[a-z]I[dD]s?$")
CREDENTIAL_NAME = re.compile(r"csrf|xsrf|nonce|credential|(?<![a-z])(?:pass|pin|cvc|cvv|auth)(?![a-z])", re.IGNORECASE)
CALL_NAME = re.compile(
    r"(?:req(?:uest)?|trace|span|correlation|mutation|session)[-_.]?(?:uu)?id$|idempot|key$", re.IGNORECASE
)
"""A random id under such a name tells one call from the next, and not one record from another."""
MOMENT = re.compile(r"(?P<day>\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d(?::(?P<seconds>[\d.]{2,12}))?.{0,40})?")
UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", re.IGNORECASE)
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


class Values:
    def __init__(self, mask_secrets: Callable[[str], str]) -> None:
        self._mask_secrets = mask_secrets
        self._entered: dict[str, str] = {}
        self._in_paths: set[str] = set()
        self._generated = 0

    def note_page(self, path: str) -> None:
        """Note a page that the test is on. A word of its path that the test enters only later is no entry there."""
        self._in_paths |= set(filter(str.isalpha, path.split("/"))) - self._entered.keys()

    def note_entry(self, text: str, number: int) -> str:
        """Note what the scenario's `number`th entry put into a field, and return its placeholder."""
        if not (text := _tidy(text)):
            return ""
        placeholder = self._entered.setdefault(text, f"‹entry {number}›")
        for spelling in _spellings(text):
            if min(len(spelling), len(text)) >= SHORTEST_QUOTED:
                self._entered.setdefault(spelling, placeholder)
        return placeholder

    def note_generated(self, text: str) -> None:
        """Note a value that differs from run to run, wherever it may turn up. A page may rewrite a date or a sum."""
        self._generated += 1
        number = FIRST_GENERATED + self._generated
        placeholder = self.note_entry(text, number) if len(text) >= SHORTEST_QUOTED else f"‹entry {number}›"
        for cents in (".00", ",00") if text.isdecimal() else ():
            self._entered.setdefault(text + cents, placeholder)
        for day in (day for each in find_dates(text) for day in each.readings.values()):
            for pattern in DATE_SPELLINGS:
                self._entered.setdefault(format_date(datetime(day.year, day.month, day.day), pattern), placeholder)

    def of_field(self, name: str, value: str) -> str:
        """Return a field's value. `name` is the one that the page sent."""
        value = _tidy(value)
        if not value or value in self._entered:
            return self._entered.get(value, "")
        if value in ("true", "false"):
            return value  # It is a switch, even under a name such as `pin` or `secret`.
        if TOKEN_NAME.search(_without_index(name)) or CREDENTIAL_NAME.search(name):
            return TOKEN
        if _is_clock(value):
            return TIME
        if _is_random(value):
            names_a_record = is_id_name(name) or UUID.fullmatch(value)
            return self.of_id(value) if names_a_record and not CALL_NAME.search(_without_index(name)) else TOKEN
        return self._kept(value, LONGEST_KEPT)

    def of_name(self, name: str) -> str:
        """Return a field's name or a segment of a path, either of which may be an id."""
        if name in self._entered and len(name) >= SHORTEST_QUOTED:
            return self._entered[name]
        return self.of_id(name) if looks_random(name[:LONGEST_READ]) else self._kept(name, LONGEST_NAME)

    def of_segment(self, segment: str) -> str:
        if segment in self._in_paths and segment in self._entered:
            return TOKEN if MASK in self._mask_secrets(segment) else segment
        return self._entered.get(segment) or self.of_name(segment)

    def of_id(self, text: str) -> str:
        """Return what tells one id from another, and gives neither away."""
        return self._entered.get(text) or (TOKEN if MASK in self._mask_secrets(text) else _digest(text))

    def of_text(self, text: str) -> str:
        """Return words that a page shows, without their numbers."""
        masked = self._without_entries(self._mask_secrets(_tidy(text)))[:LONGEST_READ]
        masked = mask_likely_private(hash_tokens(UNSTORABLE.sub("", unquote(masked))))
        return re.sub(r"(?<!‹entry )(?<!\d)\d[\d.,:]*", "#", masked)[: 2 * LONGEST_KEPT]

    def _kept(self, value: str, longest: int) -> str:
        """Return the value if it is short and public, and otherwise the entries that it quotes with a digest."""
        rest = self._without_entries(value)
        entries = ENTERED.findall(rest)[:3]
        # Secrets are looked for in the whole value, since an entry may be a part of one.
        if MASK in (masked := self._mask_secrets(value)):
            return " ".join([*entries, _digest(self._without_entries(masked))]) if entries else TOKEN
        if len(rest) > longest or not rest.isprintable() or _is_private(rest):
            return " ".join([*entries, _digest(rest)])
        return rest

    def _without_entries(self, text: str) -> str:
        quotable = sorted((each for each in self._entered if len(each) >= SHORTEST_QUOTED), key=len, reverse=True)
        if not (quoted := [each for each in quotable if each in text]):
            return text
        return re.sub("|".join(map(re.escape, quoted)), lambda found: self._entered[found[0]], text)


def is_id_name(name: str) -> bool:
    return bool(ID_NAME.search(_without_index(name)))


def _without_index(name: str) -> str:
    """Return a name up to its last word, so that `board[id]`, `ids[]` and `ids.0` end as `id` and `ids` do."""
    return name.rstrip("[].0123456789")


def _spellings(text: str) -> list[str]:
    """Return the ways in which a page may pass on what was entered."""
    raw, slug = text.encode(errors="replace"), "-".join(re.findall(r"\w+", text.lower()))
    in_url = [quote(raw, safe=""), quote(raw, safe="!'()*"), quote_plus(raw)]
    escaped = [html.escape(text), html.escape(text, quote=False), json.dumps(text)[1:-1]]
    return [slug, text.lower(), text.upper(), *in_url, *escaped, base64.b64encode(raw).decode()]


def _is_random(value: str) -> bool:
    """Whether it is one token or id, unlike a sentence, an address, a date or a piece of JSON."""
    has_parts = " " in value or '"' in value or "/" in value[:9] or MOMENT.fullmatch(value)
    return not has_parts and looks_random(value[:LONGEST_READ])


def _is_private(value: str) -> bool:
    forms = {value, unquote(value), unquote_plus(unquote(value))}
    return any(mask_likely_private(hash_tokens(form)) != form for form in forms)


def is_digest(value: str) -> bool:
    return value.startswith("‹#")


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _digest(value: str) -> str:
    return f"‹#{int(hashlib.sha256(value.encode(errors='replace')).hexdigest(), 16) % 10**6:06}›"


def _is_clock(value: str) -> bool:
    """Whether it is within a day of now, which allows for any time zone, or has seconds, which nobody chooses."""
    if re.fullmatch(r"[0-9]{10}(?:[0-9]{3})?(?:\.[0-9]+)?", value):
        return abs(int(value[:10]) - time.time()) < DAY_SECONDS
    if not (moment := MOMENT.fullmatch(value)):
        return False
    today = datetime.now(UTC).date()
    has_seconds = bool((moment["seconds"] or "").strip("0."))
    return has_seconds or moment["day"] in {str(today + timedelta(days)) for days in (-1, 0, 1)}
