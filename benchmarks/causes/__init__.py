"""Seeded failures, and the root-cause class that PACTS gives each."""
