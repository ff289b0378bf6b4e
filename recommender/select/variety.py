"""Spread the picks over the reader's interests: a repository pays for resembling a better one."""

from collections.abc import Iterator

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Rows
from recommender.model import Goal
from recommender.select.steering import HOUSEHOLD_STARS

# In log-odds, for each pick above it.
SAME_WORDS = 0.6  # times the likeness of the two texts
SAME_OWNER = {Goal.STAR: 0.3, Goal.CONTRIBUTE: 0.0}
ALSO_FAMOUS = 0.4
ALSO_UNVOUCHED = 0.4  # nobody in the database has either
SAME_PROJECT = 4.0  # a fork, a mirror or a move: much the same words under the same name
SAME_PROJECT_LIKENESS = 0.5
LEAST_TERMS = 3


def spread(corpus: Corpus, rows: Rows, values: Floats, unit: float) -> Iterator[tuple[int, float]]:
    """Each row's place, best first, and what it paid. `unit` is one log-odd in `values`."""
    vectors = corpus.text.tfidf(rows)
    owners, famous = corpus.owners.codes[rows], corpus.catalog.stars[rows] > HOUSEHOLD_STARS
    unvouched = corpus.popularity[rows] == 0
    projects = np.array([corpus.catalog.names[row].rpartition("/")[2].lower() for row in rows])
    # Two bare names in one language are not known to be alike.
    described = np.diff(vectors.indptr) >= LEAST_TERMS
    likeness = (vectors @ vectors.T).toarray() * np.outer(described, described)
    cost = SAME_WORDS * likeness**2 / (likeness + 0.1) + ALSO_FAMOUS * np.outer(famous, famous)
    cost += ALSO_UNVOUCHED * np.outer(unvouched, unvouched)
    cost += SAME_OWNER[corpus.goal] * ((owners[:, None] == owners) & (owners > 0))
    cost += SAME_PROJECT * ((projects[:, None] == projects) & (likeness > SAME_PROJECT_LIKENESS))
    paid = np.zeros(len(rows))
    for _ in rows:
        place = int(np.argmax(values - paid))
        yield place, float(paid[place])
        paid += unit * cost[place]
        paid[place] = np.inf
