"""Drives the live browser's page as a person would. The benchmark uses it too."""

import re

from playwright.sync_api import expect

PASSWORD = "kettle-on-9000"


def create_admin(page, server):
    page.goto(server.setup_url)
    page.get_by_label("Username").fill("ada")
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()


class Person:
    def __init__(self, page):
        self.page, self.canvas = page, page.locator("#live canvas")
        self.steps = page.locator("#steps .words")

    def create_project(self, server, name):
        self.page.goto(f"{server.url}/projects/new/")
        self.page.get_by_label("Name").fill(name)
        self.press("Create project")

    def wait_for_the_picture(self):
        self.page.wait_for_url(re.compile("/browser/$"))
        expect(self.page.locator("#status")).to_be_hidden()

    def place(self, x, y):
        """Return where a point of the site is in the person's own window."""
        box = self.canvas.bounding_box()
        scale = box["width"] / 1280
        return box["x"] + x * scale, box["y"] + y * scale

    def click(self, x, y, then=None):
        self.page.mouse.click(*self.place(x, y))
        if then:
            self.sees(then)

    def press(self, button):
        self.page.get_by_role("button", name=button, exact=True).click()

    def sees(self, last_step):
        expect(self.steps.last).to_have_text(last_step)
