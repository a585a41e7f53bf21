"""Checks a page or an element with axe-core, which runs beside the probe, out of reach of the page and its CSP."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from playwright.async_api import Error, Locator

from engine.model.errors import Cause, StepFailed
from engine.portable.step_tab import StepTab
from engine.portable.texts import mismatch
from engine.portable.waiting import Settling
from engine.probe import evaluate, evaluate_on

IMPACTS = ("minor", "moderate", "serious", "critical")
AXE_SETTLING_SECONDS = 5.0
MOST_ELEMENTS_NAMED = 3
AXE_IS_LOADED = "() => typeof globalThis.axe?.run === 'function'"
AXE_RUN = """async (element, tags, skip) => {
    const rules = axe.getRules();
    const unknown = [
        ...tags.filter(tag => !rules.some(rule => rule.tags.includes(tag))),
        ...skip.filter(id => !rules.some(rule => rule.ruleId === id)),
    ];
    if (unknown.length) return { unknown };
    const { violations } = await axe.run(element, {
        resultTypes: ["violations"],
        preload: false,
        rules: Object.fromEntries(skip.map(id => [id, { enabled: false }])),
        ...(tags.length ? { runOnly: { type: "tag", values: tags } } : {}),
    });
    const brief = ({ id, impact, help, nodes }) =>
        ({ id, impact, help, elements: nodes.map(node => node.target.flat().join(" ")) });
    return { violations: violations.map(brief) };
}"""


@cache
def _axe_loader() -> str:
    """Return the script that sets axe up in a frame. Frames of any origin may ask each other for their results."""
    source = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")
    return f"() => {{ {source}\n; globalThis.axe.configure({{ allowedOrigins: ['<unsafe_all_origins>'] }}) }}"


async def check_accessibility(
    tab: StepTab,
    element: Locator | None = None,
    *,
    impact: str = "minor",
    tags: Sequence[str] = (),
    skip: Sequence[str] = (),
    negated: bool = False,
) -> None:
    """Fail for violations of at least this impact. `tags` choose the rules, and `skip` names some to leave out."""
    page = tab.page
    await Settling().wait(page, tab.session.traffic, AXE_SETTLING_SECONDS, 0)
    if not page.url.startswith("http"):
        raise StepFailed(Cause.DATA_ISSUE, "No page is open, so there is nothing to check for accessibility.")
    for frame in (each for each in page.frames if each.url):  # A lazy frame has no address, and does not answer.
        try:
            if not await evaluate(frame, AXE_IS_LOADED):
                await evaluate(frame, _axe_loader())
        except Error:
            if not frame.is_detached():
                raise
    if element:
        result = await evaluate_on(element, AXE_RUN, list(tags), list(skip))
    else:
        result = await evaluate(page, f"(...values) => ({AXE_RUN})(document, ...values)", list(tags), list(skip))
    if unknown := result.get("unknown"):
        raise StepFailed(Cause.DATA_ISSUE, f"axe has no tag or rule called {', '.join(unknown)}.")
    counted = [each for each in result["violations"] if _severity(each) >= IMPACTS.index(impact)]
    wanted = "violations" if impact == "minor" else f"violations that are {impact} or worse"
    if negated and not counted:
        raise mismatch("axe found no accessibility violation.", wanted, "none")
    if counted and not negated:
        counted.sort(key=_severity, reverse=True)
        message = "\n".join(["axe found accessibility violations.", *map(_violation_line, counted)])
        raise mismatch(message, f"no {wanted}", ", ".join(each["id"] for each in counted))


def _severity(violation: dict[str, Any]) -> int:
    return IMPACTS.index(violation["impact"] or IMPACTS[-1])


def _violation_line(violation: dict[str, Any]) -> str:
    elements = violation["elements"]
    more = f" and {len(elements) - MOST_ELEMENTS_NAMED} more" if len(elements) > MOST_ELEMENTS_NAMED else ""
    named = ", ".join(each[:100] for each in elements[:MOST_ELEMENTS_NAMED])
    return f"{violation['id']} ({violation['impact']}): {violation['help']}. At {named}{more}"
