"""Backups of the whole installation: its rows, its artifacts and its keys."""
