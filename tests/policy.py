"""Fails any test in which a browser, driven through Playwright's sync API, reports a breach of a page's policy."""

import pytest
from playwright.sync_api import Browser


@pytest.fixture(autouse=True)
def breaches(monkeypatch):
    found = []

    def note(message):
        if "Content Security Policy" in message.text:
            found.append(f"{message.location['url']}: {message.text}")

    def watched(make):
        def made(*arguments, **options):
            result = make(*arguments, **options)
            getattr(result, "context", result).on("console", note)
            return result

        return made

    for name in ("new_context", "new_page"):
        monkeypatch.setattr(Browser, name, watched(getattr(Browser, name)))
    yield found
    assert found == []
