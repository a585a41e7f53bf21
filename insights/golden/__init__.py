"""Baselines of selectors, timings and screenshots, and how a run differs from them."""
