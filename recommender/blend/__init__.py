"""The default method: one linear blend, whose terms are the reasons."""

from collections.abc import Mapping

import numpy as np

from recommender.corpus import Corpus
from recommender.scoring import Profile, Scores
from recommender.wording import about_people

Weights = Mapping[str, float]


class Blend:
    def __init__(self, corpus: Corpus, weights: Weights | None = None) -> None:
        self.corpus = corpus

    def score(self, profile: Profile) -> Scores:
        corpus = self.corpus
        alike = corpus.ratings @ profile.vector() / np.sqrt(1 + corpus.ratings.sum(axis=1))
        if profile.person is not None:
            alike[profile.person] = 0
        votes = corpus.fans @ alike + corpus.trend / 1000
        return Scores.positive(
            votes, lambda row: [about_people(corpus, corpus.fans[[row]].indices, "here", row)]
        )
