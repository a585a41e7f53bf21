"""axe-core's scan, by `AxeBuilder` or Python's `Axe`. It converts where the test asserts that it found nothing."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from pydantic import JsonValue

from engine.model.locators import selector
from engine.portable.accessibility import IMPACTS
from recordings.formats.reader.comparisons import as_comparison, known_truth, simplified
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.locating import extend
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Comparison,
    Element,
    Page,
    RuntimeValue,
    Unconvertible,
)
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.symbolic import Symbolic

_LISTS = {"with_tags": "tags", "disable_rules": "skip"}


@dataclass(eq=False)
class _Builder(Symbolic):
    element: Element | None = None
    options: dict[str, JsonValue] = field(default_factory=dict)

    def call(self, call: Invocation) -> RuntimeValue:
        if call.name == "run":
            self.element = Element(call.instance(call.take("page"), Page, "a page"))
        if self.element is None:
            raise call.unknown()
        if call.name in _LISTS:
            self.options[_LISTS[call.name]] = [call.literal(each) for each in call.several(call.take("names"))]
        elif call.name == "include" and not self.element.parts:
            self.element = extend(call.builder, self.element, selector(call.literal(call.take("selector"))))
        elif call.name not in ("analyze", "run"):
            raise call.unknown()
        call.finish()
        return _Scan(self.element, dict(self.options), call.builder.moment) if call.name in ("analyze", "run") else self


@dataclass(frozen=True)
class _Scan(Symbolic):
    element: Element
    options: dict[str, JsonValue]
    moment: int
    part: str = "results"
    """Or its violations, or their count."""

    def attribute(self, builder: StepBuilder, written: str) -> RuntimeValue:
        parts = {
            "violations": "violations",
            "getViolations": "violations",
            "violations_count": "count",
            "response": "results",
        }
        return replace(self, part=parts[written]) if self.part == "results" and written in parts else NotImplemented

    def item(self, builder: StepBuilder, key: RuntimeValue) -> RuntimeValue:
        return self.attribute(builder, "violations") if key == "violations" and self.part == "results" else COMPUTED

    def size(self, builder: StepBuilder) -> RuntimeValue:
        return replace(self, part="count") if self.part == "violations" else COMPUTED

    def call(self, call: Invocation) -> RuntimeValue:
        if call.name == "is_empty":
            return Comparison("equals", self, [])
        if call.name != "filter" or self.part != "violations" or "impact" in self.options:
            return COMPUTED
        function = call.take("predicate")
        answers = [call.runner.call(function, [{"impact": impact}], {}) for impact in IMPACTS]
        kept = [known_truth(call.runner, simplified(call.builder, as_comparison(answer))) for answer in answers]
        if None in kept or True not in kept or False in kept[kept.index(True) :]:
            raise Unconvertible("axe's violations can be filtered only by impact: one, and all that are worse.")
        return replace(self, options=self.options | {"impact": IMPACTS[kept.index(True)]})

    def check(self, call: Invocation, comparison: Comparison) -> bool:
        is_falsy = comparison.relation == "holds" and (self.part == "count" or call.runner.language == "python")
        is_nothing = comparison.relation == "equals" and comparison.right == ([] if self.part == "violations" else 0)
        if self.part == "results" or not (is_falsy or is_nothing):
            raise Unconvertible("axe's results can be checked only for having no violations.")
        if self.moment != call.builder.moment:
            raise Unconvertible(
                "This checks a scan that was made before another step. Check it straight after the scan."
            )
        action = "to_be_accessible" if self.element.parts else "page_is_accessible"
        call.builder.add(action, self.element, (), dict(self.options), negated=comparison.negated != is_falsy)
        return True


def _new_builder(call: Invocation) -> _Builder:
    call.spread_options()
    page = call.instance(call.take("page"), Page, "a page")
    call.finish()
    return _Builder(Element(page))


HANDLERS: dict[str, Callable[[Invocation], RuntimeValue]] = {
    **dict.fromkeys(("axe", "axe.AxeBuilder", "axe.default", "AxeBuilder"), _new_builder),
    "axe.Axe": lambda _: _Builder(),
}
