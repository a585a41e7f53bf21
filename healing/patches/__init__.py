"""Turns approved heals into edits of the source that built their locators."""
