"""A test's own requests, through `request`, `page.request` or a request context, and waiting for a page's response."""

from dataclasses import dataclass, field
from urllib.parse import urljoin

from pydantic import JsonValue

from engine.model.values import Pattern, Template, Value
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.responses import Field, JsonText, Response, json_text
from recordings.formats.reader.runtime_values import (
    Closure,
    Comparison,
    Context,
    Event,
    Page,
    RuntimeValue,
    Unconvertible,
)
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.strings import Match
from recordings.formats.reader.symbolic import Symbolic
from recordings.formats.reader.texts import base_url_of, escaped, join, pattern
from recordings.formats.tree import api_name

_METHODS = ("get", "post", "put", "patch", "delete", "head")
_PREDICATE = "A function can pick a response only by its address, its method and its status, joined by and."


@dataclass(frozen=True, eq=False)
class RequestContext(Symbolic):
    owner: Page | Context | None = None
    """The page or context whose cookies it has. Without one it has its own."""
    base_url: str | Template = ""
    headers: dict[str, RuntimeValue] = field(default_factory=dict)

    def call(self, call: Invocation) -> RuntimeValue:
        if call.name == "close":
            return None
        if call.name not in (*_METHODS, "fetch"):
            raise call.unknown()
        call.spread_options(keep=1)
        builder, url = call.builder, self._address(call, call.text(call.take("url")))
        method = (call.optional("method", call.literal) or "get") if call.name == "fetch" else call.name
        headers = {name.lower(): value for name, value in (*self.headers.items(), *_pairs(call, "headers"))}
        parts = [
            *(("request_header", [name, _scalar(call, value)]) for name, value in headers.items()),
            *(("request_query", [name, _scalar(call, value)]) for name, value in _pairs(call, "params")),
            *(("request_form_field", [name, _scalar(call, value)]) for name, value in _pairs(call, "form")),
            *_body(call, headers),
        ]
        options: dict[str, JsonValue] = {"any_status": not call.flag("fail_on_status_code")}
        options |= {"cookies": True, "csrf": False} if self.owner else {"cookies": False}
        if (redirects := call.optional("max_redirects", call.integer)) is not None:
            options["max_redirects"] = min(max(redirects, 0), 100)
        timeout_ms = call.timeout()
        call.finish()
        page = self._page(builder, has_token="authorization" in headers)
        for action, values in parts:
            builder.add_beside(action, page, values)
        request = builder.add_beside("send_request", page, [method.upper(), url], options)
        request.timeout_ms, builder.latest_request = timeout_ms or None, request
        builder.moment += 1
        return Response(request)

    def _page(self, builder: StepBuilder, *, has_token: bool) -> Page | None:
        if isinstance(self.owner, Page):
            return self.owner
        if isinstance(self.owner, Context):
            page = builder.current_page(self.owner)
            if page is None and (builder.pages or self.owner is not builder.site):
                raise Unconvertible("A context's requests can be converted only while it has a page open.")
            return page
        if not has_token and builder.cookie_jar not in (None, self):
            raise Unconvertible("Only one request context of a test can keep cookies. Give the others a token.")
        builder.cookie_jar = builder.cookie_jar if has_token else self
        return builder.current_page()

    def _address(self, call: Invocation, url: str | Template) -> str | Template:
        """Return the address, relative if it starts from the test's own base URL, which a run may replace."""
        builder, start = call.builder, url.pieces[0] if isinstance(url, Template) else url
        site = builder.context or builder.site
        if self.base_url in ("", site and base_url_of(site)) or not isinstance(start, str) or "://" in start:
            return url
        rest = [Template(pieces=url.pieces[1:])] if isinstance(url, Template) else []
        if isinstance(self.base_url, str):
            try:
                return call.text(join(builder, [urljoin(self.base_url, start + "x")[:-1], *rest]))
            except ValueError:
                raise Unconvertible("This address is not valid.") from None
        if start.startswith("."):
            raise Unconvertible("An address with dots cannot be converted where the base URL is a variable.")
        kept = pattern(builder, "^[^/]*//[^/?#]*" if start.startswith("/") else "^[^/]*//[^?#]*/")
        return call.text(join(builder, [Match(self.base_url, kept).item(builder, 0), url]))


