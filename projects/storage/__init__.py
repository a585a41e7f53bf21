"""Where artifacts are kept. Either kind writes a file whole or not at all, and fails with an `OSError`."""


class StorageUnavailable(OSError):
    """The bucket did not answer, or refused us. The file may well be there."""
