"""Trends, flakes and quarantine: what the history of runs shows."""
