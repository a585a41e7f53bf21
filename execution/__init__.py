"""Runs, their results and their evidence."""
