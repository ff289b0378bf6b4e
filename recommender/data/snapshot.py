"""Everything the recommender may know, as columns. People and repositories are row numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import cached_property
from itertools import count
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recommender.data.string_column import StringColumn
from recommender.model import Repo

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Catalog:
    """One row a repository. Unknown is NaN or "". A day is `date.toordinal()`."""

    names: StringColumn
    descriptions: StringColumn
    languages: StringColumn
    topics: StringColumn  # lower case, separated by spaces
    licenses: StringColumn
    parents: StringColumn
    stars: Floats
    forks: Floats
    created: Floats
    pushed: Floats
    starter_issues: Floats
    archived: Mask
    fork: Mask

    @classmethod
    def of(cls, repos: Sequence[Repo]) -> "Catalog":
        return cls(
            names=StringColumn.of(repo.name for repo in repos),
            descriptions=StringColumn.of(repo.description for repo in repos),
            languages=StringColumn.of(repo.language for repo in repos),
            topics=StringColumn.of(" ".join(repo.topics).lower() for repo in repos),
            licenses=StringColumn.of(repo.license for repo in repos),
            parents=StringColumn.of(repo.parent for repo in repos),
            stars=np.array([repo.stars for repo in repos], np.float32),
            forks=np.array([repo.forks for repo in repos], np.float32),
            created=np.array([_day(repo.created_at) for repo in repos], np.float32),
            pushed=np.array([_day(repo.pushed_at) for repo in repos], np.float32),
            starter_issues=np.array([repo.starter_issues for repo in repos], np.float32),
            archived=np.array([repo.archived for repo in repos], bool),
            fork=np.array([repo.fork for repo in repos], bool),
        )

    def __len__(self) -> int:
        return len(self.names)

    @property
    def owners(self) -> StringColumn:
        return self._name_parts[0]

    @property
    def projects(self) -> StringColumn:
        """The names without their owners."""
        return self._name_parts[1]

    @cached_property
    def _name_parts(self) -> tuple[StringColumn, StringColumn]:
        return self.names.cut_at("/")

    def find(self, name: str) -> int | None:
        name, (hashes, rows) = name.lower(), self._by_hash
        span = slice(hashes.searchsorted(hash(name)), hashes.searchsorted(hash(name), "right"))
        return next((row for row in rows[span].tolist() if self.names[row].lower() == name), None)

    @cached_property
    def _by_hash(self) -> tuple[Rows, Rows]:
        """The names' hashes in order, and their rows. A dict takes thrice as long to fill."""
        hashes = np.fromiter(map(hash, map(str.lower, self.names)), np.intp, len(self))
        rows = np.argsort(hashes)
        return hashes[rows], rows

    def replaced(self, repos: Mapping[int, Repo]) -> "Catalog":
        """With these repositories in these rows."""
        rows, fresh = np.fromiter(repos, np.intp), Catalog.of(list(repos.values()))
        columns: dict[str, Any] = {}
        for name in (column.name for column in fields(Catalog)):
            old, new = getattr(self, name), getattr(fresh, name)
            if isinstance(old, StringColumn):
                columns[name] = old.replaced(rows, new)
            else:
                columns[name] = old.copy()
                columns[name][rows] = new
        return Catalog(**columns)

    def taken(self, rows: Rows) -> "Catalog":
        """These rows, in this order."""
        columns: dict[str, Any] = {}
        for name in (column.name for column in fields(Catalog)):
            column = getattr(self, name)
            columns[name] = column.where(rows) if isinstance(column, StringColumn) else column[rows]
        return Catalog(**columns)

    def without_hindsight(self) -> "Catalog":
        """Without the facts that are stored as last seen, and so would tell of the future."""
        unknown = np.full(len(self), np.nan, np.float32)
        return replace(
            self,
            stars=unknown,
            forks=unknown,
            pushed=unknown,
            starter_issues=unknown,
            archived=np.zeros(len(self), bool),
        )

    def repo(self, row: int) -> Repo:
        return Repo(
            name=self.names[row],
            description=self.descriptions[row],
            language=self.languages[row],
            topics=tuple(self.topics[row].split()),
            stars=_count(self.stars[row]),
            forks=_count(self.forks[row]),
            created_at=_date(self.created[row]),
            pushed_at=_date(self.pushed[row]),
            archived=bool(self.archived[row]),
            fork=bool(self.fork[row]),
            parent=self.parents[row],
            license=self.licenses[row],
            starter_issues=_count(self.starter_issues[row]),
        )


