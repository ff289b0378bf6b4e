"""Find equal texts in a whole column without decoding any."""

from secrets import randbits

import numpy as np
from numpy.typing import NDArray

from recommender.data.packed_bytes import read_at
from recommender.data.snapshot import Mask, Rows
from recommender.data.string_column import StringColumn

Prints = NDArray[np.uint64]

# Odd, and drawn anew in each process, so that nobody can make up a name with another's fingerprint.
_MIXER = randbits(64) | 1


def fingerprints(column: StringColumn, most_bytes: int | None = None) -> Prints:
    """A 64-bit hash of each text, the same for any case of its ASCII letters.

    With `most_bytes`, only so many of each text's first bytes count, and its length.
    """
    lengths = column.ends - column.starts
    prints, rows = lengths.astype(np.uint64), np.flatnonzero(lengths)
    for offset in range(0, most_bytes or lengths.max(initial=0), 8):
        left = lengths[rows] - offset
        beyond = (64 - 8 * np.minimum(left, 8)).astype(np.uint64)  # bits of the next text
        eight = read_at(column.packed, column.starts[rows] + offset, 8) << beyond >> beyond
        mixed = prints[rows] * _MIXER
        prints[rows] = (mixed ^ mixed >> 32) * _MIXER + eight
        rows = rows[left > 8]
    return prints


def first_rows(prints: Prints) -> Rows:
    """For each row, the first row that has its fingerprint."""
    order = np.argsort(prints)
    ordered = prints[order]
    runs = np.flatnonzero(np.diff(ordered, prepend=~ordered[:1]))
    firsts = np.empty_like(order)
    firsts[order] = np.repeat(np.minimum.reduceat(order, runs), np.diff(runs, append=len(order)))
    return firsts


def repeated(prints: Prints, among: Mask) -> Mask:
    """Which of these fingerprints occur more than once, and at least once `among` the chosen."""
    firsts = first_rows(prints)
    is_chosen = np.zeros(len(prints), bool)
    is_chosen[firsts[among]] = True
    found: Mask = (is_chosen & (np.bincount(firsts, minlength=len(prints)) > 1))[firsts]
    return found
