"""A live repository that carries on a dead one which the reader starred."""

from collections.abc import Iterator

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.groups import Groups
from recommender.data.snapshot import Mask
from recommender.explain.wording import you_did
from recommender.model import Pick, Reason
from recommender.scoring import Profile, best
from recommender.select.copies import is_barely_made, same_purpose
from recommender.select.deprecation import deprecated, pointed_to
from recommender.select.trust import is_young

DEAD_SEEDS = 200
MOST_NAMESAKES = 5  # a name that more have, such as dotfiles, says nothing
LEAST_STARS = 20
LEAST_STAR_SHARE = 0.02  # of the dead repository's
LEAST_FORK_SHARE = 0.02  # of a namesake's own stars; with fewer, those may be bought
MOST_IDLE_DAYS = 365


def successor(corpus: Corpus, profile: Profile) -> Pick | None:
    """For the latest such star that has one. `profile.eligible` must let forks through."""
    catalog = corpus.catalog
    places = np.flatnonzero(is_dead(corpus)[profile.seeds])
    for seed in profile.seeds[places[best(profile.ratings[places], DEAD_SEEDS)]].tolist():
        found = heirs(corpus, seed)
        if not found or np.isin(list(found), profile.seeds).any():
            continue
        # Only the likeliest is ever offered: once it has been, the runner-up would be a poor guess.
        heir = max(found, key=corpus.fame.__getitem__)
        if profile.eligible[heir]:
            name, verb = catalog.names[seed], you_did(corpus, profile, [seed])
            fate = "is now archived" if catalog.archived[seed] else "has moved or is deprecated"
            gone = Reason(f"You {verb} {name}, which {fate}.", "successor", (name,))
            return Pick(catalog.repo(heir), 0, (gone, Reason(found[heir], "successor")))
    return None


def is_dead(corpus: Corpus) -> Mask:
    """Which repositories are archived, or say that they are deprecated or have moved."""
    return corpus.catalog.archived | corpus.shared(deprecated)


def heirs(corpus: Corpus, dead: int) -> dict[int, str]:
    """The live repositories that may carry this one on, each with the evidence in a sentence."""
    catalog, relatives = corpus.catalog, corpus.shared(_Relatives)
    for name in pointed_to(catalog.descriptions[dead]):
        if (row := catalog.find(name)) is not None and relatives.live[row]:
            return {row: "Its description points to this one."}
    return {
        row: evidence
        for row, evidence in relatives.of(dead)
        if not catalog.pushed[row] <= catalog.pushed[dead]
    }


class _Relatives:
    """The live forks and namesakes of repositories."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, catalog = corpus, corpus.catalog
        self.live = corpus.exists & ~is_dead(corpus)
        self.live &= ~(catalog.pushed < corpus.day - MOST_IDLE_DAYS)
        # Anyone can copy a project in a minute. Only months of work show that it is carried on.
        self._proven = self.live & ~is_young(corpus) & ~is_barely_made(catalog)
        self._parents = Groups.of(catalog.parents)

    def of(self, dead: int) -> Iterator[tuple[int, str]]:
        catalog, projects = self._corpus.catalog, self._corpus.projects.codes
        least = np.fmax(LEAST_STAR_SHARE * catalog.stars[dead], LEAST_STARS)
        namesakes = np.flatnonzero((projects == projects[dead]) & self._proven).tolist()
        for row in namesakes if len(namesakes) <= MOST_NAMESAKES else ():
            stars = catalog.stars[row]
            # Without a following of its own, a namesake is most likely a copy.
            followed = stars >= least and not catalog.forks[row] < LEAST_FORK_SHARE * stars
            if followed and same_purpose(catalog, dead, row):
                yield row, "This one has the same name and purpose, and is still worked on."
        forks = self._parents.among([catalog.names[dead]]) & self._proven
        for row in np.flatnonzero(forks).tolist():
            if not catalog.stars[row] < least:
                yield row, "This fork of it carries on."
