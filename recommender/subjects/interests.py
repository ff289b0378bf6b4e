"""What to search GitHub for, beside a reader's subjects."""

import math
from collections import Counter
from datetime import date

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Rows, Snapshot

RISING_HALF_LIFE = 90  # days
OWNER_HALF_LIFE = 365


def rising_topics(snapshot: Snapshot, login: str, today: date, limit: int) -> list[str]:
    """The topics of the person's recent stars; those that are new to them come first."""
    rows, lately = _history(snapshot, login, today, RISING_HALF_LIFE)
    languages = {snapshot.catalog.languages[row].lower() for row in rows}
    topics = [
        [topic for topic in snapshot.catalog.topics[row].split() if topic not in languages]
        for row in rows
    ]
    now, always = _shares(topics, lately), _shares(topics, np.ones_like(lately))

    def rise(topic: str) -> float:
        # A topic seen once is an accident, however recent.
        times = always[topic] * len(rows)
        return now[topic] * math.pow(now[topic] / always[topic], 0.25) * (1 - 0.9 / times)

    return sorted(now, key=rise, reverse=True)[:limit]


def favourite_owners(snapshot: Snapshot, login: str, today: date, limit: int) -> list[str]:
    """The owners whose repositories the person stars most, lately above all."""
    rows, weights = _history(snapshot, login, today, OWNER_HALF_LIFE)
    owners = [[owner] for owner in snapshot.catalog.owners.where(rows)]
    ranked = (owner for owner, _ in _shares(owners, weights).most_common())
    return [owner for owner in ranked if owner.lower() != login.lower()][:limit]


def _history(snapshot: Snapshot, login: str, today: date, half_life: int) -> tuple[Rows, Floats]:
    theirs = snapshot.interactions.person == snapshot.find(login)
    corpus = Corpus(snapshot.keeping(theirs), today)
    return corpus.links.repo, corpus.strengths * corpus.decay(half_life)


def _shares(labels: list[list[str]], weights: Floats) -> Counter[str]:
    shares: Counter[str] = Counter()
    for own, share in zip(labels, (weights / weights.sum()).tolist(), strict=True):
        shares.update(dict.fromkeys(filter(None, own), share))
    return shares
