"""The three ways in which repositories can be alike: by words, by fans and by meaning.

Each returns a matrix of `rows` by `others`, with values from 0 to 1. Pass the fewer as `others`.
"""

import numpy as np

from recommender.index.arrays import Entries, Floats, Rows, entries_of, union
from recommender.index.corpus import Corpus
from recommender.index.meaning import meanings
from recommender.model import SentenceModel

UNSEEN_FANS = 5  # a prior, so that two of two shared fans does not beat forty of fifty


def by_words(corpus: Corpus, rows: Rows, others: Rows) -> Floats:
    """Returns the cosine of their TF-IDF vectors."""
    ours, theirs = corpus.words.terms_of(rows), corpus.words.terms_of(others)
    # The vocabulary is huge, so it is narrowed to the others' terms, and 0 for all the rest.
    columns = union(theirs.columns)
    narrowed = np.zeros(corpus.words.width, np.int32)
    narrowed[columns] = np.arange(len(columns)) + 1
    dense = np.zeros((len(columns) + 1, len(others)), np.float32)
    dense[narrowed[theirs.columns], theirs.rows] = theirs.values
    return _times(ours._replace(columns=narrowed[ours.columns]), dense)


def by_fans(corpus: Corpus, rows: Rows | None, others: Rows) -> Floats:
    """Returns the cosine of their sets of fans, less what chance explains. None means every row."""
    weights, audiences = corpus.shared_by_links(_fan_weights)
    their_fans = entries_of(corpus.fans, others)
    dense = np.zeros((len(weights), len(others)), np.float32)
    dense[their_fans.columns, their_fans.rows] = weights[their_fans.columns]
    if rows is None:
        shared = corpus.touched.T @ dense
    else:
        fans = entries_of(corpus.fans, rows)
        shared = _times(fans._replace(values=np.ones_like(fans.values)), dense)
    ours, theirs = (audiences if rows is None else audiences[rows])[:, None], audiences[others]
    by_chance = ours * (theirs / (weights.sum() + UNSEEN_FANS * weights.max(initial=1)))
    prior = UNSEEN_FANS * weights.mean() if len(weights) else 1
    cosine = np.maximum(shared - by_chance, 0) / np.sqrt((ours + prior) * (theirs + prior))
    return np.asarray(cosine, np.float32)


def by_meaning(corpus: Corpus, model: SentenceModel, rows: Rows, others: Rows) -> Floats:
    """Returns the cosine of their sentence vectors, or 0 where the model cannot read a text."""
    vectors = meanings(corpus, model, np.concatenate([rows, others]))
    return np.asarray((vectors[: len(rows)] @ vectors[len(rows) :].T).clip(0), np.float32)


def shared_fans(corpus: Corpus, one: int, other: int) -> int:
    """Returns how many people have both repositories."""
    return len(np.intersect1d(corpus.fans_of(one), corpus.fans_of(other), assume_unique=True))


def _times(sparse: Entries, dense: Floats) -> Floats:
    return np.asarray(sparse.matrix(len(dense)) @ dense)


def _fan_weights(corpus: Corpus) -> tuple[Floats, Floats]:
    """Returns each person's weight as a fan, and the total weight of each repository's fans.

    It says little that someone who stars everything has both of two repositories.
    """
    weights = (np.diff(corpus.touched.indptr) + UNSEEN_FANS).astype(np.float32) ** -0.5
    return weights, weights @ corpus.touched
