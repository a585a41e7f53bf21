"""Follows and heals the tests of a team's own suite, which its own runner runs with a shim from `pacts_shims`."""
