"""A site that counts each click, and the scenarios that click on it."""

from collections import Counter
from typing import Any, NamedTuple

from tests.site import Site

BUTTONS = ("Order", "Pay", "Ship")
FIRST_WIDTH = 600
"""A run's viewport is this wide plus its number, which is how the site knows whose click it is."""
PAGE = """<input type="password" aria-label="Password">{buttons}<script>
for (const button of document.querySelectorAll("button")) button.onclick = () => {{
  const typed = document.querySelector("input").value;
  report([innerWidth - {width}, location.search.slice(1), button.textContent, typed].join("|"));
}};
</script>"""


class Click(NamedTuple):
    run: int
    scenario: str
    button: str


class CountingSite(Site):
    def __init__(self) -> None:
        super().__init__()
        self.serve("/", PAGE.format(buttons="".join(f"<button>{name}</button>" for name in BUTTONS), width=FIRST_WIDTH))

    def clicks(self) -> Counter[Click]:
        parts = [effect.split("|") for effect in self.effects]
        return Counter(Click(int(run), scenario, button) for run, scenario, button, _ in parts)

    def last_password(self) -> str:
        return str(self.effects[-1].rpartition("|")[2])


def recording(name: str, *, clicks: int, password: str = "") -> str:
    steps = [f'goto("http://127.0.0.1:1/?{name}")']
    steps += [f'get_by_label("Password").fill("{password}")'] if password else []
    steps += [f'get_by_role("button", name="{button}").click()' for button in BUTTONS[:clicks]]
    return f"def test_{name}(page):\n" + "".join(f"    page.{step}\n" for step in steps)


def click_of(run: int, step: dict[str, Any]) -> Click | None:
    button = next((name for name in BUTTONS if step["action"] == "click" and name in step["text"]), None)
    return Click(run, step["scenario"].lower(), button) if button else None
