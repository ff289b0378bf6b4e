"""What a reader has asked for or answered, as terms that are added to any method's score.

They are in log-odds: a term of 1 makes a repository count as 2.7 times as likely.
"""

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.languages import language_topics
from recommender.data.snapshot import Floats, Mask, Rows
from recommender.explain.grammar import counted, listed
from recommender.explain.wording import about_seeds
from recommender.model import Reason
from recommender.reader import Context
from recommender.scoring import Profile, best
from recommender.select.utility import utilities

HOUSEHOLD_STARS = 30_000  # past this, most developers have heard of it
HOUSEHOLD_WEIGHT = 1.5
ADVENTURE_WEIGHT = 3.0
UTILITY_WEIGHT = 2.0
INTEREST_WEIGHT = 2.0
ONLY_INTEREST_WEIGHT = 8.0  # for someone with no history to go on
SHORT_SITTING = 4  # hours
LIKE_WEIGHT = 2.0
DISLIKE_WEIGHT = 5.0
CHANCE_LIKENESS = 0.06  # what unrelated repositories reach with a common word or two


def adjustments(corpus: Corpus, profile: Profile) -> dict[str, Floats]:
    """The terms that come from the settings, each with one value a repository."""
    preferences = profile.preferences
    terms = {
        f"wish for {quality}": UTILITY_WEIGHT * values
        for quality, values in utilities(corpus, profile, preferences.utility).items()
    }
    if daring := preferences.adventure - 0.5:
        terms["adventure"] = -ADVENTURE_WEIGHT * daring * corpus.shared(_relative_fame)
    if (renown := corpus.shared(_renown)).any():
        terms["household name"] = -HOUSEHOLD_WEIGHT * min(2 * preferences.adventure, 1) * renown
    if profile.interests:
        met = np.sum([_meets(corpus, interest) for interest in profile.interests], 0, np.float32)
        weight = INTEREST_WEIGHT if len(profile.seeds) else ONLY_INTEREST_WEIGHT
        terms["interests"] = weight * np.sqrt(met)
    if hours := preferences.contexts.get(preferences.context, Context()).hours:
        # An hour goes further in a small project; a free weekend can take on any.
        haste = max(1 - hours / SHORT_SITTING, 0)
        terms["time to spare"] = -haste * corpus.shared(_relative_fame) / 2
    return terms


class Answers:
    """How near these repositories are to the ones that the reader liked and disliked."""

    def __init__(self, corpus: Corpus, profile: Profile, rows: Rows) -> None:
        self._corpus, self._profile, self._rows = corpus, profile, rows
        self.terms: dict[str, Floats] = {}
        if len(profile.liked):
            self._near_likes = likeness(corpus, rows, profile.liked)
            self.terms["likes"] = LIKE_WEIGHT * _saturated(self._near_likes)
        if len(profile.disliked):
            near_dislikes = likeness(corpus, rows, profile.disliked)
            self.terms["dislikes"] = -DISLIKE_WEIGHT * _saturated(near_dislikes)

    def reasons(self, place: int) -> list[Reason]:
        """For the row at this place: what it has of the reader's likes and stated interests."""
        corpus, profile, row = self._corpus, self._profile, self._rows[place]
        reasons = []
        if len(profile.liked) and (near := self._near_likes[place]).max() > CHANCE_LIKENESS:
            liked = profile.liked[best(near, 1)]
            reasons.append(about_seeds(corpus, profile, "It is close to", liked, "likes"))
        if met := [interest for interest in profile.interests if _meets(corpus, interest)[row]]:
            noun = counted(len(met), "interest").partition(" ")[2]
            reasons.append(Reason(f"It matches your {noun} in {listed(met)}.", "interests"))
        return reasons


def likeness(corpus: Corpus, rows: Rows, others: Rows) -> Floats:
    """Rows by others, from 0 to 1: how far their words and their fans agree beyond chance."""
    vectors = corpus.text.tfidf(np.concatenate([rows, others]))
    by_words = (vectors[: len(rows)] @ vectors[len(rows) :].T).toarray()
    both = (corpus.fans[rows].sign() @ corpus.fans[others].sign().T).toarray()
    ours, theirs = corpus.popularity[rows, None], corpus.popularity[others]
    beyond_chance = np.maximum(both - ours * theirs / max(corpus.shape[0], 1) - 1, 0)
    by_fans = beyond_chance / np.sqrt((ours + 10) * (theirs + 10))
    near = np.maximum(by_words, by_fans / 2) - CHANCE_LIKENESS
    near[rows[:, None] == others] = 0
    return np.asarray(near.clip(0), np.float32)


def _saturated(near: Floats) -> Floats:
    """Each further answer on one subject adds less."""
    return np.asarray(np.log1p(4 * near.sum(axis=1)) / 2, np.float32)


def _relative_fame(corpus: Corpus) -> Floats:
    return corpus.fame - np.float32(corpus.fame.mean() if len(corpus.fame) else 0)


def _renown(corpus: Corpus) -> Floats:
    return np.log(np.fmax(corpus.catalog.stars / HOUSEHOLD_STARS, 1))


def _meets(corpus: Corpus, interest: str) -> Mask:
    # "Go" and "shell" are languages first, and only then words.
    if (written := corpus.languages.among([interest])).any():
        return written | (corpus.about(language_topics(interest)) & corpus.tagged)
    return corpus.text.mentioning(interest)
