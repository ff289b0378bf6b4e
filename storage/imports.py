"""Store what was read from files. A later file adds to what is known, and blanks nothing."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from itertools import chain, compress, islice
from typing import Any

import numpy as np

from recommender.index.arrays import union
from recommender.index.strings import Strings
from recommender.model import Kind
from storage import Database
from storage.identity import claim_people, claim_repos, repo_id
from storage.import_names import Integers, Names
from storage.memos import remember
from storage.repos import drop_repo

UNKNOWN = ""  # rather than None, which sqlite3 is several times slower to bind
UNDATED = -1
CONTEST_MEMO = "contest names"

CACHE_KILOBYTES = 200_000  # names come in no order, so their index should fit in memory
ROWS_A_STATEMENT = 200  # twice as fast as one row each, and far below the limit on parameters

# The facts of a repository, as files name them.
_TEXTS = "description", "language", "topics", "license", "parent"
_NUMBERS = "stars", "forks", "created_at", "pushed_at", "starter_issues"
_FLAGS = "archived", "fork"

INTERACTION_DEFAULTS = {"kind": Kind.STAR.value, "at": UNDATED, "count": 1}

Column = list[Any] | Integers | Strings  # long texts are packed, which saves most of their memory
Columns = dict[str, Column]


class Contents(Flag):
    """What a table holds. One person's export holds both repositories and interactions."""

    REPOS = auto()
    INTERACTIONS = auto()
    FOLLOWS = auto()


@dataclass(frozen=True)
class Batch:
    """Parsed rows as columns of equal length, under the names that import files use.

    In the columns user, follows and repo, each name is its number in a `Names`.
    """

    contents: Contents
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


@dataclass(frozen=True)
class FirstRepos:
    """The repositories of an import into a database that has none."""

    names: Strings
    facts: Sequence[Columns]  # in which a repository is its place among the names

    def column(self, fact: str) -> Strings:
        """Returns this text of each repository, as it is stored."""
        tables = [table for table in self.facts if fact in table]
        texts = [_packed(table[fact]) for table in tables]
        return Strings.joined(texts).placed(_joined(tables, "repo"), len(self.names))


def store(
    db: Database,
    batches: Sequence[Batch],
    people: Names,
    repos: Names,
    on_first: Callable[[FirstRepos], object] = lambda _: None,
) -> Counts:
    """Call it inside `writing(db)`. A name that no batch uses is not stored.

    `on_first` is called before a database's first repositories are written, so that other work can
    start meanwhile.
    """
    facts, interactions, follows = (
        [batch.columns for batch in batches if contents in batch.contents]
        for contents in (Contents.REPOS, Contents.INTERACTIONS, Contents.FOLLOWS)
    )
    db.execute(f"pragma cache_size = -{CACHE_KILOBYTES}")
    db.execute("pragma wal_autocheckpoint = 0")  # `flushing` does it, or else closing does
    person, repo = _joined(interactions, "user"), _joined(interactions, "repo")
    pairs = np.column_stack([_joined(follows, "user"), _joined(follows, "follows")])
    described = _joined(facts, "repo")
    people_used, repos_used = union(person, pairs.ravel()), np.append(described, repo)
    claim_people(db, people.with_github_ids(people_used))
    claim_repos(db, repos.with_github_ids(repos_used))
    stored = db.execute("select id, name from repos").fetchall()
    names = repos.matched(stored, repos_used)
    facts = [table | {"repo": names.places[_joined([table], "repo")]} for table in facts]
    if not stored:
        on_first(FirstRepos(names.spellings, facts))

    logins = people.matched(db.execute("select id, login from people").fetchall(), people_used)
    present = compress(zip(logins.ids.data, logins.spellings, strict=True), logins.is_used.data)
    _insert(db, "people (id, login)", "?, ?", present)
    is_bare = names.is_used.copy()
    is_bare[names.places[described]] = False
    spellings = list(names.spellings)
    only_names: Columns = {"repo": np.flatnonzero(is_bare)}
    for table in [*facts, only_names]:
        places = np.asarray(table["repo"])
        named = table | {"repo": list(map(spellings.__getitem__, places.tolist()))}
        _store_repos(db, names.ids[places].tolist(), named)
    _store_interactions(db, logins.ids_of(person), names.ids_of(repo), interactions)
    edges = sorted((one, other) for one, other in logins.ids_of(pairs).tolist() if one != other)
    _insert(db, "follows (person, followed)", "?, ?", edges)
    return Counts(int(logins.is_used.sum()), int(names.is_used.sum()), len(repo), len(edges))


