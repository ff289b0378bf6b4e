"""A recommender whose blend is tuned to the database at hand."""

from datetime import date

from sqlite_utils import Database

from recommender.blend.fitting import Weights, basis, fit
from recommender.corpus import Corpus
from recommender.engine import Recommender
from recommender.model import Goal
from recommender.snapshot import Snapshot
from storage.weights import load_weights, offer_weights


def recommender_for(
    db: Database,
    snapshot: Snapshot,
    today: date,
    goal: Goal = Goal.STAR,
    weights: Weights | None = None,
) -> Recommender:
    recommender = Recommender(snapshot, today, goal)
    recommender.use(weights or _tuned(db, recommender.corpus))
    return recommender


def _tuned(db: Database, corpus: Corpus) -> Weights:
    fitted_on = basis(corpus)
    weights = load_weights(db, corpus.goal, fitted_on)
    if weights is None:
        weights = fit(corpus)
        offer_weights(db, corpus.goal, fitted_on, weights)
    return weights
