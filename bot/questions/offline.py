"""Picks straight from the database, with nothing fetched and nothing recorded."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from sqlite_utils import Database

from bot.digest import Digest, Entry
from bot.errors import UserError
from recommender.model import Goal
from recommender.reader import Preferences, Reader
from storage.feedback import load_feedback
from storage.identity import person_id
from storage.people import private_logins
from storage.snapshots import load_snapshot

if TYPE_CHECKING:
    from recommender.engine import Recommender


def reader_of(db: Database, login: str, preferences: Preferences, today: date) -> Reader:
    return Reader(login, preferences, load_feedback(db, login, today))


def engine_for(db: Database, login: str, today: date, goal: Goal = Goal.STAR) -> "Recommender":
    # SciPy takes as long to import as SQLite to read, and SQLite lets other threads run meanwhile.
    with ThreadPoolExecutor(1) as meanwhile:
        meanwhile.submit(import_module, "bot.questions.ranking")
        snapshot = load_snapshot(db, [login])
    from bot.questions.ranking import recommender_for

    return recommender_for(db, snapshot, today, goal)


def require_known(db: Database, login: str) -> None:
    if person_id(db, login) is None:
        raise UserError(
            f"{login} is not in this database. Check the spelling, or collect their stars with"
            f" `nextstar sync --user {login}`."
        )


def rank_for(
    db: Database, preferences: Mapping[str, Preferences], goal: Goal, limit: int, today: date
) -> list[Digest]:
    """In a batch, someone unknown gets generic picks and a note. Alone, it is likely a typo."""
    if len(preferences) == 1:
        [(login, own)] = preferences.items()
        if not own.interests:
            require_known(db, login)
    # A private profile is evidence for its owner alone, so each of those needs a view of its own.
    private = private_logins(db)
    public_view = cache(lambda: engine_for(db, "", today, goal))
    digests = []
    for login, own in preferences.items():
        engine = engine_for(db, login, today, goal) if login.lower() in private else public_view()
        ranking = engine.recommend(reader_of(db, login, own, today), limit)
        entries = tuple(map(Entry.of, ranking.picks))
        stars, issues = (entries, ()) if goal is Goal.STAR else ((), entries)
        notes = (ranking.advice,) if ranking.advice else ()
        digests.append(Digest(login, today, stars=stars, issues=issues, notes=notes))
    return digests
