"""Many texts in one array of bytes, which can be memory-mapped."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, repeat
from typing import Any, Self, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from recommender.index.arrays import Mask, Rows, overwritten, spans
from recommender.index.duplicates import number_spans
from recommender.index.numbering import Numbers

SEPARATOR = "\x1f"  # control characters never reach the database
BLOCK = 2000  # texts that are copied at once, so that the copies stay in the processor's cache

Sliced = TypeVar("Sliced", bound=Sequence[object])


@dataclass(frozen=True, eq=False)
class Strings:
    packed: NDArray[np.uint8]  # the UTF-8 of each text, followed by the separator
    starts: NDArray[np.int32]  # where each text starts in `packed`; the last is `len(packed)`
    # Texts that are laid over the packed ones, by row.
    fresh: Mapping[int, str] = field(default_factory=dict, kw_only=True)

    @staticmethod
    def of(texts: Sequence[str]) -> "Strings":
        # One emoji makes a Python string four times as large, so few are joined at once.
        parts = ([*block, ""] for block in in_blocks(texts, BLOCK))
        joined = b"".join(SEPARATOR.join(part).encode(errors="replace") for part in parts)
        strings = Strings.of_packed(np.frombuffer(joined, np.uint8))
        if len(strings) > len(texts):
            return Strings.of([text.replace(SEPARATOR, " ") for text in texts])
        return strings

    @staticmethod
    def of_packed(packed: NDArray[np.uint8]) -> "Strings":
        ends = np.flatnonzero(packed == ord(SEPARATOR))
        return Strings(packed, np.concatenate([[0], ends + 1], dtype=_place_type(packed)))

    @staticmethod
    def joined(parts: Sequence["Strings"]) -> "Strings":
        """Returns the packed texts of these parts, one part after another."""
        packed = np.concatenate([np.empty(0, np.uint8), *(part.packed for part in parts)])
        lengths = np.concatenate([[0], *(np.diff(part.starts) for part in parts)], dtype=np.int32)
        return Strings(packed, lengths.cumsum(dtype=_place_type(packed)))

    def replaced(self, rows: Rows, texts: Iterable[str]) -> Self:
        """Returns a copy with these texts in these rows, which may lie past the end."""
        return replace(self, fresh={**self.fresh, **dict(zip(rows.tolist(), texts, strict=True))})

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, row: int) -> str:
        if row in self.fresh:
            return self.fresh[row]
        starts = self.starts.data
        return str(self.packed.data[starts[row] : starts[row + 1] - 1], "utf-8")

    def __iter__(self) -> Iterator[str]:
        blocks = map(self.encoded, in_blocks(range(len(self.starts) - 1), BLOCK))
        stored = chain.from_iterable(block.decode().split(SEPARATOR) for block in blocks)
        if not self.fresh:
            return stored
        return map(self.fresh.get, range(len(self)), chain(stored, repeat("")))

    def at(self, rows: Rows) -> list[str]:
        stored = rows[rows < len(self.starts) - 1] if self.fresh else rows
        packed = self.packed.data
        bounds = zip(self.starts[stored].tolist(), self.starts[stored + 1].tolist(), strict=True)
        texts = b"".join([packed[start:end] for start, end in bounds]).decode().split(SEPARATOR)
        if not self.fresh:
            return texts[:-1]
        by_row = dict(zip(stored.tolist(), texts, strict=False))
        return [self.fresh[row] if row in self.fresh else by_row[row] for row in rows.tolist()]

    @cached_property
    def filled(self) -> Mask:
        """Which texts are not empty."""
        is_filled = np.array(list(map(bool, self.fresh.values())), bool)
        return overwritten(np.diff(self.starts) > 1, np.fromiter(self.fresh, np.intp), is_filled)

    @cached_property
    def _size(self) -> int:
        return max(len(self.starts) - 1, max(self.fresh, default=-1) + 1)

    # The methods below serve to build an index, so they read only the packed texts.

    def encoded(self, rows: range) -> bytes:
        """Returns the UTF-8 of these texts, with the separator between them."""
        return self.packed[self.starts[rows.start] : self.starts[rows.stop]][:-1].tobytes()

    def only(self, rows: Rows) -> "Strings":
        """Returns the texts in these rows, packed anew."""
        starts, lengths = self.starts[rows], np.diff(self.starts)[rows]
        blocks = [slice(first, first + BLOCK) for first in range(0, len(rows) + 1, BLOCK)]
        parts = [self.packed.take(spans(starts[block], lengths[block])) for block in blocks]
        return Strings.of_packed(np.concatenate(parts))

    def placed(self, rows: Rows, size: int) -> "Strings":
        """Returns so many texts: these in those rows, and empty ones elsewhere.

        Of several texts for one row, the last that is not empty is taken.
        """
        if len(self) == size and np.array_equal(rows, np.arange(size)):
            return self
        sources = np.full(size, len(self))  # the empty text that is appended below
        sources[rows[self.filled]] = np.flatnonzero(self.filled)
        return Strings.joined([self, Strings.of([""])]).only(sources)

    def lower(self) -> "Strings":
        """Returns the texts with their ASCII letters in lower case."""
        return Strings(np.frombuffer(self.packed.tobytes().lower(), np.uint8), self.starts)

    def distinct(self, rows: Rows | slice = slice(None)) -> tuple[Rows, Numbers]:
        """Numbers the different texts in these rows, in the order in which they first occur.

        Returns where among the rows each number first occurs, and the number of each row.
        """
        starts = self.starts[:-1][rows]
        return number_spans(self.packed, starts, self.starts[1:][rows] - starts - 1)

    def split_at_last(self, mark: str) -> tuple["Strings", "Strings"]:
        """Returns what `str.rpartition` would give before the mark and after it, for each text."""
        starts, ends = self.starts[:-1], self.starts[1:] - 1
        marks = np.append(-1, np.flatnonzero(self.packed == ord(mark)))
        last = marks[marks.searchsorted(ends) - 1]
        before, after = np.maximum(last - starts, 0), ends - np.maximum(last + 1, starts)
        # The bytes of each text are those before its mark, the mark, those after, and a separator.
        lengths = np.column_stack([before, last >= starts, after, np.ones_like(after)]).ravel()

        def part(is_kept: list[bool], sizes: Rows) -> Strings:
            packed = self.packed[np.tile(is_kept, len(self)).repeat(lengths)]
            return Strings(packed, np.append(0, (sizes + 1).cumsum()).astype(np.int32))

        return part([True, False, False, True], before), part([False, False, True, True], after)

    def counts(self, is_counted: Mask) -> Rows:
        """Takes a truth value for each packed byte, and returns how many are true in each text."""
        return np.diff(np.flatnonzero(is_counted).searchsorted(self.starts))


def _place_type(packed: NDArray[np.uint8]) -> np.dtype[Any]:
    return np.promote_types(np.int32, np.min_scalar_type(-len(packed) - 1))


def in_blocks(items: Sliced, size: int) -> list[Sliced]:
    """Cuts the items into blocks of this size, and a last one that may be shorter."""
    return [cast(Sliced, items[first : first + size]) for first in range(0, len(items), size)]
