"""The error that every door turns into a message."""


class Refused(Exception):
    """A request cannot be carried out. The message tells the user why."""
