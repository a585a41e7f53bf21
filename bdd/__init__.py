"""Features, scenarios and their steps."""
