"""A tester records, runs, repairs and logs in through the page, against the real server and workers."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from engine.browser.executables import find_browser
from tests.installation import PATIENCE, Installation, eventually
from tests.live_browser import Person, create_admin

SECRET = "tea-for-two-2048"
ROWS = (
    "<style>body{margin:0} .row{display:block;box-sizing:border-box;width:300px;height:50px;margin:0;border:0}</style>"
)
ORDER = f"""{ROWS}
<input class=row aria-label=Name data-does=name>
<input class=row aria-label=Word type=password id=word>
<select class=row aria-label=Size data-does=size><option>Small<option>Large</select>
<input class=row aria-label=Day type=date data-does=day>
<input class=row aria-label=Gift type=checkbox data-does=gift>
<input class=row aria-label=Photo type=file onchange="this.files[0].text().then(report)">
<iframe class=row id=extras src=/frame></iframe>
<button class=row onclick="report('note ' + prompt('<b>Note?</b>'))">Add a note</button>
<button class=row data-does=stray>Stray</button>
<a class=row href=/help target=_blank>Help</a>
%s
<p class=row role=status id=said></p>
<script>const order = () => fetch("/orders", {{method: "POST", body: "order " + word.value.length}})
  .then(() => said.textContent = "Thank you")</script>"""
EFFECTS = [
    "name=Zoë 東京",
    "size=Large",
    "day=2031-02-03",
    "gift=true",
    "a cat",
    "wrap",
    "note Soon",
    "faq",
    "order 16",
]


def row(number):
    return 150, 50 * number + 25


@pytest.fixture
def page():
    executable, errors = find_browser(), []
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=executable).new_context(
            viewport={"width": 1500, "height": 900}
        )
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        expect.set_options(timeout=PATIENCE * 1000)
        yield context.new_page()
        expect.set_options(timeout=None)
    assert errors == []


def test_record_run_break_repair_and_log_in(page, site, tmp_path):
    site.serve("/", ORDER % "<button class=row onclick=order()>Place order</button>")
    site.serve("/frame", f"{ROWS}<button class=row data-does=wrap>Wrap it</button>")
    site.serve("/help", f"{ROWS}<button class=row data-does=faq>Questions</button>")
    installation, person = Installation(tmp_path / "home"), Person(page)
    with installation.serve("--workers", 1) as server:
        create_admin(page, server)
        person.create_project(server, "Shop")
        shop = f"{server.url}/p/shop"
        add_environment(page, shop, site.url)
        record(person, shop, site, tmp_path)
        scenario = page.url
        assert SECRET not in page.content()

        # It has never run, and only what "Place order" sent can tell which button it has become.
        site.serve("/", ORDER % "<button class=row onclick=order()>Buy</button>")
        assert run(person, scenario, site) == "Passed, with 1 healed step"
        assert sorted(site.effects) == sorted(EFFECTS)

        repair(person, scenario, site)
        log_in_by_hand(person, shop, site)
        assert run(person, scenario, site) == "Passed"
        assert "logged in" in site.effects
        assert "Traceback" not in server.stderr and "live browser met" not in server.stderr
        assert SECRET not in server.stderr + server.stdout
    stored = (path.read_bytes() for path in installation.home.rglob("*") if path.is_file())
    assert not any(SECRET.encode() in data for data in stored)


def add_environment(page, shop, url):
    page.goto(f"{shop}/settings/environments/")
    page.locator("[name=name]").fill("Staging")
    page.locator("[name=base_url]").fill(url)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Staging").first.click()
    page.locator("[name=timeout_seconds]").evaluate("field => field.value = 4")
    page.get_by_role("button", name="Save settings").click()


def record(person, shop, site, folder):
    page, keyboard = person.page, person.page.keyboard
    page.goto(f"{shop}/")
    page.get_by_role("button", name="New test").click()
    page.get_by_role("dialog").get_by_role("link", name="Record Use your site").click()
    person.press("Start recording")
    person.wait_for_the_picture()
    expect(page.get_by_label("Address", exact=True)).to_have_value(f"{site.url}/")

    person.click(*row(0))
    keyboard.type("Zoëx")
    keyboard.press("Backspace")
    keyboard.insert_text(" 東京")
    person.sees('I fill in the "Name" field with "Zoë 東京"')
    person.click(*row(1))
    keyboard.type(SECRET)
    person.sees(re.compile('I fill in the "Word" field with "•+"'))
    person.click(*row(2))
    page.get_by_role("option", name="Large").click()
    person.sees('I select "Large" from the "Size" list')
    person.click(*row(3))
    page.get_by_role("textbox", name="Day").fill("2031-02-03")
    person.press("OK")
    person.sees('I enter "2031-02-03" into the "Day" field')

    page.get_by_label("Name of the test").fill("Order a gift")
    page.reload()
    person.wait_for_the_picture()
    expect(page.get_by_label("Name of the test")).to_have_value("Order a gift")
    expect(person.steps).to_have_count(5)
    person.click(*row(4), then='I check the "Gift" checkbox')
    person.click(*row(5))
    (folder / "cat.txt").write_text("a cat")
    page.locator("#prompt [type=file]").set_input_files(folder / "cat.txt")
    person.press("OK")
    person.sees(re.compile('I attach "cat.txt" to the "Photo"'))
    person.click(*row(6), then='I click the "Wrap it" button')
    person.click(*row(7))
    page.get_by_role("textbox", name="<b>Note?</b>").fill("Soon")
    person.press("OK")
    expect(page.locator("#prompt")).to_be_hidden()
    person.click(*row(8), then='I click the "Stray" button')
    person.press('Delete this step: I click the "Stray" button')
    person.sees('I click the "Add a note" button')
    person.click(*row(9), then='the tab "tab 2" opens')
    expect(page.get_by_label("Address", exact=True)).to_have_value(f"{site.url}/help")
    person.click(*row(0), then='I click the "Questions" button in the tab "tab 2"')
    person.press("main")
    person.click(*row(10), then='I click the "Place order" button')
    eventually(lambda: "order 16" in site.effects)
    person.press("Check what it says")
    person.click(*row(11), then=re.compile('should read "Thank you"'))
    assert SECRET not in page.content()

    person.press("Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("Order a gift")
    expect(page.locator("main")).to_contain_text("${RECORDED_PASSWORD}")
    assert site.effects.count("order 16") == 1


def run(person, scenario, site):
    site.effects.clear()
    person.page.goto(scenario)
    person.press("Run")
    person.page.get_by_role("radio", name="Staging").check()
    person.press("Start run")
    expect(person.page.get_by_role("button", name="Run again")).to_be_visible()
    return person.page.locator("#verdict h2").inner_text()


def repair(person, scenario, site):
    """The button now has other words and sends another request, so that no heal can be proved."""
    page = person.page
    redesigned = ORDER.replace('"/orders"', '"/v2/carts"') % "<a class=row href=#done onclick=order()>Finish</a>"
    remembers = (
        "<script>document.cookie.includes('user=ada') && fetch('/seen', {method: 'POST', body: 'logged in'})</script>"
    )
    site.serve("/", redesigned + remembers)
    assert run(person, scenario, site) == "Failed"
    person.press("Open at this step")
    person.wait_for_the_picture()
    person.press("Point at the right element")
    person.click(*row(10))
    expect(page.locator("#notice")).to_contain_text("now uses the element")
    expect(page.locator("#steps [aria-current]")).to_contain_text("Thank you")
    person.press("Next step")
    expect(page.locator("#steps [aria-current]")).to_have_count(0)

    page.get_by_label("A step in your own words").fill("Frobnicate the gadget wildly")
    person.press("Try it")
    expect(page.locator("#notice")).to_be_visible()
    page.get_by_label("A step in your own words").fill("Click Stray")
    person.press("Try it")
    person.sees(re.compile('I click the "Stray"'))
    person.click(*row(4), then='I uncheck the "Gift" checkbox')
    site.effects.clear()
    person.press("Save and run")
    expect(page.locator("#verdict h2")).to_have_text("Passed")
    assert site.effects[-2:] == ["stray", "gift=false"]


def log_in_by_hand(person, shop, site):
    page = person.page
    site.serve(
        "/sso", f"""{ROWS}<button class=row onclick="document.cookie = 'user=ada'; report('in')">I am human</button>"""
    )
    page.goto(f"{shop}/settings/environments/")
    page.get_by_role("link", name="Staging").first.click()
    person.press("Log in by hand")
    person.wait_for_the_picture()
    page.get_by_label("Address", exact=True).fill("/sso")
    page.keyboard.press("Enter")
    person.click(*row(0))
    eventually(lambda: "in" in site.effects)
    person.press("Keep this login")
    expect(page.locator("#toasts")).to_contain_text("The login is kept")
