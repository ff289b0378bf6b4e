"""Put the terms that lifted a pick most into sentences that its reader can check."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from recommender.blend.evidence import Evidence
from recommender.data.snapshot import Floats, Mask, Rows
from recommender.explain.grammar import counted, listed
from recommender.explain.wording import about_people, about_seeds, did, in_common, logins, you_did
from recommender.model import Reason
from recommender.scoring import best

MOST_REASONS = 3
CROWD_TERMS = "neighbours", "niche", "ease", "tastes", "owner fans"
CLOSE_SHARE = 1 / 3  # of all people, at most, are said to have tastes like the reader's
LEAST_LIKENESS = 0.12  # of two texts, to call them alike
REPEAT = 0.6  # a star that one pick has named is less worth naming for the next
NAMED = 2  # people, at most; more are counted
OFTEN = 3  # people
FIRST = 100  # puts a reason before all others
MINOR = 0.3  # a term that adds less to the score is no reason, unless there is no other


class Explainer:
    def __init__(self, evidence: Evidence, terms: Mapping[str, Floats]) -> None:
        self._evidence, self._terms = evidence, terms
        self._corpus, self._profile = evidence.corpus, evidence.profile
        self._likenesses: dict[int, Floats] = {}
        self._worth_naming = self._profile.ratings**0.2

    def __call__(self, row: int) -> list[Reason]:
        place = np.searchsorted(self._evidence.rows, row)
        part = {name: float(values[place]) for name, values in self._terms.items()}
        crowd = sum(part[name] for name in CROWD_TERMS)
        # The crowd is in nearly every score and tells least, so a rarer term goes before it.
        claims: list[tuple[float, Callable[[int], Reason | None]]] = [
            (FIRST * part["starred"], self._starred),
            (FIRST * part["parent"], self._parent),
            (FIRST * part["follows"], self._follows),
            (3 * part["owner"], self._owner),
            (part["words"] + part["lately"], self._words),
            (crowd / 2 + part["trending"], self._alike),
            (crowd / 2, self._goes_with),
            (part["momentum"], self._momentum),
            (min(part["language"], MINOR), self._language),
        ]
        reasons: list[Reason] = []
        for strength, say in sorted(claims, key=lambda claim: -claim[0]):
            named = {name for reason in reasons for name in reason.repos}
            is_minor = bool(reasons) and strength <= MINOR
            if len(reasons) == MOST_REASONS or strength <= 0 or (is_minor and named):
                break
            # Naming one of the reader's own stars is what makes a pick theirs, so a place is kept.
            must_name = is_minor or (not named and len(reasons) == MOST_REASONS - 1)
            reason = say(row)
            if reason and named.isdisjoint(reason.repos) and (reason.repos or not must_name):
                reasons.append(reason)
        if not any(reason.people or reason.repos for reason in reasons):
            reasons += filter(None, [self._popular(row) or (None if reasons else self._stars(row))])
        return reasons

    def _starred(self, row: int) -> Reason:
        verb = you_did(self._corpus, self._profile, [row])
        return Reason(f"You {verb} this repository.", "starred")

    def _parent(self, row: int) -> Reason:
        catalog, seeds = self._corpus.catalog, self._evidence.taste.seeds
        forks = [seed for seed in seeds if catalog.find(catalog.parents[seed]) == row]
        return about_seeds(self._corpus, self._profile, "It is the parent of", forks[:2], "parent")

    def _follows(self, row: int) -> Reason:
        corpus, fans = self._corpus, self._fans(row)
        people = fans[self._evidence.circle.weights["follows"][fans] > 0]
        if len(people) > NAMED:
            return about_people(corpus, people, "you follow", row, "follows")
        who = logins(corpus, people)
        text = f"{listed(who)}, whom you follow, {did(corpus, people, row)} it."
        return Reason(text, "follows", people=who)

    def _owner(self, row: int) -> Reason | None:
        corpus, profile, codes = self._corpus, self._profile, self._corpus.owners.codes
        own = np.flatnonzero((codes[profile.seeds] == codes[row]) & (profile.seeds != row))
        seeds = profile.seeds[own[best(profile.ratings[own], len(own))]]
        if len(seeds) <= 2:
            opening = "It has the same owner as"
            return about_seeds(corpus, profile, opening, seeds, "owner") if len(seeds) else None
        latest = corpus.catalog.names[seeds[0]]
        owner, _, name = latest.rpartition("/")
        verb = you_did(corpus, profile, seeds)
        text = f"You {verb} {len(seeds):,} other repositories by {owner}, such as {name}."
        return Reason(text, "owner", (latest,))

    def _words(self, row: int) -> Reason | None:
        seeds = self._evidence.taste.seeds
        likeness = self._likeness(row) * (seeds != row)
        for place in best(likeness, 3):
            seed = seeds[place]
            if likeness[place] > LEAST_LIKENESS and (common := in_common(self._corpus, row, seed)):
                return about_seeds(self._corpus, self._profile, f"It {common}", [seed], "words")
        return None

    def _alike(self, row: int) -> Reason | None:
        fans = self._fans(row)
        close = fans[self._close[fans]]
        # After a count of the people they follow, a second count of people is only noise.
        followed = self._evidence.circle.weights["follows"][fans].sum()
        if len(close) < 2 or followed > NAMED or self._all_followed(close):
            return None
        return about_people(self._corpus, close, "with tastes like yours", row, "neighbours")

    def _popular(self, row: int) -> Reason | None:
        fans = self._fans(row)
        if self._all_followed(fans):
            return None
        return about_people(self._corpus, fans, "in the database", row, "popularity")

    def _goes_with(self, row: int) -> Reason | None:
        corpus, profile, fans = self._corpus, self._profile, self._fans(row)
        among = np.zeros(corpus.shape[0], np.float32)
        among[fans] = 1
        both = self._seed_fans @ among * (profile.seeds != row)
        # People who star everything put any two repositories together, so chance allows for them.
        lengths = self._evidence.sources.crowd.lengths
        chance = np.minimum(
            self._seed_popularity * (lengths[fans].sum() / lengths.sum()), len(fans)
        )
        strength = (both - chance) / np.sqrt(self._seed_popularity + 2) * np.minimum(both, 3)
        # Of the stars that go with it, one on the same subject makes most sense to a person.
        on_subject = np.zeros_like(both)
        on_subject[self._evidence.taste.places] = self._likeness(row)
        on_subject += 0.05 * (self._seed_languages == corpus.languages.codes[row])
        strength *= self._worth_naming * (1 + 10 * on_subject)
        top = best(strength, 2)
        if not len(top) or strength[top[0]] <= 0:
            return None
        self._worth_naming[top] *= REPEAT
        if both[top[0]] >= OFTEN:
            top = top[(both[top] >= OFTEN) & (strength[top] > 0.7 * strength[top[0]])]
            return about_seeds(corpus, profile, "It often goes with", profile.seeds[top], "ease")
        seed = profile.seeds[top[0]]
        people, name = np.intersect1d(fans, self._fans(seed), True), corpus.catalog.names[seed]
        if self._all_followed(people):
            return None
        who = f"who {'shares' if len(people) == 1 else 'share'} {name} with you"
        return replace(about_people(corpus, people, who, row, "ease"), repos=(name,))

    def _momentum(self, row: int) -> Reason:
        catalog = self._corpus.catalog
        days = int(self._evidence.sources.ages[row]) + 1
        age = counted(days, "day") if days < 60 else counted(-(-days // 30), "month")
        stars = counted(int(catalog.stars[row]), "star")
        return Reason(f"It has gathered {stars} in its first {age}.", "momentum")

    def _stars(self, row: int) -> Reason | None:
        stars = self._corpus.catalog.stars[row]
        return Reason(f"It has {counted(int(stars), 'star')}.", "popularity") if stars > 0 else None

    def _language(self, row: int) -> Reason | None:
        corpus, profile, codes = self._corpus, self._profile, self._corpus.languages.codes
        own = profile.seeds[(codes[profile.seeds] == codes[row]) & (profile.seeds != row)]
        if not len(own):
            return None
        alike = counted(len(own), "repository", "repositories")
        language, verb = corpus.catalog.languages[row], you_did(corpus, profile, own)
        return Reason(f"It is in {language}, like {alike} that you {verb}.", "language")

    def _fans(self, row: int) -> Rows:
        """Everyone but the reader who has it."""
        matrix = self._corpus.fans
        fans: Rows = matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
        return fans.compress(fans != self._profile.person)

    def _all_followed(self, people: Rows) -> bool:
        """Whoever the sentence on follows has counted is no second piece of evidence."""
        return bool(self._evidence.circle.weights["follows"][people].all())

    def _likeness(self, row: int) -> Floats:
        if row not in self._likenesses:
            self._likenesses[row] = self._evidence.taste.likeness(row)
        return self._likenesses[row]

    @cached_property
    def _seed_languages(self) -> Rows:
        return self._corpus.languages.codes[self._profile.seeds]

    @cached_property
    def _seed_popularity(self) -> Floats:
        return self._corpus.popularity[self._profile.seeds]

    @cached_property
    def _seed_fans(self) -> csr_array:
        return self._evidence.circle.seed_fans.sign()

    @cached_property
    def _close(self) -> Mask:
        likeness = self._evidence.circle.weights["niche"]
        close = np.zeros(len(likeness), bool)
        sharing = np.flatnonzero(likeness)
        most = max(int(CLOSE_SHARE * len(likeness)), 10)
        close[sharing[best(likeness[sharing], most)]] = True
        return close
