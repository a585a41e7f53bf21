"""What `pacts exec` loads into a team's own test runner. It uses only Playwright and the standard library.

A shim reports each Playwright call to the bridge (`engine.suites.bridge`), and only does what it is told.
"""
