"""Figures over time, read from the facts: for pages, the API, CSV, Prometheus and the badge."""
