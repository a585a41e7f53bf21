"""The matcher, heals, their review and their memory."""
