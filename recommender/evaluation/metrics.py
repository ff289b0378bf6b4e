"""Score lists of picks against what was hidden."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log2, sqrt
from statistics import fmean, pstdev, stdev

# Each metric's key and heading, in the order of the table.
METRICS = {
    "precision": "Precision",
    "recall": "Recall",
    "ndcg": "NDCG",
    "hit_rate": "Hit rate",
    "coverage": "Coverage",
    "novelty": "Novelty",
}


@dataclass(frozen=True)
class Estimate:
    mean: float | None  # None when there was nothing to measure
    error: float | None  # the standard error; None from a single observation


@dataclass(frozen=True)
class ReaderResult:
    """One person's picks in one trial."""

    login: str
    picks: Sequence[str]
    hidden: frozenset[str]
    shares: Sequence[float]  # for each pick, the share of people who had it

    @property
    def hits(self) -> list[str]:
        return [pick for pick in self.picks if pick in self.hidden]


def summarise(outcomes: Sequence[ReaderResult], limit: int, repos: int) -> dict[str, Estimate]:
    """Every metric, for lists of `limit` picks out of `repos` repositories."""
    units = _independent(outcomes)
    measured = [[_measure(outcome, limit) for outcome in unit] for unit in units]
    return {
        metric: _coverage(units, repos)
        if metric == "coverage"
        else _estimate([row[metric] for row in rows if metric in row] for rows in measured)
        for metric in METRICS
    }


def _independent(outcomes: Sequence[ReaderResult]) -> list[list[ReaderResult]]:
    """One person's trials resemble each other, so they count once, unless there is nobody else."""
    by_person = defaultdict(list)
    for outcome in outcomes:
        by_person[outcome.login].append(outcome)
    return list(by_person.values()) if len(by_person) > 1 else [[each] for each in outcomes]


def _measure(outcome: ReaderResult, limit: int) -> dict[str, float]:
    gains = [1 / log2(place + 2) for place in range(limit)]
    found = [gains[place] for place, pick in enumerate(outcome.picks) if pick in outcome.hidden]
    measured = {
        "precision": len(found) / limit,  # a short list earns nothing for its empty places
        "recall": len(found) / len(outcome.hidden),
        "ndcg": sum(found) / sum(gains[: len(outcome.hidden)]),
        "hit_rate": float(bool(found)),
    }
    if outcome.picks:
        measured["novelty"] = fmean(log2(1 / share) for share in outcome.shares)
    return measured


def _estimate(units: Iterable[Sequence[float]]) -> Estimate:
    means = [fmean(values) for values in units if values]
    return Estimate(
        fmean(means) if means else None, stdev(means) / sqrt(len(means)) if len(means) > 1 else None
    )


def _coverage(units: Sequence[Sequence[ReaderResult]], repos: int) -> Estimate:
    """The share of repositories picked for anybody. It is no mean, so its error is a jackknife."""
    lists = [{pick for outcome in unit for pick in outcome.picks} for unit in units]
    times = Counter(pick for picks in lists for pick in picks)
    only_theirs = [sum(times[pick] == 1 for pick in picks) / repos for picks in lists]
    error = pstdev(only_theirs) * sqrt(len(lists) - 1) if len(lists) > 1 else None
    return Estimate(len(times) / repos, error)
