"""The time, in UTC unless a zone is given."""

from datetime import UTC, date, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.errors import UserError

DAY = 86400


def now() -> datetime:
    return datetime.now(UTC)


def today(where: tzinfo = UTC) -> date:
    return now().astimezone(where).date()


def moment() -> int:
    """Unix time, as the database keeps it."""
    return int(now().timestamp())


def zone(name: str) -> tzinfo:
    try:
        return UTC if name == "UTC" else ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise UserError(
            f'timezone "{name}" is not known. Write it like "Europe/Berlin" or "UTC".'
        ) from None
