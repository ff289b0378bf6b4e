"""Cut a snapshot into what a method may see and what it must guess."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from recommender.data.snapshot import Mask, Rows, Snapshot
from recommender.model import Goal

LEAST_HISTORY = 2  # repositories that a person must have left for a method to go on


@dataclass(frozen=True)
class Trial:
    known: Snapshot
    today: date
    hidden: Mapping[str, frozenset[str]]  # by login: the names of the repositories to guess


def wanted(snapshot: Snapshot, goal: Goal) -> Mask:
    """The interactions that meet the goal, and so are worth guessing."""
    return np.isin(snapshot.interactions.kind, goal.kinds)


def in_time(snapshot: Snapshot, goal: Goal, end: int, days: int, rounds: int) -> Iterator[Trial]:
    """Stand `days` before the day `end` and guess what came next; each round steps back again."""
    day = snapshot.interactions.day
    for back in range(rounds):
        closes = end - back * days
        cutoff = closes - days
        if cutoff < 1:
            return
        later = day > cutoff
        answers = later & (day <= closes) & wanted(snapshot, goal)
        yield _trial(snapshot, goal, date.fromordinal(cutoff), ~later, answers)


def leave_one_out(snapshot: Snapshot, goal: Goal, today: date, rounds: int) -> Iterator[Trial]:
    """Hide one repository of each person who can spare it; another one in each round."""
    person = snapshot.interactions.person
    pairs, first = _pairs(snapshot, wanted(snapshot, goal))
    owner = person[first]
    turn = _places(owner) - np.searchsorted(owner, owner)
    can_spare = np.bincount(owner)[owner] > LEAST_HISTORY
    for current in range(rounds):
        yield _hiding(snapshot, goal, today, pairs[can_spare & (turn == current)])


def folds(snapshot: Snapshot, goal: Goal, today: date, rounds: int) -> Iterator[Trial]:
    """Cross-validation in which each repository's people are dealt evenly over the folds."""
    pairs, first = _pairs(snapshot, wanted(snapshot, goal))
    fold = _places(snapshot.interactions.repo[first]) % rounds
    for current in range(rounds):
        yield _hiding(snapshot, goal, today, pairs[fold == current])


def _keys(snapshot: Snapshot) -> Rows:
    """One number for each interaction's person and repository."""
    return snapshot.interactions.person * len(snapshot.catalog) + snapshot.interactions.repo


def _pairs(snapshot: Snapshot, among: Mask) -> tuple[Rows, Rows]:
    """The distinct keys of these interactions, and where each first occurs."""
    pairs, first = np.unique(_keys(snapshot)[among], return_index=True)
    return pairs, np.flatnonzero(among)[first]


def _places(groups: Rows) -> Rows:
    """Each element's place when sorted by group and, within a group, by a fixed draw."""
    draw = np.random.default_rng(0).random(len(groups))
    return np.argsort(np.lexsort((draw, groups)))


def _hiding(snapshot: Snapshot, goal: Goal, today: date, pairs: Rows) -> Trial:
    # Every kind goes at once: a star that stayed would give away the contribution beside it.
    hidden = np.isin(_keys(snapshot), pairs)
    return _trial(snapshot, goal, today, ~hidden, hidden & wanted(snapshot, goal))


def _trial(snapshot: Snapshot, goal: Goal, today: date, known: Mask, answers: Mask) -> Trial:
    every, keys = snapshot.interactions, _keys(snapshot)
    done = known & wanted(snapshot, goal) if goal is Goal.CONTRIBUTE else known
    history = np.bincount(every.person[_pairs(snapshot, known)[1]], minlength=len(snapshot.people))
    answers = answers & (history[every.person] >= LEAST_HISTORY) & ~np.isin(keys, keys[done])
    hidden: dict[str, set[str]] = {}
    for person, repo in zip(every.person[answers], every.repo[answers], strict=True):
        hidden.setdefault(snapshot.people[person], set()).add(snapshot.catalog.names[repo])
    return Trial(
        _without_hindsight(snapshot.keeping(known), today),
        today,
        {login: frozenset(repos) for login, repos in hidden.items()},
    )


def _without_hindsight(snapshot: Snapshot, today: date) -> Snapshot:
    """Forget what the catalog learnt from the hidden interactions or since.

    A repository that nobody is known to have is there only because somebody came to have it.
    """
    unborn = snapshot.catalog.created > today.toordinal()
    had = np.bincount(snapshot.interactions.repo, minlength=len(unborn)) > 0
    known = snapshot.within(had & ~unborn)
    return replace(known, catalog=known.catalog.without_hindsight())
