"""The terms of a search's score, which `find` and `similar` share.

A new one is one entry of `TERMS`. docs/internals/figures.md gives the command that fits their
weights, and that says what each term is worth on collections that it was not fitted on.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recommender.index.arrays import Floats, Mask, Rows
from recommender.index.likeness import by_fans, by_words
from recommender.search.evidence import Evidence
from recommender.search.signals import fans_taste_for, is_writing

NEAREST_LEADERS = 3


@dataclass(frozen=True)
class Term:
    name: str
    weight: float  # for the candidates that the model has read
    weight_by_words: float  # without the model, and to choose what it reads
    value: Callable[[Evidence], NDArray[Any]]  # one number for each candidate
    is_fitted: bool = True


def _among_leaders(e: Evidence, likeness: Floats) -> Floats:
    """Takes candidates by leaders, and returns each one's mean likeness to the other leaders."""
    others = e.rows[:, None] != e.leaders
    return np.asarray((likeness * others).sum(axis=1) / others.sum(axis=1).clip(1), np.float32)


def like_leaders(jobs: Floats, leaders: Rows) -> Floats:
    """Returns each vector's mean cosine with the nearest few of those in the leaders' places."""
    likeness = jobs @ jobs[leaders].T * (np.arange(len(jobs))[:, None] != leaders)
    return np.asarray(np.sort(likeness)[:, -NEAREST_LEADERS:].sum(axis=1) / NEAREST_LEADERS)


def _meaning_of_leaders(e: Evidence) -> Floats:
    return like_leaders(e.jobs, e.rows.searchsorted(e.leaders))


def _has_own_account(e: Evidence) -> Mask:
    """As pytest-dev/pytest has, and few plugins or exercises do."""
    parts = (name.lower().partition("/") for name in e.corpus.catalog.names.at(e.rows))
    return np.array([project in owner or owner in project for owner, _, project in parts])


def is_other_kind(e: Evidence) -> Mask:
    """Returns which are reading matter where software is sought, or the reverse."""
    case = e.search.query.case
    is_sought = case is not None and is_writing(e.corpus, case)
    return np.array([is_writing(e.corpus, row) != is_sought for row in e.rows], bool)


def _language_asked_for(e: Evidence) -> Floats:
    return e.search.serving[e.rows] * (e.search.query.case is None)


def _language_of_case(e: Evidence) -> Floats:
    """It counts only for a library, which is of no use in another language."""
    return e.search.serving[e.rows] * (e.search.query.case is not None and e.seeks_library)


def _taste(e: Evidence) -> Floats:
    """From 0 to 1: whether it is in the reader's languages, and by an owner whom they starred."""
    if not (profile := e.search.profile):
        return np.zeros(len(e.rows), np.float32)
    languages, owners = e.corpus.languages, e.corpus.owners
    liked = languages.totals(profile.seeds, profile.ratings)
    language = np.sqrt(liked / (liked.max() or 1))[languages.codes[e.rows]]
    owner = np.isin(owners.codes[e.rows], owners.codes[profile.seeds])
    return np.asarray((2 * language + owner) / 3, np.float32)


def _follows(e: Evidence) -> Floats:
    people = e.search.profile.follows if e.search.profile else e.rows[:0]
    fans = e.corpus.fans[e.rows][:, people].sign().sum(axis=1)
    return np.asarray(fans / (fans + 1), np.float32)


def _words_of_leaders(e: Evidence) -> Floats:
    return _among_leaders(e, np.sqrt(by_words(e.corpus, e.rows, e.leaders)))


def _fans_of_leaders(e: Evidence) -> Floats:
    return _among_leaders(e, by_fans(e.corpus, e.rows, e.leaders))


def _listed_by_leaders(e: Evidence) -> Floats:
    """It counts half for a project, whose description is a poorer guide to the best answers."""
    share = np.float32(1 if e.search.query.case is None else 0.5)
    return share * e.listed(e.search.votes.beside(e.leaders))


TERMS = (
    Term("meaning", 4.7, 0, lambda e: e.likeness),
    Term("meaning of the best", 4.3, 0, _meaning_of_leaders),
    Term("vagueness", -3.3, 0, lambda e: e.jobs @ e.jobs.mean(axis=0)),
    Term("keywords", 0.8, 2.2, lambda e: e.coverage),
    Term("phrase", 0, 0.3, lambda e: e.search.has_phrase[e.rows]),
    Term("words", 0, 1.75, lambda e: e.search.cosine[e.rows]),
    Term("words of the best", 1.2, 7, _words_of_leaders),
    Term("listed beside it", 0.95, 0.95, lambda e: e.listed(e.search.votes.beside_case)),
    Term("listed by the best", 1.4, 1.55, _listed_by_leaders),
    Term("heading", 0.55, 1.15, lambda e: e.listed(e.search.votes.under_heading)),
    Term("fans", 1.65, 3, lambda e: e.search.fans[e.rows]),
    Term("fans of the best", 3.2, 6.3, _fans_of_leaders),
    Term("taste of its fans", 0.25, 0.55, lambda e: fans_taste_for(e.corpus, e.rows, e.leaders)),
    Term("popularity", -0.25, -0.3, lambda e: np.log1p(e.corpus.popularity[e.rows])),
    Term("standing", 2.7, 1.9, lambda e: e.standing),
    Term("own account", 0.2, 0.25, _has_own_account),
    Term("another script", -0.55, -0.65, lambda e: e.corpus.catalog.non_latin[e.rows]),
    Term("long name", -0.3, -0.55, lambda e: e.corpus.catalog.name_parts[e.rows].clip(1, 4) - 1),
    Term("no description", -0.9, -1, lambda e: ~e.corpus.catalog.descriptions.filled[e.rows]),
    Term("language asked for", 1.6, 1.8, _language_asked_for),
    Term("its language", 1.1, 0.9, _language_of_case),
    # Collections cannot judge these: they count courses in, and have no reader and few products.
    Term("reading matter", -2.4, -2.4, is_other_kind, is_fitted=False),
    Term("lacks the word", -2, -2, lambda e: e.lacks_literal_word, is_fitted=False),
    Term("the other way", -2, -2, lambda e: e.goes_the_other_way, is_fitted=False),
    Term("rival", 1, 2, lambda e: e.rivals * e.standing, is_fitted=False),
    Term("client", -3, -3, lambda e: e.add_ons & (e.search.query.case is None), is_fitted=False),
    Term("your taste", 0.2, 0.2, _taste, is_fitted=False),
    Term("your people", 0.4, 0.4, _follows, is_fitted=False),
)
