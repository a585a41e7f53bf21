"""Checks that this machine has what PACTS needs, and says how to mend what it lacks."""
