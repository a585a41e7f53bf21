"""A site that counts each click, and the scenarios that click on it."""

import threading
from collections import Counter
from typing import Any, NamedTuple

from tests.site import Handler, Site

BUTTONS = ("Order", "Pay", "Ship")
LONGEST_HOLD_SECONDS = 10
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
        self.RequestHandlerClass = Holding
        self.gate = threading.Event()
        """While it is clear, a scenario's first click is counted but gets no answer."""
        self.gate.set()
        self.held: set[Click] = set()
        self.serve("/", PAGE.format(buttons="".join(f"<button>{name}</button>" for name in BUTTONS), width=FIRST_WIDTH))

    def clicks(self) -> Counter[Click]:
        return Counter(map(_click_in, self.effects))

    def last_password(self) -> str:
        return str(self.effects[-1].rpartition("|")[2])


class Holding(Handler):
    server: CountingSite

    def do_POST(self) -> None:
        self.server.effects.append(effect := self.rfile.read(int(self.headers["Content-Length"])).decode())
        if (click := _click_in(effect)).button == BUTTONS[0]:
            self.server.held.add(click)
            self.server.gate.wait(LONGEST_HOLD_SECONDS)
            self.server.held.discard(click)
        self.send_response(204)
        self.end_headers()


def _click_in(effect: str) -> Click:
    run, scenario, button, _ = effect.split("|")
    return Click(int(run), scenario, button)


def recording(name: str, *, clicks: int, password: str = "") -> str:
    steps = [f'goto("http://127.0.0.1:1/?{name}")']
    steps += [f'get_by_label("Password").fill("{password}")'] if password else []
    steps += [f'get_by_role("button", name="{button}").click()' for button in BUTTONS[:clicks]]
    return f"def test_{name}(page):\n" + "".join(f"    page.{step}\n" for step in steps)


def click_of(run: int, step: dict[str, Any]) -> Click | None:
    button = next((name for name in BUTTONS if step["action"] == "click" and name in step["text"]), None)
    return Click(run, step["scenario"].lower(), button) if button else None
