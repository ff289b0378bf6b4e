"""A snapshot as of one date, with the pieces that scorers share, each made on first use."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any, TypeVar, cast
from weakref import proxy

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from recommender.data.groups import Groups
from recommender.data.languages import language_key
from recommender.data.snapshot import Floats, Interactions, Mask, Rows, Snapshot
from recommender.data.tfidf import TfIdf
from recommender.model import Goal, Kind

T = TypeVar("T")

TASTE_HALF_LIFE = 365  # days
TREND_HALF_LIFE = 120
UNDATED_AGE = 365  # how much older than the average dated interaction an undated one counts
# What a star, a watch, a contribution and a dependency say about each goal. Dependencies come
# by the dozen, and many are chosen by habit, so one says less about taste than a star does.
KIND_STRENGTH = {Goal.STAR: (1.0, 1.0, 1.0, 0.6), Goal.CONTRIBUTE: (0.3, 0.5, 1.0, 0.3)}


class Corpus:
    """Matrices are people by repositories, float32 CSR, and must not be changed in place."""

    def __init__(self, snapshot: Snapshot, today: date, goal: Goal = Goal.STAR) -> None:
        self.snapshot = snapshot.until(today)
        self.catalog = snapshot.catalog
        self.today = today
        self.day = today.toordinal()
        self.goal = goal
        self.shape = len(snapshot.people), len(snapshot.catalog)
        self._shared: dict[Callable[[Corpus], Any], Any] = {}

    def rewound(self, keep: Mask, today: date) -> "Corpus":
        """The world on an earlier day, with only these of the snapshot's interactions."""
        known = replace(self.snapshot.keeping(keep), catalog=self.catalog.without_hindsight())
        past = Corpus(known, today, self.goal)
        past.owners, past.languages, past.text = self.owners, self.languages, self.text
        return past

    def shared(self, build: Callable[["Corpus"], T]) -> T:
        """`build(self)`, made once however many scorers ask for it."""
        if build not in self._shared:
            # Held weakly, or the two would keep each other and all their memory alive.
            self._shared[build] = build(proxy(self))
        return cast(T, self._shared[build])

    @cached_property
    def links(self) -> Interactions:
        """One interaction a person and repository: a contribution, else a watch, else a star.

        A dependency is the link only where it stands alone; `dependencies_of` has them all.
        """
        every = self.snapshot.interactions
        hidden = (every.kind == Kind.DEPENDENCY) & ~every.firsts()
        every = every.where(~hidden) if hidden.any() else every
        last = np.roll(every.firsts(), -1)
        return every if last.all() else every.where(last)

    @cached_property
    def _starts(self) -> Rows:
        return np.searchsorted(self.links.person, np.arange(self.shape[0] + 1))

    def span(self, person: int | None) -> slice:
        """Where a person's links are, in `links` and in the data of every matrix."""
        return slice(0) if person is None else slice(*self._starts[person : person + 2])

    def find_links(self, people: ArrayLike, rows: ArrayLike) -> Rows:
        """Where in `links` these people's links to these repositories are. They must exist."""
        return np.searchsorted(
            self._keys, np.asarray(people, np.intp) * self.shape[1] + np.asarray(rows, np.intp)
        )

    @cached_property
    def _keys(self) -> Rows:
        return self.links.person * self.shape[1] + self.links.repo

    def matrix(self, values: Floats) -> csr_array:
        """The matrix with these values, one a link."""
        return csr_array((values.astype(np.float32), self.links.repo, self._starts), self.shape)

    @cached_property
    def ages(self) -> Floats:
        """Each link's age in days. Where nothing is dated, all are equally new."""
        ages = self.day - self.links.day
        dated = ~np.isnan(ages)
        guess = ages[dated].mean() + UNDATED_AGE if dated.any() else 0
        return np.where(dated, ages, guess).astype(np.float32)

    def decay(self, half_life: float) -> Floats:
        # The floor keeps the oldest links from vanishing in float32.
        return np.asarray(np.exp2(-np.minimum(self.ages / half_life, 30)), np.float32)

    @cached_property
    def strengths(self) -> Floats:
        """Each link's strength by kind and count, whatever its age."""
        by_kind = np.array(KIND_STRENGTH[self.goal], np.float32)[self.links.kind]
        return (by_kind * (1 + np.log10(np.maximum(self.links.count, 1)) / 4)).astype(np.float32)

    @cached_property
    def touched(self) -> csr_array:
        """1 where a person has starred, watched, contributed or depends."""
        return self.matrix(np.ones(len(self.links), np.float32))

    @cached_property
    def ratings(self) -> csr_array:
        """The strength of each link by kind, count and age. A star made today is 1."""
        return self.matrix(self.strengths * self.decay(TASTE_HALF_LIFE))

    @cached_property
    def fans(self) -> csr_array:
        """`ratings` as repositories by people."""
        return self.ratings.T.tocsr()

    @cached_property
    def popularity(self) -> Floats:
        """How many people here have touched each repository."""
        return self.per_repo()

    @cached_property
    def trend(self) -> Floats:
        """Popularity in which recent interactions count most."""
        return self.per_repo(self.decay(TREND_HALF_LIFE))

    def per_repo(self, values: Floats | None = None) -> Floats:
        """The sum of these values, one a link, for each repository."""
        return np.bincount(self.links.repo, values, self.shape[1]).astype(np.float32)

    @cached_property
    def exists(self) -> Mask:
        """False for repositories created after today."""
        return ~(self.catalog.created > self.day)

    @cached_property
    def owners(self) -> Groups:
        return Groups.of(self.catalog.owners)

    @cached_property
    def projects(self) -> Groups:
        """Repositories of the same name, whoever owns them."""
        return Groups.of(self.catalog.projects)

    @cached_property
    def languages(self) -> Groups:
        return Groups.of(self.catalog.languages).merged(language_key)

    @cached_property
    def text(self) -> TfIdf:
        return TfIdf(self.catalog)

    @cached_property
    def tagged(self) -> Mask:
        """Which repositories have any topics."""
        return self.catalog.topics.filled

    def about(self, topics: Iterable[str]) -> Mask:
        """Which repositories have one of these topics or, having no topics, mention one."""
        found = np.zeros(self.shape[1], bool)
        for topic in topics:
            mentions = self.text.mentioning(topic)
            label = "-".join(topic.lower().split())
            for row in np.flatnonzero(mentions & self.tagged).tolist():
                mentions[row] = label in self.catalog.topics[row].split()
            found |= mentions
        return found

    @cached_property
    def fame(self) -> Floats:
        """The logarithm of each repository's stars, guessed from `popularity` where unknown."""
        stars, known = self.catalog.stars, self.catalog.stars >= 0
        here = np.log1p(self.popularity)
        gap = np.median(np.log1p(stars[known]) - here[known]) if known.any() else 0
        return np.where(known, np.log1p(stars), here + gap).astype(np.float32)

    def followed_by(self, person: int | None) -> Rows:
        follower, followed = self.snapshot.follows.T
        return np.compress((follower == person) & (followed != person), followed)

    def dependencies_of(self, person: int | None) -> Rows:
        """The repositories that this person's own code uses, ascending."""
        if person is None:
            return np.empty(0, np.intp)
        every = self.snapshot.interactions
        span = slice(*np.searchsorted(every.person, [person, person + 1]))
        return every.repo[span].compress(every.kind[span] == Kind.DEPENDENCY)

    def contributions_of(self, person: int | None) -> Rows:
        """The repositories that this person has worked on, ascending."""
        span = self.span(person)
        return self.links.repo[span].compress(self.links.kind[span] == Kind.CONTRIBUTION)

    def done_by(self, person: int | None) -> Rows:
        """The repositories for which this person has already met the goal, or needs no news."""
        if self.goal is Goal.CONTRIBUTE:
            return self.contributions_of(person)
        return self.links.repo[self.span(person)]

    def had_by(self, people: Rows) -> Mask:
        """Which repositories any of these people has a link to."""
        found = np.zeros(self.shape[1], bool)
        found[self.touched[people].indices] = True
        return found
