"""Recommenders that stay in memory between requests, until the data that they hold changes.

An engine holds no feedback and no settings, so a click on the page leaves it warm.
"""

from contextlib import ExitStack
from datetime import date
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from sqlite_utils import Database

from bot.questions.ranking import tuned_weights
from recommender.blend.fitting import Weights
from recommender.data.corpus import Corpus
from recommender.engine import Recommender
from recommender.model import Goal, Repo
from storage.changes import snapshot_version
from storage.database import connect
from storage.people import private_logins
from storage.snapshots import load_snapshot

KEPT = 4  # each holds the whole database


class View(NamedTuple):
    private: str  # a private profile is evidence for its owner alone; empty for everyone else
    goal: Goal = Goal.STAR
    extra: Repo | None = None  # one that is not stored


class Engines:
    def __init__(self, db_path: Path) -> None:
        with connect(db_path) as db:
            snapshot_version(db)  # the first call writes, which no page should wait for
        self._db_path, self._lock = db_path, RLock()
        self._made_from: tuple[int, date] | None = None
        self._kept: dict[View, Recommender] = {}  # the one used last comes last

    def lend(
        self,
        request: ExitStack,
        db: Database,
        login: str,
        today: date,
        goal: Goal,
        extra: Repo | None = None,
    ) -> Recommender:
        """Engines fill caches as they work, so other requests wait until this one ends. Ask GitHub
        before borrowing one."""
        request.enter_context(self._lock)
        # Read before the data: a change in between then costs a reload, and is never missed.
        if (current := (snapshot_version(db), today)) != self._made_from:
            self._made_from, self._kept = current, {}
        private = login.lower() if login.lower() in private_logins(db) else ""
        return self._engine(db, View(private, goal, extra), today)

    def _engine(self, db: Database, view: View, today: date) -> Recommender:
        engine = self._kept.pop(view, None) or self._make(db, view, today)
        self._kept = dict([*self._kept.items(), (view, engine)][-KEPT:])
        return engine

    def _make(self, db: Database, view: View, today: date) -> Recommender:
        if view.extra:
            stored = self._engine(db, view._replace(extra=None), today)
            snapshot = stored.corpus.snapshot.including([view.extra])
            return Recommender(snapshot, today, view.goal, lambda _: stored.weights)
        if view.goal is Goal.STAR:
            return Recommender(load_snapshot(db, [view.private]), today, view.goal, self._weights)
        first = self._engine(db, View(view.private), today).corpus
        engine = Recommender(first.snapshot, today, view.goal, self._weights)
        engine.corpus.owners, engine.corpus.text = first.owners, first.text  # slow, and the same
        return engine

    def _weights(self, corpus: Corpus) -> Weights:
        """An engine outlives the connection that it was loaded through."""
        with connect(self._db_path) as db:
            return tuned_weights(db, corpus)
