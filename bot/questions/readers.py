"""A reader, and an engine to rank for them, from the database alone."""

import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import cache, partial
from importlib import import_module
from importlib.util import LazyLoader, find_spec, module_from_spec
from typing import TYPE_CHECKING

import numpy
from msgspec.structs import replace
from sqlite_utils import Database

from bot import clock
from bot.digest import Entry
from bot.errors import UserError
from recommender.model import Goal
from recommender.reader import Reader
from recommender.select.muted_topics import unchecked
from storage.feedback import load_feedback
from storage.identity import person_id
from storage.people import private_logins
from storage.snapshots import load_snapshot

if TYPE_CHECKING:
    from bot.settings import UserSettings
    from recommender.engine import Recommender
    from recommender.search.meaning import SentenceModel

LoadEngine = Callable[[Database, str, date, Goal], "Recommender"]


def reader_of(db: Database, login: str, settings: "UserSettings", today: date) -> Reader:
    """Only a look at the past ignores later feedback: the reader's day may be ahead of `today`."""
    is_past = today < clock.today()
    feedback = load_feedback(db, login, today if is_past else date.max)
    return Reader(login, settings, feedback, partial(_model_on_hand, settings.model))


def _model_on_hand(setting: str) -> "SentenceModel | None":
    from bot.sentence_model import model_on_hand  # most readers' picks need not wait for this

    return model_on_hand(setting)


def engine_for(db: Database, login: str, today: date, goal: Goal = Goal.STAR) -> "Recommender":
    # SciPy takes as long to import as SQLite to read, and SQLite lets other threads run meanwhile.
    with ThreadPoolExecutor(1) as meanwhile:
        meanwhile.submit(_import_the_engine)
        snapshot = load_snapshot(db, [login])
    from bot.questions.ranking import recommender_for

    return recommender_for(db, snapshot, today, goal)


def _import_the_engine() -> None:
    # SciPy fetches every attribute of NumPy, which imports two large parts that nothing here uses.
    for part in {"f2py", "testing"} - vars(numpy).keys():
        spec = find_spec(f"numpy.{part}")
        if not (spec and spec.loader):
            continue
        spec.loader = LazyLoader(spec.loader)
        sys.modules[spec.name] = vars(numpy)[part] = module = module_from_spec(spec)
        spec.loader.exec_module(module)
    import_module("bot.questions.ranking")


def marking_unchecked(entries: Iterable[Entry], reader: Reader) -> tuple[Entry, ...]:
    return tuple(replace(e, reasons=e.reasons + unchecked(reader, e.repo)) for e in entries)


def require_known(db: Database, login: str) -> None:
    if person_id(db, login) is None:
        raise UserError(
            f"{login} is not in this database. Check the spelling, or collect their stars with"
            f" `nextstar sync --user {login}`."
        )


def shared_engines(db: Database) -> LoadEngine:
    """For many readers at once. Only a private profile needs an engine of its own."""
    private, public = private_logins(db), cache(engine_for)

    def load(db: Database, login: str, today: date, goal: Goal) -> "Recommender":
        if login.lower() in private:
            return engine_for(db, login, today, goal)
        return public(db, "", today, goal)

    return load
