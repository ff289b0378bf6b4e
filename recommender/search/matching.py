"""Rank the catalog for a question, although the sentence model has time for only a hundred texts.

Words choose a pool. The model reads the best of it in rounds, and after each round a regression
from words to meaning says which of the unread ones to read next. A score is a sum of named terms,
on the scale of log odds.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Mask, Rows
from recommender.scoring import best
from recommender.search.meaning import RelatedWords, SentenceModel, text_of, unit
from recommender.search.word_index import WordIndex
from recommender.select.reading_matter import is_reading_matter

POOL = 2500
SHORT_LIST = 100
ROUNDS = 0.4, 0.7, 1.0  # how much of the short list has been read after each
LEADERS = 10  # the best so far, which the others should resemble
UNRELATED = 0.15  # the usual cosine of two texts on different subjects
RIDGE, ROUGH_WORTH = 0.7, 0.7  # of the regression; the worth of the words themselves is 1
USUAL_STARS = 20  # `standing` counts stars in these
FAMOUS = 5.0  # beyond this, some 400,000 stars or 150 fans, fame adds nothing
DOUBT = 5  # unseen stars and fans, so that two of two shared does not beat forty of fifty


@dataclass(frozen=True)
class Weights:
    """Those of the terms that every question has. Fitted on curated lists: see docs/figures.md."""

    words: float  # without the model, and to choose what it reads first
    words_beside_meaning: float
    meaning: float
    like_leaders: float
    shared_fans: float
    reading_matter: float


@dataclass(frozen=True)
class Query:
    words: Floats  # one a repository: how well its words match, from 0 to about 1
    terms: Mapping[str, Floats]  # one value a repository: what else counts, already weighted
    meaning: Floats | None  # the vector to come close to; None without a model
    weights: Weights

    def by_words(self) -> Floats:
        return np.asarray(sum(self.terms.values(), self.weights.words * self.words), np.float32)


@dataclass(frozen=True)
class Match:
    row: int
    terms: Mapping[str, float]
    closeness: float | None  # the cosine with the query's meaning

    @property
    def score(self) -> float:
        return sum(self.terms.values())


def matches(
    corpus: Corpus, model: SentenceModel | None, query: Query, among: Mask, size: int = SHORT_LIST
) -> list[Match]:
    """The best first. Whether any of them is good enough is for the caller to say."""
    candidates, weights, by_words = np.flatnonzero(among), query.weights, query.by_words()
    pool = candidates[best(by_words[candidates], max(POOL, size))]
    if not len(pool):
        return []
    closeness = None
    terms = {name: values[pool] for name, values in query.terms.items()}
    if model is None or query.meaning is None:
        read = np.arange(min(size, len(pool)))
        terms["words"] = weights.words * query.words[pool]
        terms["reading matter"] = np.zeros(len(pool), np.float32)
        terms["reading matter"][read] = weights.reading_matter * _reading_matter(corpus, pool[read])
    else:
        terms["words"] = weights.words_beside_meaning * query.words[pool]
        read, terms = _read(corpus, model, query.meaning, weights, pool, terms, size)
        closeness = terms["meaning"] / weights.meaning
    found = (
        Match(
            int(pool[place]),
            {name: float(values[place]) for name, values in terms.items()},
            None if closeness is None else float(closeness[place]),
        )
        for place in read.tolist()
    )
    return _without_twins(corpus, sorted(found, key=lambda match: -match.score))


def _read(
    corpus: Corpus,
    model: SentenceModel,
    meaning: Floats,
    weights: Weights,
    pool: Rows,
    terms: dict[str, Floats],
    size: int,
) -> tuple[Rows, dict[str, Floats]]:
    """The places in the pool that the model has read, and the terms, which hold only for those."""
    words, rough = corpus.shared(WordIndex).matrix[pool], RelatedWords.of(corpus, model)
    rough_vectors, known = rough.rough_vectors(pool), sum(terms.values())
    vectors = np.zeros((len(pool), len(meaning)), np.float32)
    reading_matter = np.zeros(len(pool), np.float32)
    read, promise = np.empty(0, np.intp), -np.arange(len(pool), dtype=np.float32)
    for share in ROUNDS:
        promise[read] = -np.inf
        new = best(promise, min(round(share * size), len(pool)) - len(read))
        read = np.concatenate([read, new])
        vectors[new] = model.sentences([text_of(corpus.catalog, row) for row in pool[new].tolist()])
        reading_matter[new] = weights.reading_matter * _reading_matter(corpus, pool[new])

        close = weights.meaning * (vectors @ meaning)
        so_far = known + reading_matter + close * (1 + weights.like_leaders / weights.meaning)
        leaders = read[best(np.asarray(so_far[read], np.float32), LEADERS)]
        centre = unit(vectors[leaders].sum(axis=0) + meaning)
        alike = weights.like_leaders * (vectors @ centre)
        fans = weights.shared_fans * fans_in_common(corpus, pool[leaders])[pool]

        likeness = (words @ words[read].T).toarray()
        likeness += ROUGH_WORTH * rough_vectors @ rough_vectors[read].T
        gain = (close + alike)[read] - UNRELATED * (weights.meaning + weights.like_leaders)
        expected = likeness @ np.linalg.solve(likeness[read] + RIDGE * np.eye(len(read)), gain)
        promise = known + fans + expected
    return read, terms | {
        "meaning": close,
        # Less its likeness to all that were read, or a vague text would be close to anything.
        "like the best": alike - weights.like_leaders * (vectors @ vectors[read].mean(axis=0)),
        "fans of the best": fans,
        "reading matter": reading_matter,
    }


def fans_in_common(corpus: Corpus, rows: Rows) -> Floats:
    """For each repository, the mean cosine between its fans and those of each of these others."""
    voices, audiences = corpus.shared(_voices)
    theirs = corpus.fans[rows].astype(bool).toarray() * voices / np.sqrt(audiences[rows, None])
    shared = theirs.sum(axis=0) @ corpus.touched
    shared[rows] -= theirs.sum(axis=1)
    return np.asarray(shared / np.sqrt(audiences) / len(rows), np.float32)


def _voices(corpus: Corpus) -> tuple[Floats, Floats]:
    """What each person counts, and so each repository's fans. To star everything says little."""
    voices = (1 / np.sqrt(np.diff(corpus.touched.indptr) + DOUBT)).astype(np.float32)
    return voices, voices @ corpus.touched + (DOUBT * voices.mean() if len(voices) else 1)


