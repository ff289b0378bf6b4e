"""Store what was read from files. A later file adds to what is known, and blanks nothing."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain, count, islice, repeat
from typing import Any

from sqlite_utils import Database

from recommender.model import Kind
from storage.identity import claim_people, claim_repos, repo_id
from storage.memos import remember

UNKNOWN = ""  # rather than None, which sqlite3 is several times slower to bind
CONTEST_MEMO = "contest names"

ROWS_A_STATEMENT = 200  # twice as fast as one row each, and far below the limit on parameters

# The facts of a repository, as files name them.
_TEXTS = "description", "language", "topics", "license", "parent"
_NUMBERS = "stars", "forks", "created_at", "pushed_at", "starter_issues"
_FLAGS = "archived", "fork"
_INTERACTION_DEFAULTS = {"kind": str(Kind.STAR.value), "at": "null", "count": "1"}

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

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))


@dataclass(frozen=True)
class Counts:
    """What the files held, whether or not it was stored already."""

    people: int
    repositories: int
    interactions: int
    follows: int


def store(
    db: Database,
    batches: Sequence[Batch],
    github_repos: Mapping[str, int],
    github_people: Mapping[str, int],
) -> Counts:
    """Call it inside `writing(db)`. The mappings give GitHub's ids, where a file had them."""
    repos, interactions, follows = (
        [batch.columns for batch in batches if batch.subject is subject] for subject in Subject
    )
    logins = dict.fromkeys(
        chain(_cells(interactions + follows, "user"), _cells(follows, "follows"))
    )
    names = dict.fromkeys(_cells(repos, "repo"))
    described = len(names)
    names |= zip(_cells(interactions, "repo"), repeat(None))
    claim_people(db, [(id_, login) for login, id_ in github_people.items() if login in logins])
    claim_repos(db, [(id_, name) for name, id_ in github_repos.items() if name in names])
    person_ids = _ids(db, "people", "login", logins)
    repo_ids = _ids(db, "repos", "name", names)

    _insert(db, "people (login, id)", "?, ?", person_ids.items())
    for columns in [*repos, {"repo": list(names)[described:]}]:
        _store_repos(db, columns, repo_ids)
    for columns in interactions:
        _store_interactions(db, columns, person_ids, repo_ids)
    pairs = {
        (person_ids[user], person_ids[followed])
        for user, followed in zip(_cells(follows, "user"), _cells(follows, "follows"), strict=True)
        if person_ids[user] != person_ids[followed]
    }
    _insert(db, "follows (person, followed)", "?, ?", sorted(pairs))
    return Counts(
        people=len(set(person_ids.values())),
        repositories=len(set(repo_ids.values())),
        interactions=sum(len(columns["repo"]) for columns in interactions),
        follows=len(pairs),
    )


def _cells(batches: Iterable[Columns], column: str) -> Iterable[str]:
    return chain.from_iterable(columns[column] for columns in batches)


def _ids(db: Database, table: str, column: str, spellings: Collection[str]) -> dict[str, int]:
    """Each spelling's id: that of the stored name in any case, or else an unused negative one."""
    ids = dict(db.execute(f"select lower({column}), id from {table}"))
    lowest = min(0, min(ids.values(), default=0))
    unused = count(lowest - len(spellings))  # rising, which SQLite appends fastest
    return dict(zip(spellings, map(ids.setdefault, map(str.lower, spellings), unused), strict=True))


def _store_repos(db: Database, columns: Columns, ids: Mapping[str, int]) -> None:
    repos = list(map(ids.__getitem__, columns["repo"]))
    texts = [fact for fact in _TEXTS if fact in columns]
    numbers = [fact for fact in _NUMBERS if fact in columns]
    facts = [fact.removesuffix("_at") for fact in texts + numbers]
    updates = [f"{fact} = ifnull(nullif(excluded.{fact}, ''), {fact})" for fact in facts]
    _insert(
        db,
        f"repos ({', '.join(['imported, id, name', *facts])})",
        "1, ?, ?" + ", ?" * len(texts) + ", nullif(?, '')" * len(numbers),
        zip(repos, *(columns[name] for name in ["repo", *texts, *numbers]), strict=True),
        on_conflict=f"update set {', '.join(['imported = 1', *updates])}",
    )
    for flag in columns.keys() & _FLAGS:  # apart, since their columns cannot hold "unknown"
        db.conn.executemany(
            f"update repos set {flag} = ?1 where id = ?2 and ?1 != ''",
            zip(columns[flag], repos, strict=True),
        )


def _store_interactions(
    db: Database, columns: Columns, person_ids: Mapping[str, int], repo_ids: Mapping[str, int]
) -> None:
    """Of two rows for one thing, the later date and the higher count win, in whatever order."""
    given = [name for name in _INTERACTION_DEFAULTS if name in columns]
    details = (
        "nullif(?, '')" if name in given else default
        for name, default in _INTERACTION_DEFAULTS.items()
    )
    _insert(
        db,
        "interactions (imported, person, repo, kind, at, count)",
        f"1, ?, ?, {', '.join(details)}",
        zip(
            map(person_ids.__getitem__, columns["user"]),
            map(repo_ids.__getitem__, columns["repo"]),
            *(columns[name] for name in given),
            strict=True,
        ),
        on_conflict="""update set imported = 1, count = max(count, excluded.count),
            at = coalesce(max(at, excluded.at), at, excluded.at)""",
    )


def _insert(
    db: Database,
    target: str,
    row_sql: str,
    rows: Iterable[tuple[Any, ...]],
    on_conflict: str = "nothing",
) -> None:
    width, cells = row_sql.count("?"), chain.from_iterable(rows)
    while part := list(islice(cells, width * ROWS_A_STATEMENT)):
        values = ", ".join([f"({row_sql})"] * (len(part) // width))
        db.conn.execute(f"insert into {target} values {values} on conflict do {on_conflict}", part)


def contest_numbers(db: Database) -> dict[str, str]:
    """The 2009 contest's number for each name from its repos.txt. Any other name is its number."""
    return {name: number for number, name in contest_names(db).items()}


def contest_names(db: Database) -> dict[str, str]:
    memos = db.execute("select value from memos where key = ?", [CONTEST_MEMO])
    return {number: name for (memo,) in memos for number, name in json.loads(memo).items()}


def name_contest_repos(db: Database, names: Mapping[str, str]) -> None:
    """Remember each number's name, and give it to what was stored under the bare number."""
    if not names:
        return
    by_owner: dict[str, dict[str, str]] = {}
    for number, name in {**contest_names(db), **names}.items():
        by_owner.setdefault(name.partition("/")[0].lower(), {})[number] = name
    db.execute("delete from memos where key = ?", [CONTEST_MEMO])
    for owner, owned in by_owner.items():  # under the owner's login, to be forgotten with them
        remember(db, CONTEST_MEMO, owned, login=owner)
    db.conn.executemany("update or ignore repos set name = ?2 where name = ?1", names.items())
    for (number,) in db.execute("select name from repos where name not like '%/%'").fetchall():
        if number in names and (named := repo_id(db, names[number])):
            # Stored under both. Claiming each name in turn for one id merges the two rows.
            claim_repos(db, [(named, number), (named, names[number])])
