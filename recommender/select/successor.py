"""A live repository that carries on an archived one which the reader starred."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.tfidf import words
from recommender.explain.wording import you_did
from recommender.model import Pick, Reason
from recommender.scoring import Profile, best

ARCHIVED_SEEDS = 200
NAMESAKE_OVERLAP = 0.6  # the share of the shorter description's words that the other has
MOST_NAMESAKES = 5  # a name that more have, such as dotfiles, says nothing
LEAST_SHARED_WORDS = 2
LEAST_STARS = 20
LEAST_STAR_SHARE = 0.02  # of the archived repository's
MOST_IDLE_DAYS = 365
HANDOVER = re.compile(
    r"(?:moved|migrated|superseded|replaced|continues?d?|successor|favou?r of|development|now at)"
    r"\b.{0,40}?(?:github\.com/|\s)([\w.-]+/[\w.-]*\w)(?!/|\w|\.\w)",
    re.IGNORECASE,
)


def successor(corpus: Corpus, profile: Profile) -> Pick | None:
    """For the latest such star that has one. `profile.eligible` must let forks through."""
    catalog = corpus.catalog
    archived = np.flatnonzero(catalog.archived[profile.seeds])
    seeds = profile.seeds[archived[best(profile.ratings[archived], ARCHIVED_SEEDS)]]
    for seed in seeds.tolist():
        heirs = corpus.shared(_Kin).heirs(seed)
        if not heirs or np.isin(list(heirs), profile.seeds).any():
            continue
        # Only the likeliest is ever offered: once it has been, the runner-up would be a poor guess.
        heir = max(heirs, key=corpus.fame.__getitem__)
        if profile.eligible[heir]:
            name, verb = catalog.names[seed], you_did(corpus, profile, [seed])
            gone = Reason(f"You {verb} {name}, which is now archived.", "successor", (name,))
            return Pick(catalog.repo(heir), 0, (gone, Reason(heirs[heir], "successor")))
    return None


class _Kin:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus, catalog = corpus, corpus.catalog
        self._live = corpus.exists & ~catalog.archived
        self._live &= ~(catalog.pushed < corpus.day - MOST_IDLE_DAYS)
        self._forks: defaultdict[str, list[int]] = defaultdict(list)
        self._namesakes: defaultdict[str, list[int]] = defaultdict(list)
        for row in np.flatnonzero(self._live).tolist():
            self._namesakes[_project(catalog.names[row])].append(row)
            if parent := catalog.parents[row]:
                self._forks[parent.lower()].append(row)

    def heirs(self, seed: int) -> dict[int, str]:
        """The live repositories that may carry it on, each with the evidence in a sentence."""
        catalog = self._corpus.catalog
        for name in HANDOVER.findall(catalog.descriptions[seed]):
            if (row := catalog.find(name)) is not None and self._live[row]:
                return {row: "Its description points to this one."}
        return {
            row: evidence
            for row, evidence in self._relatives(seed)
            if not catalog.pushed[row] <= catalog.pushed[seed]
        }

    def _relatives(self, seed: int) -> Iterator[tuple[int, str]]:
        catalog = self._corpus.catalog
        least = np.fmax(LEAST_STAR_SHARE * catalog.stars[seed], LEAST_STARS)
        namesakes = self._namesakes[_project(catalog.names[seed])]
        for row in namesakes if len(namesakes) <= MOST_NAMESAKES else ():
            own, theirs = self._purpose(seed), self._purpose(row)
            enough = max(NAMESAKE_OVERLAP * min(len(own), len(theirs)), LEAST_SHARED_WORDS)
            # Without a following of its own, a namesake is most likely a copy.
            if len(own & theirs) >= enough and catalog.stars[row] >= least:
                yield row, "This one has the same name and purpose, and is not archived."
        for row in self._forks[catalog.names[seed].lower()]:
            if not catalog.stars[row] < least:
                yield row, "This fork of it carries on."

    def _purpose(self, row: int) -> set[str]:
        catalog = self._corpus.catalog
        return set(words(catalog.descriptions[row])) - set(words(_project(catalog.names[row])))


def _project(name: str) -> str:
    return name.rpartition("/")[2].lower()
