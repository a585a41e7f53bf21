"""Turns a selector in Playwright's internal syntax into the calls that its recorder writes for it in code."""

import json
import re
from collections.abc import Iterator

from recordings.formats import tree
from recordings.formats.limits import MAX_LOCATOR_PARTS, exceeded

_QUOTED = r"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|`(?:\\.|[^`\\])*+`)"""
_PART = re.compile(
    rf"""(?P<part>\s*+text\s*+=[^"'`](?:\\.|(?!>>).)*+|(?:\\.|{_QUOTED}|(?!>>)[^"'`])*+)(?:>>|(?P<end>\Z))""", re.DOTALL
)
_VALUE = (
    r"""(?:"(?P<text>(?:\\.|[^"\\])*+)"(?P<case>[is]?)"""
    r"|/(?P<source>(?:\\.|\[(?:\\.|[^\]\\])*+\]|[^/\\\[])++)/(?P<flags>[a-z]*+))"
)
_TEXT = re.compile(_VALUE, re.DOTALL)
_ATTRIBUTE = re.compile(rf"\[(?P<name>[\w:-]++)(?:=(?:{_VALUE}|(?P<word>\w++)))?\]", re.DOTALL)
_BY_TEXT = {"internal:text": "get_by_text", "internal:label": "get_by_label"}
_BY_ATTRIBUTE = {"placeholder": "get_by_placeholder", "alt": "get_by_alt_text", "title": "get_by_title"}
_TEXT_FILTERS = {"internal:has-text": "has_text", "internal:has-not-text": "has_not_text"}
_FILTERS = {"internal:has": "has", "internal:has-not": "has_not"}
_COMBINERS = {"internal:and": "and_", "internal:or": "or_", "internal:chain": "locator"}


class Chains:
    """Builds the locator of one action. Raises `ValueError` for a selector that Playwright would not accept."""

    def __init__(self, page: tree.Expression, line: int) -> None:
        self._page, self._line, self._parts = page, line, 0

    def build(self, selector: str) -> tree.Expression:
        chain = self._page
        for part in _split(selector):
            self._parts += 1
            if self._parts > MAX_LOCATOR_PARTS:
                raise exceeded(self._line, "A locator is too long", MAX_LOCATOR_PARTS, "parts")
            engine, _, body = part.partition("=")
            chain = self._known(chain, engine.strip(), body) or self._call(chain, "locator", tree.text(_plain(part)))
        return chain

    def _known(self, chain: tree.Expression, engine: str, body: str) -> tree.Expression | None:
        match engine:
            case "internal:describe":
                return chain
            case "nth":
                return self._call(chain, "nth", tree.Constant(int(body)))
            case "visible":
                return self._call(chain, "filter", visible=tree.Constant(body == "true"))
            case "internal:control" if body == "enter-frame":
                return tree.Attribute(chain, "content_frame")
            case "internal:control" if body == "any-frame":
                return self._call(chain, "frame_locator")
            case "internal:role":
                return self._by_role(chain, body)
            case "internal:attr" | "internal:testid":
                return self._by_attribute(chain, engine, body)
            case _ if engine in _FILTERS:
                return self._call(chain, "filter", **{_FILTERS[engine]: self._inner(body)})
            case _ if engine in _COMBINERS:
                return self._call(chain, _COMBINERS[engine], self._inner(body))
        return self._by_text(chain, engine, body)

    def _inner(self, body: str) -> tree.Expression:
        if not body.startswith('"'):
            raise ValueError
        return self.build(json.loads(body))

    def _by_text(self, chain: tree.Expression, engine: str, body: str) -> tree.Expression | None:
        if engine not in (*_BY_TEXT, *_TEXT_FILTERS) or not (found := _TEXT.fullmatch(body)):
            return None
        exact = _is_exact(found)
        text = _pattern(found) or tree.text(json.loads(f'"{found["text"]}"'))
        if engine in _BY_TEXT:
            return self._call(chain, _BY_TEXT[engine], text, exact=tree.Constant(exact))
        return None if exact else self._call(chain, "filter", **{_TEXT_FILTERS[engine]: text})

    def _by_attribute(self, chain: tree.Expression, engine: str, body: str) -> tree.Expression | None:
        """A test id in an attribute of the project's own stays a selector, which names that attribute."""
        if not (found := _ATTRIBUTE.fullmatch(body)):
            return None
        if engine == "internal:attr" and found["name"] in _BY_ATTRIBUTE:
            return self._call(chain, _BY_ATTRIBUTE[found["name"]], _value(found), exact=tree.Constant(_is_exact(found)))
        if engine == "internal:testid" and found["name"] == "data-testid":
            return self._call(chain, "get_by_test_id", _value(found))
        if engine == "internal:testid" and _is_exact(found):
            return self._call(chain, "locator", tree.text(f'[{found["name"]}="{found["text"]}"]'))
        return None

    def _by_role(self, chain: tree.Expression, body: str) -> tree.Expression | None:
        role = body.partition("[")[0]
        options: dict[str, tree.Expression] = {}
        start = len(role)
        while start < len(body):
            if not (found := _ATTRIBUTE.match(body, start)) or found["word"] == "mixed":
                return None
            options[found["name"].replace("-", "_")] = _value(found)
            options |= {"exact": tree.Constant(True)} if _is_exact(found) else {}
            start = found.end()
        return self._call(chain, "get_by_role", tree.text(role), **options)

    def _call(
        self, owner: tree.Expression, name: str, /, *arguments: tree.Expression, **options: tree.Expression
    ) -> tree.Call:
        return call(self._line, owner, name, *arguments, **options)


def call(
    line: int, owner: tree.Expression, name: str, /, *arguments: tree.Expression, **options: tree.Expression
) -> tree.Call:
    keywords = tree.Record(tuple((tree.Constant(key), value) for key, value in options.items()))
    return tree.Call(line, tree.Attribute(owner, name), arguments, keywords)


def _split(selector: str) -> Iterator[str]:
    start = 0
    while found := _PART.match(selector, start):
        if not found["part"].strip():
            raise ValueError
        yield found["part"].strip()
        if found["end"] is not None:
            return
        start = found.end()
    yield selector[start:].strip()  # A quote that is never closed runs to the end.


def _plain(part: str) -> str:
    """The recorder names an engine only where Playwright would not guess it."""
    if re.match(r"xpath=(//|\.\.)", part) or part.startswith("css="):
        return part.partition("=")[2]
    return f"xpath={part}" if re.match(r"\(+//", part) else part


def _is_exact(found: re.Match[str]) -> bool:
    return found["text"] is not None and found["case"] != "i"


def _pattern(found: re.Match[str]) -> tree.Regex | None:
    """Quotes are escaped in a selector only so that it can be split."""
    if found["source"] is None:
        return None
    source = re.sub(r"\\(.)", lambda escape: escape[1] if escape[1] in "\"'`" else escape[0], found["source"])
    return tree.Regex(source, found["flags"])


def _value(found: re.Match[str]) -> tree.Expression:
    if found["text"] is not None:
        return tree.text(re.sub(r"\\(.)", r"\1", found["text"], flags=re.DOTALL))
    word = found["word"] or "true"
    return _pattern(found) or tree.Constant(word == "true" if word in ("true", "false") else int(word))
