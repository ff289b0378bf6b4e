"""A reader's short list, and the evidence for each repository on it, one number a term."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from recommender.blend.content import Taste, TextIndex
from recommender.blend.crowd import Crowd, Voters
from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Mask, Rows
from recommender.scoring import Profile, best, rows_named

SHORT_LIST = 300
BY_TEXT = 50  # more, from each search by text
THIN_HISTORY = 30  # with fewer seeds, other people's stars do not reach far enough
SHELF = 30_000
UNSTARRED_SHELF = 3000
CLOSE_SHARE = 1 / 3  # of all people, at most, are said to have tastes like the reader's
YOUTH_HALF_LIFE = 365  # days
TOP_PACE = 20  # stars a day; past this, hype must not outweigh how well a repository fits


class Sources:
    """What all readers share. Get it with `corpus.shared(Sources)`."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.crowd = corpus, Crowd(corpus)
        catalog = corpus.catalog
        # Looking back from a later date, the stars were counted no sooner than the last push.
        self.ages = np.maximum(np.fmax(catalog.pushed, corpus.day) - catalog.created, 0)
        pace = np.log1p(np.minimum(catalog.stars / (self.ages + 14), TOP_PACE))
        pace *= np.exp2(-self.ages / YOUTH_HALF_LIFE)
        # GitHub's own count speaks where the people here have not had the chance to.
        self.momentum = np.nan_to_num(pace) / (1 + corpus.popularity)
        self.promise = np.log(2 + corpus.trend) + self.momentum
        self.promise += np.nan_to_num(np.log1p(catalog.stars)) / 10
        self.general = _scaled(corpus.trend + self.crowd.hot) + _scaled(self.promise) / 100
        self.general *= (corpus.popularity > 0) | (catalog.stars > 0)
        self.by_owner = self.promise / np.sqrt(self.crowd.owner_sizes + 3)[corpus.owners.codes]
        languages = corpus.languages.totals(corpus.links.repo, corpus.ratings.data)
        self.language_shares = languages / (languages.sum() or 1)
        self.unstarred = self._shelf(corpus.popularity == 0, UNSTARRED_SHELF)

    @cached_property
    def starred(self) -> TextIndex:
        return self._shelf(self.corpus.popularity > 0, SHELF)

    def _shelf(self, among: Mask, size: int) -> TextIndex:
        rows = np.flatnonzero(among & self.corpus.exists)
        rows = rows[best(self.promise[rows], size)]
        return TextIndex(self.corpus, rows, self.promise[rows])


class Evidence:
    def __init__(self, corpus: Corpus, profile: Profile) -> None:
        self.corpus, self.profile = corpus, profile
        self.sources = corpus.shared(Sources)
        self.voters = Voters(self.sources.crowd, profile)
        self.taste = Taste(corpus, profile)
        parents = filter(None, map(corpus.catalog.parents.__getitem__, self.taste.seeds.tolist()))
        self.parents = rows_named(corpus, parents)
        self.rows = self._short_list()

    def _short_list(self) -> Rows:
        corpus, profile, sources = self.corpus, self.profile, self.sources
        done = corpus.done_by(profile.person)
        votes, owned = self.voters.rough_votes(), self.voters.owned[corpus.owners.codes]
        owned *= sources.by_owner
        votes[done] = owned[done] = 0
        rough = _scaled(votes)
        rough += _scaled(np.sqrt(owned)) * 0.3
        rough += sources.general * (0.1 if len(profile.seeds) >= THIN_HISTORY else 0.01)
        if profile.adjustments:
            rough *= np.exp(np.clip(sum(profile.adjustments.values()), -30, 30))
        rough[done] = 0
        found = [_top(rough, SHORT_LIST), self.parents, profile.asked]
        # The first draw ignores the filters, so that the engine can tell what they cost.
        if not profile.eligible[found[0]].all():
            found.append(_top(rough * profile.eligible, SHORT_LIST))
        found.append(sources.unstarred.search(self.taste.lately, profile, BY_TEXT))
        if 0 < len(profile.seeds) < THIN_HISTORY:
            found.append(sources.starred.search(self.taste.lately, profile, BY_TEXT))
        if len(profile.liked):
            liked = corpus.text.tfidf(profile.liked).sum(axis=0)
            shelves = sources.starred, sources.unstarred
            found += (shelf.search(liked, profile, 2 * BY_TEXT) for shelf in shelves)
        return np.unique(np.concatenate(found))

    @cached_property
    def votes(self) -> dict[str, Floats]:
        return self.voters.votes(self.rows)

    @cached_property
    def text(self) -> dict[str, Floats]:
        return self.taste.evidence(self.rows)

    @cached_property
    def seed_fans(self) -> csr_array:
        """Seeds by people: 1 where that person has that seed."""
        return self.voters.seed_fans.sign()

    @cached_property
    def close_people(self) -> Mask:
        """Who may be said to have tastes like the reader's."""
        likeness = self.voters.weights["niche"]
        close, sharing = np.zeros(len(likeness), bool), np.flatnonzero(likeness)
        close[sharing[best(likeness[sharing], max(int(CLOSE_SHARE * len(likeness)), 10))]] = True
        return close


def _scaled(values: Floats) -> Floats:
    return values / (values.max(initial=0) or 1)


def _top(values: Floats, limit: int) -> Rows:
    top = best(values, limit)
    return top[values[top] > 0]
