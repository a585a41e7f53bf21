"""Puts the many ways of saying a step into the few that the rules read."""
