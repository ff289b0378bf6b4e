"""The logins or repository names in imported files, and the ids under which they are stored."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.index.arrays import Mask, Rows
from recommender.index.numbering import Numbering
from recommender.index.strings import Strings

Integers = NDArray[np.int64]


class Matched(NamedTuple):
    """Each name once, whatever its letter case. The stored ones come first."""

    spellings: Strings
    ids: Integers
    is_used: Mask
    places: Rows  # for each number that is used, where its name is in the columns above

    def ids_of(self, numbers: Integers) -> Integers:
        return self.ids[self.places[numbers]]


class Names:
    """Gives every mention of a name the next number, so that rows hold only integers.

    The repeats are found later and all at once, which is several times faster.
    """

    def __init__(self) -> None:
        self._parts: list[Strings] = []
        self._count = 0
        self.github_ids: dict[str, int] = {}  # where a file had them

    def number(self, names: Sequence[str]) -> Integers:
        self._parts.append(Strings.of(names))
        self._count += len(names)
        return np.arange(self._count - len(names), self._count)

    def number_repeated(self, names: Sequence[str]) -> Integers:
        """As `number`, but equal names share a number. It is faster where most are repeats."""
        distinct = Numbering[str]()
        places = distinct.of(names)
        return self.number(list(distinct))[places]

    def add(self, later: "Names") -> int:
        """Takes in the names of later files. Returns what to add to each of their numbers."""
        self.github_ids |= later.github_ids
        self._parts += later._parts
        self._count += later._count
        return self._count - later._count

    def mentions(self, before: Sequence[str] = ()) -> Strings:
        """Returns the names by number, after any that are to come before them."""
        return Strings.joined([Strings.of(before), *self._parts])

    def with_github_ids(self, used: Integers) -> list[tuple[int, str]]:
        names = set(self.mentions().at(used) if self.github_ids else ())
        return [(known, name) for name, known in self.github_ids.items() if name in names]

    def matched(self, stored: Sequence[tuple[int, str]], used: Integers) -> Matched:
        """A name that is not stored gets an unused negative id, and the spelling first used."""
        texts = self.mentions(before=[name for _, name in stored])
        rows = np.append(np.arange(len(stored)), len(stored) + used)
        firsts, numbers = texts.lower().distinct(rows)
        ids = np.array([known for known, _ in stored], np.int64)
        # The new ids rise, since SQLite appends fastest.
        unused = ids.min(initial=0) + np.arange(len(stored) - len(firsts), 0)
        places, is_used = np.zeros(self._count, np.intp), np.zeros(len(firsts), bool)
        places[used] = numbers[len(stored) :]
        is_used[numbers[len(stored) :]] = True
        return Matched(texts.only(rows[firsts]), np.append(ids, unused), is_used, places)
