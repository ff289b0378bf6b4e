"""Choose the few sentences that best explain a pick. It depends on nothing but that pick."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from recommender.blend import sentences
from recommender.blend.evidence import Evidence
from recommender.blend.terms import TERMS, Sentence
from recommender.data.snapshot import Floats
from recommender.model import Reason
from recommender.scoring import MOST_REASONS

MINOR = 0.3  # a term that adds less to the score is no reason, unless there is no other


def reasons(evidence: Evidence, parts: Mapping[str, Floats], row: int) -> list[Reason]:
    """`parts` holds what each term adds to each repository of the short list."""
    place = np.searchsorted(evidence.rows, row)
    strengths: defaultdict[Sentence, float] = defaultdict(float)
    for term in TERMS:
        strengths[term.sentence] += term.emphasis * float(parts[term.name][place])
    told: list[Reason] = []
    for sentence, strength in sorted(strengths.items(), key=lambda pair: -pair[1]):
        named = {name for reason in told for name in reason.repos}
        is_minor = bool(told) and strength <= MINOR
        if len(told) == MOST_REASONS or strength <= 0 or (is_minor and named):
            break
        # Naming one of the reader's own stars is what makes a pick theirs, so a place is kept.
        must_name = is_minor or (not named and len(told) == MOST_REASONS - 1)
        reason = sentence(evidence, row)
        if reason and named.isdisjoint(reason.repos) and (reason.repos or not must_name):
            told.append(reason)
    if not any(reason.people or reason.repos for reason in told):
        popular = sentences.popular_here(evidence, row)
        told += filter(None, [popular or (None if told else sentences.star_count(evidence, row))])
    return told
