"""Writes a project as a test suite that runs without PACTS, and publishes it to git."""
