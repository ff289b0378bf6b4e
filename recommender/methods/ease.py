"""The blend's ridge regression, as a method of its own."""

import numpy as np

from recommender.blend.regression import Regression
from recommender.explain.wording import about_people
from recommender.index.arrays import best_above, entries_of
from recommender.index.corpus import Corpus
from recommender.model import Reason
from recommender.scoring import Profile, Scores


def ease(corpus: Corpus, profile: Profile) -> Scores | None:
    regression = corpus.shared_by_links(Regression)
    overlaps = regression.overlaps(profile, entries_of(corpus.fans, profile.seeds))
    weights = regression.ease(overlaps, profile.person)
    if profile.person is not None:
        weights[profile.person] = 0
    people = np.flatnonzero(weights)
    if not len(people):
        return None

    def explain(row: int) -> list[Reason]:
        fans = corpus.fans_of(row)
        voters = fans[best_above(weights[fans], 0, len(fans))]
        return [about_people(corpus, voters, "whose choices predict yours", row)]

    return Scores.positive(weights[people] @ corpus.ratings[people], explain)
