"""Every widget, and which of them a step is for."""

from engine.actions.base import Turn
from engine.locators import Locator
from engine.widgets import (
    app_launcher,
    combobox,
    fiori,
    jet,
    lightning,
    native,
    react_select,
    select2,
    servicenow,
    workday,
)
from engine.widgets.base import Wanted, Widget
from engine.widgets.markup import Markup

WIDGETS = [
    Widget("select", "select:not(.select2-hidden-accessible)", native.choose),
    *(
        widget
        for module in (select2, react_select, lightning, app_launcher, fiori, jet, workday, servicenow)
        for widget in module.WIDGETS
    ),
]
NEAREST = """(element, marks) => {
    for (let each = element.control ?? element; each; each = each.parentElement ?? each.parentNode?.host) {
        const place = marks.findIndex(mark => each.matches(mark));
        if (place >= 0) return place;
    }
    return null;
}"""


async def act(turn: Turn) -> bool:
    """Let the nearest widget around the element carry out the step. Say whether there was one."""
    able = [(widget.marks, widget.act) for widget in WIDGETS if widget.act and widget.takes(turn)]
    if not able:
        return False
    place = await turn.element.evaluate(NEAREST, [marks for marks, _ in able], timeout=turn.timeout)
    if place is not None:
        await able[place][1](turn)
    return place is not None


async def choose(turn: Turn) -> None:
    if not await act(turn):
        await combobox.choose(turn, Markup())


async def resolve(wanted: Wanted) -> Locator | None:
    for widget in WIDGETS:
        if widget.resolve and (found := await widget.resolve(wanted)):
            return found
    return None
