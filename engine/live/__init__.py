"""A browser that a person drives from a page, to record steps, debug a test or log in."""
