"""Store what was read from files. A later file adds to what is known, and blanks nothing."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, count, repeat
from typing import Any

from sqlite_utils import Database

from recommender.model import Kind
from storage.memos import remember

UNKNOWN = ""  # rather than None, which sqlite3 is several times slower to bind
CONTEST_MEMO = "contest names"

# Each fact as files name it: its column, and the SQL for what that holds while it is unknown.
_FACTS = {
    "description": ("description", "''"),
    "language": ("language", "''"),
    "topics": ("topics", "''"),
    "license": ("license", "''"),
    "parent": ("parent", "''"),
    "stars": ("stars", "null"),
    "forks": ("forks", "null"),
    "created_at": ("created", "null"),
    "pushed_at": ("pushed", "null"),
    "archived": ("archived", "0"),
    "fork": ("fork", "0"),
}

Columns = dict[str, list[Any]]


class Subject(Enum):
    REPOS = auto()
    INTERACTIONS = auto()
    FOLLOWS = auto()


@dataclass(frozen=True)
class Batch:
    """Parsed rows as columns of equal length, under the names that import files use."""

    subject: Subject
    columns: Columns


@dataclass(frozen=True)
class Counts:
    """What the files held, whether or not it was stored already."""

    people: int
    repos: int
    interactions: int
    follows: int


def store(db: Database, batches: Sequence[Batch]) -> Counts:
    """Call it inside `writing(db)`."""
    repos, interactions, follows = (
        [batch.columns for batch in batches if batch.subject is subject] for subject in Subject
    )
    logins = chain(_cells(interactions + follows, "user"), _cells(follows, "follows"))
    person_ids = _ids(db, "people", "login", logins)
    repo_ids = _ids(db, "repos", "name", _cells(repos + interactions, "repo"))

    db.conn.executemany(
        "insert or ignore into people (login, id) values (?, ?)", person_ids.items()
    )
    described = set(_cells(repos, "repo"))
    for columns in [*repos, {"repo": [name for name in repo_ids if name not in described]}]:
        _store_repos(db, columns, repo_ids)
    for columns in interactions:
        _store_interactions(db, columns, person_ids, repo_ids)
    pairs = {
        (person_ids[user], person_ids[followed])
        for user, followed in zip(_cells(follows, "user"), _cells(follows, "follows"), strict=True)
        if person_ids[user] != person_ids[followed]
    }
    db.conn.executemany("insert or ignore into follows values (?, ?)", sorted(pairs))
    return Counts(
        people=len(set(person_ids.values())),
        repos=len(set(repo_ids.values())),
        interactions=sum(len(columns["repo"]) for columns in interactions),
        follows=len(pairs),
    )


def _cells(batches: Iterable[Columns], column: str) -> Iterable[str]:
    return chain.from_iterable(columns[column] for columns in batches)


def _ids(db: Database, table: str, column: str, names: Iterable[str]) -> dict[str, int]:
    """Each spelling's id: that of the stored name in any case, or else an unused negative one."""
    spellings = list(dict.fromkeys(names))
    keys = list(map(str.lower, spellings))
    ids = dict(db.execute(f"select lower({column}), id from {table}"))
    new = [key for key in dict.fromkeys(keys) if key not in ids]
    lowest = min(0, min(ids.values(), default=0))
    ids.update(zip(new, count(lowest - len(new))))  # rising, which SQLite appends fastest
    return dict(zip(spellings, map(ids.__getitem__, keys), strict=True))


def _store_repos(db: Database, columns: Columns, ids: Mapping[str, int]) -> None:
    facts = [fact for fact in _FACTS if fact in columns]
    names, values, updates = "", "", ""
    for place, fact in enumerate(facts, 3):
        column, unknown = _FACTS[fact]
        names += f", {column}"
        values += f", iif(?{place} = '', {unknown}, ?{place})"
        updates += f", {column} = iif(?{place} = '', {column}, ?{place})"
    db.conn.executemany(
        f"insert into repos (imported, id, name{names}) values (1, ?1, ?2{values})"
        f" on conflict (id) do update set imported = 1{updates}",
        zip(
            map(ids.__getitem__, columns["repo"]),
            *(columns[name] for name in ["repo", *facts]),
            strict=True,
        ),
    )


def _store_interactions(
    db: Database, columns: Columns, person_ids: Mapping[str, int], repo_ids: Mapping[str, int]
) -> None:
    """Of two rows for one thing, the later date and the higher count win, in whatever order."""
    rows = zip(
        map(person_ids.__getitem__, columns["user"]),
        map(repo_ids.__getitem__, columns["repo"]),
        *(columns.get(name, repeat(UNKNOWN)) for name in ("kind", "at", "count")),
        strict=False,
    )
    db.conn.executemany(
        f"""insert into interactions (person, repo, kind, at, count, imported)
        values (?1, ?2, iif(?3 = '', {Kind.STAR}, ?3), nullif(?4, ''), iif(?5 = '', 1, max(?5, 1)), 1)
        on conflict do update set
            at = coalesce(max(at, excluded.at), at, excluded.at),
            count = max(count, excluded.count),
            imported = 1""",
        rows,
    )


def contest_numbers(db: Database) -> dict[str, str]:
    """The 2009 contest's number for each name from its repos.txt. Any other name is its number."""
    return {name: number for number, name in contest_names(db).items()}


def contest_names(db: Database) -> dict[str, str]:
    memos = db.execute("select value from memos where key = ?", [CONTEST_MEMO])
    return {number: name for (memo,) in memos for number, name in json.loads(memo).items()}


def name_contest_repos(db: Database, names: Mapping[str, str]) -> None:
    """Remember each number's name, and give it to what was stored under the bare number."""
    by_owner: dict[str, dict[str, str]] = {}
    for number, name in {**contest_names(db), **names}.items():
        by_owner.setdefault(name.partition("/")[0].lower(), {})[number] = name
    db.execute("delete from memos where key = ?", [CONTEST_MEMO])
    for owner, owned in by_owner.items():  # under the owner's login, to be forgotten with them
        remember(db, CONTEST_MEMO, owned, login=owner)
    db.conn.executemany("update or ignore repos set name = ?2 where name = ?1", names.items())
