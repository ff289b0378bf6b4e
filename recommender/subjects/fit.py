"""How well a repository fits a subject: by how much it reads like the reader's own on it."""

from collections.abc import Iterable, Sequence

import numpy as np

from recommender.index.arrays import Floats, Mask, Rows, is_in
from recommender.index.corpus import Corpus, kept_with_corpus
from recommender.index.likeness import by_words
from recommender.index.meaning import purpose_of
from recommender.subject import Subject
from recommender.words.terms import term

TYPICAL_SEEDS = 40
BARE_FIT = 0.6  # the fit of a repository that has a subject's word and nothing more of it
LEAST_TYPICALITY = 0.2  # where that of the most typical of the repositories is 1
ONLY_MENTIONED = 0.25  # of its fit, for a repository that only mentions what was asked for
LEAST_TOPIC_SHARE, ENOUGH_TOPICS = 0.3, 4
FULL_TEXT = 10  # terms
# A text is on a subject if one of so many of its terms is the subject's. Chinese has more terms.
TERMS_PER_MENTION, PAIRS_PER_MENTION = 14, 30


def fit_of(corpus: Corpus, subjects: Sequence[Subject], rows: Rows) -> Floats:
    """Returns subjects by rows: 0 for what is not on the subject, and 1 for the most typical."""
    fit = np.zeros((len(subjects), len(rows)), np.float32)
    described = corpus.catalog.descriptions.filled[rows]
    least = np.where(described | ~described.any(), BARE_FIT, BARE_FIT / 4)
    for subject, own in zip(subjects, fit, strict=True):
        places = np.flatnonzero(_is_mainly_on(corpus, subject, rows))
        likeness = _likeness(corpus, subject, rows[places]) + 1e-9
        typicality = likeness / likeness.max(initial=1e-9)
        own[places] = least[places] + (1 - BARE_FIT) * typicality * described[places]
        if subject.more and not subject.language:
            # A chat bot tagged "robotics" is the last thing that `more robotics` should bring.
            own[places] *= [
                1 if words_said(corpus, subject, row) else ONLY_MENTIONED
                for row in rows[places].tolist()
            ]
        if not (subject.language or subject.more or subject.less):
            own[places[typicality < LEAST_TYPICALITY]] = 0
    return fit


def _is_mainly_on(corpus: Corpus, subject: Subject, rows: Rows) -> Mask:
    """A word in passing, like "Unity" among the twenty things that a tool supports, is not enough.

    Only what the reader asked for, or asked for less of, covers every mention.
    """
    on_it = subject.members[rows]
    if subject.more or subject.less or not on_it.any():
        return on_it
    if subject.language:
        return np.asarray(
            corpus.languages.codes[rows] == corpus.languages.labels.find(subject.language)
        )
    terms = corpus.words.terms_of(rows[on_it])
    mentions = np.bincount(terms.rows, is_in(terms.columns, subject.columns), len(terms.lengths))
    allowed = np.where(corpus.catalog.non_latin[rows[on_it]], PAIRS_PER_MENTION, TERMS_PER_MENTION)
    on_it[on_it] = terms.lengths <= mentions * allowed
    return on_it


def subject_of(corpus: Corpus, subjects: Iterable[Subject], row: int) -> Subject | None:
    """Returns one that was asked for, or else the one of which the repository says most.

    A mention is not enough to tell the reader that it is on a subject, and a language comes last.
    """
    said = {
        s: bool(s.language or s.more) or words_said(corpus, s, row)
        for s in subjects
        if s.members[row] and not s.less
    }
    return max(
        filter(said.get, said), key=lambda s: (bool(s.more), not s.language, said[s]), default=None
    )


def words_said(corpus: Corpus, subject: Subject, row: int) -> int:
    """Counts the subject's words in its purpose, and one more if its topics have several."""
    has = _terms_of(corpus, row)
    own = {key: word for key, word in subject.keywords.items() if key in has}
    if not (own or subject.more):
        return 0
    topics = corpus.catalog.topics[row].split()
    tagged = sum(term(topic) in own for topic in topics)
    is_tagged = tagged >= min(max(LEAST_TOPIC_SHARE * len(topics), 2), ENOUGH_TOPICS)
    return is_tagged + sum(map(purpose_of(corpus, row).says, {*own.values(), subject.more} - {""}))


@kept_with_corpus
def _terms_of(corpus: Corpus, row: int) -> set[str]:
    return set(corpus.words.terms.at(corpus.words.columns_of(row)))


def _likeness(corpus: Corpus, subject: Subject, rows: Rows) -> Floats:
    """Returns each one's total likeness to the subject's typical seeds.

    A shared language counts here as a shared word of the same rarity would.
    """
    seeds, languages = subject.seeds[:TYPICAL_SEEDS], corpus.languages
    by_language = languages.totals(seeds) * corpus.words.rarity(languages.sizes) ** 2 / 2
    likeness = by_words(corpus, rows, seeds).sum(axis=1) + by_language[languages.codes[rows]]
    # The cosine flatters a text of two or three words.
    fullness = np.minimum(corpus.words.terms_of(rows).lengths / FULL_TEXT, 1)
    return np.asarray(likeness * fullness, np.float32)
