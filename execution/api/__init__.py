"""The routes for runs and what they leave behind, one subject a module."""
