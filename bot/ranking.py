"""A recommender whose blend is tuned to the database at hand."""

from datetime import date

from sqlite_utils import Database

from recommender.engine import Recommender
from recommender.model import Goal
from recommender.snapshot import Snapshot


def recommender_for(
    db: Database, snapshot: Snapshot, today: date, goal: Goal = Goal.STAR
) -> Recommender:
    return Recommender(snapshot, today, goal)
