"""The words that two repositories have in common, and how to name them."""

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Rows
from recommender.explain.grammar import listed
from recommender.subjects.vocabulary import PLATFORMS, is_telling


def shared_terms(corpus: Corpus, row: int, other: int, among: Rows | None = None) -> list[str]:
    """Rarest first. `among` limits them to these columns of the vocabulary."""
    text = corpus.text
    theirs = set(text.columns_of(other))
    if among is not None:
        theirs.intersection_update(among.tolist())
    shared = np.array([column for column in text.columns_of(row) if column in theirs], np.intp)
    return text.words_of(shared[np.argsort(text.frequency(shared), kind="stable")])


def quoted(terms: list[str]) -> str:
    """The first few, without the parts of any compound among them."""
    parts = {part for term in terms if "-" in term for part in term.split("-") if part != term}
    return listed([f"“{term}”" for term in terms if term not in parts][:3])


def telling_terms(corpus: Corpus, row: int, other: int) -> list[str]:
    """The shared terms that say something about a subject. A language alone does not."""
    catalog = corpus.catalog
    language = catalog.languages[row].lower()
    terms = [term for term in shared_terms(corpus, row, other) if term != language]
    terms = [term for term in terms if term not in PLATFORMS]
    return [term for term in terms if is_telling(term) and f"{term}s" not in terms]


def in_common(corpus: Corpus, row: int, other: int) -> str:
    """As in "shares the topics cli and json with"; "" if they share nothing worth naming."""
    terms, topics = telling_terms(corpus, row, other), corpus.catalog.topics
    tags = set(topics[row].split()) & set(topics[other].split())
    if shared := [term for term in terms if term in tags][:3]:
        return f"shares the topic{'s' * (len(shared) > 1)} {listed(shared)} with"
    # A pair of characters cut from a sentence means nothing to a person.
    if len(spoken := [term for term in terms if len(term) > 2 or term.isascii()]) > 1:
        return f"shares the words {quoted(spoken)} with"
    return "is described much like" if len(terms) > 2 else ""
