"""Hypothesis strategies for values and steps, leaning on the characters that Gherkin and code treat specially."""

from hypothesis import strategies as st

from engine.actions import ACTIONS
from engine.actions.base import Needs
from engine.actions.control import CONDITIONS
from engine.model.steps import Step, Target
from engine.model.values import Pattern, Template, Variable

AWKWARD = [
    '"',
    "'",
    "\\",
    "|",
    "<",
    ">",
    "<a>",
    "\n",
    "\r",
    "\t",
    " ",
    "$",
    "${",
    "{",
    "}",
    "/",
    "#",
    "@",
    ":-",
    "n",
    "u0041",
]
texts = st.lists(
    st.sampled_from([*AWKWARD, "\u2028", "\x85", "東京", "🚢", ", ", " (", ")"]) | st.text(max_size=3), max_size=5
).map(lambda pieces: "".join(pieces).replace("\0", ""))
names = st.from_regex(r"[A-Za-z_]\w{0,5}", fullmatch=True)
variables = st.builds(Variable, name=names, default=st.none() | texts) | st.builds(Variable, name=names, fallback=names)
templates = st.tuples(texts, variables, texts).map(lambda pieces: Template(pieces=tuple(p for p in pieces if p != "")))
patterns = st.builds(Pattern, source=texts, flags=st.sampled_from([(), ("i",), ("i", "m", "s")]))

OPTIONS = {
    **dict.fromkeys(
        ("always", "append", "exact", "force", "ignore_case", "json", "trim", "use_inner_text"), st.booleans()
    ),
    **dict.fromkeys(("click_count", "steps", "delay"), st.integers(1, 9)),
    "frame": st.just([1, 0]),
    "ratio": st.just(0.5),
    "message": texts,
    "position": st.just({"x": 1, "y": 2.5}),
    "button": st.just("right"),
    "by": st.sampled_from(["value", "label", "value or label"]),
    "modifiers": st.just(["Alt", "Shift"]),
    **dict.fromkeys(("state", "wait_until"), st.just("load")),
}


def values(with_patterns=True):
    return texts | templates | patterns if with_patterns else texts | templates


@st.composite
def steps(draw, targets=None):
    action = draw(st.sampled_from(list(ACTIONS.values())))
    value = st.integers(0, 999).map(str) | templates if action.numeric else values(action.is_check)
    count = draw(st.integers(0, 3)) if action.values is None else action.values
    options = draw(st.fixed_dictionaries({}, optional={n: OPTIONS[n] for n in action.options if n in OPTIONS}))
    if "rules" in action.options and count == (action.values or 1) and draw(st.booleans()):
        options = {"rules": "selenium"}
    if "each" in action.options and count != 1:
        options["each"] = True
    targets = (
        st.builds(Target, name=texts, noun=st.sampled_from(["button", "tab", "field"]), page=texts)
        if targets is None
        else targets
    )
    return Step(
        action=action.name,
        target=None if action.needs is Needs.NOTHING else draw(targets),
        values=tuple(draw(value if action.patterns is None else values(at in action.patterns)) for at in range(count)),
        options=options,
        negated=action.is_check and draw(st.booleans()),
        condition=action.name in CONDITIONS and draw(st.booleans()),
        soft=action.is_check and draw(st.booleans()),
        tab=draw(st.just("main") | texts),
        timeout_ms=draw(st.none() | st.integers(0 if action.is_check else 1, 60_000)),
    )
