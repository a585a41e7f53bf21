"""Keeping an installation: state files, backups, integrity, retention and the doctor."""
