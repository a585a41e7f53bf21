"""Runs every check of integrity. One that cannot be carried out is a fault, and stops no other."""

from collections.abc import Callable

from django.db import DatabaseError

from operations.findings import Finding, cause_of
from operations.integrity import files, rows


def check_integrity(*, full: bool = False, forget_lost: bool = False) -> list[Finding]:
    checks: dict[str, Callable[[], list[Finding]]] = {
        "database": lambda: [rows.check_database()],
        "references": lambda: [rows.check_references()],
        "secrets": lambda: [rows.check_secrets()],
        "runs": lambda: [rows.check_runs()],
        "artifacts": lambda: files.check_artifacts(full=full, forget_lost=forget_lost),
        "backups": lambda: files.check_backups(full=full),
    }
    findings = []
    for name, check in checks.items():
        try:
            findings += check()
        except (DatabaseError, OSError) as error:
            remedy = rows.RESTORE if isinstance(error, DatabaseError) else "Run `pacts doctor` on this machine."
            findings.append(Finding(name, "fault", f"It could not be checked: {cause_of(error)}.", remedy))
    return findings
