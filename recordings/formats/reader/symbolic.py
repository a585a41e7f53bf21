"""What the reader may ask of a value that only a run will know."""

from typing import ClassVar

from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import COMPUTED, Comparison, RuntimeValue
from recordings.formats.reader.step_builder import PendingText, StepBuilder


class Symbolic(PendingText):
    """A value that only a run will know, such as a date or a response, and that becomes steps where it is used.

    Each kind overrides what it supports. `NotImplemented` leaves the matter to the general rules.
    """

    is_numeric: ClassVar[bool] = False
    """Its text may be a number's, which JSON writes without quotes."""
    is_tolerant: ClassVar[bool] = False
    """As an expected value, it equals the numbers near it."""

    def as_number(self, builder: StepBuilder) -> RuntimeValue:
        return None

    def as_callee(self) -> RuntimeValue:
        """Return the method that a call to this value means, if it means one."""
        return None

    def stringified(self, builder: StepBuilder) -> RuntimeValue:
        """Return what `str` or `toString` gives."""
        return self.as_text(builder)

    def parsed(self, builder: StepBuilder, options: dict[str, bool]) -> RuntimeValue:
        """Return what `int`, `float` or their like give. The options are those of `parse_literal`."""
        return NotImplemented

    def rounded(self, builder: StepBuilder) -> RuntimeValue:
        return NotImplemented

    def size(self, builder: StepBuilder) -> RuntimeValue:
        return COMPUTED

    def attribute(self, builder: StepBuilder, written: str) -> RuntimeValue:
        return NotImplemented

    def item(self, builder: StepBuilder, key: RuntimeValue) -> RuntimeValue:
        return COMPUTED

    def call(self, call: Invocation) -> RuntimeValue:
        return NotImplemented

    def operate(self, builder: StepBuilder, sign: str, left: RuntimeValue, right: RuntimeValue) -> RuntimeValue:
        """Return the result of `left sign right`, where this is one of the two."""
        return NotImplemented

    def matcher(self, call: Invocation, name: str, negated: bool) -> Comparison | None:
        """Return what a matcher of its own asserts."""
        return None

    def check(self, call: Invocation, comparison: Comparison) -> bool:
        """Add a step of its own kind that asserts the comparison, and return whether there is one."""
        return False

    def as_plain(self, builder: StepBuilder, comparison: Comparison) -> Comparison:
        """Return the same comparison as one of texts or of numbers."""
        return comparison
