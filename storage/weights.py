"""The blend's fitted weights, kept so that the next command need not fit them again."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress

from sqlite_utils import Database

from recommender.model import Goal
from storage.database import writing
from storage.memos import recall, remember

KEPT = 8  # each private profile, and each date asked about, has a basis of its own


def load_weights(db: Database, goal: Goal, basis: str) -> Mapping[str, float] | None:
    """The stored weights, if they were fitted on exactly this basis."""
    stored = recall(db, f"weights.{goal}", {})
    weights: Mapping[str, float] | None = stored.get(basis)
    return weights


def offer_weights(db: Database, goal: Goal, basis: str, weights: Mapping[str, float]) -> None:
    """Store them if that can be done at once. They only save time, so nothing waits for it."""
    (patience,) = db.execute("pragma busy_timeout").fetchone()
    db.execute("pragma busy_timeout = 0")
    try:
        with suppress(sqlite3.OperationalError), writing(db):
            earlier = list(recall(db, f"weights.{goal}", {}).items())[1 - KEPT :]
            remember(db, f"weights.{goal}", dict([*earlier, (basis, weights)]))
    finally:
        db.execute(f"pragma busy_timeout = {patience}")
