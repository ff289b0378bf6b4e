import numpy as np
import pytest

from recommender.blend import regression
from recommender.index.arrays import entries_of
from recommender.index.corpus import Corpus
from recommender.scoring import Profile
from tests.recommender.methods.worlds import TODAY
from tests.recommender.scenes import ada, crowd


def overlaps(model, corpus):
    profile = Profile.of(corpus, ada())
    return model.overlaps(profile, entries_of(corpus.fans, profile.seeds))


def test_the_weights_are_a_ridge_regression_on_everyone_else():
    corpus = Corpus(crowd(), TODAY)
    profile, model = Profile.of(corpus, ada()), regression.Regression(corpus)
    by_person = (corpus.ratings.sum(axis=1) + 5) ** -regression.LENGTH_DAMPING
    damped = corpus.ratings.toarray() * (corpus.popularity + 1) ** -regression.FAME_DAMPING
    lists, others = damped * by_person[:, None], np.arange(corpus.shape[0]) != profile.person
    ridge = regression.RIDGE * (lists**2).sum(axis=1).mean() * np.eye(others.sum())
    rest = lists[others]
    expected = np.linalg.solve(rest @ rest.T + ridge, rest @ damped[profile.person])
    weights = model.ease(overlaps(model, corpus), profile.person)
    assert weights[others] == pytest.approx(expected * by_person[others], abs=1e-5)


def test_a_large_crowd_is_cut_to_those_with_the_longest_lists(monkeypatch):
    monkeypatch.setattr(regression, "MOST_PEOPLE", 20)
    corpus = Corpus(crowd(), TODAY)
    model, lengths = regression.Regression(corpus), corpus.ratings.sum(axis=1)
    voters = model.tastes(overlaps(model, corpus)) != 0
    assert voters.sum() == 20
    assert lengths[voters].min() >= lengths[~voters].max()
