"""Methods that walk the graph of people and repositories."""

import numpy as np

from recommender.corpus import Corpus
from recommender.methods.features import entries, fans_among, untied
from recommender.methods.memory import UserKnn
from recommender.methods.similarity import Measure, binary
from recommender.model import Reason
from recommender.scoring import Profile, Scores
from recommender.wording import about_people, counted, logins


class Overlap(UserKnn):
    """Each of the people who share most with the reader votes with the size of that overlap."""

    def __init__(self, corpus: Corpus) -> None:
        super().__init__(corpus, Measure(binary, lambda shared, _mine, _theirs: shared))

    def reasons(self, profile: Profile, voters: list[int], row: int) -> list[Reason]:
        theirs, _ = entries(self.corpus.touched, voters[0])
        shared = counted(int(np.isin(theirs, profile.seeds).sum()), "repository", "repositories")
        closest = logins(self.corpus, voters[:1])
        return [
            about_people(self.corpus, voters, "with a list that overlaps yours", row),
            Reason(f"{closest[0]} has it, and shares {shared} with you.", people=closest),
        ]


class Follows:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    def score(self, profile: Profile) -> Scores | None:
        corpus, followed = self._corpus, profile.follows
        if not len(followed):
            return None

        def explain(row: int) -> list[Reason]:
            fans = fans_among(corpus, followed.tolist(), row)
            return [about_people(corpus, fans, "you follow", row)]

        return Scores.positive(untied(corpus, corpus.ratings[followed].sum(axis=0)), explain)
