"""Runs the web server and the workers, and leaves no process behind."""
