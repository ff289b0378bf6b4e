"""The default method: one linear blend, whose terms are the reasons."""

import numpy as np

from recommender.blend.evidence import Evidence
from recommender.blend.fitting import Weights, fit
from recommender.blend.reasons import Explainer
from recommender.data.corpus import Corpus
from recommender.scoring import Profile, Scores


class Blend:
    def __init__(self, corpus: Corpus, weights: Weights | None = None) -> None:
        """Without weights, it fits its own."""
        self._corpus = corpus
        self.weights = weights or fit(corpus)

    def score(self, profile: Profile) -> Scores:
        evidence = Evidence(self._corpus, profile)
        terms = {name: weight * evidence.features[name] for name, weight in self.weights.items()}
        values = np.sum(list(terms.values()), axis=0)
        return Scores(evidence.rows, values, Explainer(evidence, terms), terms, log_odds=True)
