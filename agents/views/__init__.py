"""The Agents page, and the page of one task."""
