"""Gives each word its meaning, as a term. "Kubernetes", "k8s" and "K8S" all have the same one.

A word's term is its Snowball stem or, if it has synonyms, the stem of the first of them.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import snowballstemmer

from recommender.words.synonyms import SYNONYMS, UNSTEMMED
from recommender.words.tokens import words

_OWN_STEMS = {word: word for word in UNSTEMMED}


def new_stemmer() -> Any:
    """Returns PyStemmer's stemmer where that has a build. Threads must not share one."""
    stemmer = snowballstemmer.stemmer("english")
    stemmer.maxCacheSize = 0  # an index stems each word only once, so a cache would only slow it
    return stemmer


def _stems(some_words: Sequence[str]) -> list[str]:
    return list(map(_OWN_STEMS.get, some_words, new_stemmer().stemWords(some_words)))


_STEM_SYNONYMS = {
    " ".join(_stems(words(spelling))): " ".join(_stems(words(group[0])))
    for group in SYNONYMS
    for spelling in group
}


def terms_of_words(some_words: Sequence[str]) -> list[str]:
    """Returns the term of each word, as `tokens.words` gives them."""
    stems = _stems(some_words)
    return list(map(_STEM_SYNONYMS.get, stems, stems))


def terms(text: str) -> list[str]:
    """Returns the term of each word of the text, in order."""
    return terms_of_words(words(text))


@lru_cache(4096)
def term(phrase: str) -> str:
    """Returns one term for a whole phrase, such as a topic. It may have spaces in it."""
    stems = _stems(words(phrase))
    return _STEM_SYNONYMS.get(" ".join(stems)) or " ".join(map(_STEM_SYNONYMS.get, stems, stems))


def synonyms(word: str) -> tuple[str, ...]:
    """Returns the table's spellings of this word, or the word alone if it has none."""
    return next((group for group in SYNONYMS if word in group), (word,))


_STOP_TERMS = frozenset(
    terms(
        """about all also an and any are as at based be been built but by can com do for from get
        has have how https if in into io is it its just like made make more most new no not of on
        one or org other our out over repo simple so some that the their them this to up us use
        very via way we what when which who will with without written www you your"""
    )
)


def is_stop_term(term: str) -> bool:
    """Whether a term says too little to be indexed, like "the", "using" or a single letter."""
    return len(term) < 2 or term in _STOP_TERMS


def content_words(text: str) -> list[str]:
    """Returns the words of the text in order, without stop words."""
    found = words(text)
    return [w for w, own in zip(found, terms_of_words(found), strict=True) if not is_stop_term(own)]


def content_terms(text: str) -> set[str]:
    """Returns the terms of the text, without stop words."""
    return {each for each in terms(text) if not is_stop_term(each)}
