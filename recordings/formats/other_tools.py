"""Recognises a test that was written for another tool, so that it is told so and not refused line by line."""

import re

from recordings.formats.parsed import Unreadable

_IMPORTS = r"""(?:\bfrom|\brequire\(|^import) *+['"]"""
_SIGNS = {
    "Cypress": r"^[ \t]*+cy\s*+\.\w+\(|^/// *+<reference types=.[cC]ypress",
    "WebdriverIO": rf"{_IMPORTS}(?:webdriverio|@wdio/)|^[ \t]*+(?:await )?browser\.url\(",
    "Selenium WebDriver": (
        rf"{_IMPORTS}selenium-webdriver|^(?:from|import) selenium\b"
        r"|^import (?:static )?org\.openqa\.selenium|^using OpenQA\.Selenium"
    ),
}
_PLAYWRIGHT = re.compile(r"^(?:import|from|using|const)\b.{0,200}playwright", re.MULTILINE | re.IGNORECASE)


def refuse_other_tool(text: str) -> None:
    for tool, sign in _SIGNS.items():
        if (found := re.search(sign, text, re.MULTILINE)) and not _PLAYWRIGHT.search(text):
            raise Unreadable(
                text.count("\n", 0, found.start()) + 1,
                f"This is a {tool} test, which PACTS does not read. Record it with Playwright, Chrome's Recorder "
                "or Selenium IDE, or write its steps in plain English.",
            )
