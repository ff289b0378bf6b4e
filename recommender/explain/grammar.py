"""Plurals, lists and dates in English. Cheap to import: no NumPy here."""

from collections.abc import Sequence
from datetime import date


def counted(number: int, one: str, many: str = "") -> str:
    """As in "1 person", "3 people" and "1,200 stars"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    """As in "a", "a and b" and "a, b and c"."""
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def long_date(day: date) -> str:
    """As in "4 March 2027"."""
    return f"{day.day} {day:%B %Y}"
