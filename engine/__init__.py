"""Drives the browser. Nothing here knows Django."""
