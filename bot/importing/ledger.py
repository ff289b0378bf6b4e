"""Account for every line of a file, whichever reader takes it.

The skipped lines are found by subtraction: they are the lines with text that no reader turned into
a row or declared to be layout. So a reader cannot lose a row silently by overlooking it.
"""

from collections.abc import Iterable, Iterator
from itertools import compress, groupby
from operator import not_
from typing import Any

from bot.files import Lines
from bot.importing.tables import Table

MOST_PLACES_NAMED = 50


class Ledger:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._is_accounted_for = bytearray([True])  # by line, from 1
        self._skipped_parts: list[str] = []

    def tracking(self, tables: Iterable[Table]) -> Iterator[Table]:
        """Passes the tables on, and accounts for the line on which each of their rows starts."""
        for table in tables:
            self.account_for(table.lines)
            yield table

    def account_for(self, numbers: Iterable[Any]) -> None:
        """Readers call this for layout: a header, or the later lines of a row that has several."""
        if isinstance(numbers, range):
            self._make_room(numbers.stop - 1)
            self._is_accounted_for[numbers.start : numbers.stop] = bytes([True]) * len(numbers)
            return
        numbers = list(numbers)
        self._make_room(max(numbers, default=0))
        for number in numbers:
            self._is_accounted_for[number] = True

    def skip_part(self, place: str) -> None:
        """Names something that is skipped on a line that also holds rows, as in JSON."""
        self._skipped_parts.append(place)

    def skipped(self) -> str:
        """Returns places such as "lines 1, 4-6", and never their text, which may be private."""
        spans = list(_spans(self._skipped_lines()))
        places = [*spans, *self._skipped_parts]
        if not places:
            return ""
        noun = "line" if len(places) == 1 and "-" not in places[0] else "lines"
        more = f" and {others:,} more" if (others := len(places[MOST_PLACES_NAMED:])) else ""
        return f"{noun} {', '.join(places[:MOST_PLACES_NAMED])}{more}"

    def _skipped_lines(self) -> Iterator[int]:
        """A line with no letter or digit, such as a blank one or a rule, cannot hold a row."""
        self._make_room(self._lines.count())
        if False in self._is_accounted_for:
            left = compress(enumerate(self._lines, 1), map(not_, self._is_accounted_for[1:]))
            yield from (number for number, line in left if any(map(str.isalnum, line)))

    def _make_room(self, last_line: int) -> None:
        self._is_accounted_for += bytes(max(last_line + 1 - len(self._is_accounted_for), 0))


def _spans(numbers: Iterable[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *others = (number for _, number in run)
        yield f"{first}-{others[-1]}" if others else str(first)
