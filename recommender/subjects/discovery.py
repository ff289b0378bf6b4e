"""Find a reader's subjects: the terms that their recent stars have far more often than others do.

The most marked term makes the first subject, along with the terms that go with it. Its seeds are
set aside, and the rest are searched again.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.languages import is_language
from recommender.data.snapshot import Floats, Mask, Rows
from recommender.scoring import Profile, best
from recommender.subjects.naming import subject_name
from recommender.subjects.subject import Subject
from recommender.subjects.vocabulary import is_telling

MOST_SUBJECTS, MOST_LANGUAGES = 6, 3
SEEDS_READ = 200
RANK_HALF_LIFE = 80  # seeds: for someone who stars daily, a year ago is long ago
LEAST_SHARE = 0.045
LEAST_SEEDS = 3
LEAST_LIFT = 2.2  # times as common among the seeds as elsewhere
FULL_LIFT = 6
MOST_OVERLAP = 0.7  # of a subject, that may lie within earlier ones
NARROW = 0.004  # of all repositories
RELATED_PRECISION = 0.5  # of the seeds that have a related term, that must have the main one too
MOST_RELATED = 8
MOST_CHANCE = 2e-6
TOPIC_WORTH = 1.2  # as the main term, where a plain word is 1
# A database holds the reader's own corner of GitHub, where their subjects look common. So no term
# counts as more common than it could be on GitHub as a whole.
COMMONEST_WORD, COMMONEST_LANGUAGE = 0.02, 0.06
BIG_LANGUAGES = {"python": 0.2, "javascript": 0.15, "typescript": 0.15}
DOUBT = 4  # imagined seeds on no subject, so that two stars of five are not 40%


def find_subjects(corpus: Corpus, profile: Profile) -> list[Subject]:
    return list(_Search(corpus, profile).subjects()) if len(profile.seeds) > 1 else []


def recent_seeds(profile: Profile) -> tuple[Rows, Floats]:
    """The seeds that say most about the reader now, and their weights, which add up to under 1."""
    seeds, ratings = profile.strongest(SEEDS_READ)
    ranks = (np.searchsorted(-ratings, -ratings) + np.searchsorted(-ratings, -ratings, "right")) / 2
    weights = np.sqrt(ratings) * np.exp2(-ranks / RANK_HALF_LIFE)
    typical = weights @ weights / weights.sum() if len(weights) else 0
    return seeds, weights / (weights.sum() + DOUBT * typical)


class _Search:
    def __init__(self, corpus: Corpus, profile: Profile) -> None:
        self._corpus, catalog = corpus, corpus.catalog
        self._seeds, self._weights = seeds, _ = recent_seeds(profile)
        self._least_seeds = LEAST_SEEDS if len(seeds) > 20 else 2
        self._languages = {name.lower(): name for name in set(catalog.languages.where(seeds))}
        self._languages = {key: name for key, name in self._languages.items() if is_language(key)}
        self._topics = set(" ".join(catalog.topics.where(seeds)).split())

        presence = corpus.text.presence(seeds)
        columns, counts = np.unique(presence.indices, return_counts=True)
        repeated = corpus.text.words_of(columns[counts > 1])
        self._terms = [term for term in repeated if term in self._languages or is_telling(term)]
        self._places = {term: place for place, term in enumerate(self._terms)}
        columns = corpus.text.columns(self._terms)
        self._has: Floats = presence[:, columns].toarray()  # seeds by terms
        self._shares = self._weights @ self._has
        self._is_language = np.array([term in self._languages for term in self._terms], bool)
        commonest = [
            BIG_LANGUAGES.get(term, COMMONEST_LANGUAGE)
            if term in self._languages
            else COMMONEST_WORD
            for term in self._terms
        ]
        self._usual = np.minimum(corpus.text.frequency(columns), commonest)

    def subjects(self) -> Iterator[Subject]:
        """Words go before languages, which are broad: someone into SLAM is not just into C++."""
        taken = np.zeros(len(self._seeds), bool)
        words = list(islice(self._most_marked(~self._is_language, taken), MOST_SUBJECTS - 1))
        languages = islice(self._most_marked(self._is_language, taken), MOST_LANGUAGES)
        ranked = sorted([*words, *languages], key=lambda found: -found[0])
        return (self._subject(terms) for _, terms in ranked[:MOST_SUBJECTS])

    def _most_marked(self, among: Mask, taken: Mask) -> Iterator[tuple[float, list[int]]]:
        """Each subject's score and terms. It adds their seeds to `taken`."""
        has, shares = self._has, self._shares
        # Past a point, a rarer word is no better a subject, only a narrower one.
        worth = np.log(shares / (self._usual + NARROW) + 0.5) * among
        worth *= (shares > LEAST_LIFT * self._usual) & (has.sum(axis=0) >= self._least_seeds)
        worth *= [TOPIC_WORTH if term in self._topics else 1 for term in self._terms]
        while len(worth):
            untaken = (self._weights * ~taken) @ has
            scores = worth * untaken * (untaken >= (1 - MOST_OVERLAP) * shares)
            main = int(scores.argmax())
            if scores[main] <= 0 or shares[main] < LEAST_SHARE / 2:
                return
            terms = [main] if self._is_language[main] else self._with_related(main)
            members = has[:, terms].sum(axis=1) > 0
            share, score = self._weights @ members, worth[main]
            worth[terms] = 0
            if share >= LEAST_SHARE and self._has_several_owners(members):
                taken |= members
                yield share * score, terms

    def _with_related(self, main: int) -> list[int]:
        """As "lidar" and "odometry" go with "slam", or "k8s" with "kubernetes"."""
        has, word = self._has, self._terms[main].removesuffix("s")
        together = has[:, main] @ has
        related = (together >= 2) & (together >= RELATED_PRECISION * has.sum(axis=0))
        # The commoner a word, the more a mistake lets in, and the less chance may explain it.
        related &= self._shares[main] ** together * self._usual < MOST_CHANCE
        related &= ~self._is_language
        related[main] = False
        others = best(together * related, min(MOST_RELATED, int(related.sum()))).tolist()
        forms = [self._places[form] for form in (word, f"{word}s") if form in self._places]
        return list(dict.fromkeys([main, *forms, *others]))

    def _has_several_owners(self, members: Mask) -> bool:
        """One owner's repositories share its name and habits, which is no subject."""
        owners = self._corpus.owners.codes[self._seeds[members]]
        return bool(np.ptp(owners) or not owners[0])

    def _subject(self, terms: list[int]) -> Subject:
        members = self._has[:, terms].any(axis=1)
        has, main = self._has[members], self._terms[terms[0]]
        typical = self._weights[members] ** 0.25 * (1 + has[:, terms[0]] + has[:, terms].mean(1))
        seeds = self._seeds[members][np.argsort(-typical, kind="stable")]
        words = tuple(self._terms[term] for term in terms)
        language = self._languages.get(main, "")
        lift = self._shares[terms[0]] / self._usual[terms[0]]
        return Subject(
            name=language or subject_name(self._corpus.catalog, seeds, words),
            share=float(self._weights[members].sum()),
            seeds=seeds,
            terms=words,
            language=language,
            topic=main if main in self._topics else "",
            distinction=min(float(np.log(lift) / np.log(FULL_LIFT)), 1),
        )
