"""Narrow a whole column of texts down to a few rows, without decoding any of it.

A regular expression over 137,000 descriptions takes seconds. These take milliseconds, and leave
the exact test to the caller.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from recommender.data.snapshot import Mask, Rows
from recommender.data.string_column import StringColumn

STEM_BYTES = 7  # wherever so many bytes start, they cover one aligned group of four
_LOWER_CASE = 0x2020202020202020
# Multiplying by these spreads four or eight bytes over the upper bits (Fibonacci hashing).
_MIXER, _WIDE_MIXER = 0x9E3779B1, 0x9E3779B97F4A7C15
_BLOCK = 1 << 16  # groups of four; a block stays in the processor's cache


def rows_containing(column: StringColumn, stems: Iterable[str]) -> Rows:
    """The rows that hold the first seven bytes of one of these stems, in any letter case."""
    wanted = np.array([_number(stem.encode()[:STEM_BYTES]) for stem in stems], np.uint64)
    telling = np.zeros(1 << 16, bool)
    for offset in range(4):
        telling[_hash((wanted >> 8 * offset).astype(np.uint32))] = True

    groups = np.frombuffer(column.packed, "<u4", len(column.packed) // 4)
    blocks = np.array_split(groups, 1 + len(groups) // _BLOCK)
    likely = 4 * np.flatnonzero(np.concatenate([telling.take(_hash(block)) for block in blocks]))
    places = (likely[:, None] - np.arange(3, -1, -1)).ravel()
    places = places[places >= 0]
    found = (_eight_bytes(column, places) | _LOWER_CASE) & (1 << 8 * STEM_BYTES) - 1
    places = places[np.isin(found, wanted, kind="sort")]

    # The bytes may also hold texts that are no longer in the column.
    filled = np.flatnonzero(column.filled)
    nth = np.searchsorted(column.starts[filled], places, "right") - 1
    rows, places = filled[nth[nth >= 0]], places[nth >= 0]
    return np.unique(rows[places < column.ends[rows]])


def fingerprints(column: StringColumn) -> NDArray[np.uint64]:
    """A number a row, from its length and middle bytes. Equal texts, in any case, share one."""
    lengths = (column.ends - column.starts).astype(np.uint64)
    beyond = 8 * (8 - np.minimum(lengths, 8))  # bits that belong to the next text
    middles = column.starts + (np.maximum(lengths, 8) - 8 >> 1).astype(np.int32)
    middle = (_eight_bytes(column, middles) | _LOWER_CASE) << beyond
    return np.asarray(middle + lengths, np.uint64)


def repeated(prints: NDArray[np.uint64], among: Mask) -> Rows:
    """Where these fingerprints occur more than once, and at least once `among` the chosen."""
    chosen = np.zeros(1 << 20, bool)
    slots = (prints * _WIDE_MIXER >> 44).astype(np.intp)
    chosen[slots[among]] = True
    rows = np.flatnonzero(chosen[slots])
    _, which, counts = np.unique(prints[rows], return_inverse=True, return_counts=True)
    return rows.compress(counts[which] > 1)


def _number(stem: bytes) -> int:
    assert len(stem) == STEM_BYTES, f"{stem!r} is too short to be found"
    return int.from_bytes(bytes(byte | 0x20 for byte in stem), "little")


def _hash(groups: NDArray[np.uint32]) -> NDArray[np.uint32]:
    return (groups | np.uint32(_LOWER_CASE >> 32)) * np.uint32(_MIXER) >> np.uint32(16)


def _eight_bytes(column: StringColumn, places: NDArray[np.integer]) -> NDArray[np.uint64]:
    packed = column.packed.ljust(8)
    windows: NDArray[np.uint64] = np.ndarray(len(packed) - 7, "<u8", packed, strides=(1,))
    found: NDArray[np.uint64] = windows[np.minimum(places, len(windows) - 1)]
    near_end = np.flatnonzero(places >= len(windows))
    found[near_end] >>= (8 * (places[near_end] - len(windows) + 1)).astype(np.uint64)
    return found
