"""Read the tables into a Snapshot.

SQLite joins each column into one string and NumPy parses it, which is several times faster than
making a Python tuple of every row. Columns that are mostly empty are read only where they are not.
SQLite does not promise the order in which it joins rows, so they are sorted by their keys here.
"""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from recommender.data.snapshot import Catalog, Floats, Interactions, Mask, Rows, Snapshot
from recommender.data.string_column import SEPARATOR, StringColumn

Ids = NDArray[np.int64]
Columns = tuple[bytes | None, ...]
UNIX_EPOCH_DAY = 719163
# An interaction's count, day (0 if unknown) and kind, as one number.
DAY_BITS, KIND_BITS = 24, 2
PACKED = f"""(min(count, 1 << 30) << {DAY_BITS} | ifnull(at / 86400 + {UNIX_EPOCH_DAY}, 0))
    << {KIND_BITS} | kind"""
FACTS = "stars", "forks", "created", "pushed", "starter_issues"
BASICS = "id", "name", "description", "language"
DETAILS = (
    *("id", "topics", "license", "parent", "archived", "fork"),
    *(f"ifnull({fact}, -1)" for fact in FACTS),
)
DETAILED = f"""coalesce({", ".join(FACTS)}) is not null
    or topics != '' or license != '' or parent != '' or archived or fork"""


def load_snapshot(db: Database, readers: Collection[str] = (), only: int | None = None) -> Snapshot:
    """Everything known. People with private profiles are left out, unless they are `readers`.

    With `only`, a person's id, it holds just their interactions and those repositories.
    """
    theirs = "1" if only is None else f"person = {only:d}"
    their_repos = "1" if only is None else f"id in (select repo from interactions where {theirs})"
    # All is read before any is parsed: while SQLite works, another thread may run Python.
    with db.atomic():  # one view of all tables, whatever another process writes meanwhile
        everyone = _columns(db, "people", "id", "login", "private")
        basics = _columns(db, "repos", *BASICS, where=their_repos)
        details = _columns(db, "repos", *DETAILS, where=f"{their_repos} and ({DETAILED})")
        columns = _columns(db, "interactions", "person", "repo", PACKED, where=theirs)
        edges = _columns(db, "follows", "person", "followed")
    person_ids, logins = _people(everyone, readers)
    repo_ids, catalog = _catalog(basics, details)
    person, repo, packed = map(_integers, columns)
    follows = np.column_stack([*map(_integers, edges)])
    public = np.isin(person, person_ids)
    day = (packed >> KIND_BITS & (1 << DAY_BITS) - 1).astype(np.float32)
    day[day == 0] = np.nan
    interactions = Interactions(
        person=np.searchsorted(person_ids, person),
        repo=np.searchsorted(repo_ids, repo),
        kind=(packed & (1 << KIND_BITS) - 1).astype(np.int8),
        day=day,
        count=(packed >> DAY_BITS + KIND_BITS).astype(np.float32),
    )
    follows = np.searchsorted(person_ids, follows[np.isin(follows, person_ids).all(axis=1)])
    snapshot = Snapshot(
        logins,
        catalog,
        _sorted(interactions if public.all() else interactions.where(public), len(catalog)),
        follows[np.lexsort(follows.T[::-1])],
    )
    if public.all():
        return snapshot
    # A repository that is stored only because a private profile has it would give that away.
    secret = np.zeros(len(catalog), bool)
    secret[interactions.repo[~public]] = True
    secret[interactions.repo[public]] = False
    return snapshot.within(~secret)


def _sorted(rows: Interactions, repos: int) -> Interactions:
    key = (rows.person * repos + rows.repo) << KIND_BITS | rows.kind
    return rows if _ascends(key) else rows.where(np.argsort(key))


def _ascends(keys: Ids) -> bool:
    return bool((keys[1:] > keys[:-1]).all())


def _people(columns: Columns, readers: Collection[str]) -> tuple[Ids, list[str]]:
    wanted = {login.lower() for login in readers}
    ids, logins, private = columns
    rows = zip(_integers(ids), StringColumn.split(logins), _integers(private), strict=True)
    shown = {
        id_: login for id_, login, hides in sorted(rows) if not hides or login.lower() in wanted
    }
    return np.fromiter(shown, np.int64), list(shown.values())


def _catalog(basics: Columns, details: Columns) -> tuple[Ids, Catalog]:
    detailed, topics, licenses, parents, archived, fork, *known = details
    ids = _integers(basics[0])
    names, descriptions, languages = map(StringColumn.split, basics[1:])
    if not _ascends(ids):
        order = np.argsort(ids)
        ids, names = ids[order], names.where(order)
        descriptions, languages = descriptions.where(order), languages.where(order)
    spread = _Details(len(ids), np.searchsorted(ids, _integers(detailed)))
    return ids, Catalog(
        names=names,
        descriptions=descriptions,
        languages=languages,
        topics=spread.texts(topics),
        licenses=spread.texts(licenses),
        parents=spread.texts(parents),
        archived=spread.flags(archived),
        fork=spread.flags(fork),
        **dict(zip(FACTS, map(spread.facts, known), strict=True)),
    )


class _Details:
    """Spreads a column of the detailed repositories over the whole catalog."""

    def __init__(self, size: int, rows: Rows) -> None:
        self._size, self._rows = size, rows

    def texts(self, column: bytes | None) -> StringColumn:
        return StringColumn.split(column).spread(self._rows, self._size)

    def facts(self, column: bytes | None) -> Floats:
        facts = np.full(self._size, -1, np.float32)
        facts[self._rows] = _integers(column)
        facts[facts < 0] = np.nan
        return facts

    def flags(self, column: bytes | None) -> Mask:
        return self.facts(column) > 0


def _columns(db: Database, table: str, *columns: str, where: str = "1") -> Columns:
    """Each column as one string, or None for no rows. One pass fills them all, so they line up."""
    joined = ", ".join(f"cast(group_concat({column}, '{SEPARATOR}') as blob)" for column in columns)
    return tuple(db.execute(f"select {joined} from {table} not indexed where {where}").fetchone())


def _integers(column: bytes | None) -> Ids:
    return np.fromstring(column or b"", np.int64, sep=SEPARATOR)
