"""What the page objects and tests need beyond Playwright itself."""
