"""Share the picks out among a reader's subjects: one that is behind its share gets a lift."""

from collections.abc import Sequence

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Mask, Rows
from recommender.subjects.subject import Subject

# In log-odds, for a subject that is a whole pick behind.
LIFT = 5.0
WISH_LIFT = 12.0  # for `more`; and `less` takes as much from a subject that is ahead
LOOK_AHEAD = 3  # picks, so that a short list has each large subject in it
MOST_SHARED_OUT = 0.7  # of the picks. The rest are for what is rising around the reader.
FRINGE = 0.55  # how much of the lift goes to a repository that has a subject's word and no more
LEAST_TYPICALITY = 0.25  # where that of the most typical candidate is 1
MANY_TOPICS = 8
TYPICAL_SEEDS = 40
FULL_TEXT = 10  # terms


class Turns:
    """Each array has one value, or one column, for each of `rows`."""

    def __init__(
        self, corpus: Corpus, subjects: Sequence[Subject], rows: Rows, adventure: float
    ) -> None:
        self.subjects, self._corpus, self._rows = subjects, corpus, rows
        self.members: Mask = np.zeros((len(subjects), len(rows)), bool)
        self.fit: Floats = np.zeros(self.members.shape, np.float32)
        if subjects:
            self._measure(corpus, rows)
        self._is_less = np.array([bool(subject.less) for subject in subjects], bool)
        is_wish = self._is_less | np.array([bool(subject.more) for subject in subjects], bool)
        distinction = np.array([subject.distinction for subject in subjects])
        self._lifts = np.where(is_wish, WISH_LIFT, LIFT * distinction)
        self._shares = np.array([subject.share for subject in subjects])
        # The further from the famous, the more a pick needs a subject to be any good.
        daring = max(2 * adventure - 1, 0)
        most = MOST_SHARED_OUT + daring * (1 - MOST_SHARED_OUT) - self._shares[is_wish].sum()
        is_language = np.array([bool(subject.language) for subject in subjects], bool)
        # One pick can serve both a language and another subject, so each kind has its own limit.
        for kind in is_language & ~is_wish, ~is_language & ~is_wish:
            if total := self._shares[kind].sum():
                room = max(most / total, 1 / 3)
                self._shares[kind] *= min(room, 1 + daring * (room - 1))

    def _measure(self, corpus: Corpus, rows: Rows) -> None:
        """A repository fits a subject by how much it reads like the reader's seeds there."""
        seeds = [subject.seeds[:TYPICAL_SEEDS] for subject in self.subjects]
        vectors = corpus.text.tfidf(np.concatenate([rows, *seeds]))
        belongs = np.repeat(np.eye(len(seeds), dtype=np.float32), list(map(len, seeds)), axis=1)
        centres = np.pad(belongs, ((0, 0), (len(rows), 0))) @ vectors
        likeness = (vectors @ centres.T)[: len(rows)].T
        self.members[:] = [subject.members(corpus, rows) for subject in self.subjects]
        # The cosine flatters a text of two or three words.
        substance = np.minimum(np.diff(vectors.indptr[: len(rows) + 1]) / FULL_TEXT, 1)
        likeness = likeness * substance * self.members + 1e-9
        typicality = likeness / likeness.max(axis=1, keepdims=True, initial=1e-9)
        # One word in passing, like the "slam" in the name of a chat bot, does not put it there.
        is_by_word = [not (each.language or each.more or each.less) for each in self.subjects]
        self.members[is_by_word] &= typicality[is_by_word] >= LEAST_TYPICALITY
        if (crowded := _has_many_topics(corpus, rows)).any():  # nor does one topic among a dozen
            presence = corpus.text.presence(rows[crowded])
            for number in np.flatnonzero(is_by_word).tolist():
                terms = presence[:, corpus.text.columns(self.subjects[number].terms)].sum(axis=1)
                self.members[number, crowded] &= terms >= min(2, len(self.subjects[number].terms))
        described = corpus.catalog.descriptions.where(rows).filled
        fringe = np.where(described | ~described.any(), FRINGE, FRINGE / 4)
        self.fit[:] = self.members * (fringe + (1 - FRINGE) * typicality * described)

    def lifts(self, taken: Sequence[int]) -> Floats:
        """What each repository gains for the next pick, after those at these places."""
        had = self.members[:, taken].sum(axis=1)
        behind = self._shares * (len(taken) + 1 + LOOK_AHEAD) - had - 0.5
        gains = self._lifts * np.where(self._is_less, behind.clip(-1, 0), behind.clip(0, 1))
        fit = np.where(self._is_less[:, None], self.members, self.fit)
        lifts: Floats = gains.astype(np.float32) @ fit
        return lifts

    def subject_of(self, place: int) -> Subject | None:
        """The one to show it under: one that was asked for, or else the narrowest that fits."""
        subjects, fit = self.subjects, self.fit[:, place]

        def precedence(number: int) -> tuple[bool, bool, float]:
            subject = subjects[number]
            return bool(subject.more), not subject.language, fit[number] * subject.share**0.25

        return subjects[max(np.flatnonzero(fit).tolist(), key=precedence)] if fit.any() else None

    def nearest_seed(self, place: int, subject: Subject) -> int | None:
        """The reader's own repository on that subject that reads most like this one."""
        row = self._rows[place]
        seeds = subject.seeds[subject.seeds != row][:TYPICAL_SEEDS]
        terms = set(self._corpus.text.terms(row))

        def shared(seed: int) -> float:
            theirs = self._corpus.text.terms(seed)
            return len(terms.intersection(theirs)) / (len(theirs) + FULL_TEXT)

        return max(seeds.tolist(), key=shared, default=None)


def _has_many_topics(corpus: Corpus, rows: Rows) -> Mask:
    tagged = np.flatnonzero(corpus.tagged[rows])
    many = np.zeros(len(rows), bool)
    many[tagged] = [t.count(" ") >= MANY_TOPICS for t in corpus.catalog.topics.where(rows[tagged])]
    return many
