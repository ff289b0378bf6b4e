"""Dates as programs and spreadsheets write them. One with two readings is never guessed."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache

from bot.errors import UserError
from bot.importing.tables import Table
from bot.importing.values import BLANKS

YEARS = range(1970, 2200)

_UNIX_TIME = re.compile(r"(\d{9,10})(?:\.\d+)?|(\d{10})\d{3}")
_ISO_DAY = re.compile(r"\d{4}-?\d\d-?\d\d(?:$|T| \d\d:[\d:.+-]+$)")
_DAY_AND_TIME = re.compile(
    r"(?P<day>.+?)(?:[,\sT]+(?P<hour>\d\d?)(?P<rest>:\d\d[\d:.]*)\s*(?P<half>[AP]M)?"
    r"\s*(?:UTC|GMT|Z)?(?P<zone>[+-][\d:]+)?(?: UTC)?)?"
)
# The orders that can be mistaken for each other, and then the layouts that cannot.
ORDERS = "%d %m", "%m %d", "%y %m %d"
_LAYOUTS = {
    "%y %m %d": "%y %m %d",
    **{f"{order} {year}": order for order in ORDERS[:2] for year in ("%Y", "%y")},
    **{
        f"{day} {year}": "" for day in ("%d %b", "%b %d", "%d %B", "%B %d") for year in ("%Y", "%y")
    },
    "%Y %m %d": "",
}


class AmbiguousDateError(UserError):
    pass


def parse_moment(text: str, orders: Collection[str] = ORDERS) -> int:
    return int(_parse_time(text, orders).timestamp())


def parse_day(text: str, orders: Collection[str] = ORDERS) -> int:
    return _parse_time(text, orders).astimezone(UTC).toordinal()


class DateColumn:
    """One column of one file, in which 11/25/2026 shows that 3/4/2026 is in March.

    The date that settles it may come last, so a doubtful cell is None until `settle`.
    """

    def __init__(self, name: str, parse: Callable[[str, Collection[str]], int], blank: object):
        self._name, self._parse, self._blank = name, parse, blank
        self._orders = set(ORDERS)  # those that fit every cell so far
        self._doubtful: list[tuple[Table, list[object]]] = []
        self._value_or_none = lru_cache(10_000)(self._try)

    def parsed(self, table: Table) -> list[object]:
        values = table.parsed(self._name, self._value_or_none)
        if None in values:
            self._doubtful.append((table, values))
        return values

    def settle(self) -> None:
        for table, values in self._doubtful:
            values[:] = table.parsed(self._name, lambda cell: self._value(cell, self._orders))

    def _try(self, cell: str) -> object:
        if orders := _orders_that_fit(cell.strip()):
            self._orders &= orders
        with suppress(AmbiguousDateError):
            return self._value(cell, ORDERS)
        return None

    def _value(self, cell: str, orders: Collection[str]) -> object:
        text = cell.strip()
        return self._blank if text in BLANKS else self._parse(text, orders or ORDERS)


def _parse_time(text: str, orders: Collection[str]) -> datetime:
    if unix := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1] or unix[2]), UTC)
    try:
        time = datetime.fromisoformat(text if _ISO_DAY.match(text) else _as_iso(text, orders))
    except ValueError:
        time = None
    if time is None or time.year not in YEARS:
        raise UserError(f"{text[:80]!r} is not a date. Write it like 2027-01-31.")
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _as_iso(text: str, orders: Collection[str]) -> str:
    """A date such as 31/01/2027 4:05 PM, if it has only one reading in these orders."""
    if not (parts := _DAY_AND_TIME.fullmatch(text[:80].upper())):
        raise ValueError(text)
    days = sorted({day for order, day in _readings(parts["day"]).items() if order in ("", *orders)})
    if not days:
        raise ValueError(text)
    if len(days) > 1:
        raise AmbiguousDateError(
            f"{text!r} could be {' or '.join(map(str, days))}, and the other dates in its column"
            " do not settle which. Write dates like 2027-01-31."
        )
    hour = int(parts["hour"] or 0)
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"] == "PM" else 0)
    return f"{days[0]}T{hour:02}{parts['rest'] or ''}{parts['zone'] or ''}"


def _orders_that_fit(text: str) -> set[str]:
    parts = not _ISO_DAY.match(text) and _DAY_AND_TIME.fullmatch(text[:80].upper())
    return _readings(parts["day"]).keys() - {""} if parts and not text.isdigit() else set()


@lru_cache(maxsize=10_000)
def _readings(day: str) -> dict[str, date]:
    """The day that it is in each order that fits it; under "" if no order is in question."""
    words = " ".join(re.findall(r"\w+", day))
    days = {}
    for layout, order in _LAYOUTS.items():
        with suppress(ValueError):
            days[order] = datetime.strptime(words, layout).replace(tzinfo=UTC).date()
    return days
