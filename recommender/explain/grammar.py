"""Plurals and lists in English. Cheap to import: no NumPy here."""

from collections.abc import Sequence


def counted(number: int, one: str, many: str = "") -> str:
    """As in "1 person", "3 people" and "1,200 stars"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    """As in "a", "a and b" and "a, b and c"."""
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
