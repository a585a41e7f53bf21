import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from pages import NotesPage
from playwright import async_api
from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect

URL, LAUNCH = os.environ["BASE_URL"], {"executable_path": os.environ["BROWSER_PATH"]}


@pytest.fixture(scope="session")
def browser_type_launch_args(playwright):
    playwright.selectors.set_test_id_attribute("data-qa")
    return LAUNCH


@pytest.fixture(scope="session")
def logged_in(browser):
    page = browser.new_page()
    page.goto(f"{URL}/login")
    page.get_by_label("Password").fill(os.environ["NOTES_PASSWORD"])
    page.click("#login")
    page.close()


@pytest.fixture
def notes(page, logged_in):
    page.set_default_timeout(6000)
    page.goto(URL)
    return NotesPage(page)


def test_delete(notes, page):
    name = f"note-{uuid4().hex[:8]}"
    notes.title.fill(name)
    page.get_by_role("button", name="Add").click()
    page.once("dialog", lambda dialog: dialog.accept())
    notes.delete_button(name).click()
    expect(notes.status).to_have_text("Done")


def test_publish(notes, page):
    page.get_by_role("button", name="Publish").click()
    expect(notes.status).to_have_text("Done")


def test_route_and_absence(notes, page):
    page.route("**/backup", lambda route: route.fulfill(body="Mocked"))
    expect(page.get_by_role("button", name="Sink")).to_have_count(0)
    assert not page.get_by_role("button", name="Sync now").is_visible()
    with pytest.raises(Timeout, match="Timeout 300ms"):
        page.get_by_role("link", name="Add").click(timeout=300)
    page.get_by_role("button", name="Sync").click()
    expect(notes.status).to_have_text("Mocked")
    expect(page.get_by_test_id("count")).to_have_text("3")
    assert page.evaluate("innerWidth") == 1280


def test_negative_checks(notes, page):
    expect(notes.title).not_to_be_disabled(timeout=1500)
    # Only the old release hides the field.
    page.add_style_tag(content="#title { display: none }")
    expect(notes.title).to_be_hidden(timeout=300)


def test_async():
    async def go():
        async with async_api.async_playwright() as playwright:
            page = await (await playwright.chromium.launch(**LAUNCH)).new_page()
            await page.goto(URL)
            await page.locator("#title").fill("Draft")
            await async_api.expect(page.get_by_label("Title")).to_have_value("Draft")
            await page.close()

    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, go()).result()


def test_own_assertion():
    assert "DJANGO_SETTINGS_MODULE" not in os.environ
    assert os.environ["RELEASE"] == "old", f"Not with {os.environ['NOTES_PASSWORD']}"


@pytest.mark.skip(reason="Not today")
def test_skipped():
    raise AssertionError
