"""The words that two repositories have in common, and how to name them."""

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Rows
from recommender.explain.grammar import listed

# Words that two descriptions can share without being about the same thing.
PUFFERY = frozenset(
    """app awesome best build easy extremely fast free high library lightweight many modern official
    open powerful small source support too tool tools""".split()  # noqa: SIM905
)


def shared_terms(corpus: Corpus, row: int, other: int, among: Rows | None = None) -> list[str]:
    """Rarest first. `among` limits them to these columns of the vocabulary."""
    text = corpus.text
    columns, weights = text.vector(row)
    shared = np.isin(columns, text.vector(other)[0])
    if among is not None:
        shared &= np.isin(columns, among)
    terms = text.terms(row)
    return [terms[place] for place in np.argsort(-weights, kind="stable") if shared[place]]


def quoted(terms: list[str]) -> str:
    """The first few, without the parts of any compound among them."""
    parts = {part for term in terms if "-" in term for part in term.split("-") if part != term}
    return listed([f"“{term}”" for term in terms if term not in parts][:3])


def in_common(corpus: Corpus, row: int, other: int) -> str:
    """As in "shares the topics cli and json with"; "" if they share nothing worth naming."""
    catalog = corpus.catalog
    terms = [t for t in shared_terms(corpus, row, other) if t != catalog.languages[row].lower()]
    tags = set(catalog.topics[row].split()) & set(catalog.topics[other].split())
    if topics := [term for term in terms if term in tags][:3]:
        return f"shares the topic{'s' * (len(topics) > 1)} {listed(topics)} with"
    terms = [term for term in terms if term not in PUFFERY and f"{term}s" not in terms]
    # A pair of characters cut from a sentence means nothing to a person.
    if len(spoken := [term for term in terms if len(term) > 2 or term.isascii()]) > 1:
        return f"shares the words {quoted(spoken)} with"
    return "is described much like" if len(terms) > 2 else ""
