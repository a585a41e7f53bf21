"""Runs the doctor's checks, leaving out those that an earlier fault makes impossible."""

from django.db import Error

from operations.doctor import configuration, inbox, machine, work
from operations.findings import Finding, cause_of
from operations.integrity.rows import RESTORE


def examine(*, browsers: bool = True, upkeep: bool = True) -> list[Finding]:
    findings = [work.check_database()]
    names = ["chromium"]
    try:
        if has_database := findings[0].status == "ok":
            findings += [work.check_workers(), *(work.check_upkeep() if upkeep else ())]
            names = configuration.browsers_in_use()
        settings = [
            *inbox.check_inbox(has_database=has_database),
            *configuration.check_settings(has_database=has_database),
        ]
    except Error as error:
        findings[0] = Finding("database", "fault", f"Part of it cannot be read: {cause_of(error)}.", RESTORE)
        settings = configuration.check_settings(has_database=False)
    return [
        *(check_browsers(names) if browsers else ()),
        *findings[:2],
        *machine.check_disks(),
        *machine.check_storage(),
        *machine.check_redis(),
        *settings,
        *findings[2:],
    ]


def check_browsers(names: list[str]) -> list[Finding]:
    from operations.doctor.browser import check_browser

    return [check_browser(name) for name in names]
