"""Stores the tests of a team's own suite, which `pacts exec` follows, as the scenarios of a run."""
