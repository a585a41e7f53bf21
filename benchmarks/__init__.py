"""Measurements. They are run by hand, never as tests; docs/benchmarks.md gives the commands."""
