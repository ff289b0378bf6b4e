"""Read the tables into a Snapshot.

SQLite joins each column into one string and NumPy parses it, which is several times faster than
making a Python tuple of every row.
"""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from recommender.snapshot import Catalog, Floats, Interactions, Snapshot

Ids = NDArray[np.int64]
SEPARATOR = "\x1f"  # control characters never reach the database
UNIX_EPOCH_DAY = 719163


def load_snapshot(db: Database, readers: Collection[str] = (), only: int | None = None) -> Snapshot:
    """Everything known. People with private profiles are left out, unless they are `readers`.

    With `only`, a person's id, it holds just their interactions and those repositories.
    """
    theirs = "" if only is None else f"where person = {only:d}"
    their_repos = theirs and f"where id in (select repo from interactions {theirs})"
    wanted = {login.lower() for login in readers}
    with db.atomic():  # one view of all tables, whatever another process writes meanwhile
        people = [
            (person_id, login)
            for person_id, login, private in db.execute(
                "select id, login, private from people order by id"
            )
            if not private or login.lower() in wanted
        ]
        person_ids = np.array([person_id for person_id, _ in people], np.int64)
        repo_ids, catalog = _catalog(db, their_repos)
        columns = "person", "repo", "kind", "ifnull(at, -1)", "count"
        person, repo, kind, at, count = map(
            _integers, _columns(db, "interactions", *columns, where=theirs)
        )
        follower, followed = map(_integers, _columns(db, "follows", "person", "followed"))
    interactions = Interactions(
        person=np.searchsorted(person_ids, person),
        repo=np.searchsorted(repo_ids, repo),
        kind=kind.astype(np.int8),
        day=np.where(at < 0, np.nan, at // 86400 + UNIX_EPOCH_DAY).astype(np.float32),
        count=count.astype(np.float32),
    ).where(np.isin(person, person_ids))
    follows = np.column_stack([follower, followed])
    follows = follows[np.isin(follows, person_ids).all(axis=1)]
    return Snapshot(
        [login for _, login in people], catalog, interactions, np.searchsorted(person_ids, follows)
    )


def _catalog(db: Database, where: str) -> tuple[Ids, Catalog]:
    texts = "name", "description", "language", "topics", "license", "parent"
    facts = "stars", "forks", "created", "pushed", "starter_issues"
    numbers = (f"ifnull({fact}, -1)" for fact in facts)
    ids, archived, fork, *columns = _columns(
        db, "repos", "id", "archived", "fork", *texts, *numbers, where=where
    )
    names, descriptions, languages, topics, licenses, parents = map(_texts, columns[: len(texts)])
    stars, forks, created, pushed, starter_issues = map(_facts, columns[len(texts) :])
    return _integers(ids), Catalog(
        names=names,
        descriptions=descriptions,
        languages=languages,
        topics=topics,
        licenses=licenses,
        parents=parents,
        stars=stars,
        forks=forks,
        created=created,
        pushed=pushed,
        starter_issues=starter_issues,
        archived=_integers(archived) > 0,
        fork=_integers(fork) > 0,
    )


def _columns(db: Database, table: str, *columns: str, where: str = "") -> tuple[str | None, ...]:
    """Each column as one string, in the order of the primary key; None for an empty table."""
    joined = ", ".join(f"group_concat({column}, '{SEPARATOR}')" for column in columns)
    return tuple(db.execute(f"select {joined} from {table} not indexed {where}").fetchone())


def _texts(column: str | None) -> list[str]:
    return [] if column is None else column.split(SEPARATOR)


def _integers(column: str | None) -> Ids:
    return np.fromstring(column or "", np.int64, sep=SEPARATOR)


def _facts(column: str | None) -> Floats:
    values = _integers(column)
    return np.where(values < 0, np.nan, values).astype(np.float32)
