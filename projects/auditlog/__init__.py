"""Reads the audit log, which `projects.audit` writes."""
