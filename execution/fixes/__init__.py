"""Fixes that are recorded against failures, and the retests that try them."""
