"""Sets of rows, as ascending arrays."""

import numpy as np
from numpy.typing import NDArray


def union(*sets: NDArray[np.intp]) -> NDArray[np.intp]:
    """As `np.unique` of them all, which hashes where sorting is several times faster."""
    rows = np.sort(np.concatenate(sets))
    is_new = np.ones(len(rows), bool)
    is_new[1:] = rows[1:] != rows[:-1]
    return rows[is_new]


def is_in(rows: NDArray[np.intp], ascending: NDArray[np.intp]) -> NDArray[np.bool_]:
    """As `np.isin`, which would sort both again."""
    return ascending.searchsorted(rows, "right") > ascending.searchsorted(rows)
