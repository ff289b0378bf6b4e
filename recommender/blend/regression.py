"""Two linear models of who predicts whom, both solved on the side of the people.

A database holds far fewer people than repositories, so a regression of the reader's list on
everyone else's is small. Each model gives every person a weight, and a repository's score is the
weighted vote of its fans.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from recommender.index.arrays import Entries, Floats, best_above
from recommender.index.corpus import Corpus
from recommender.scoring import Profile

MOST_PEOPLE = 2500  # those with the longest lists; solving takes the cube of this
SMALL = 600  # people; up to here, importing SciPy's faster inverse takes longer than it saves
RIDGE = 3.0  # times the mean squared length of a list
FAME_DAMPING = 0.25
LENGTH_DAMPING = 0.25
TASTES = 40
TASTE_SWEEPS = 4
DENSE_SHARE = 1 / 16  # of those people; above it, a dense product beats a sparse one


class Regression:
    """Get it with `corpus.shared_by_links(Regression)`."""

    def __init__(self, corpus: Corpus) -> None:
        lengths = corpus.activity
        self._people = np.sort(best_above(lengths, 0, MOST_PEOPLE))
        self._by_person = (lengths[self._people] + 5) ** -LENGTH_DAMPING
        self._by_repo = (corpus.popularity + 1) ** -FAME_DAMPING
        self._size = corpus.shape[0]
        fans = corpus.fans[:, self._people]
        fans.data *= self._by_person[fans.indices] * np.repeat(self._by_repo, np.diff(fans.indptr))
        self._gram = _gram(fans)

    def overlaps(self, profile: Profile, fans: Entries) -> Floats:
        """The reader's list times each other list: what both models start from.

        `fans` are the seeds' rows of `Corpus.fans`.
        """
        weights = profile.ratings * self._by_repo[profile.seeds] ** 2
        return fans.summed(weights, self._size)[self._people] * self._by_person

    def ease(self, overlaps: Floats, reader: int | None) -> Floats:
        """Ridge regression, which is EASE (Steck 2019) seen from the other side."""
        weights = _combine(overlaps, self._inverse)
        for own in np.flatnonzero(self._people == reader):
            # The reader's own list would explain itself. This is the exact solution without it.
            weights -= self._inverse[own] * (weights[own] / self._inverse[own, own])
        return self._everyone(weights)

    def tastes(self, overlaps: Floats) -> Floats:
        """The same regression on only the main directions of taste, which is PureSVD."""
        return self._everyone(self._directions @ (overlaps @ self._directions))

    @cached_property
    def _inverse(self) -> Floats:
        size = len(self._gram)
        ridge = RIDGE * np.trace(self._gram) / max(size, 1)
        return _inverted(self._gram + ridge * np.eye(size, dtype=np.float32))

    @cached_property
    def _directions(self) -> Floats:
        """The leading eigenvectors over the roots of their values, by subspace iteration."""
        rank = min(TASTES, len(self._gram) // 8)
        basis = np.random.default_rng(0).standard_normal((len(self._gram), 2 * rank), np.float32)
        for _ in range(TASTE_SWEEPS):
            basis = np.linalg.qr(self._gram @ basis).Q
        values, vectors = np.linalg.eigh(basis.T @ self._gram @ basis)
        keep = (np.arange(2 * rank) >= rank) & (values > 1e-4 * values.max(initial=0))
        directions: Floats = basis @ vectors[:, keep] / np.sqrt(values[keep])
        return directions

    def _everyone(self, weights: Floats) -> Floats:
        everyone = np.zeros(self._size, np.float32)
        everyone[self._people] = weights * self._by_person
        return everyone


def _inverted(matrix: Floats) -> Floats:
    if len(matrix) <= SMALL:
        return np.linalg.inv(matrix).astype(np.float32)
    from scipy.linalg import inv

    inverse: Floats = inv(matrix, assume_a="pos")
    return inverse


def _gram(fans: csr_array) -> Floats:
    counts = np.diff(fans.indptr)
    common = counts > max(fans.shape[1] * DENSE_SHARE, 1)
    # Most repositories have one fan, and so add only to the diagonal.
    head, tail = fans[common].toarray(), fans[~common & (counts > 1)]
    gram: Floats = head.T @ head + (tail.T @ tail).toarray()
    np.fill_diagonal(gram, np.bincount(fans.indices, fans.data**2, len(gram)))
    return gram


def _combine(weights: Floats, rows: NDArray[np.float32]) -> Floats:
    """`weights @ rows`, without reading the rows that a short list has no weight for."""
    used = np.flatnonzero(weights)
    return weights[used] @ rows[used] if len(used) * 4 < len(weights) else weights @ rows
