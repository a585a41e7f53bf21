"""How smooth the live browser is, as the person's own page sees it.

    python -m benchmarks.live_browser [--clicks N] [--seconds N]

It starts `pacts serve` on SQLite, and records on a page of 200 rows. Frames are counted while that page animates.
A click is timed from the release of the button until the picture that shows its result is drawn: once after the
pointer has rested on the button and with the button held for 80 ms, as a hand does it, and once with no pause at all.
The last line is JSON.
"""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from engine.browser.executables import find_browser
from tests.installation import Installation
from tests.live_browser import Person, create_admin
from tests.site import Site

ROWS = "".join(f"<li>Order {number} <a href=/orders/{number}>Open</a></li>" for number in range(200))
BUTTON = '<button style="position:fixed;top:0;left:{}px;width:200px;height:100px" onclick="{}">{}</button>'
PAGE = (
    '<div id=lamp style="position:fixed;top:0;right:0;width:400px;height:300px;background:#000"></div>'
    + BUTTON.format(0, "lamp.style.background = (window.on = !window.on) ? '#fff' : '#000'", "Switch")
    + BUTTON.format(200, "lamp.animate({translate: ['0', '-600px']}, {duration: 2000, iterations: 99})", "Move")
    + f'<ul style="margin-top:120px">{ROWS}</ul>'
)
WATCH = """canvas => {
    Object.assign(window, {pictures: 0, delays: []});
    let releasedAt, wasOn = false;
    addEventListener("mouseup", () => (releasedAt = performance.now()), true);
    canvas.addEventListener("drawn", () => {
        const isOn = canvas.getContext("2d").getImageData(1100, 150, 1, 1).data[0] > 192;
        if (isOn !== wasOn) delays.push(performance.now() - releasedAt);
        [wasOn, window.pictures] = [isOn, pictures + 1];
    });
}"""
REST_MS, HELD_MS = 600, 80


def time_clicks(person: Person, clicks: int, *, by_hand: bool) -> dict[str, int]:
    page = person.page
    page.evaluate("delays = []")
    for number in range(clicks):
        page.wait_for_timeout(REST_MS / 2)
        if by_hand:
            page.mouse.move(*person.place(100 + number % 2, 50))
            page.wait_for_timeout(REST_MS)
        page.mouse.click(*person.place(100, 50), delay=HELD_MS if by_hand else 0)
        while page.evaluate("delays.length") <= number:
            page.wait_for_timeout(50)
    delays = page.evaluate("delays")
    return {"median_ms": round(statistics.median(delays)), "worst_ms": round(max(delays))}


def count_frames(person: Person, seconds: int) -> float:
    person.click(300, 50, then='I click the "Move" button')
    person.page.wait_for_timeout(1000)
    before = person.page.evaluate("pictures")
    person.page.wait_for_timeout(seconds * 1000)
    return round(float(person.page.evaluate("pictures") - before) / seconds, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=20)
    parser.add_argument("--seconds", type=int, default=5)
    options, site, executable = parser.parse_args(), Site(), find_browser()
    site.serve("/", PAGE)
    with (
        tempfile.TemporaryDirectory() as home,
        Installation(Path(home)).serve("--workers", 1) as server,
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=executable).new_page()
        person = Person(page)
        create_admin(page, server)
        person.create_project(server, "Shop")
        page.goto(f"{server.url}/p/shop/record/")
        page.get_by_label("Address to start at").fill(site.url)
        person.press("Start recording")
        person.wait_for_the_picture()
        person.canvas.evaluate(WATCH)
        figures = {
            "click_by_hand": time_clicks(person, options.clicks, by_hand=True),
            "click_at_once": time_clicks(person, options.clicks, by_hand=False),
            "frames_a_second": count_frames(person, options.seconds),
        }
    site.stop()
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
