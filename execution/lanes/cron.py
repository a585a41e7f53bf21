"""When a cron expression is next due."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

from projects.errors import Refused

NICKNAMES = {"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@weekly": "0 0 * * 0", "@monthly": "0 0 1 * *"}


@cache
def time_zones() -> dict[str, str]:
    return {name.lower(): name for name in sorted({"UTC", *available_timezones()})}


def next_turn(schedule: str, time_zone: str, after: datetime) -> datetime:
    try:
        return next(_parsed(schedule, after.astimezone(ZoneInfo(time_zone)))).astimezone(UTC)
    except StopIteration:
        raise Refused("That schedule never comes round.") from None


def in_words(schedule: str) -> str:
    return _parsed(schedule, datetime.now(UTC)).explain()


def _parsed(schedule: str, start: datetime) -> CronSim:
    fields = NICKNAMES.get(schedule.lower(), schedule).split()
    if len(fields) != 5:
        raise Refused("A schedule has five fields: minute, hour, day of month, month and day of week, as in 0 3 * * *.")
    try:
        return CronSim(" ".join(fields), start)
    except (CronSimError, ValueError) as error:
        raise Refused(f"The schedule cannot be read: {str(error).lower()}.") from None
