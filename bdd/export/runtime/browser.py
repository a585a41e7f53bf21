"""Starts the browser that the tests share."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright import sync_api
from playwright.sync_api import Browser, sync_playwright

from bdd.export.runtime.settings import browser_settings, environment, known_devices, timeout_ms
from engine.browser.executables import find_browser, why_missing
from engine.probe import register


@contextmanager
def launch() -> Iterator[Browser]:
    sync_api.expect.set_options(timeout=timeout_ms())
    with sync_playwright() as playwright:
        register(playwright)
        playwright.selectors.set_test_id_attribute(browser_settings().test_id_attribute)
        known_devices.update(playwright.devices)
        path = find_browser(playwright.chromium.executable_path)
        if path is None:
            raise RuntimeError(why_missing())
        headless = environment().get("HEADED", "") in ("", "0")
        with playwright.chromium.launch(executable_path=path, headless=headless) as browser:
            yield browser
