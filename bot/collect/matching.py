"""How well each neighbour's stars match the reader's, which decides who is read in depth."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from bot import clock
from storage.neighbours import Neighbour

HALF_LIFE = 365 * clock.DAY  # of the reader's own stars
SHALLOW_LIST = 30  # stars; a match that rests on fewer is trusted less


def matches(
    shared: Sequence[tuple[int, int, int | None]], read: Sequence[Neighbour], now: int
) -> dict[int, float]:
    """By id, the share of each one's list that the reader has too; rare and recent count most.

    Being a share, it does not rise just because more of a list has been read.
    """
    holders = Counter(repo for _, repo, _ in shared)
    overlap: defaultdict[int, float] = defaultdict(float)
    for person, repo, at in shared:
        age = max(now - at, 0) / HALF_LIFE if at else 2
        overlap[person] += 0.5**age * math.log1p(len(read) / (holders[repo] + 1))
    return {n.person.id: overlap[n.person.id] / (n.stored + SHALLOW_LIST) for n in read}
