"""From a reader to explained picks: filter, score, adjust, spread, explain."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from recommender.blend import Blend, Weights
from recommender.corpus import Corpus
from recommender.filters import repeats, rules
from recommender.model import Goal, Pick, Ranking, Repo, Verdict
from recommender.reader import Reader
from recommender.scoring import Profile, Scorer, best
from recommender.snapshot import Snapshot


class Recommender:
    def __init__(
        self,
        snapshot: Snapshot,
        today: date,
        goal: Goal = Goal.STAR,
        weights: Weights | None = None,
    ) -> None:
        self.corpus = Corpus(snapshot, today, goal)
        self._scorers: dict[str, Scorer] = {"blend": Blend(self.corpus, weights)}

    def recommend(self, reader: Reader, limit: int) -> Ranking:
        corpus = self.corpus
        profile = Profile.of(corpus, reader)
        broken = [rule.broken for rule in (*rules(corpus, reader), *repeats(corpus, reader))]
        profile = replace(profile, eligible=profile.eligible & ~np.any(broken, axis=0))
        scores = self._scorer(reader.preferences.method).score(profile)
        if scores is None:
            return Ranking(())
        keep = profile.eligible[scores.rows]
        rows, values = scores.rows[keep], scores.values[keep]
        return Ranking(
            tuple(
                Pick(corpus.catalog.repo(rows[i]), float(values[i]), tuple(scores.explain(rows[i])))
                for i in best(values, limit)
            )
        )

    def why(self, reader: Reader, name: str) -> Verdict:
        row = self.corpus.catalog.find(name)
        if row is None:
            return Verdict("It was never seen.")
        return Verdict(self.rejection(reader, self.corpus.catalog.repo(row)) or "It was scored.")

    def wildcard(self, reader: Reader, beside: Sequence[Pick]) -> Pick | None:
        return None

    def successor(self, reader: Reader) -> Pick | None:
        return None

    def rejection(self, reader: Reader, repo: Repo) -> str | None:
        """Why this reader wants nothing to do with a repository, stored or not; else None."""
        alone = Corpus(Snapshot.of([repo]), self.corpus.today)
        return next((rule.sentence for rule in rules(alone, reader) if rule.broken[0]), None)

    def _scorer(self, method: str) -> Scorer:
        if method not in self._scorers:
            from recommender.methods import METHODS

            self._scorers[method] = METHODS[method].build(self.corpus)
        return self._scorers[method]
