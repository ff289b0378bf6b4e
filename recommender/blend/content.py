"""The content evidence: the words of a reader's latest stars, and where to look for more."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Rows
from recommender.scoring import Profile, best_above, rows_named

SEEDS_READ = 200
LATELY_POWER = 4  # raising a rating to this power shortens its half-life as many times
SMOOTHING = 0.7


class Taste:
    """A reader's vocabulary, against that of the catalog."""

    def __init__(self, corpus: Corpus, profile: Profile) -> None:
        self._text = corpus.text
        self._likenesses: dict[int, Floats] = {}
        self.seeds, self.ratings = profile.strongest(SEEDS_READ)
        parents = corpus.catalog.parents.where(self.seeds)
        self.parents = rows_named(corpus, parents.where(parents.filled))  # of forks among them
        self.vectors = corpus.text.tfidf(self.seeds)
        # A like counts as today's star here, or one like would drown every star.
        capped = np.minimum(self.ratings, 1)
        recency = capped / capped.max(initial=1e-9)
        self.lately: Floats = recency**LATELY_POWER @ self.vectors

    def likeness(self, row: int) -> Floats:
        """The cosine of this repository's text with that of each of `seeds`."""
        if row not in self._likenesses:
            columns, weights = self._text.vector(row)
            vector = np.zeros(self._text.width, np.float32)
            vector[columns] = weights
            self._likenesses[row] = self.vectors @ vector[: self.vectors.shape[1]]
        return self._likenesses[row]

    def evidence(self, rows: Rows) -> dict[str, Floats]:
        vectors = self._text.tfidf(rows)
        terms, width = vectors.indices, vectors.shape[1]
        used = np.bincount(
            self.vectors.indices, np.repeat(self.ratings, np.diff(self.vectors.indptr)), width
        )
        expected = self._text.frequency(terms) * self.ratings.sum()
        lift = (used[terms] + SMOOTHING) / (expected + SMOOTHING)
        row_of = np.repeat(np.arange(len(rows)), np.diff(vectors.indptr))
        return {
            "words": np.bincount(row_of, vectors.data * np.log(lift), len(rows)).astype(np.float32),
            "lately": vectors @ _padded(self.lately, width),
        }


class TextIndex:
    """Repositories to search by text. None is read before the first search."""

    def __init__(self, corpus: Corpus, rows: Rows, promise: Floats) -> None:
        self._corpus, self.rows, self._promise = corpus, rows, promise

    @cached_property
    def _by_term(self) -> csr_array:
        return self._corpus.text.tfidf(self.rows).T.tocsr()

    def search(self, query: Floats, profile: Profile, limit: int) -> Rows:
        """The eligible ones that best match the term weights, the more promising first."""
        eligible = profile.eligible[self.rows]
        if not eligible.any():
            return self.rows[eligible]
        terms = np.flatnonzero(query[: self._by_term.shape[0]])
        match = query[terms] @ self._by_term[terms] * self._promise * eligible
        return self.rows[best_above(match, 0, limit)]


def _padded(weights: Floats, width: int) -> Floats:
    """Term weights from before the vocabulary grew to this width."""
    return np.concatenate([weights, np.zeros(width - len(weights), np.float32)])
