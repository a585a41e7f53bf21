"""A newcomer's first minutes, in a real browser, against the real server and workers."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from engine.browser.executables import find_browser
from tests.installation import PATIENCE, Installation, eventually

RECORDED_PASSWORD = "tea-for-two-2048"
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    const drop = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
    document.querySelector("[data-dropzone]").dispatchEvent(drop);
}"""


@pytest.fixture
def browser():
    executable = find_browser()
    # Closed again here, because Django's ORM refuses to run while Playwright's loop does.
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=executable).new_context()
        context.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=2 * PATIENCE * 1000)
        yield context
        expect.set_options(timeout=None)


def test_from_the_first_start_to_ci(browser, tmp_path, monkeypatch, settings):
    monkeypatch.setenv("PACTS_BROWSER_PATH", settings.USERS_BROWSER)
    installation, errors = Installation(tmp_path / "home"), []
    browser.on("weberror", lambda error: errors.append(error.error))
    with installation.serve("--demo") as server:
        page = browser.new_page()
        create_the_admin(page, server)
        upload(page, server)
        read(page)
        run_and_cancel(page)
        heal_and_review(page, browser.new_page(), server)
        meet_a_real_bug(page)
        call_the_api(page, server)
        use_the_terminal(installation, server)
        reject(page, server)
        go(page, "Overview")
        expect(page.locator("#tour")).to_contain_text("8 of 9")
        find_the_password_nowhere(page, server)

        server.press_ctrl_c()
        eventually(lambda: not server.family(), "every process to end")
        assert "Traceback" not in server.stderr
    assert errors == []


def go(page, section):
    page.get_by_role("navigation", name="Project").get_by_role("link", name=re.compile(f"^\\s*{section}")).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(section)
    expect(page.locator("body")).to_have_attribute("data-live", "on")


def start_run(page, shop):
    go(page, "Runs")
    page.get_by_role("button", name="Run", exact=True).click()
    page.get_by_role("radio", name=shop).check()
    page.get_by_role("button", name="Start run").click()
    page.wait_for_url(re.compile(r"/runs/\d+/"))


def verdict(page):
    expect(page.get_by_role("button", name="Run again")).to_be_visible()
    return page.locator("#verdict h2").inner_text()


def failures(page):
    return page.locator(".step.failed, .reason").all_inner_texts()


def create_the_admin(page, server):
    page.goto(f"{server.url}/p/demo/runs/")
    expect(page.get_by_text("printed in the terminal")).to_be_visible()
    page.goto(server.setup_url)
    page.get_by_label("Username").fill("newcomer")
    for field in page.get_by_label("Password").all():
        field.fill("kettle-on-9000")
    page.get_by_role("button", name="Create account").click()
    expect(page.locator("#tour")).to_contain_text("0 of 9")


def upload(page, server):
    go(page, "Tests")
    page.get_by_role("button", name="New test").click()
    page.get_by_role("link", name="Upload").click()
    expect(page.locator("body")).to_have_attribute("data-live", "on")
    files = {path.name: path.read_text() for path in server.recordings.iterdir() if path.is_file()}
    page.evaluate(DROP, files | {"empty.py": "", "broken.py": "def test(page):\n    page.goto(\n"})
    expect(page.locator("#receipts")).to_contain_text("Line 1: The file is empty.")
    expect(page.get_by_role("row", name="broken.py")).to_contain_text("Line 2:")
    expect(page.get_by_role("cell", name="Converted")).to_have_count(len(files))


def read(page):
    go(page, "Tests")
    page.get_by_role("link", name="Sign in and out").last.click()
    expect(page.locator(".gherkin")).to_contain_text('I enter "${RECORDED_PASSWORD}" into the "Password" field')
    page.locator(".flow > summary", has_text="I log in").click()
    page.get_by_role("link", name='"Log in" button').click()
    expect(page.locator(".selectors li").first).to_contain_text(re.compile(r'name="Log in".*Trusted.*0\.15 low', re.S))
    page.get_by_role("link", name="sign_in_and_out.py:11").click()
    page.locator(".line:target").get_by_role("link", name="step").click()
    expect(page.locator(".gherkin :target")).to_contain_text('I click the "Log in" button')
    go(page, "Library")
    page.get_by_role("link", name="Login").click()
    expect(page.get_by_role("heading", name="Username field")).to_be_visible()


def run_and_cancel(page):
    start_run(page, "Original shop")
    expect(page.locator(".step.passed").nth(1)).to_be_visible()
    page.reload()
    folded = page.locator(".result").last
    folded.locator("summary").click()
    assert verdict(page) == "Passed", failures(page)
    expect(folded).not_to_have_attribute("open", "")
    expect(page.locator(".gate .held", has_text="in scope").first).to_be_attached()
    watched = page.locator(".step").all_text_contents()
    page.reload()
    assert page.locator(".step").all_text_contents() == watched

    page.get_by_role("button", name="Run again").click()
    page.get_by_role("button", name="All tests, as they are now").click()
    page.get_by_role("button", name="Cancel").click()
    assert verdict(page) == "Cancelled"


