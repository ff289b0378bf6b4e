"""The collaborative evidence: several ways to weigh other people, whose stars then vote."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from recommender.blend.regression import Regression
from recommender.index.arrays import Floats, Rows, entries_of
from recommender.index.corpus import Corpus
from recommender.scoring import Profile

SHORT_LIST_PRIOR = 5  # links; keeps a person with two stars from being anyone's perfect match


class Everyone:
    """What all readers share."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.lengths = corpus.activity
        owners, links = corpus.owners, corpus.links
        self.owner_fans = csr_array(
            (corpus.ratings.data, (owners.codes[links.repo], links.person)),
            (len(owners), corpus.shape[0]),
        )
        np.minimum(self.owner_fans.data, 1, out=self.owner_fans.data)


class Voters:
    """Everyone, as one reader sees them. Each weighting has one value a person."""

    def __init__(self, everyone: Everyone, profile: Profile) -> None:
        corpus, regression = everyone.corpus, everyone.corpus.shared_by_links(Regression)
        self._everyone, self._seeds = everyone, profile.seeds
        people = corpus.shape[0]
        self.owned = corpus.owners.totals(profile.seeds, profile.ratings)

        # A shared star says more the rarer it is, and less the more the other person stars.
        rarity = np.maximum(corpus.popularity[profile.seeds], 1) ** -0.5
        self._fans = entries_of(corpus.fans, profile.seeds)
        shared = self._fans.summed(profile.ratings * rarity, people)
        owners = np.flatnonzero(self.owned > 0)
        owner_fans = entries_of(everyone.owner_fans, owners)
        devotion = np.minimum(self.owned[owners], 1) / np.sqrt(owner_fans.lengths + 1)
        root_lengths = np.sqrt(everyone.lengths + 1)
        followed = np.zeros(people, np.float32)
        followed[profile.follows] = 1
        overlaps = regression.overlaps(profile, self._fans)
        self.weights: dict[str, Floats] = {
            "neighbours": (shared / (everyone.lengths + SHORT_LIST_PRIOR)) ** 2,
            "niche": shared / root_lengths,
            "ease": regression.ease(overlaps, profile.person),
            "tastes": regression.tastes(overlaps),
            "owner fans": owner_fans.summed(devotion, people) / root_lengths,
            "follows": followed,
        }
        if profile.person is not None:
            for weights in self.weights.values():
                weights[profile.person] = 0

    @cached_property
    def in_common(self) -> Rows:
        """How many of the reader's seeds each person has in public."""
        corpus, fans = self._everyone.corpus, self._fans
        if corpus.public_fans is not corpus.fans:
            fans = entries_of(corpus.public_fans, self._seeds)
        return np.bincount(fans.columns, minlength=len(self._everyone.lengths))

    def rough_votes(self) -> Floats:
        """One value a repository of the catalog, good enough to draw up a short list."""
        shares = {"neighbours": 1, "niche": 1, "ease": 1, "owner fans": 1, "follows": 0.2}
        voters = np.zeros_like(self._everyone.lengths)
        for name, share in shares.items():
            weights = np.maximum(self.weights[name], 0)
            voters += weights * (share / (weights.sum() or 1))
        votes: Floats = voters @ self._everyone.corpus.ratings
        return votes

    def votes(self, rows: Rows) -> dict[str, Floats]:
        fans = self._everyone.corpus.fans[rows]
        votes = {name: np.maximum(fans @ weights, 0) for name, weights in self.weights.items()}
        # Not how many of the reader's kind have it, but how much of its following they are.
        votes["niche"] /= fans @ np.ones(fans.shape[1], np.float32) + 3
        return votes
