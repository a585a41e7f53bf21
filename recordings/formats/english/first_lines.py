"""Decides whether a text's first line, which has no mark, is its title or its first step."""

from collections.abc import Callable

from engine.actions import ACTIONS
from engine.model.steps import Step
from recordings.formats.english.lines import Line
from recordings.formats.english.suggestions import is_misspelt_step
from recordings.formats.english.titles import is_plainly_a_step
from recordings.formats.english.verbs import bare
from recordings.formats.english.wording import fits, has

LONGEST_TITLE = 200
TryReading = Callable[[str], list[Step]]
"""Returns a line's steps, or none if it is not understood."""
_SAYS_WHAT_HOLDS = (
    r"is|are|can|cannot|can['’]t|should|must|shows|lists|works|fails|gives|returns|needs|requires|keeps|sends|"
    r"finds|has|gets|updates|appears|matches|adds|when|after|without"
)


def is_title(line: str, following: str, read: TryReading) -> bool:
    """A line that can be read is a step only if it is as definite as one, since a title reads like a sentence too."""
    if len(line) > LONGEST_TITLE:
        return False
    steps, is_plain = read(line), is_plainly_a_step(Line(1, line))
    if not steps:
        # As a title, a demand would go unchecked, and a password in it be shown.
        gives_details = bool(fits(r'.*["“@].*', line)) or has("should|must", line)
        is_meant_as_step = is_plain or gives_details or is_misspelt_step(line)
        return not is_meant_as_step or (has(_SAYS_WHAT_HOLDS, line) and _begins_a_test(read(following)))
    if steps[-1].flow or _begins_a_test(steps):
        is_indefinite = bool(steps[-1].flow) and has("an?", line) and _flow_of(steps) == _flow_of(read(following))
        return is_indefinite or (_only_describes(line, steps) and _begins_a_test(read(following)))
    has_value = bool(fits(r""".*(?:["“$]|(?<!\w)['‘]| /).*""", line))
    if ACTIONS[steps[-1].action].is_check:
        is_definite = has_value or is_plain or (has("should|must", line) and has(r"\d+", line))
        return not is_definite or (not is_plain and _begins_a_test(read(following)))
    is_definite = has_value or bool(fits(r"(?:click|type|press|wait)\b(?!-).*", bare(line)))
    return not is_definite and (has(_SAYS_WHAT_HOLDS, line) or _begins_a_test(read(following)))


def _begins_a_test(steps: list[Step]) -> bool:
    """Whether the steps need nothing before them: they open an address, call a flow, make a value or send a request."""
    if not steps:
        return False
    first = steps[0]
    is_traffic = first.action.startswith(("request_", "send_request", "mock_"))
    return bool(
        first.flow or first.action in ("goto", "bring_to_front") or ACTIONS[first.action].generates or is_traffic
    )


def _only_describes(line: str, steps: list[Step]) -> bool:
    """Whether what a flow would take as its values goes on like a sentence: "Sign in as a guest shows no prices"."""
    call = steps[-1].flow and steps[-1].flow.call
    values = [each for each in call.arguments.values() if isinstance(each, str)] if call else []
    return '"' not in line and any(
        has(_SAYS_WHAT_HOLDS, each) or fits(r"(?:an?|the|each|every) [a-z ]+", each) for each in values
    )


def _flow_of(steps: list[Step]) -> str | None:
    call = steps[-1].flow.call if steps and steps[-1].flow else None
    return call.title if call else None
