"""`more`, `less` and stated interests. Each moves one subject's share, whatever kind it is."""

from dataclasses import replace

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.languages import language_key, language_name
from recommender.scoring import Profile
from recommender.select.filters import filter_tables
from recommender.subjects.discovery import find_subjects, recent_seeds
from recommender.subjects.fields import FIELDS, field_named
from recommender.subjects.naming import as_spelt
from recommender.subjects.subject import Subject, matching

MORE = 0.3  # of the picks that were not on the subject, that `more` gives it
MOST_WISHED = 0.7  # in all, so that a reader's own subjects keep some room
DISLIKE = 0.6  # of its share, that a subject keeps
LESS = 0.25  # of its share, that `less` leaves it


def subjects_of(corpus: Corpus, profile: Profile) -> list[Subject]:
    """The subjects as the reader wants them, largest first. A wish that fits nothing is void."""
    unwanted = [*profile.muted]
    for table in filter_tables(profile.preferences).values():
        unwanted += map(str.lower, (*table.exclude_topics, *table.exclude_languages))
    # A muted subject gets no share, or its near misses would be picked under its heading.
    return [
        subject
        for subject in _as_wished(corpus, profile)
        if not any(_is_named(subject, words) for words in unwanted)
    ]


def _as_wished(corpus: Corpus, profile: Profile) -> list[Subject]:
    found = [_less_dislikes(corpus, profile, each) for each in find_subjects(corpus, profile)]
    found.sort(key=lambda subject: -subject.share)
    if not (profile.interests or profile.less):
        return found
    subjects = {subject.name: subject for subject in found}

    def take(words: str) -> Subject | None:
        named = (s for s in subjects.values() if _is_named(s, words))
        own = max(named, key=lambda s: s.name.lower() == words, default=None)
        return subjects.pop(own.name) if own else _new_subject(corpus, profile, words)

    less = [
        replace(subject, share=subject.share * LESS, less=words)
        for words in profile.less
        if (subject := take(words))
    ]
    more = [
        replace(subject, more=words, distinction=1)
        for words in profile.interests
        if words not in profile.less and (subject := take(words))
    ]
    # Without stars to go on, the wishes are all there is.
    each = 1 / max(len(more), 1)
    gain = min(MORE, MOST_WISHED * each) if len(profile.seeds) else each
    more = [replace(subject, share=subject.share + gain * (1 - subject.share)) for subject in more]
    return sorted([*more, *subjects.values(), *less], key=lambda subject: -subject.share)


def wishes_of(corpus: Corpus, profile: Profile) -> list[Subject]:
    """Only the subjects of which the reader has asked for more or less."""
    subjects = subjects_of(corpus, profile) if profile.interests or profile.less else []
    return [subject for subject in subjects if subject.more or subject.less]


def _less_dislikes(corpus: Corpus, profile: Profile, subject: Subject) -> Subject:
    """Each "Not for me" on a subject shrinks it, unless a "More like this" makes up for it."""
    if not len(profile.disliked):
        return subject
    against, in_favour = (
        subject.members(corpus, r).sum() for r in (profile.disliked, profile.liked)
    )
    return replace(subject, share=subject.share * DISLIKE ** int(max(against - in_favour, 0)))


def _is_named(subject: Subject, words: str) -> bool:
    if words == subject.name.lower():
        return True
    if field := field_named(words):
        return set(subject.terms) == set(FIELDS[field])
    # "slam" names a part of Robotics, however many of its seeds have that word.
    main = () if subject.name in FIELDS else subject.terms[:1]
    spellings = {language_key(words), words, words.replace(" ", "-"), words.replace("-", " ")}
    return not spellings.isdisjoint([subject.name.lower(), *main])


def _new_subject(corpus: Corpus, profile: Profile, words: str) -> Subject | None:
    found = matching(corpus, words)
    if not found.any():
        return None
    seeds, weights = recent_seeds(profile)
    language = language_name(words) if corpus.languages.among([words]).any() else ""
    name = language or field_named(words) or as_spelt(corpus.catalog, np.flatnonzero(found), words)
    return Subject(name, float(weights @ found[seeds]), seeds[found[seeds]], language=language)
