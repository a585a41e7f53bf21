"""Shows an attempt at a scenario, step by step."""