def _packed(texts: Column) -> Strings:
    return texts if isinstance(texts, Strings) else Strings.of(list(texts))


def _joined(tables: Iterable[Columns], column: str, default: int = 0) -> Integers:
    cells = (
        table[column] if column in table else [default] * len(table["repo"]) for table in tables
    )
    return np.concatenate([np.asarray(part, np.int64) for part in ([], *cells)])


def _store_repos(db: Database, ids: Sequence[int], columns: Columns) -> None:
    texts = [fact for fact in _TEXTS if fact in columns]
    numbers = [fact for fact in _NUMBERS if fact in columns]
    facts = [fact.removesuffix("_at") for fact in texts + numbers]
    updates = [f"{fact} = ifnull(nullif(excluded.{fact}, ''), {fact})" for fact in facts]
    _insert(
        db,
        f"repos ({', '.join(['imported, id, name', *facts])})",
        "1, ?, ?" + ", ?" * len(texts) + ", nullif(?, '')" * len(numbers),
        zip(ids, *(columns[name] for name in ["repo", *texts, *numbers]), strict=True),
        on_conflict=f"update set {', '.join(['imported = 1', *updates])}",
    )
    for flag in columns.keys() & _FLAGS:  # apart, since their columns cannot hold "unknown"
        db.executemany(
            f"update repos set {flag} = ?1 where id = ?2 and ?1 != ''",
            zip(columns[flag], ids, strict=True),
        )
    forks = compress(ids, columns.get("parent", ()))
    db.executemany("update repos set fork = 1 where id = ?", zip(forks))


def _store_interactions(
    db: Database, person: Integers, repo: Integers, tables: Sequence[Columns]
) -> None:
    """Of two rows for one thing, the later date and the higher count win, in whatever order."""
    columns = {"person": person, "repo": repo}
    sql = {name: str(default) for name, default in INTERACTION_DEFAULTS.items()}
    # Binding values is most of the cost, so a column that no file has is written into the SQL.
    for name, default in INTERACTION_DEFAULTS.items():
        if any(name in table for table in tables):
            columns[name], sql[name] = _joined(tables, name, default), "?"
    in_order = np.argsort((person << 32) + repo)  # SQLite appends fastest
    rows = np.column_stack(list(columns.values())).take(in_order, axis=0)
    _insert(
        db,
        "interactions (imported, person, repo, kind, at, count)",
        f"1, ?, ?, {sql['kind']}, nullif({sql['at']}, {UNDATED}), max({sql['count']}, 1)",
        [rows.ravel().data],
        on_conflict="""update set imported = 1, count = max(count, excluded.count),
            at = coalesce(max(at, excluded.at), at, excluded.at)""",
    )


def _insert(
    db: Database,
    target: str,
    row_sql: str,
    rows: Iterable[Iterable[Any]],
    on_conflict: str = "nothing",
) -> None:
    width, cells = row_sql.count("?"), chain.from_iterable(rows)
    while part := list(islice(cells, width * ROWS_A_STATEMENT)):
        values = ", ".join([f"({row_sql})"] * (len(part) // width))
        db.execute(f"insert into {target} values {values} on conflict do {on_conflict}", part)


def drop_imported(db: Database, names: Iterable[str]) -> None:
    """Remove those of these repositories that only a file, and never GitHub, has told us of."""
    for name in names:
        if (repo_id(db, name) or 0) < 0:
            drop_repo(db, name)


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
    db.executemany("update or ignore repos set name = ?2 where name = ?1", names.items())
    for (number,) in db.execute("select name from repos where name not like '%/%'").fetchall():
        if number in names and (named := repo_id(db, names[number])):
            # Stored under both. Claiming each name in turn for one id merges the two rows.
            claim_repos(db, [(named, number), (named, names[number])])
