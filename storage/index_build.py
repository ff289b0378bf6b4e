"""Reads the tables and builds the recommender's index from them.

SQLite joins each column into one string, which is several times faster than making a Python tuple
of every row. It does not promise the order in which it joins them, so rows are sorted here.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from recommender.index.arrays import Floats
from recommender.index.catalog import Catalog
from recommender.index.index import Index, Interactions
from recommender.index.string_column import StringColumn
from recommender.index.strings import SEPARATOR, Strings
from recommender.index.text_facts import PendingFacts
from recommender.index.work import Start, run_inline
from storage import Database
from storage.transactions import reading

Integers = NDArray[np.int64]
Columns = tuple[bytes | None, ...]

UNIX_EPOCH_DAY = 719163
# An interaction's count, day (0 if unknown) and kind are read as one number.
DAY_BITS, KIND_BITS = 24, 2
PACKED = f"""(min(count, 1 << 30) << {DAY_BITS} | ifnull(at / 86400 + {UNIX_EPOCH_DAY}, 0))
    << {KIND_BITS} | kind"""
# The catalog's columns, with their names in the table. Most repositories have only the basics.
BASICS = {"names": "name", "descriptions": "description", "languages": "language"}
DETAILS = {"topics": "topics", "licenses": "license", "parents": "parent"}
NUMBERS, FLAGS = ("stars", "forks", "created", "pushed", "starter_issues"), ("archived", "fork")
HAS_DETAILS = f"""coalesce({", ".join(NUMBERS)}) is not null
    or topics != '' or license != '' or parent != '' or archived or fork"""

HIDDEN_PEOPLE = "select id from people where private and login != :reader"
# A repository that is stored only because a private profile has it would give that away.
HIDDEN_REPOS = f"""select repo from interactions where person in ({HIDDEN_PEOPLE})
    except select repo from interactions
    where exists ({HIDDEN_PEOPLE}) and person not in ({HIDDEN_PEOPLE})"""


def build_index(
    db: Database,
    reader: str = "",
    start: Start = run_inline,
    ahead: PendingFacts | None = None,
    *,
    only_theirs: bool = False,
) -> Index:
    """Leaves out people with private profiles, but for the reader.

    With `only_theirs`, it holds just the reader's interactions and those repositories.
    """

    def read(table: str, where: str, *columns: str) -> Columns:
        joined = ", ".join(f"cast(group_concat({each}, '{SEPARATOR}') as blob)" for each in columns)
        query = f"select {joined} from {table} not indexed where {where}"
        return tuple(db.execute(query, {"reader": reader}).fetchone())

    links, repos = "1", "1"
    with reading(db):
        if only_theirs:
            links = "person = (select id from people where login = :reader)"
            repos = f"id in (select repo from interactions where {links})"
        elif db.execute(HIDDEN_PEOPLE, {"reader": reader}).fetchone():
            links, repos = f"person not in ({HIDDEN_PEOPLE})", f"id not in ({HIDDEN_REPOS})"
        people = read("people", f"id not in ({HIDDEN_PEOPLE})", "id", "login")
        basics = read("repos", repos, "id", *BASICS.values())
        numbers = (f"ifnull({name}, -1)" for name in NUMBERS + FLAGS)
        details = read("repos", f"{repos} and ({HAS_DETAILS})", "id", *DETAILS.values(), *numbers)
        interactions = read("interactions", links, "person", "repo", PACKED)
        follows = np.column_stack([*map(_integers, read("follows", "1", "person", "followed"))])

    person_ids, repo_ids = np.sort(_integers(people[0])), np.sort(_integers(basics[0]))
    logins = _texts(people[1], person_ids.searchsorted(_integers(people[0])), len(person_ids))
    follows = person_ids.searchsorted(follows[np.isin(follows, person_ids).all(axis=1)])
    return Index(
        people=StringColumn.hashed(logins),
        interactions=_interactions(person_ids, repo_ids, interactions),
        follows=follows[np.lexsort(follows.T[::-1])],
        catalog=_catalog(repo_ids, basics, details, start, ahead),  # last, as it may have to wait
    )


def _catalog(
    ids: Integers, basics: Columns, details: Columns, start: Start, ahead: PendingFacts | None
) -> Catalog:
    rows, detailed = (ids.searchsorted(_integers(each[0])) for each in (basics, details))
    texts = {name: _texts(basics[n], rows, len(ids)) for n, name in enumerate(BASICS, 1)}
    texts |= {name: _texts(details[n], detailed, len(ids)) for n, name in enumerate(DETAILS, 1)}
    facts: dict[str, Any] = {
        name: _facts(details[n], detailed, len(ids))
        for n, name in enumerate(NUMBERS + FLAGS, 1 + len(DETAILS))
    }
    facts |= {flag: facts[flag] > 0 for flag in FLAGS}
    return Catalog.of_columns(**texts | facts, start=start, ahead=ahead)


def _interactions(person_ids: Integers, repo_ids: Integers, columns: Columns) -> Interactions:
    person, repo, packed = map(_integers, columns)
    day = (packed >> KIND_BITS & (1 << DAY_BITS) - 1).astype(np.float32)
    day[day == 0] = np.nan
    person, repo = person_ids.searchsorted(person), repo_ids.searchsorted(repo)
    rows = Interactions(
        person=person.astype(np.int32),
        repo=repo.astype(np.int32),
        kind=(packed & (1 << KIND_BITS) - 1).astype(np.int8),
        day=day,
        count=(packed >> DAY_BITS + KIND_BITS).astype(np.float32),
    )
    key = (person * len(repo_ids) + repo) << KIND_BITS | rows.kind
    return rows.where(np.argsort(key, kind="stable"))


def _texts(column: bytes | None, rows: Integers, size: int) -> Strings:
    """Returns the column's texts in these rows, and empty ones elsewhere."""
    found = b"" if column is None else column + SEPARATOR.encode()
    return Strings.of_packed(np.frombuffer(found, np.uint8)).placed(rows, size)


def _facts(column: bytes | None, rows: Integers, size: int) -> Floats:
    facts = np.full(size, -1, np.float32)
    facts[rows] = _integers(column)
    facts[facts < 0] = np.nan
    return facts


def _integers(column: bytes | None) -> Integers:
    return np.fromstring(column or b"", np.int64, sep=SEPARATOR)
