"""A recommender whose blend is tuned to the database at hand."""

from datetime import date

from sqlite_utils import Database

from recommender.blend.fitting import Weights, basis, fit
from recommender.data.corpus import Corpus
from recommender.data.snapshot import Snapshot
from recommender.engine import Recommender
from recommender.model import Goal
from storage.weights import load_weights, offer_weights


def recommender_for(
    db: Database,
    snapshot: Snapshot,
    today: date,
    goal: Goal = Goal.STAR,
    weights: Weights | None = None,
) -> Recommender:
    """Use it while `db` is open: weights are read, or fitted and stored, on first need."""
    return Recommender(snapshot, today, goal, lambda corpus: weights or tuned_weights(db, corpus))


def tuned_weights(db: Database, corpus: Corpus) -> Weights:
    fitted_on = basis(corpus)
    weights = load_weights(db, corpus.goal, fitted_on)
    if weights is None:
        weights = fit(corpus)
        offer_weights(db, corpus.goal, fitted_on, weights)
    return weights
