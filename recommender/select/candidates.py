"""One method's scores for one reader, steered, spread and ready to be explained."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Mask, Rows
from recommender.model import Pick
from recommender.scoring import Profile, Scores, best
from recommender.select.filters import Rule
from recommender.select.steering import Answers
from recommender.select.variety import spread

CANDIDATES = 1000  # of a method's best, that the reader's answers may reorder
SPREAD_AMONG = 60
MOST_REASONS = 3
LOG_ODDS_OF_THE_TOP = 2.0  # about what parts the blend's first pick from its fiftieth


class Candidates:
    """Places are positions in `rows`."""

    def __init__(self, corpus: Corpus, profile: Profile, scores: Scores, stand_in: bool) -> None:
        self.stand_in = stand_in  # the scores are not those of the method asked for
        self._corpus, self._profile, self._explain = corpus, profile, scores.explain
        self._unit = 1.0 if scores.log_odds else _unit(scores.values[profile.eligible[scores.rows]])
        adjustments = {
            name: self._unit * values[scores.rows] for name, values in profile.adjustments.items()
        }
        values = scores.values + sum(adjustments.values())
        unseen = corpus.exists[scores.rows] & ~np.isin(scores.rows, corpus.done_by(profile.person))
        kept = np.unique(
            np.concatenate(
                [
                    _best_of(values, unseen, CANDIDATES),
                    _best_of(values, profile.eligible[scores.rows], CANDIDATES),
                    np.flatnonzero(np.isin(scores.rows, profile.asked)),
                ]
            )
        )
        self.rows: Rows = scores.rows[kept]
        self._answers = Answers(corpus, profile, self.rows)
        own = scores.terms or {profile.preferences.method: scores.values}
        self.terms = {name: part[kept] for name, part in {**own, **adjustments}.items()}
        self.terms |= {name: self._unit * part for name, part in self._answers.terms.items()}
        self.values: Floats = values[kept] + self._unit * sum(self._answers.terms.values())

    def order(self, among: Mask | None = None) -> Iterator[tuple[int, float]]:
        """The eligible places, best first, each with what it paid for resembling those above."""
        eligible = self._profile.eligible[self.rows]
        ranked = _best_of(
            self.values, eligible if among is None else eligible & among, len(eligible)
        )
        top, floor = ranked[:SPREAD_AMONG], np.inf
        for place, paid in spread(self._corpus, self.rows[top], self.values[top], self._unit):
            floor = self.values[top[place]] - paid
            yield int(top[place]), paid
        # Beyond the top, each pays just enough to stay below it.
        for place in ranked[SPREAD_AMONG:].tolist():
            yield place, max(float(self.values[place] - floor), 0)

    def picks(self, among: Mask | None = None) -> Iterator[Pick]:
        """Best first. What no reason can be given for is no pick."""
        picks = (self.pick(place, paid) for place, paid in self.order(among))
        return (pick for pick in picks if pick.reasons)

    def pick(self, place: int, paid: float = 0) -> Pick:
        row = int(self.rows[place])
        terms = {name: float(part[place]) for name, part in self.terms.items()} | {"variety": -paid}
        asked_for = self._answers.reasons(place)
        named = {name for reason in asked_for for name in reason.repos}
        found = (reason for reason in self._explain(row) if named.isdisjoint(reason.repos))
        return Pick(
            self._corpus.catalog.repo(row),
            float(self.values[place]) - paid,
            tuple(islice(chain(asked_for, found), MOST_REASONS)),
            {name: value for name, value in terms.items() if value},
        )

    def left_out(self, rules: Sequence[Rule], limit: int) -> dict[str, int]:
        """How many that each rule removed would otherwise have been among the first `limit`."""
        eligible = _best_of(self.values, self._profile.eligible[self.rows], limit)
        bar = self.values[eligible[-1]] if 0 < limit == len(eligible) else -np.inf
        near = self.rows[self.values > bar]
        counts: Counter[str] = Counter()
        for rule in rules:
            counts[rule.label] += int(rule.broken[near].sum())
            near = near[~rule.broken[near]]
        return {label: count for label, count in counts.most_common() if count and label}


def _best_of(values: Floats, among: Mask, limit: int) -> Rows:
    places = np.flatnonzero(among)
    return places[best(values[places], limit)]


def _unit(values: Floats) -> float:
    """What one log-odd is worth on a method's own scale."""
    top = values[best(values, 50)]
    if not len(top):
        return 1.0
    return float(top[0] - top[-1] or abs(top[0]) or 1) / LOG_ODDS_OF_THE_TOP
