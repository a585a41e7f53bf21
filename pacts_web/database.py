"""Creates or upgrades the database on first use."""

from operations import presence
from operations.upgrading import migration_lock, refuse_half_restored, upgrade


def prepare_database(*, migrate: bool = True) -> None:
    with migration_lock():
        refuse_half_restored()
        presence.announce()
        if migrate:
            upgrade()
