"""How well a repository fits a subject: by how much it reads like the reader's own on it."""

from collections.abc import Sequence

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Mask, Rows
from recommender.subjects.subject import Subject

TYPICAL_SEEDS = 40
BARE_FIT = 0.55  # the fit of a repository that has a subject's word and nothing more of it
LEAST_TYPICALITY = 0.25  # where that of the most typical of the repositories is 1
FULL_TEXT = 10  # terms
MANY_TOPICS = 8


def fit_of(corpus: Corpus, subjects: Sequence[Subject], rows: Rows) -> Floats:
    """Subjects by rows: 0 for what is not on the subject, and 1 for the most typical that is."""
    if not subjects:
        return np.zeros((0, len(rows)), np.float32)
    members = np.array([subject.members(corpus, rows) for subject in subjects])
    likeness = _likeness(corpus, subjects, rows) * members + 1e-9
    typicality = likeness / likeness.max(axis=1, keepdims=True, initial=1e-9)

    # A word in passing, like "slam" in a chat bot's name or one topic of a dozen, is not enough.
    crowded = _has_many_topics(corpus, rows)
    for subject, on_it, typical in zip(subjects, members, typicality, strict=True):
        if not (subject.language or subject.more or subject.less):
            on_it &= typical >= LEAST_TYPICALITY
            several = min(len(subject.terms), 2)
            on_it[crowded] &= corpus.text.having(rows[crowded], subject.terms, several)

    described = corpus.catalog.descriptions.where(rows).filled
    least = np.where(described | ~described.any(), BARE_FIT, BARE_FIT / 4)
    return np.asarray(members * (least + (1 - BARE_FIT) * typicality * described), np.float32)


def nearest_seed(corpus: Corpus, subject: Subject, row: int) -> int | None:
    """The reader's own repository on the subject that reads most like this one."""
    terms = set(corpus.text.columns_of(row))

    def shared(seed: int) -> float:
        theirs = corpus.text.columns_of(seed)
        return len(terms.intersection(theirs)) / (len(theirs) + FULL_TEXT)

    seeds: list[int] = subject.seeds[subject.seeds != row][:TYPICAL_SEEDS].tolist()
    return max(seeds, key=shared, default=None)


def _likeness(corpus: Corpus, subjects: Sequence[Subject], rows: Rows) -> Floats:
    """Subjects by rows: each text's likeness to the sum of each subject's seeds."""
    seeds = [subject.seeds[:TYPICAL_SEEDS] for subject in subjects]
    vectors = corpus.text.tfidf(np.concatenate([rows, *seeds]))
    belongs = np.repeat(np.eye(len(seeds), dtype=np.float32), list(map(len, seeds)), axis=1)
    centres = np.pad(belongs, ((0, 0), (len(rows), 0))) @ vectors
    likeness: Floats = (vectors @ centres.T)[: len(rows)].T
    # The cosine flatters a text of two or three words.
    likeness *= np.minimum(np.diff(vectors.indptr[: len(rows) + 1]) / FULL_TEXT, 1)
    return likeness


def _has_many_topics(corpus: Corpus, rows: Rows) -> Mask:
    tagged = np.flatnonzero(corpus.tagged[rows])
    many = np.zeros(len(rows), bool)
    many[tagged] = [t.count(" ") >= MANY_TOPICS for t in corpus.catalog.topics.where(rows[tagged])]
    return many
