"""Uploads, one parser per format, and the actions that they record."""