def heal_and_review(page, queue, server):
    queue.goto(page.url)
    go(queue, "Review")
    expect(queue.get_by_text("Nothing to review")).to_be_visible()
    start_run(page, "Redesigned shop")

    log_in = queue.get_by_role("article", name="Log in button")
    log_in.get_by_role("checkbox").check()
    log_in.get_by_label("Comment").fill("Renamed on")
    assert verdict(page).startswith("Passed, with"), failures(page)
    waiting = int(re.search(r"\d+", page.locator("#to-review").inner_text())[0])
    expect(queue.get_by_role("article")).to_have_count(waiting)
    expect(queue.locator("#waiting")).to_have_text(f"{waiting} waiting")

    # The heals that arrived meanwhile took neither the tick, the focus nor the text.
    queue.keyboard.type(" purpose")
    expect(log_in.get_by_label("Comment")).to_have_value("Renamed on purpose")
    expect(log_in.get_by_role("checkbox")).to_be_checked()
    expect(log_in.locator("rect.outline")).to_have_count(2)
    for said in ('name="Log in"', 'name="Sign in"', "Confidence", "Reasons", "Buy two products", "Sign in and out"):
        expect(log_in).to_contain_text(said)
    log_in.get_by_role("button", name="Approve").click()
    expect(log_in).to_have_count(0)

    expect(queue.locator(".heal:focus")).to_have_count(1)
    queue.keyboard.press("a")
    expect(queue.get_by_role("article")).to_have_count(waiting - 2)
    queue.get_by_label("Select all").check()
    queue.get_by_role("button", name="Approve selected").click()
    expect(queue.get_by_text("Nothing to review")).to_be_visible()

    roll_back_and_decide_in_the_admin(page, queue, server)
    queue.close()


def roll_back_and_decide_in_the_admin(page, queue, server):
    queue.get_by_role("link", name="Decided").click()
    queue.get_by_role("row", name="Renamed on purpose").get_by_role("button", name="Roll back").click()
    expect(queue.get_by_role("row", name="Log in button")).to_contain_text("Rolled back")
    start_run(page, "Redesigned shop")
    assert verdict(page) == "Passed, with 2 healed steps", failures(page)

    queue.goto(f"{server.url}/admin/healing/heal/?status__exact=pending&project__id__exact=1")
    queue.locator("#action-toggle").check()
    queue.get_by_label("Action:").select_option("approve")
    queue.get_by_role("button", name="Go").click()
    expect(queue.get_by_text("Approved 1 heal.")).to_be_visible()
    start_run(page, "Redesigned shop")
    assert verdict(page) == "Passed", failures(page)


def meet_a_real_bug(page):
    go(page, "Settings")
    page.get_by_label("Step timeout").fill("10")
    page.get_by_role("button", name="Save settings").click()
    expect(page.get_by_text("The settings are saved.")).to_be_visible()
    start_run(page, "Buggy shop")
    assert verdict(page) == "Failed"
    expect(page.locator(".expected")).to_contain_text("$42.50")
    expect(page.locator(".found")).to_contain_text("$8.50")
    screenshot = page.locator(".failure .old .photo").evaluate("link => link.href")
    assert page.request.get(screenshot).body().startswith(b"\xff\xd8")


def call_the_api(page, server):
    go(page, "Settings")
    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("Name").fill("CI")
    page.get_by_role("button", name="Create token").click()
    authorised = ["curl", "-sf", "-H", f"Authorization: Bearer {page.locator('#token').inner_text()}"]

    def curl(path, *options):
        return json.loads(subprocess.check_output([*authorised, *options, f"{server.url}/api/{path}"]))

    uploaded = curl("recordings", "-F", f"file=@{server.recordings / 'search_the_catalogue.js'};filename=from_ci.js")
    assert uploaded["recordings"][0]["source"] == "from_ci.js"
    example = subprocess.run(["sh", "-c", page.locator("#example").inner_text()], capture_output=True, text=True)
    req_id = re.search(r'"req_id": "(ci-\d+)"', example.stdout)[1]
    eventually(lambda: curl(f"runs/{req_id}")["verdict"] != "running", "a verdict", 2 * PATIENCE)
    assert curl(f"runs/{req_id}")["verdict"] == "pass"
    assert "from_ci.js" in [each["source"] for each in curl(f"runs/{req_id}/report")["scenarios"]]


def use_the_terminal(installation, server):
    """Work in a project of its own, whose heal can be rejected without spoiling the demo's."""
    flow, own = server.recordings / "sign_in_and_out.py", ("--project", "terminal")
    assert installation.json("import", flow, *own)["recordings"][0]["status"] == "converted"
    for shop in ("Original shop", "Redesigned shop"):
        assert installation.json("run", flow, "--base-url", server.shops[shop], *own)["verdict"] == "pass"
    first, *others = installation.json("heals", "list", *own)["heals"]
    assert installation.pacts("heals", "approve", first["id"], *own).returncode == 0
    assert installation.json("heals", "list", *own)["heals"] == others
    assert installation.pacts("token", "create", "CI", *own).stdout.startswith("pacts_")


def reject(page, server):
    page.goto(f"{server.url}/p/terminal/review/")
    for key in "jxr":
        page.keyboard.press(key)
    expect(page.get_by_text("Rejected the heal")).to_be_visible()
    page.get_by_role("link", name="Decided").click()
    expect(page.get_by_role("cell", name="Rejected")).to_be_visible()
    page.goto(f"{server.url}/p/demo/")


def find_the_password_nowhere(page, server):
    """Follow every link of the project. The sample files alone hold it, as recorded."""
    seen, waiting = set(), {"/p/demo/"}
    while waiting:
        seen.add(path := waiting.pop())
        response = page.request.get(server.url + path)
        assert response.ok, path
        assert RECORDED_PASSWORD.encode() not in response.body(), path
        if "html" in response.headers["content-type"]:
            waiting |= set(re.findall(r'href="(/p/demo/(?!samples/)[^"#]*)', response.text())) - seen
    assert any("/elements/" in path for path in seen)
