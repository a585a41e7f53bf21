import re
from playwright.sync_api import Page, expect


def test_example(page: Page) -> None:
    page.goto("http://127.0.0.1:8001/login")
    page.get_by_role("textbox", name="Username").click()
    page.get_by_role("textbox", name="Username").fill("shopper")
    page.get_by_role("textbox", name="Username").press("Tab")
    page.get_by_role("textbox", name="Password").fill("tea-for-two-2048")
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_test_id("username")).to_contain_text("shopper")
    page.get_by_role("link", name="Sign out").click()
    expect(page.get_by_role("heading", name="Welcome back")).to_be_visible()
