"""A column of texts, kept as the bytes that it came in. Most rows are never read."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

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
        spans = map(slice, self.starts.data, self.ends.data)
        return map(bytes.decode, map(self.packed.__getitem__, spans))

    @property
    def filled(self) -> NDArray[np.bool_]:
        return self.ends > self.starts

    def containing(self, pattern: bytes) -> NDArray[np.bool_]:
        """Which texts match somewhere, once their ASCII letters are in lower case."""
        places = [match.start() for match in re.finditer(pattern, self._lower_case)]
        return np.searchsorted(places, self.starts) < np.searchsorted(places, self.ends)

    @cached_property
    def _lower_case(self) -> bytes:
        return self.packed.lower()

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
