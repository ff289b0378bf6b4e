"""Ways to hide some of what people did. Fitting weights and `nextstar evaluate` both use them."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from recommender.data.snapshot import Mask, Rows, Snapshot
from recommender.model import Goal

LEAST_HISTORY = 2  # repositories that a person must have left for a method to go on


@dataclass(frozen=True)
class Holdout:
    """Each mask has one value an interaction of the snapshot."""

    known: Mask
    answers: Mask  # hidden, and to be guessed
    today: date


def wanted(snapshot: Snapshot, goal: Goal) -> Mask:
    """The interactions that meet the goal, and so are worth guessing."""
    return np.isin(snapshot.interactions.kind, goal.kinds)


def by_time(snapshot: Snapshot, goal: Goal, cutoff: int, days: int) -> Holdout:
    """Stand on the day `cutoff`, and guess the days that follow."""
    day = snapshot.interactions.day
    later = day > cutoff
    answers = later & (day <= cutoff + days) & wanted(snapshot, goal)
    return Holdout(~later, answers, date.fromordinal(cutoff))


def from_each_list(
    snapshot: Snapshot,
    goal: Goal,
    today: date,
    *,
    share: float = 0,
    skip: int = 0,
    people: Rows | None = None,
) -> Holdout:
    """Hide a share, and at least one, of the list of each person who can spare it.

    Each list is shuffled in a fixed way, and its first `skip` repositories are passed over.
    """
    among = wanted(snapshot, goal)
    if people is not None:
        among &= np.isin(snapshot.interactions.person, people)
    first = first_of_each_link(snapshot, among)
    person = snapshot.interactions.person[first]
    turn = _shuffled_within(person) - np.searchsorted(person, person) - skip
    length = np.bincount(person)[person]
    drawn = (turn >= 0) & (turn < np.maximum((share * length).astype(int), 1))
    return _hiding(snapshot, goal, today, first[drawn & (length > LEAST_HISTORY)])


def fold(snapshot: Snapshot, goal: Goal, today: date, number: int, of: int) -> Holdout:
    """Cross-validation in which each repository's people are dealt evenly over the folds."""
    first = first_of_each_link(snapshot, wanted(snapshot, goal))
    folds = _shuffled_within(snapshot.interactions.repo[first]) % of
    return _hiding(snapshot, goal, today, first[folds == number])


def link_numbers(snapshot: Snapshot) -> Rows:
    """For each interaction, the number of its link. Those of one person and repository share it."""
    return np.cumsum(snapshot.interactions.firsts()) - 1


def first_of_each_link(snapshot: Snapshot, among: Mask) -> Rows:
    """The positions of these interactions, less any that repeats a link."""
    return np.flatnonzero(among)[np.diff(link_numbers(snapshot)[among], prepend=-1) > 0]


def _shuffled_within(groups: Rows) -> Rows:
    """Each element's position when sorted by group and, within a group, by a fixed draw."""
    order = np.argsort(groups + np.random.default_rng(0).random(len(groups)))
    positions = np.empty_like(order)
    positions[order] = np.arange(len(order))
    return positions


def _hiding(snapshot: Snapshot, goal: Goal, today: date, interactions: Rows) -> Holdout:
    # Every kind goes at once: a star that stayed would give away the contribution beside it.
    links = link_numbers(snapshot)
    hidden = np.isin(links, links[interactions], kind="table")
    return Holdout(~hidden, hidden & wanted(snapshot, goal), today)
