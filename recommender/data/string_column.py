"""A column of texts, kept as the bytes that it came in. Most rows are never read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from recommender.data.packed_bytes import byte_blocks
from recommender.data.rows import union
from recommender.data.word_search import WordSearch

SEPARATOR = "\x1f"  # control characters never reach the database
BLOCK = 5000  # rows that are decoded at once


@dataclass(frozen=True, eq=False)
class StringColumn:
    packed: bytes
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]

    @classmethod
    def split(cls, packed: bytes | None) -> "StringColumn":
        """From UTF-8 texts joined by the separator; None for no rows."""
        if packed is None:
            return cls(b"", np.empty(0, np.int32), np.empty(0, np.int32))
        bounds = np.concatenate([[-1], _offsets(packed, SEPARATOR), [len(packed)]], dtype=np.int32)
        return cls(packed, bounds[:-1] + 1, bounds[1:])

    @classmethod
    def of(cls, texts: Iterable[str]) -> "StringColumn":
        clean = [text.replace(SEPARATOR, " ") for text in texts]
        return cls.split(SEPARATOR.join(clean).encode(errors="replace") if clean else None)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, row: int) -> str:
        return self.packed[self.starts[row] : self.ends[row]].decode()

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(self._block, range(0, len(self), BLOCK)))

    def _block(self, first: int) -> Iterable[str]:
        starts, ends = self.starts[first : first + BLOCK], self.ends[first : first + BLOCK]
        if (starts[1:] == ends[:-1] + 1).all():  # they follow each other in the bytes
            return self.packed[starts[0] : ends[-1]].decode().split(SEPARATOR)
        return map(bytes.decode, map(self.packed.__getitem__, map(slice, starts.data, ends.data)))

    @property
    def filled(self) -> NDArray[np.bool_]:
        return self.ends > self.starts

    def mentioning(self, *phrases: str, whole: bool = True) -> NDArray[np.intp]:
        """The rows that have one of these words or phrases. Unless `whole`, it may go on."""
        if not len(offsets := self._search.offsets(phrases, whole=whole)):
            return np.empty(0, np.intp)
        rows, starts = self._by_start
        nth = np.searchsorted(starts, offsets, "right") - 1
        rows, offsets = rows[nth[nth >= 0]], offsets[nth >= 0]
        # The bytes may also hold texts that are not in this column.
        return union(rows[offsets < self.ends[rows]])

    @cached_property
    def _search(self) -> WordSearch:
        return WordSearch(self.packed)

    @cached_property
    def _by_start(self) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
        rows = np.flatnonzero(self.filled)
        rows = rows[np.argsort(self.starts[rows], kind="stable")]
        return rows, self.starts[rows]

    def cut_at(self, mark: str) -> tuple["StringColumn", "StringColumn"]:
        """What stands before each text's last `mark` and what after it, as `str.rpartition`."""
        marks = np.concatenate([[-1], _offsets(self.packed, mark)], dtype=np.int32)
        last = marks[np.searchsorted(marks, self.ends) - 1]
        return (
            StringColumn(self.packed, self.starts, np.maximum(last, self.starts)),
            StringColumn(self.packed, np.maximum(last + 1, self.starts), self.ends),
        )

    def count(self, mark: str) -> NDArray[np.intp]:
        """How often each text has this ASCII character."""
        marks = _offsets(self.packed, mark)
        return marks.searchsorted(self.ends) - marks.searchsorted(self.starts)

    def where(self, keep: NDArray[np.bool_] | NDArray[np.intp]) -> "StringColumn":
        return StringColumn(self.packed, self.starts[keep], self.ends[keep])

    def replaced(self, rows: NDArray[np.intp], texts: "StringColumn") -> "StringColumn":
        starts, ends = self.starts.copy(), self.ends.copy()
        earlier = self.packed + SEPARATOR.encode()
        starts[rows], ends[rows] = texts.starts + len(earlier), texts.ends + len(earlier)
        return StringColumn(earlier + texts.packed, starts, ends)

    def spread(self, rows: NDArray[np.intp], size: int) -> "StringColumn":
        """A longer column that has these texts in `rows`, and is empty elsewhere."""
        starts, ends = np.zeros((2, size), np.int32)
        starts[rows], ends[rows] = self.starts, self.ends
        return StringColumn(self.packed, starts, ends)


def _offsets(packed: bytes, mark: str) -> NDArray[np.intp]:
    return np.concatenate(
        [first + np.flatnonzero(block == ord(mark)) for first, block in byte_blocks(packed)]
    )
