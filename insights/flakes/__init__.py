"""Tells flaky tests from broken ones, and keeps the flaky ones from gating."""
