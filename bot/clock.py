"""The time, always in UTC."""

from datetime import UTC, date, datetime

DAY = 86400


def now() -> datetime:
    return datetime.now(UTC)


def today() -> date:
    return now().date()


def moment() -> int:
    """Unix time, as the database keeps it."""
    return int(now().timestamp())
