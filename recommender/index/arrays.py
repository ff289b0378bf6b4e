"""The kinds of array that the recommender passes around, and small operations on them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:  # building an index does not need SciPy, which is slow to load
    from scipy.sparse import csr_array

    from recommender.index.sparse_rows import SparseRows

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]
SmallCounts = NDArray[np.int8]

FEW = 100  # values; sorting so many more is quicker than first finding the best
SAMPLE_STEP = 16


def best(values: Floats, limit: int) -> Rows:
    """Returns the positions of the highest values, highest first."""
    if not 0 < limit < len(values) - FEW:
        return (-values).argsort(kind="stable")[:limit]
    top = np.flatnonzero(values >= np.partition(values, -limit)[-limit])
    return top[(-values[top]).argsort(kind="stable")[:limit]]


def best_above(values: Floats, least: float, limit: int) -> Rows:
    """Returns the positions of the highest values that are over `least`, highest first."""
    # Enough values reach the lowest of a sample's best, so the others need not be compared.
    sample = values[::SAMPLE_STEP]
    bar = np.partition(sample, -limit)[-limit] if 0 < limit < len(sample) else least
    return best_among(values, values >= bar if bar > least else values > least, limit)


def best_among(values: Floats, among: Mask, limit: int) -> Rows:
    """Returns the positions of the highest values where the mask is true, highest first."""
    places = np.flatnonzero(among)
    return places[best(values[places], limit)]


def scaled(values: Floats) -> Floats:
    """Divides the values by the highest of them."""
    return values / (values.max(initial=0) or 1)


def unit(vectors: Floats) -> Floats:
    """Scales each vector to length 1. A vector of zeros stays as it is."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


def union(*sets: Rows) -> Rows:
    """Returns every row of these sets once, ascending. It is faster than `np.unique`."""
    rows = np.sort(np.concatenate(sets))
    is_new = np.ones(len(rows), bool)
    is_new[1:] = rows[1:] != rows[:-1]
    return rows[is_new]


def is_in(rows: Rows, ascending: Rows) -> Mask:
    """Returns which rows are in the ascending array. It is faster than `np.isin`."""
    return ascending.searchsorted(rows, "right") > ascending.searchsorted(rows)


def spans(starts: NDArray[Any], lengths: NDArray[Any]) -> Rows:
    """Returns the positions in each span, one span after another."""
    positions: Rows = (starts - lengths.cumsum() + lengths).repeat(lengths)
    positions += np.arange(len(positions))
    return positions


def entries(matrix: csr_array | SparseRows, row: int) -> tuple[Rows, Floats]:
    """Returns one row's columns and values. It is far faster than indexing the matrix."""
    span = slice(matrix.indptr.item(row), matrix.indptr.item(row + 1))
    return matrix.indices[span], matrix.data[span]


class Entries(NamedTuple):
    """The stored values of some rows of a matrix, one row after another."""

    rows: Rows  # for each value, which of those rows it is in
    columns: NDArray[Any]
    values: Floats
    lengths: Rows  # for each row, how many values it has

    def summed(self, weights: NDArray[Any], width: int) -> Floats:
        """Returns the sum of the rows, each times its weight."""
        return np.bincount(self.columns, weights[self.rows] * self.values, width).astype(np.float32)

    def matrix(self, width: int) -> csr_array:
        from scipy.sparse import csr_array

        starts = np.concatenate([[0], self.lengths.cumsum()], dtype=np.int32)
        return csr_array((self.values, self.columns, starts), (len(self.lengths), width))


def entries_of(matrix: csr_array | SparseRows, rows: Rows) -> Entries:
    """For a few hundred rows, this is several times faster than indexing the matrix."""
    starts = matrix.indptr[rows]
    lengths = matrix.indptr[rows + 1] - starts
    places = spans(starts, lengths)
    owners = np.arange(len(rows)).repeat(lengths)
    return Entries(owners, matrix.indices.take(places), matrix.data.take(places), lengths)


def row_of_each(matrix: csr_array | SparseRows) -> Rows:
    """Returns the row of each stored value."""
    lengths = np.diff(matrix.indptr)
    return np.arange(len(lengths), dtype=matrix.indices.dtype).repeat(lengths)


def padded(values: NDArray[Any], size: int) -> NDArray[Any]:
    """Returns a copy of this size, with zeros after the last value."""
    return np.concatenate([values, np.zeros(size - len(values), values.dtype)])


def overwritten(values: NDArray[Any], rows: Rows, fresh: NDArray[Any]) -> NDArray[Any]:
    """Returns a copy with the fresh values in these rows, which may lie past the end."""
    copy = padded(values, max(len(values), rows.max(initial=-1) + 1))
    copy[rows] = fresh
    return copy
