"""Draws the line between the answers that do the job and their neighbours.

A score only orders the candidates of one question. The signs here add up to the log odds that a
candidate does the job, which mean the same whatever the question. The command that fits the terms
fits these too, on close substitutes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.index.arrays import Floats, Mask, Rows, best_among
from recommender.index.meaning import without_boilerplate
from recommender.search.evidence import Evidence
from recommender.search.ranker import LEADERS, scores
from recommender.search.terms import TERMS, is_other_kind, like_leaders

CONTENDERS = 24  # no others are judged
MARGIN, LOWEST_BAR, HIGHEST_BAR = 1.25, 0, 1.1  # in log odds; the bars are chances of 50% and 75%
DEEPEST = 2  # in log odds; all that are further below the line count alike
BEHIND = 1.5  # in score
KNOWN = 0.75  # the standing of some 3,000 stars; more fame is no sign that it does the job


@dataclass(frozen=True)
class Contest:
    """The best of the candidates that could do the job at all, best first."""

    evidence: Evidence
    places: Rows  # in the evidence's rows
    behind: Floats  # how far each one's score is below the first's

    @classmethod
    def of(cls, e: Evidence) -> "Contest":
        total, is_writing = scores(e), is_other_kind(e)
        if e.search.query.case is None and len(total):  # if the best is, reading is sought
            is_writing &= ~is_writing[total.argmax()]
        is_unfit = e.add_ons | is_writing | e.goes_the_other_way
        places = best_among(total, e.is_usable & ~is_unfit, CONTENDERS)
        return cls(e, places, total[places[:1]] - total[places])

    @cached_property
    def vectors(self) -> Floats:
        """What each one does, by its own words and by those of the lists."""
        e = self.evidence
        return e.search.votes.with_what_is_said(e.rows[self.places], e.vectors[self.places])


class Sign(NamedTuple):
    name: str
    weight: float
    value: Callable[[Contest], NDArray[Any]]  # one number for each contender


def _of(value: Callable[[Evidence], NDArray[Any]]) -> Callable[[Contest], NDArray[Any]]:
    return lambda contest: value(contest.evidence)[contest.places]


def _closer_than_most(contest: Contest) -> Floats:
    e = contest.evidence
    return np.asarray(contest.vectors @ e.search.query.meaning - np.median(e.closeness))


def _like_the_best(contest: Contest) -> Floats:
    jobs = without_boilerplate(contest.evidence.model, contest.vectors)
    return like_leaders(jobs, np.arange(len(jobs))[:LEADERS])


def _has_same_owner(e: Evidence) -> Mask:
    """What a project's makers also publish goes with it, and seldom replaces it."""
    case, owners = e.search.query.case, e.corpus.owners.codes
    return np.asarray(owners[e.rows] == (-1 if case is None else owners[case]))


def _term(name: str, weight: float) -> Sign:
    [term] = (each for each in TERMS if each.name == name)
    return Sign(name, weight, _of(term.value))


SIGNS = (
    Sign("any answer", -5.4, lambda contest: np.ones(len(contest.places))),
    Sign("place", -0.79, lambda contest: np.log1p(np.arange(len(contest.places)))),
    Sign("closer than most", 2.6, _closer_than_most),
    Sign("like the best", 4.15, _like_the_best),
    Sign("keywords", 1.05, _of(lambda e: e.has_or_is_given_keyword @ e.search.worths)),
    Sign("same owner", -1.55, _of(_has_same_owner)),
    Sign("known", 3.35, _of(lambda e: np.minimum(e.standing, KNOWN))),
    _term("phrase", 0.56),
    _term("words of the best", 1.5),
    _term("listed beside it", 1),
    _term("listed by the best", 0.7),
    _term("long name", -0.3),
)


def bar_for(odds: Floats) -> float:
    """Where little is known even of the likeliest, those that come near it pass too."""
    return float(np.clip(odds.max() - MARGIN, LOWEST_BAR, HIGHEST_BAR))


def heights(e: Evidence, is_plain: Mask) -> Floats:
    """Returns how far above the line each candidate is. A neighbour's height is negative.

    `is_plain` marks those whose own words say that they do the job. The best of them is never below
    the line, since a rare job has no crowd of rivals to vouch for it. Nor are those that score
    nearly as well, if the model or the lists are lacking.
    """
    contest, found = Contest.of(e), np.full(len(e.rows), -np.inf, np.float32)
    if e.search.query.model and len(contest.places):
        odds = np.sum([sign.weight * sign.value(contest) for sign in SIGNS], axis=0)
        found[contest.places] = odds - bar_for(odds)
    is_plain = is_plain[contest.places]
    is_informed = e.search.query.model and e.search.findings.lists
    furthest = contest.behind[is_plain].min(initial=np.inf) + (0 if is_informed else BEHIND)
    lifted = contest.places[is_plain & (contest.behind <= furthest)]
    found[lifted] = found[lifted].clip(0)
    # Only what the lists say makes the odds a better order than the score for neighbours too.
    return found.clip(-DEEPEST) if is_informed else np.where(found < 0, -DEEPEST, found)
