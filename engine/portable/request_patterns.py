"""Which requests a step means by an address: a path as a person types it, or Playwright's glob or pattern."""

import re
from collections.abc import Callable
from urllib.parse import parse_qsl, unquote, urlsplit

from playwright.async_api import Request

from engine.network.addresses import Site, origin
from engine.portable.filled_text import as_address
from engine.portable.texts import TextOrPattern

GLOB_TOKEN = re.compile(r"\\.|(?<=/)\*{2,}/|\*{2,}/?|.", re.DOTALL)
TYPED_TOKEN = re.compile(r"\*+|(?<=/)(?::[A-Za-z_]\w*|\{\w+\}|<\w+>)(?=/|$)|.", re.DOTALL)


class RequestPattern:
    def __init__(self, site: Site, url: TextOrPattern, method: str = "", *, glob: bool = False) -> None:
        self.method = method.upper()
        self.text = url if isinstance(url, str) else url.pattern
        self._fits: Callable[[str], object]
        if isinstance(meant := site.address(url), re.Pattern):
            self._fits = meant.search
        elif glob:
            self._fits = glob_regex(meant + "/" * (meant == origin(meant))).fullmatch
        else:
            typed = as_address(self.text)
            address = str(site.address(typed)) if origin(typed) else typed
            self._fits = lambda asked: fits_typed_address(address, asked)

    def __str__(self) -> str:
        return f"{self.method} {self.text}".strip()

    def matches(self, request: Request) -> bool:
        return self.method in ("", request.method) and bool(self._fits(request.url))


def glob_regex(glob: str) -> re.Pattern[str]:
    """Read a glob as Playwright does: `*` stays within a segment, `**` does not, and `{a,b}` is a choice."""
    source, in_choice = "", False
    for found in GLOB_TOKEN.finditer(glob):
        token = found[0]
        if token.startswith("**"):
            follows_slash = glob[: found.start()].endswith("/")
            source += ".*" if not token.endswith("/") else "(?:.+/)?" if follows_slash else ".*/"
        elif token == "{" and not in_choice and "}" in glob[found.end() :]:
            source, in_choice = source + "(?:", True
        elif token in ("}", ",") and in_choice:
            source, in_choice = source + (")" if token == "}" else "|"), token == ","
        else:
            source += "[^/]*" if token == "*" else re.escape(token[-1])
    return re.compile(source + ")" * in_choice)


def fits_typed_address(typed: str, url: str) -> bool:
    """Say whether `url` is what a person means by `typed`.

    A path fits on any host, with or without its last slash, and with any query that has the parameters that it names.
    `:id` and `{id}` stand for one segment, and `*` for any text. A bare host fits all of its addresses.
    """
    asked, (wanted, _, query) = urlsplit(url), typed.partition("?")
    if site := re.match(r"https?://[^/]*", wanted):
        if not _typed_regex(origin(site[0]) or site[0]).fullmatch(origin(url)):
            return False
        wanted = wanted[site.end() :] or "*"
    wanted = wanted if wanted.startswith(("/", "*")) else f"/{wanted}"
    path = unquote(asked.path).rstrip("/")
    # "/api/*" is about what lies under /api, and "**/api/x" may name a host.
    subjects = (path, path + "/", origin(url) + path) if wanted.startswith("*") else (path,)
    pattern = _typed_regex(unquote(wanted).rstrip("/"))
    given = parse_qsl(asked.query, keep_blank_values=True)
    return any(map(pattern.fullmatch, subjects)) and all(
        any(name == other and _typed_regex(value).fullmatch(text) for other, text in given)
        for name, value in parse_qsl(query)
    )


def _typed_regex(typed: str) -> re.Pattern[str]:
    tokens = TYPED_TOKEN.findall(typed)
    return re.compile("".join(".*" if t[0] == "*" else "[^/]+" if len(t) > 1 else re.escape(t) for t in tokens))