def new_request_context(call: Invocation) -> RequestContext:
    call.spread_options()
    base_url = call.optional("base_url", call.text) or ""
    headers = dict(_pairs(call, "extra_http_headers"))
    call.finish()
    return RequestContext(None, base_url, headers)


def _pairs(call: Invocation, option: str) -> list[tuple[str, RuntimeValue]]:
    given = call.optional(option, lambda thing: call.instance(thing, dict, f"names and values for {option}")) or {}
    call.builder.spend(len(given))
    return list(given.items())


def _scalar(call: Invocation, thing: RuntimeValue) -> Value:
    return call.text(join(call.builder, [thing]))


def _body(call: Invocation, headers: dict[str, RuntimeValue]) -> list[tuple[str, list[Value]]]:
    data = call.options.pop("data_object", None) or call.options.pop("data", None)
    if data is None:
        return []
    if isinstance(data, dict | list | Field):
        return [("request_json", [json_text(call, data)])]
    # Playwright sends text as bytes of no known type.
    untyped: list[tuple[str, list[Value]]] = [("request_header", ["content-type", "application/octet-stream"])]
    body = ("request_json", data.text) if isinstance(data, JsonText) else ("request_text", call.text(data))
    return [*([] if "content-type" in headers else untyped), (body[0], [body[1]])]


@dataclass(frozen=True)
class _Asked(Symbolic):
    """The response that a predicate is given, or the part of it that it asks about."""

    part: str = ""

    def attribute(self, builder: StepBuilder, written: str) -> RuntimeValue:
        name = api_name(written)
        return _Asked(name) if name in ("url", "status", "ok", "request", "method") else NotImplemented


def choose_response(call: Invocation, chosen: Event) -> None:
    """Tell the event which response the call waits for."""
    wanted, chosen.options = call.take("url_or_predicate"), {"any_status": True}
    if not isinstance(wanted, Closure):
        chosen.url = call.value(wanted)
        chosen.options |= {} if isinstance(chosen.url, Pattern) else {"glob": True}
        return
    result = call.runner.invoke(wanted, [_Asked()])
    parts = (
        result.left if isinstance(result, Comparison) and result.relation == "all" and not result.negated else [result]
    )
    for part in call.several(parts):
        _narrow(call, chosen, part)
    chosen.url = chosen.url or Pattern(source=".")


def _narrow(call: Invocation, chosen: Event, condition: RuntimeValue) -> None:
    match condition:
        case _Asked("ok"):
            chosen.must_succeed = True
        case Comparison("equals", _Asked("status"), int(status), False) if 200 <= status < 600:
            chosen.options["status"] = status
        case Comparison("equals", _Asked("method"), str(method), False) if method.isupper():
            chosen.options["method"] = method
        case Comparison("contains" | "ends" as relation, _Asked("url"), part, False) if chosen.url is None:
            text = call.text(part)
            if isinstance(text, str):
                chosen.url = pattern(call.builder, escaped(text) + "$" * (relation == "ends"))
            else:
                chosen.url = call.text(join(call.builder, ["**", text, "**" * (relation == "contains")]))
                chosen.options["glob"] = True
        case _:
            raise call.builder.refusal(condition, _PREDICATE)


def receive(builder: StepBuilder, page: Page, event: Event) -> Response:
    assert event.url is not None
    builder.latest_request = builder.add(
        "wait_for_response", page, [event.url], event.options, timeout_ms=event.timeout_ms
    )
    response = Response(builder.latest_request)
    if event.must_succeed:
        response.add_check(builder, "response_status", "2xx", negated=False)
    return response