def standing(corpus: Corpus) -> Floats:
    """From 0 to 1: by stars or, where those are unknown, by the people here who have it."""
    stars = corpus.catalog.stars
    fame = np.where(stars >= 0, np.log1p(stars / USUAL_STARS) / 2, np.log1p(corpus.popularity))
    return np.asarray(1 - (1 - np.minimum(fame / FAMOUS, 1)) ** 2, np.float32)


def substance(corpus: Corpus) -> Floats:
    """0 for a repository with a description and code, and less for each that it lacks."""
    catalog = corpus.catalog
    return np.asarray(1.5 * catalog.descriptions.filled + catalog.languages.filled - 2.5, "f4")


def _reading_matter(corpus: Corpus, rows: Rows) -> Mask:
    return np.array([is_reading_matter(corpus.catalog.repo(row)) for row in rows.tolist()], bool)


def _without_twins(corpus: Corpus, found: list[Match]) -> list[Match]:
    """Imported lists keep a project under its old name too, and forks keep its description."""
    firsts: dict[str, Match] = {}
    for match in found:
        firsts.setdefault(identity(corpus, match.row), match)
    return list(firsts.values())


def identity(corpus: Corpus, row: int) -> str:
    name, description = corpus.catalog.names[row], corpus.catalog.descriptions[row]
    return f"{name.rpartition('/')[2]} {description}".lower() if description else name
