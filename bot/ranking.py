"""A recommender whose blend is tuned to the database at hand."""

from datetime import date

from sqlite_utils import Database

from recommender.blend.fitting import basis, fit
from recommender.engine import Recommender
from recommender.model import Goal
from recommender.snapshot import Snapshot
from storage.weights import load_weights, offer_weights


def recommender_for(
    db: Database, snapshot: Snapshot, today: date, goal: Goal = Goal.STAR
) -> Recommender:
    recommender = Recommender(snapshot, today, goal)
    fitted_on = basis(recommender.corpus)
    weights = load_weights(db, goal, fitted_on)
    if weights is None:
        weights = fit(recommender.corpus)
        offer_weights(db, goal, fitted_on, weights)
    recommender.use(weights)
    return recommender
