"""What a name after a dot gives, and which module reads a call to it."""

from dataclasses import replace

from engine.model.values import Pattern, Template
from recordings.formats.reader import browsers, containers, events, files, library, locating, objects
from recordings.formats.reader.api_requests import RequestContext
from recordings.formats.reader.elements import call_element
from recordings.formats.reader.invocation import Invocation, Runner
from recordings.formats.reader.matchers import call_matcher
from recordings.formats.reader.operators import call_value
from recordings.formats.reader.pages import call_page
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    MISSING,
    Browser,
    Class,
    Closure,
    Context,
    Dialog,
    Download,
    Element,
    Event,
    Expectation,
    FileChooser,
    Instance,
    Library,
    Method,
    Object,
    Page,
    Reading,
    RuntimeValue,
    Type,
    Unknown,
)
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.strings import sliced
from recordings.formats.reader.sums import Position, many
from recordings.formats.reader.symbolic import Symbolic
from recordings.formats.reader.texts import environment_variable, is_number
from recordings.formats.tree import api_name

FINISHED = object()
"""What a function gives that the top of the file calls and that returns nothing."""


def attribute(runner: Runner, owner: RuntimeValue, written: str) -> RuntimeValue:
    builder, name = runner.builder, api_name(written)
    match owner:
        case dict() if written not in owner and containers.is_method(name):
            return Method(owner, name)
        case dict():
            return owner.get(written, MISSING)
        case Instance():
            return owner.fields[written] if written in owner.fields else _of_class(runner, owner, written)
        case Class():
            return owner.scope.names.get(written, MISSING)
        case Object() | Type():
            return objects.member(runner, objects.scope_of(runner, owner), written)
        case Library():
            return library.member(builder, owner, written)
        case Unknown():
            return library.foreign_member(builder, owner, written)
        case Symbolic() if (found := owner.attribute(builder, written)) is not NotImplemented:
            return found
        case list() | str() | Reading() | Symbolic() if written in ("length", "Length", "Count"):
            return containers.size_of(builder, owner)
        case Method(inner, path):
            return Method(inner, f"{path}.{name}"[:100])
    found = _property(builder, owner, name)
    return Method(owner, name) if found is None else found


def _property(builder: StepBuilder, owner: RuntimeValue, name: str) -> RuntimeValue:
    match owner, name:
        case Page() as page, "url":
            return builder.read(Element(page), name)
        case Page() as page, "context":
            return page.context
        case (Page() | Context()) as holder, "request" | "api_request":
            return RequestContext(holder)
        case Page() as page, "main_frame":
            return Element(page)
        case Element() as element, _ if name in locating.PROPERTIES:
            return locating.read_property(builder, element, name)
        case Expectation() as expectation, "not":
            return replace(expectation, negated=not expectation.negated)
        case Event(), "value":
            return events.wait(builder, owner)
        case (Dialog() | Download()) as source, _:
            return events.event_reading(builder, source, name)
    return None


def _of_class(runner: Runner, instance: Instance, name: str) -> RuntimeValue:
    found = instance.kind.scope.names.get(name, MISSING)
    if not isinstance(found, Closure):
        return found
    method = bound(found, instance)
    return runner.invoke(method) if found.mark("property") else method


def bound(method: Closure, instance: Instance | None) -> Closure:
    return method if method.mark("staticmethod") else replace(method, instance=instance)


def item(builder: StepBuilder, owner: RuntimeValue, key: RuntimeValue) -> RuntimeValue:
    match owner, key:
        case Library(path), _ if path in library.ENVIRONMENTS:
            return environment_variable(builder, key)
        case Library("playwright.devices"), _:
            return browsers.device(key)
        case dict() as record, _ if (name := record_key(key)) is not None:
            return record.get(name, MISSING)
        case _, slice(start=int() | None as start, stop=int() | None as end):
            whole = (
                owner.as_text(builder)
                if isinstance(owner, Symbolic) and not owner.is_numeric
                else builder.remember(owner)
            )
            if isinstance(whole, list):
                builder.spend(len(whole))
                return whole[start:end]
            return sliced(builder, whole, start, end) if isinstance(whole, str | Template) else _part_of(whole, key)
        case Symbolic() as symbolic, _:
            return symbolic.item(builder, key)
        case list() as items, int(position):
            return items[position] if -len(items) <= position < len(items) else MISSING
    return _part_of(owner, key)


def _part_of(owner: RuntimeValue, key: RuntimeValue) -> Unknown:
    if isinstance(owner, Unknown | str | Template):
        return owner if isinstance(owner, Unknown) else COMPUTED
    return key if isinstance(key, Unknown) and not key.inert else Unknown(COMPUTED.reason)


def record_key(key: RuntimeValue) -> str | None:
    return str(key) if isinstance(key, str) or is_number(key) else None


def call_method(call: Invocation, owner: RuntimeValue) -> RuntimeValue:
    if call.name == "should" and not call.arguments:
        return Expectation(owner)
    if call.name == "nth" and isinstance(owner, Element) and isinstance(next(iter(call.arguments), None), Position):
        return call.instance(call.take("index"), Position, "a position").element_in(owner)
    symbolic = owner if isinstance(owner, Symbolic) else many(owner) if call.name in ("map", "reduce") else None
    if symbolic and (result := symbolic.call(call)) is not NotImplemented:
        return result
    if isinstance(owner, str | Template | Pattern | Reading | int | float | Symbolic):
        return call_value(call, owner)
    if isinstance(owner, dict):
        return containers.call_record(call, owner)
    if isinstance(owner, list):
        return containers.call_list(call, owner)
    call.spread_options(keep=_value_arguments(call, owner))
    match owner:
        case Page():
            return call_page(call, owner)
        case Element():
            return call_element(call, owner)
        case Context():
            return browsers.call_context(call, owner)
        case Browser():
            return browsers.call_browser(call, owner)
        case Download():
            return files.call_download(call, owner)
        case Dialog():
            return events.call_dialog(call, owner)
        case Expectation():
            call_matcher(call, owner)
        case FileChooser():
            events.call_chooser(call, owner)
        case _ if not _is_harmless_catch(call, owner):
            raise call.unknown()
    return None


def _value_arguments(call: Invocation, owner: RuntimeValue) -> int:
    """Return how many leading arguments are values, even if they are objects, and so hold no options."""
    if call.name == "select_option":
        return 1 if isinstance(owner, Element) and not locating.is_document(owner) else 2
    if isinstance(owner, Expectation) and isinstance(owner.subject, Symbolic):
        return len(call.arguments)
    return 2 if call.name.endswith("_js_property") else 0


def _is_harmless_catch(call: Invocation, owner: RuntimeValue) -> bool:
    """The one after a dialog's answer, and a script's last resort, which has no steps left to carry on with."""
    return call.name == "catch" and (owner is events.ANSWERED or owner is FINISHED)
