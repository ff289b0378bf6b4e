"""Recommenders that stay in memory between requests, until the data that they hold changes.

An engine holds no feedback and no settings, so a click on the page leaves it warm.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from pathlib import Path
from threading import RLock

from sqlite_utils import Database

from bot.questions.offline import LoadEngine
from bot.questions.ranking import tuned_weights
from recommender.blend.fitting import Weights
from recommender.data.corpus import Corpus
from recommender.engine import Recommender
from recommender.model import Goal
from storage.changes import snapshot_version
from storage.database import connect
from storage.people import private_logins
from storage.snapshots import load_snapshot

KEPT = 4  # each holds the whole database: the public view and one private one, for both goals


class Engines:
    def __init__(self, db_path: Path) -> None:
        with connect(db_path) as db:
            snapshot_version(db)  # the first call writes, which no page should wait for
        self._db_path, self._lock = db_path, RLock()
        self._made_from: tuple[int, date] | None = None
        self._kept: dict[tuple[str, Goal], Recommender] = {}  # the one used last comes last

    @contextmanager
    def borrowed(self) -> Iterator[LoadEngine]:
        """For one request. Engines fill caches as they work, so from the first that it loads until
        it ends, other requests wait. Ask GitHub before that."""
        with ExitStack() as held:

            def load(db: Database, login: str, today: date, goal: Goal) -> Recommender:
                held.enter_context(self._lock)
                return self._load(db, login, today, goal)

            yield load

    def _load(self, db: Database, login: str, today: date, goal: Goal) -> Recommender:
        # Read before the data: a change in between then costs a reload, and is never missed.
        if (current := (snapshot_version(db), today)) != self._made_from:
            self._made_from, self._kept = current, {}
        # A private profile is evidence for its owner alone.
        view = login.lower() if login.lower() in private_logins(db) else ""
        engine = self._kept.pop((view, goal), None) or Recommender(
            load_snapshot(db, [view]), today, goal, self._weights
        )
        self._kept = dict([*self._kept.items(), ((view, goal), engine)][-KEPT:])
        return engine

    def _weights(self, corpus: Corpus) -> Weights:
        """An engine outlives the connection that it was loaded through."""
        with connect(self._db_path) as db:
            return tuned_weights(db, corpus)
