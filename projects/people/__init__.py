"""A project's members, and invitations to become one."""
