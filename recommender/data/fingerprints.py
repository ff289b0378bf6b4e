"""Find equal texts in a whole column without decoding any. The exact test is the caller's."""

import numpy as np
from numpy.typing import NDArray

from recommender.data.snapshot import Mask, Rows
from recommender.data.string_column import StringColumn

_LOWER_CASE = 0x2020202020202020
_WIDE_MIXER = 0x9E3779B97F4A7C15  # multiplying by it spreads eight bytes over the upper bits


def fingerprints(column: StringColumn) -> NDArray[np.uint64]:
    """A number a row, from its length, ends and middle. Equal texts, in any case, share one."""
    lengths = column.ends - column.starts
    beyond = (8 * (8 - np.minimum(lengths, 8))).astype(np.uint64)  # bits of the next text
    last = np.maximum(lengths, 8) - 8
    prints = lengths.astype(np.uint64)
    for offset in (0, last // 2, last):
        sample = (_eight_bytes(column, column.starts + offset) | _LOWER_CASE) << beyond
        prints = (prints ^ prints >> 32) * _WIDE_MIXER + sample
    return prints


def repeated(prints: NDArray[np.uint64], among: Mask) -> Rows:
    """Where these fingerprints occur more than once, and at least once `among` the chosen."""
    chosen = np.zeros(1 << 20, bool)
    slots = (prints * _WIDE_MIXER >> 44).astype(np.intp)
    chosen[slots[among]] = True
    rows = np.flatnonzero(chosen[slots])
    _, which, counts = np.unique(prints[rows], return_inverse=True, return_counts=True)
    return rows.compress(counts[which] > 1)


def _eight_bytes(column: StringColumn, places: NDArray[np.integer]) -> NDArray[np.uint64]:
    packed = column.packed.ljust(8)
    windows: NDArray[np.uint64] = np.ndarray(len(packed) - 7, "<u8", packed, strides=(1,))
    found: NDArray[np.uint64] = windows[np.minimum(places, len(windows) - 1)]
    near_end = np.flatnonzero(places >= len(windows))
    found[near_end] >>= (8 * (places[near_end] - len(windows) + 1)).astype(np.uint64)
    return found
