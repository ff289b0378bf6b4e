"""What each term of the blend can say for a pick. None where it has nothing worth saying."""

from dataclasses import replace

import numpy as np

from recommender.blend.evidence import Evidence
from recommender.data.snapshot import Rows
from recommender.explain.grammar import counted, listed
from recommender.explain.shared_words import in_common
from recommender.explain.wording import about_people, about_seeds, did, logins, you_did
from recommender.model import Reason
from recommender.scoring import best

LEAST_LIKENESS = 0.12  # of two texts, to call them alike
NAMED = 2  # people, at most; more are counted
OFTEN = 3  # people


def already_yours(evidence: Evidence, row: int) -> Reason:
    verb = you_did(evidence.corpus, evidence.profile, [row])
    return Reason(f"You {verb} this repository.", "starred")


def parent_of_a_fork(evidence: Evidence, row: int) -> Reason:
    catalog, seeds = evidence.corpus.catalog, evidence.taste.seeds
    forks = [seed for seed in seeds if catalog.find(catalog.parents[seed]) == row]
    return about_seeds(
        evidence.corpus, evidence.profile, "It is the parent of", forks[:2], "parent"
    )


def followed_people(evidence: Evidence, row: int) -> Reason:
    corpus, fans = evidence.corpus, _fans(evidence, row)
    people = fans[evidence.voters.weights["follows"][fans] > 0]
    if len(people) > NAMED:
        return about_people(corpus, people, "you follow", row, "follows")
    who = logins(corpus, people)
    text = f"{listed(who)}, whom you follow, {did(corpus, people, row)} it."
    return Reason(text, "follows", people=who)


def same_owner(evidence: Evidence, row: int) -> Reason | None:
    corpus, profile, codes = evidence.corpus, evidence.profile, evidence.corpus.owners.codes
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


def shared_words(evidence: Evidence, row: int) -> Reason | None:
    seeds = evidence.taste.seeds
    likeness = evidence.taste.likeness(row) * (seeds != row)
    for place in best(likeness, 3):
        seed = seeds[place]
        if likeness[place] > LEAST_LIKENESS and (common := in_common(evidence.corpus, row, seed)):
            return about_seeds(evidence.corpus, evidence.profile, f"It {common}", [seed], "words")
    return None


def similar_people(evidence: Evidence, row: int) -> Reason | None:
    fans = _fans(evidence, row)
    close = fans[evidence.close_people[fans]]
    # After a count of the people they follow, a second count of people is only noise.
    followed = evidence.voters.weights["follows"][fans].sum()
    if len(close) < 2 or followed > NAMED or _all_followed(evidence, close):
        return None
    return about_people(evidence.corpus, close, "with tastes like yours", row, "neighbours")


def popular_here(evidence: Evidence, row: int) -> Reason | None:
    fans = _fans(evidence, row)
    if _all_followed(evidence, fans):
        return None
    return about_people(evidence.corpus, fans, "in the database", row, "popularity")


def goes_with(evidence: Evidence, row: int) -> Reason | None:
    corpus, profile, fans = evidence.corpus, evidence.profile, _fans(evidence, row)
    among = np.zeros(corpus.shape[0], np.float32)
    among[fans] = 1
    both = evidence.seed_fans @ among * (profile.seeds != row)
    # People who star everything put any two repositories together, so chance allows for them.
    lengths = evidence.sources.crowd.lengths
    chance = np.minimum(
        corpus.popularity[profile.seeds] * (lengths[fans].sum() / lengths.sum()), len(fans)
    )
    strength = (both - chance) / np.sqrt(corpus.popularity[profile.seeds] + 2) * np.minimum(both, 3)
    # Of the stars that go with it, one on the same subject makes most sense to a person.
    on_subject = np.zeros_like(both)
    on_subject[evidence.taste.places] = evidence.taste.likeness(row)
    on_subject += 0.05 * (corpus.languages.codes[profile.seeds] == corpus.languages.codes[row])
    strength *= profile.ratings**0.2 * (1 + 10 * on_subject)
    top = best(strength, 2)
    if not len(top) or strength[top[0]] <= 0:
        return None
    if both[top[0]] >= OFTEN:
        top = top[(both[top] >= OFTEN) & (strength[top] > 0.7 * strength[top[0]])]
        return about_seeds(corpus, profile, "It often goes with", profile.seeds[top], "ease")
    seed = profile.seeds[top[0]]
    people, name = np.intersect1d(fans, _fans(evidence, seed), True), corpus.catalog.names[seed]
    if _all_followed(evidence, people):
        return None
    who = f"who {'shares' if len(people) == 1 else 'share'} {name} with you"
    return replace(about_people(corpus, people, who, row, "ease"), repos=(name,))


def fast_growth(evidence: Evidence, row: int) -> Reason:
    catalog = evidence.corpus.catalog
    days = int(evidence.sources.ages[row]) + 1
    age = counted(days, "day") if days < 60 else counted(-(-days // 30), "month")
    stars = counted(int(catalog.stars[row]), "star")
    return Reason(f"It has gathered {stars} in its first {age}.", "momentum")


def star_count(evidence: Evidence, row: int) -> Reason | None:
    stars = evidence.corpus.catalog.stars[row]
    return Reason(f"It has {counted(int(stars), 'star')}.", "popularity") if stars > 0 else None


def same_language(evidence: Evidence, row: int) -> Reason | None:
    corpus, profile, codes = evidence.corpus, evidence.profile, evidence.corpus.languages.codes
    own = profile.seeds[(codes[profile.seeds] == codes[row]) & (profile.seeds != row)]
    if not len(own):
        return None
    alike = counted(len(own), "repository", "repositories")
    language, verb = corpus.catalog.languages[row], you_did(corpus, profile, own)
    return Reason(f"It is in {language}, like {alike} that you {verb}.", "language")


def _fans(evidence: Evidence, row: int) -> Rows:
    """Everyone but the reader who has it."""
    matrix = evidence.corpus.fans
    fans: Rows = matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
    return fans.compress(fans != evidence.profile.person)


def _all_followed(evidence: Evidence, people: Rows) -> bool:
    """Whoever the sentence on follows has counted is no second piece of evidence."""
    return bool(evidence.voters.weights["follows"][people].all())
