"""Projects, members, tokens, environments, secrets, settings and the audit log."""
