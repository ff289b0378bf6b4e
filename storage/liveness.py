"""Which of a reader's stars were last seen alive, so that a digest can tell when one dies."""

from collections.abc import Mapping

from sqlite_utils import Database

from storage import memos

MEMO = "seen_alive"
ALIVE = ""  # else the key of the digest that was to tell of its death


def their_repos(db: Database, person: int) -> dict[int, str]:
    """The names, by id, of those of their repositories whose state is known."""
    query = "select id, name from interactions join repos on id = repo where person = ?"
    return dict(db.execute(f"{query} and (pushed is not null or archived)", [person]))


def longest_unread(db: Database, person: int, since: int, most: int) -> list[str]:
    """Their live repositories whose details were not read `since`."""
    rows = db.execute(
        "select name from interactions join repos on id = repo"
        " where person = ? and not archived and ifnull(detailed_at, 0) < ?"
        " group by id order by detailed_at, max(at) desc limit ?",
        [person, since, most],
    )
    return [name for (name,) in rows]


def untold(db: Database, login: str, key: str) -> set[int]:
    """Those that were seen alive, and of whose death no delivered digest but `key` has told."""
    told = {
        delivered
        for (delivered,) in db.execute(
            "select key from digests join deliveries on digest = id where login = ? and key != ?",
            [login, key],
        )
    }
    states = memos.recall(db, MEMO, {}, login=login)
    return {int(repo) for repo, state in states.items() if state not in told}


def save_states(db: Database, login: str, states: Mapping[int, str]) -> None:
    memos.remember(db, MEMO, states, login=login)
