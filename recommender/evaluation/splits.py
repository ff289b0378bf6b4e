"""Cut a snapshot into what a method may see and what it must guess."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from recommender.data import holdout
from recommender.data.snapshot import Snapshot
from recommender.model import Goal


@dataclass(frozen=True)
class Trial:
    known: Snapshot
    today: date
    hidden: Mapping[str, frozenset[str]]  # by login: the names of the repositories to guess


def in_time(snapshot: Snapshot, goal: Goal, end: int, days: int, rounds: int) -> Iterator[Trial]:
    """Stand `days` before the day `end` and guess what came next; each round steps back again."""
    for cutoff in range(end - days, 0, -days)[:rounds]:
        yield _trial(snapshot, goal, holdout.by_time(snapshot, goal, cutoff, days))


def leave_one_out(snapshot: Snapshot, goal: Goal, today: date, rounds: int) -> Iterator[Trial]:
    """Hide one repository of each person who can spare it; another one in each round."""
    for number in range(rounds):
        yield _trial(snapshot, goal, holdout.from_each_list(snapshot, goal, today, skip=number))


def folds(snapshot: Snapshot, goal: Goal, today: date, rounds: int) -> Iterator[Trial]:
    for number in range(rounds):
        yield _trial(snapshot, goal, holdout.fold(snapshot, goal, today, number, rounds))


def _trial(snapshot: Snapshot, goal: Goal, split: holdout.Holdout) -> Trial:
    every, links = snapshot.interactions, holdout.link_numbers(snapshot)
    done = split.known & holdout.wanted(snapshot, goal) if goal is Goal.CONTRIBUTE else split.known
    known_links = holdout.first_of_each_link(snapshot, split.known)
    history = np.bincount(every.person[known_links], minlength=len(snapshot.people))
    answers = split.answers & (history[every.person] >= holdout.LEAST_HISTORY)
    answers &= ~np.isin(links, links[done])
    hidden: dict[str, set[str]] = {}
    for person, repo in zip(every.person[answers], every.repo[answers], strict=True):
        hidden.setdefault(snapshot.people[person], set()).add(snapshot.catalog.names[repo])
    return Trial(
        _without_hindsight(snapshot.keeping(split.known), split.today),
        split.today,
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
