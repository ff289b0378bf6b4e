"""The matrices and small helpers that several families share."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property

import numpy as np
from scipy.sparse import csr_array

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Rows
from recommender.explain.grammar import counted
from recommender.explain.shared_words import quoted, shared_terms
from recommender.explain.wording import about_people, about_seeds, you_did
from recommender.methods.similarity import Numbers, refilled, row_of_each
from recommender.model import Reason
from recommender.scoring import Profile, Scores, best

TIE_BREAK = 1e-4


class Content:
    """The whole catalog's TF-IDF. Get it with `corpus.shared(Content)`."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.matrix = corpus.text.tfidf_of_all()
        self.vocabulary = corpus.text.vocabulary

    @cached_property
    def by_term(self) -> csr_array:
        return self.matrix.T.tocsr()

    def terms(self, row: int) -> tuple[Rows, Floats]:
        return entries(self.matrix, row)

    def reason(self, profile: Profile, seed: int, row: int, among: Rows | None = None) -> Reason:
        if seed == row:
            return already_yours(self._corpus, profile, row)
        opening = f"It shares {quoted(shared_terms(self._corpus, row, seed, among))} with"
        return about_seeds(self._corpus, profile, opening, [seed])


def already_yours(corpus: Corpus, profile: Profile, row: int) -> Reason:
    """A seed can be its own evidence: a starred repository may be picked to contribute to."""
    return Reason(f"You {you_did(corpus, profile, [row])} it.")


def entries(matrix: csr_array, row: int) -> tuple[Rows, Floats]:
    """One row's columns and values: far quicker than indexing the matrix."""
    span = slice(*matrix.indptr[row : row + 2])
    return matrix.indices[span], matrix.data[span]


def fans_of(corpus: Corpus, row: int) -> Rows:
    return entries(corpus.fans, row)[0]


def fans_among(corpus: Corpus, people: Iterable[int], row: int) -> list[int]:
    """Those of these people who have the repository, in the order given."""
    fans = set(fans_of(corpus, row).tolist())
    return [person for person in people if person in fans]


def shared_fans(corpus: Corpus, one: int, other: int) -> int:
    return len(np.intersect1d(fans_of(corpus, one), fans_of(corpus, other), assume_unique=True))


def fans_reason(corpus: Corpus, case: int, row: int, *, is_only_reason: bool) -> list[Reason]:
    """How many of `case`'s fans have `row` too. A single one is told only for want of better."""
    both = shared_fans(corpus, case, row)
    if both < (1 if is_only_reason else 2):
        return []
    name, verb = corpus.catalog.names[case], "has" if both == 1 else "have"
    fans = counted(int(corpus.popularity[case]), "person", "people")
    return [Reason(f"{both:,} of the {fans} here with {name} {verb} it too.", "fans", (name,))]


def as_row(profile: Profile) -> csr_array:
    """The reader's ratings as a matrix of one row."""
    shape = 1, len(profile.eligible)
    return csr_array((profile.ratings, profile.seeds, [0, len(profile.seeds)]), shape)


def unit_rows(matrix: csr_array) -> csr_array:
    row = row_of_each(matrix)
    lengths = np.sqrt(np.bincount(row, matrix.data.astype(np.float64) ** 2))
    return refilled(matrix, (matrix.data / lengths[row]).astype(np.float32))


def renown(corpus: Corpus) -> Floats:
    """Each repository's fame, from 0 to 1."""
    scaled: Floats = corpus.fame / corpus.fame.max(initial=1)
    return scaled


def untied(corpus: Corpus, values: Numbers) -> Floats:
    """The same values, one a repository, with the better known just ahead among equals."""
    return np.multiply(values, 1 + TIE_BREAK * corpus.shared(renown)).astype(np.float32)


def short_list(scores: Scores, profile: Profile, limit: int) -> Rows:
    """The best rows that may be picked, best first."""
    allowed = np.flatnonzero(profile.eligible[scores.rows])
    return scores.rows[allowed[best(scores.values[allowed], limit)]]


def spread_out(scores: Scores | None, size: int) -> Floats:
    """One value a repository of the catalog, and 0 where the scorer has no opinion."""
    values = np.zeros(size, np.float32)
    if scores:
        values[scores.rows] = scores.values
    return values


def unless_spent(scores: Scores, profile: Profile) -> Scores | None:
    """Abstains when the scores hold nothing but the reader's own repositories."""
    return None if np.isin(scores.rows, profile.seeds).all() else scores


def how_popular(corpus: Corpus, row: int) -> Reason:
    """For a repository that somebody has."""
    return corpus.shared(_popularity_reasons)(row)


def _popularity_reasons(corpus: Corpus) -> Callable[[int], Reason]:
    return cache(lambda row: about_people(corpus, fans_of(corpus, row), "here", row))
