"""Fit the blend's weights: hide some of what people did, and see which evidence foretold it."""

from collections.abc import Iterator, Mapping
from datetime import date
from hashlib import sha256

import numpy as np
from msgspec import msgpack
from numpy.typing import NDArray

from recommender.blend.evidence import Evidence
from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Mask
from recommender.model import Goal, Kind
from recommender.reader import Reader
from recommender.scoring import Profile

Weights = Mapping[str, float]
Numbers = NDArray[np.float64]

REVISION = 1  # raise it when a term changes its meaning, so that stored weights are fitted anew
DEFAULTS: Weights = {
    "neighbours": 0.1,
    "niche": 0.1,
    "ease": 0.8,
    "tastes": 0.1,
    "owner fans": 0.45,
    "follows": 0.3,
    "trending": 0.5,
    "popularity": 0.0,
    "momentum": 1.2,
    "words": 0.4,
    "lately": 0.25,
    "language": 0.25,
    "owner": 0.45,
    "parent": 2.0,
    "starred": 1.5,
}
SIGNED = {"popularity"}  # any other term is evidence for a pick, and never against it
PULL = 300.0  # toward the defaults: the precision of a normal prior on each weight
# A few hundred answers from one quarter mislead; thousands show that this crowd is different.
ANSWERS_TO_HALVE_PULL = 300
HORIZON = 91  # days
HIDDEN_SHARE = 0.2  # of a person's list, where there are no dates to split by
LEAST_HISTORY = 2
MOST_PEOPLE = 800
MOST_LINKS = 50_000  # of the people tested, which bounds the work where lists are long
STEPS = 12


def fit(corpus: Corpus) -> Weights:
    """The weights under which the hidden repositories were the likeliest choices."""
    contests = list(_contests(corpus))
    if not contests:
        return DEFAULTS
    features, chosen = zip(*contests, strict=True)
    weights = _most_likely(np.vstack(features), np.concatenate(chosen), list(map(len, chosen)))
    return {term: round(float(weight), 4) for term, weight in zip(DEFAULTS, weights, strict=True)}


def basis(corpus: Corpus) -> str:
    """A digest of all that `fit` reads: the same basis gives the same weights."""
    snapshot, catalog, every = corpus.snapshot, corpus.catalog, corpus.snapshot.interactions
    digest = sha256(repr((REVISION, DEFAULTS, corpus.today, corpus.goal, corpus.shape)).encode())
    for numbers in (*vars(every).values(), snapshot.follows, catalog.created):
        digest.update(numbers.tobytes())
    for texts in catalog.descriptions, catalog.topics, catalog.languages, catalog.parents:
        digest.update(texts.packed)
        digest.update(texts.filled.tobytes())
    digest.update(msgpack.encode((catalog.names, snapshot.people)))
    return digest.hexdigest()


def _contests(corpus: Corpus) -> Iterator[tuple[Floats, Floats]]:
    """For each person tested: their short list's evidence, and each row's credit as an answer."""
    past, answers = _split(corpus)
    for person in _sample(corpus, answers):
        profile = Profile.of(past, Reader(corpus.snapshot.people[person]))
        # What nobody had yet is in the catalog only because somebody came to have it.
        profile.eligible[past.popularity == 0] = False
        evidence, span = Evidence(past, profile), corpus.span(person)
        rivals = profile.eligible[evidence.rows]
        chosen = np.isin(evidence.rows[rivals], corpus.links.repo[span][answers[span]])
        if chosen.any():
            features = np.column_stack([evidence.features[term][rivals] for term in DEFAULTS])
            # Someone who stars a lot counts for more, but not in proportion.
            yield features, chosen / np.sqrt(chosen.sum(), dtype=np.float32)


def _split(corpus: Corpus) -> tuple[Corpus, Mask]:
    """The corpus as it was, and which of today's links it should foretell."""
    links, every = corpus.links, corpus.snapshot.interactions
    wanted = np.isin(links.kind, corpus.goal.kinds)
    dated = wanted & ~np.isnan(links.day)
    if dated.sum() > HIDDEN_SHARE * wanted.sum():
        cutoff = max(int(links.day[dated].max()) - HORIZON, 1)
        past = corpus.rewound(~(every.day > cutoff), date.fromordinal(cutoff))
        return past, wanted & (links.day > cutoff)
    hidden, draw = np.zeros(len(links), bool), np.random.default_rng(0)
    spare = np.bincount(links.person[wanted], minlength=corpus.shape[0]) > LEAST_HISTORY
    for person in _sample(corpus, wanted & spare[links.person]):
        span = corpus.span(person)
        own = span.start + np.flatnonzero(wanted[span])
        hidden[draw.choice(own, max(int(HIDDEN_SHARE * len(own)), 1), replace=False)] = True
    gone = hidden[np.cumsum(every.firsts()) - 1]
    if corpus.goal is Goal.CONTRIBUTE:
        gone &= every.kind == Kind.CONTRIBUTION  # a star beside it is evidence, as it is today
    return corpus.rewound(~gone, corpus.today), hidden


def _sample(corpus: Corpus, answers: Mask) -> list[int]:
    """A fixed draw of the people who have some of these links."""
    people = np.random.default_rng(0).permutation(corpus.shape[0])
    people = people[np.isin(people, corpus.links.person[answers])][:MOST_PEOPLE]
    lengths = np.diff(corpus.touched.indptr)[people]
    sample: list[int] = people[np.cumsum(lengths) - lengths < MOST_LINKS].tolist()
    return sample


def _most_likely(features: Floats, credit: Floats, sizes: list[int]) -> Numbers:
    """Newton's method on a conditional logit: each person chooses from their own short list."""
    starts, person = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    choices = np.add.reduceat(credit, starts)
    prior = np.array(list(DEFAULTS.values()))
    pull = PULL / (1 + float(credit.sum()) / ANSWERS_TO_HALVE_PULL)
    floor = np.array([-np.inf if term in SIGNED else 0 for term in DEFAULTS])

    def assess(weights: Numbers) -> tuple[float, Floats]:
        scores = features @ weights.astype(np.float32)
        scores -= np.maximum.reduceat(scores, starts)[person]
        scores -= np.log(np.add.reduceat(np.exp(scores), starts))[person]
        return pull / 2 * np.sum((weights - prior) ** 2) - credit @ scores, np.exp(scores)

    weights = prior
    loss, chances = assess(weights)
    for _ in range(STEPS):
        centred = features - np.add.reduceat(features * chances[:, None], starts)[person]
        slope = credit @ centred - pull * (weights - prior)
        curvature = centred.T @ (centred * (chances * choices[person])[:, None])
        curvature = curvature + pull * np.eye(len(prior))
        free = (weights > floor) | (slope > 0)
        step = np.zeros(len(prior))
        step[free] = np.linalg.solve(curvature[np.ix_(free, free)], slope[free])
        for length in 0.5 ** np.arange(8):
            trial = np.maximum(weights + length * step, floor)
            trial_loss, trial_chances = assess(trial)
            if trial_loss < loss - 1e-2:
                weights, loss, chances = trial, trial_loss, trial_chances
                break
        else:
            break
    return weights
