"""A column of texts, kept as the bytes that it came in. Most rows are never read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from recommender.data.word_search import WordSearch

SEPARATOR = "\x1f"  # control characters never reach the database


@dataclass(frozen=True)
class StringColumn:
    packed: bytes
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]

    @classmethod
    def split(cls, packed: bytes | None) -> "StringColumn":
        """From UTF-8 texts joined by the separator; None for no rows."""
        if packed is None:
            return cls(b"", np.empty(0, np.int32), np.empty(0, np.int32))
        cuts = np.flatnonzero(np.frombuffer(packed, np.uint8) == ord(SEPARATOR))
        bounds = np.concatenate([[-1], cuts, [len(packed)]], dtype=np.int32)
        return cls(packed, bounds[:-1] + 1, bounds[1:])

    @classmethod
    def of(cls, texts: Iterable[str]) -> "StringColumn":
        clean = [text.replace(SEPARATOR, " ") for text in texts]
        return cls.split(SEPARATOR.join(clean).encode() if clean else None)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, row: int) -> str:
        return self.packed[self.starts[row] : self.ends[row]].decode()

    def __iter__(self) -> Iterator[str]:
        if self._is_whole:
            return iter(self.packed.decode().split(SEPARATOR))
        spans = map(slice, self.starts.data, self.ends.data)
        return map(bytes.decode, map(self.packed.__getitem__, spans))

    @property
    def _is_whole(self) -> bool:
        """Whether its texts are all of the bytes, in order."""
        starts, ends = self.starts, self.ends
        spans_all = len(starts) and (starts[0], ends[-1]) == (0, len(self.packed))
        return bool(spans_all and (starts[1:] == ends[:-1] + 1).all())

    @property
    def filled(self) -> NDArray[np.bool_]:
        return self.ends > self.starts

    def mentioning(self, *phrases: str, whole: bool = True) -> NDArray[np.intp]:
        """The rows that have one of these words or phrases. Unless `whole`, it may go on."""
        offsets = self._search.offsets(phrases, whole=whole)
        rows, starts = self._by_start
        nth = np.searchsorted(starts, offsets, "right") - 1
        rows, offsets = rows[nth[nth >= 0]], offsets[nth >= 0]
        # The bytes may also hold texts that are not in this column.
        return np.unique(rows[offsets < self.ends[rows]])

    @cached_property
    def _search(self) -> WordSearch:
        return WordSearch(self.packed)

    @cached_property
    def _by_start(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        rows = np.flatnonzero(self.filled)
        rows = rows[np.argsort(self.starts[rows], kind="stable")]
        return rows, self.starts[rows].astype(np.intp)

    def after(self, mark: str) -> "StringColumn":
        """Each text from after its last `mark` on. The texts must lie in the order of the rows."""
        marks = np.flatnonzero(np.frombuffer(self.packed, np.uint8) == ord(mark))
        starts = self.starts.copy()
        starts[np.searchsorted(self.ends, marks)] = marks + 1
        return StringColumn(self.packed, starts, self.ends)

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


def project_names(names: Sequence[str]) -> StringColumn:
    """Repositories' names without their owners."""
    return StringColumn.split(SEPARATOR.join(names).encode() if names else None).after("/")
