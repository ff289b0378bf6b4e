"""A reader's short list, and the evidence for each repository on it, one number a term."""

from functools import cached_property

import numpy as np

from recommender.blend.content import Taste, TextIndex
from recommender.blend.crowd import Crowd, Voters
from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Mask, Rows
from recommender.model import Goal
from recommender.scoring import Profile, best, rows_named

SHORT_LIST = 300
BY_TEXT = 50  # more, from each search by text
THIN_HISTORY = 30  # with fewer seeds, other people's stars do not reach far enough
SHELF = 30_000
UNSTARRED_SHELF = 3000
STRONG = 30  # votes are measured against the mean of the short list's strongest so many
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
        self.circle = Voters(self.sources.crowd, profile)
        self.taste = Taste(corpus, profile)
        parents = filter(None, map(corpus.catalog.parents.__getitem__, self.taste.seeds.tolist()))
        self.parents = rows_named(corpus, parents)
        self.rows = self._short_list()
        self.features = self._features()

    def _short_list(self) -> Rows:
        corpus, profile, sources = self.corpus, self.profile, self.sources
        done = corpus.done_by(profile.person)
        votes, owned = self.circle.rough_votes(), self.circle.owned[corpus.owners.codes]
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

    def _features(self) -> dict[str, Floats]:
        corpus, profile, sources, rows = self.corpus, self.profile, self.sources, self.rows
        votes, text = self.circle.votes(rows), self.taste.evidence(rows)
        owners = corpus.owners.codes[rows]
        is_seed = np.isin(rows, profile.seeds) & (corpus.goal is Goal.CONTRIBUTE)
        owned = self.circle.owned[owners] / (sources.crowd.owner_sizes[owners] + 2)
        mine = corpus.languages.totals(profile.seeds, profile.ratings)
        language_lift = (mine + 1) / (sources.language_shares * mine.sum() + 1)
        lately, owner = _relative(text["lately"], 0.3), np.log1p(10 * owned)
        # A rising repository is news only to someone whom its subject or its owner concerns.
        concern = np.clip(lately + owner, 0.2, 1) if len(profile.seeds) else 0.7
        return {
            "neighbours": _relative(votes["neighbours"], 0.1),
            "niche": _relative(votes["niche"], 0.1),
            "ease": _relative(votes["ease"], 0.3),
            "tastes": _relative(votes["tastes"], 0.3),
            "owner fans": _relative(votes["owner fans"], 0.1),
            "follows": np.log1p(votes["follows"]),
            "trending": np.log1p(sources.crowd.hot[rows]),
            "popularity": np.log(np.maximum(corpus.popularity[rows], 1)),
            "momentum": sources.momentum[rows] * concern,
            "words": text["words"],
            "lately": lately,
            "language": np.log(language_lift)[corpus.languages.codes[rows]],
            "owner": owner,
            "parent": np.isin(rows, self.parents).astype(np.float32),
            "starred": is_seed.astype(np.float32),
        }


def _relative(values: Floats, knee: float) -> Floats:
    """0 for no evidence, then logarithmic, and alike for readers with much evidence or little."""
    strong = np.sort(values)[-STRONG:].sum() / STRONG
    return np.log1p(values / (knee * strong)) if strong > 1e-30 else np.zeros_like(values)


def _scaled(values: Floats) -> Floats:
    return values / (values.max(initial=0) or 1)


def _top(values: Floats, limit: int) -> Rows:
    top = best(values, limit)
    return top[values[top] > 0]
