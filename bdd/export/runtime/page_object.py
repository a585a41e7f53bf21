"""What every page object and component starts from."""

from typing import TYPE_CHECKING

from playwright.sync_api import Page

if TYPE_CHECKING:
    from bdd.export.runtime.app import App


class PageObject:
    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def page(self) -> Page:
        return self.app.page
