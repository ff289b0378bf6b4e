"""What each of a reader's own repositories depends on.

The recommender sees only that the reader depends on a project, as an interaction. Which of their
repositories does so, and when that was read, is in a memo that holds nothing but ids.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlite_utils import Database

from recommender.model import Kind
from storage import memos
from storage.database import writing
from storage.records import Person, RepoRecord
from storage.repos import save_repos

MEMO = "dependencies"


class OwnRepo(NamedTuple):
    id: int
    name: str
    pushed: int  # day


class Reading(NamedTuple):
    day: int
    uses: Sequence[int]


def active_repos(db: Database, person: Person, since: int, most: int) -> list[OwnRepo]:
    """Their own that were pushed to since that day, the latest first."""
    rows = db.execute(
        "select id, name, pushed from interactions join repos on id = repo"
        " where person = :person and kind = :kind and id > 0 and pushed >= :since"
        " and substr(name, 1, length(:owner)) = :owner collate nocase"
        " and not archived and not fork order by pushed desc, stars desc limit :most",
        {
            "person": person.id,
            "kind": Kind.CONTRIBUTION,
            "owner": f"{person.login}/",
            "since": since,
            "most": most,
        },
    )
    return [OwnRepo(*row) for row in rows]


def readings(db: Database, login: str) -> dict[int, Reading]:
    """By the id of their repository."""
    return {
        int(own): Reading(*read) for own, read in memos.recall(db, MEMO, {}, login=login).items()
    }


def save_readings(
    db: Database, person: Person, read: Mapping[int, Reading], found: Sequence[RepoRecord], now: int
) -> None:
    """Make these all of their dependencies, but for the imported ones. `found` are new records."""
    used = json.dumps([repo for reading in read.values() for repo in reading.uses])
    with writing(db):
        save_repos(db, found, now)
        memos.remember(db, MEMO, read, login=person.login)
        db.execute(
            "delete from interactions where person = ? and kind = ? and not imported",
            [person.id, Kind.DEPENDENCY],
        )
        db.execute(
            "insert or ignore into interactions (person, repo, kind)"
            " select ?, id, ? from repos where id in (select value from json_each(?))",
            [person.id, Kind.DEPENDENCY, used],
        )


def lacking_details(db: Database, person: int, since: int, most: int) -> list[str]:
    """Their dependencies whose details were not read `since`, the longest unread first."""
    rows = db.execute(
        "select name from interactions join repos on id = repo where person = ? and kind = ?"
        " and ifnull(detailed_at, 0) < ? order by detailed_at limit ?",
        [person, Kind.DEPENDENCY, since, most],
    )
    return [name for (name,) in rows]


def dependents(db: Database, login: str) -> dict[str, list[str]]:
    """By a dependency's name in lower case, the reader's repositories that use it."""
    found = defaultdict(list)
    for own, reading in readings(db, login).items():
        for used, name in db.execute(
            "select lower(used.name), own.name from repos as own, repos as used"
            " where own.id = ? and used.id in (select value from json_each(?))",
            [own, json.dumps(reading.uses)],
        ):
            found[used].append(name)
    return dict(found)
