"""Writes what a line of Gherkin does as Python, the same for every framework."""

from collections.abc import Mapping
from functools import partial

from bdd.export.control import condition_code, with_ifs
from bdd.export.element_code import describing
from bdd.export.library import Library, PageClass
from bdd.export.source import block, literal
from bdd.lines import Call, Line
from engine.actions import ACTIONS, may_navigate, phrases
from engine.actions.base import Needs
from engine.actions.control import is_control
from engine.actions.exporting import StepCode
from engine.actions.selenium import TICKS, stops_at_a_dialog
from engine.locate.discovery.entries import needs_confirming
from engine.model.steps import MAIN_TAB, InFlow
from engine.model.values import Template, Variable

Given = Mapping[str, str]
"""The code that gives each of a line's values, by the name of its slot. Any other is written out."""


def line_code(library: Library, line: Line, given: Given, app: str = "app") -> list[str]:
    owner, method = library.owner_of(line), library.method_of(line)
    if owner is None or method is None:
        return actions_code(library, line, given, app)
    values = line.defaults | {slot.name: slot.value for slot in line.slots}
    arguments = [(each, given.get(name) or literal(values[name])) for name, each in method.parameters.items()]
    is_plain = len(arguments) == 1
    listed = ", ".join(code if is_plain else f"{name}={code}" for name, code in arguments)
    return [f"{_tab(app, line.calls[0].step.tab, MAIN_TAB)}.{owner.name}.{method.name}({listed})"]


def actions_code(library: Library, line: Line, given: Given, app: str, inside: PageClass | None = None) -> list[str]:
    """Write the line's actions. `inside` is the page object, on the first action's tab, whose method this is."""
    numbers = {slot.name for slot in line.slots if slot.numeric and not inside}
    home = line.calls[0].step.tab if inside else MAIN_TAB
    code = []
    for position, call in enumerate(line.calls):
        step, tab = call.step, _tab(app, call.step.tab, home)
        element = ""
        if line.flow and step.flow and step.flow.locators:
            described = describing(step, step.flow.locators, partial(_with_arguments, step.flow, given))
            element = f"Described({', '.join([tab, *described])})"
        elif call.element:
            owner = library.by_page[call.element.page_id]
            holder = "self" if owner is inside and tab == app else f"{tab}.{owner.name}"
            element = f"{holder}.{library.property_of(call)}"
        values = tuple(_value(call, index, given, numbers) for index in range(len(step.values)))
        options = {name: literal(value) for name, value in step.options.items()}
        options |= {"waits": "True"} if step.action in TICKS and library.is_described(call) else {}
        page = "self.page" if inside and tab == app else f"{tab}.page"
        parts = StepCode(step, tab, page, element, values, options)
        if is_control(step):
            code.append(condition_code(parts) if step.condition else ACTIONS[step.action].export(parts))
            continue
        statement = ACTIONS[step.action].export(parts)
        code += [f"selenium_require_no_dialog({tab})"] * stops_at_a_dialog(step)
        code += [f"{app}.watch()"] * library.is_watched(line, position)
        done = _with_tokens(library, call, statement, tab, element)
        name = literal(call.element.name) if call.element else ""
        if library.excuses_entry(call):
            code.append(f"excuse_entry({tab}, {name})")
        if library.confirms_entry(call) and needs_confirming(step, None):
            entry = values[0] if values else literal("")
            done.append(f"confirm_entry({tab}, {name}, {element}, {entry}, {step.action!r})")
        code += block(f"with {app}.soft():", done) if step.soft else done
    return with_ifs(code)


def _with_tokens(library: Library, call: Call, statement: str, tab: str, element: str) -> list[str]:
    """Check the project's success tokens where a run would."""
    action, code = ACTIONS[call.step.action], [statement]
    arrives = may_navigate(call.step) or action.awaits
    if action.is_check or (action.needs in (Needs.NOTHING, Needs.PRESENCE, Needs.SIGHT) and not arrives):
        return code
    causes = {token["after"].casefold() for token in library.contents.success_tokens}
    if arrives and call.element and call.element.name.casefold() in causes:
        code = block(f"with tokens_after({tab}, {literal(call.element.name)}, {element}):", code)
    return code + [f"check_tokens({tab}{', arrived=True' * arrives})"] * ("" in causes)


def number_literal(text: str) -> str:
    return repr(float(text) if "." in text else int(text))


def _tab(app: str, name: str, home: str) -> str:
    return app if name == home else f"{app}.tab({literal(name)})"


def _value(call: Call, index: int, given: Given, numbers: set[str]) -> str:
    value, source = call.step.values[index], call.sources.get(index, "")
    flow = call.step.flow
    if not source and flow and flow.values and isinstance(pattern := flow.values[index], Template):
        code = _with_arguments(flow, given, pattern)
        return f"number({code})" if ACTIONS[call.step.action].numeric else code
    if source not in given and phrases.is_number(call.step, value):
        return number_literal(str(value))
    code = given.get(source) or literal(value)
    return f"number({code})" if ACTIONS[call.step.action].numeric and source not in numbers else code


def _with_arguments(flow: InFlow, given: Given, text: str | Template) -> str:
    """Return the code for a text that may have a flow's parameters in it."""
    codes = {f"<{name}>": given.get(name) or literal(value) for name, value in flow.call.arguments.items()}
    pieces = text.pieces if isinstance(text, Template) else (text,)
    return " + ".join(codes.get(p.name, literal(p)) if isinstance(p, Variable) else literal(p) for p in pieces)
