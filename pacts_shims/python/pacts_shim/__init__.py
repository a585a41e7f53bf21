"""The shim for pytest. It runs in the suite's own Python, which may be as old as 3.8."""
