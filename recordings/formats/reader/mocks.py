"""`route` and `unroute`. A handler is read once, or once for each method if it asks which the request has."""

from dataclasses import dataclass, field

from pydantic import JsonValue

from engine.actions.phrases import ABORT_ERRORS
from engine.model.values import Pattern, Value
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.responses import JsonText, json_text
from recordings.formats.reader.runtime_values import COMPUTED, Closure, Page, RuntimeValue, Unconvertible
from recordings.formats.reader.step_builder import StepBuilder, is_harmless
from recordings.formats.reader.symbolic import Symbolic
from recordings.formats.tree import api_name

CALLS = ("route", "unroute", "unroute_all")

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_HANDLER = "A route's handler can be converted only if it waits, and then fulfills, aborts or continues."
_ANSWERING = ("mock_response", "mock_failure")


@dataclass
class _Answer:
    action: str
    """Empty where the request goes on."""
    values: list[Value] = field(default_factory=list)
    options: dict[str, JsonValue] = field(default_factory=dict)
    skips_other_mocks: bool = False


@dataclass(eq=False)
class _Route(Symbolic):
    """Stands for the route and for its request."""

    method: str
    was_asked_for_method: bool = False
    answers: list[_Answer] = field(default_factory=list)

    def attribute(self, builder: StepBuilder, written: str) -> RuntimeValue:
        name = api_name(written)
        if name == "method":
            self.was_asked_for_method = True
            return self.method
        return self if name == "request" else COMPUTED if name == "url" else NotImplemented

    def call(self, call: Invocation) -> RuntimeValue:
        call.spread_options()
        if call.name == "fulfill":
            self.answers.append(_fulfilment(call))
        elif call.name == "abort":
            error = call.take("error_code") or "failed"
            if error not in ABORT_ERRORS:
                raise call.unknown()
            self.answers.append(_Answer("mock_failure", [], {} if error == "failed" else {"error": str(error)}))
        elif call.name in ("continue", "continue_", "resume", "fallback"):
            self.answers.append(_Answer("", skips_other_mocks=call.name != "fallback"))
        else:
            raise Unconvertible(_HANDLER)
        call.finish()
        return None


def _fulfilment(call: Invocation) -> _Answer:
    options: dict[str, JsonValue] = {}
    if (status := call.optional("status", call.integer)) is not None:
        if not 200 <= status < 600:
            raise Unconvertible("A mock's status must be from 200 to 599.")
        options["status"] = status
    given = call.optional("headers", lambda thing: call.instance(thing, dict, "headers")) or {}
    headers: dict[str, JsonValue] = {name.lower(): call.literal(value) for name, value in given.items()}
    if content_type := call.optional("content_type", call.literal):
        headers["content-type"] = content_type
    data, body = call.options.pop("json", None), call.options.pop("body", "")
    if data is not None or isinstance(body, JsonText):
        text, options["json"] = body.text if isinstance(body, JsonText) else json_text(call, data), True
        headers = {name: value for name, value in headers.items() if value != "application/json"}
    else:
        text = call.text(body)
    return _Answer("mock_response", [text], options | ({"headers": headers} if headers else {}))


def call_route(call: Invocation, page: Page | None) -> None:
    builder = call.builder
    if page is None and builder.pages:
        raise Unconvertible("A context's routes can be converted only once it has a page open.")
    if call.name == "unroute_all":
        builder.add_beside("stop_all_mocks", page)
        return
    url, handler = call.value(call.take("url")), call.take("handler")
    matching: dict[str, JsonValue] = {} if isinstance(url, Pattern) else {"glob": True}
    if call.name == "unroute":
        builder.spend(len(builder.drafts))
        lines = {draft.line for draft in builder.drafts if draft.action.startswith("mock_") and draft.values[0] == url}
        if handler is not None and len(lines) > 1:
            raise Unconvertible("Removing one of an address's several handlers cannot be converted.")
        builder.add_beside("stop_mocking", page, [url], {"glob": True})
        return
    if (times := call.optional("times", call.integer)) and times > 0:
        matching["times"] = times
    call.finish()
    for method in _METHODS:
        route = _Route(method)
        answer, delay = _read_handler(call, call.instance(handler, Closure, "a function of this file"), route)
        if route.was_asked_for_method and times:
            raise Unconvertible("A route with times cannot be converted if its handler asks for the method.")
        options = matching | ({"method": method} if route.was_asked_for_method else {})
        if answer.skips_other_mocks and _may_be_mocked(builder, url, call.builder.line):
            raise Unconvertible("Continuing a request that an earlier route answers cannot be converted.")
        if answer.action:
            builder.add_beside(
                answer.action,
                page,
                [url, *answer.values],
                answer.options | options | ({"delay": delay} if delay else {}),
            )
        elif delay:
            builder.add_beside("mock_delay", page, [url, str(delay)], options)
        if not route.was_asked_for_method:
            break


def _may_be_mocked(builder: StepBuilder, url: Value, line: int) -> bool:
    builder.spend(len(builder.drafts))
    earlier = [draft.values[0] for draft in builder.drafts if draft.action in _ANSWERING and draft.line != line]
    return any(url == other or {url, other} & {"**/*", "**"} for other in earlier)


def _read_handler(call: Invocation, handler: Closure, route: _Route) -> tuple[_Answer, int]:
    """Return what the handler does with the request, and how many milliseconds it waits."""
    builder = call.builder
    start, writes, moment = len(builder.drafts), len(builder.writes), builder.moment
    call.runner.invoke(handler, [route, route])
    builder.forget_writes(writes)
    steps, builder.moment = builder.drafts[start:], moment
    waits = [draft for draft in steps if draft.action == "wait_for_timeout"]
    builder.drafts[start:] = [draft for draft in steps if draft not in waits]
    if len(route.answers) != 1 or not all(map(is_harmless, builder.drafts[start:])):
        del builder.drafts[start:]
        raise Unconvertible(_HANDLER)
    return route.answers[0], sum(int(str(draft.values[0])) for draft in waits)
