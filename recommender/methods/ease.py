"""EASE: each repository is regressed on all the others, in closed form."""

import numpy as np
from scipy.linalg import inv

from recommender.corpus import Corpus
from recommender.methods.features import led_by
from recommender.model import Reason
from recommender.scoring import Profile, Scores, best

MOST_REPOS = 5000  # the cost is cubic in this
RIDGE = 5.0  # times a repository's mean audience
NOISE = 1e-6


class Ease:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        # Someone with a single repository ties it to nothing.
        ratings = corpus.ratings[np.flatnonzero(np.diff(corpus.ratings.indptr) > 1)]
        audiences = ratings.sum(axis=0)
        self._rows = np.sort(best(audiences, min(MOST_REPOS, int((audiences > 0).sum()))))
        ratings = ratings[:, self._rows]
        gram = (ratings.T @ ratings).toarray()
        np.fill_diagonal(gram, gram.diagonal() + RIDGE * gram.trace() / max(len(gram), 1))
        self._weights = np.ascontiguousarray(inv(gram, overwrite_a=True))
        self._weights /= -self._weights.diagonal()
        np.fill_diagonal(self._weights, 0)

    def score(self, profile: Profile) -> Scores | None:
        seeds, mine, theirs = np.intersect1d(profile.seeds, self._rows, True, return_indices=True)
        if not len(seeds):
            return None
        ratings = profile.ratings[mine]
        values = ratings @ self._weights[theirs]

        def explain(row: int) -> list[Reason]:
            shares = ratings * self._weights[theirs, np.searchsorted(self._rows, row)]
            return [led_by(self._corpus, profile, "A regression predicts it from", seeds, shares)]

        return Scores(self._rows[values > NOISE], values[values > NOISE], explain)
