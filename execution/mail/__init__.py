"""The mail that scenarios read: receiving it, and keeping each scenario's apart."""
