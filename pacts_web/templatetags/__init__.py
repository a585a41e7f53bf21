"""Tags and filters that the pages share."""
