"""Chooses from an ARIA combobox as `select_option` chooses from a <select>."""

from engine.actions.base import Turn
from engine.errors import Cause, StepFailed

SHOWS = """(box, label) => {
    const typed = box.localName === "input";
    const shown = typed ? box.value + " " + box.parentElement.parentElement.innerText : box.innerText;
    return shown.toLowerCase().includes(label.toLowerCase());
}"""


async def choose(turn: Turn) -> None:
    """Open the list, click each wanted option, and confirm that the box now shows it."""
    from playwright.async_api import TimeoutError as Timeout

    box = await turn.element.element_handle(timeout=turn.timeout)
    frame = await box.owner_frame() or turn.page.main_frame
    for value in turn.texts:
        label = turn.option_labels.get(value, value)
        if await box.get_attribute("aria-expanded") != "true":
            await box.click(timeout=turn.timeout)
        owned = await box.evaluate("box => CSS.escape(box.getAttribute('aria-controls') ?? '')")
        options = (frame.locator(f"#{owned}") if owned else frame).get_by_role("option", name=label, exact=True)
        try:
            await options.click(timeout=turn.timeout)
            await frame.wait_for_function(f"([box, label]) => ({SHOWS})(box, label)", arg=[box, label], timeout=2000)
        except Timeout:
            raise StepFailed(
                Cause.DATA_ISSUE,
                f'"{label}" could not be chosen from the list.',
                expected=label,
                found=await box.inner_text(),
            ) from None