@dataclass(frozen=True)
class Interactions:
    """One row a (person, repository, kind), ordered by person and then repository."""

    person: Rows
    repo: Rows
    kind: NDArray[np.int8]
    day: Floats  # NaN where undated
    count: Floats

    def __len__(self) -> int:
        return len(self.person)

    def firsts(self) -> Mask:
        """Which rows are the first of their person and repository."""
        return np.logical_or(np.diff(self.repo, prepend=-1), np.diff(self.person, prepend=-1))

    def where(self, keep: Mask | Rows) -> "Interactions":
        return Interactions(
            self.person[keep], self.repo[keep], self.kind[keep], self.day[keep], self.count[keep]
        )


@dataclass(frozen=True)
class Snapshot:
    people: Sequence[str]
    catalog: Catalog
    interactions: Interactions
    follows: Rows  # shape (n, 2): follower, followed

    @classmethod
    def of(cls, repos: Sequence[Repo]) -> "Snapshot":
        """A world of these repositories and no people."""
        rows, floats = np.empty(0, np.intp), np.empty(0, np.float32)
        nothing = Interactions(rows, rows, rows.astype(np.int8), floats, floats)
        return cls((), Catalog.of(repos), nothing, rows.reshape(0, 2))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {login.lower(): row for row, login in enumerate(self.people)}

    def find(self, login: str) -> int | None:
        return self._rows.get(login.lower())

    def keeping(self, keep: Mask) -> "Snapshot":
        """The same world with only some of its interactions."""
        return replace(self, interactions=self.interactions.where(keep))

    def within(self, keep: Mask) -> "Snapshot":
        """The same world with only some of its repositories, numbered anew."""
        inside = self.interactions.where(keep[self.interactions.repo])
        renumbered = replace(inside, repo=(np.cumsum(keep) - 1)[inside.repo])
        catalog = self.catalog.taken(np.flatnonzero(keep))
        return replace(self, catalog=catalog, interactions=renumbered)

    def including(self, repos: Sequence[Repo]) -> "Snapshot":
        """With fresh facts for those that it has, and the others after its last row."""
        if not (size := len(self.catalog)):
            return replace(self, catalog=Catalog.of(repos))
        new = count(size)
        rows = (self.catalog.find(repo.name) for repo in repos)
        places = [next(new) if row is None else row for row in rows]
        longer = self.catalog.taken(np.minimum(np.arange(next(new)), size - 1))
        return replace(self, catalog=longer.replaced(dict(zip(places, repos, strict=True))))

    def updated(self, news: Mapping[str, Repo | None]) -> "Snapshot":
        """With fresh facts for the repositories of these names. None says that one is gone."""
        fresh, keep = {}, np.ones(len(self.catalog), bool)
        for name, repo in news.items():
            if (row := self.catalog.find(name)) is None:
                continue
            # After a rename the catalog may have it twice, and the row of the new name stays.
            current = self.catalog.find(repo.name) if repo else None
            keep[row] = repo is not None and current in (None, row)
            if repo:
                fresh[row if current is None else current] = repo
        snapshot = replace(self, catalog=self.catalog.replaced(fresh)) if fresh else self
        return snapshot if keep.all() else snapshot.within(keep)

    def until(self, today: date) -> "Snapshot":
        """Without the interactions that came later. Undated ones count as old."""
        later = self.interactions.day > today.toordinal()
        return self.keeping(~later) if later.any() else self


def _count(value: float) -> int | None:
    return None if isnan(value) else int(value)


def _day(when: date | None) -> int | None:
    return when.toordinal() if when else None


def _date(day: float) -> date | None:
    return None if isnan(day) else date.fromordinal(int(day))
