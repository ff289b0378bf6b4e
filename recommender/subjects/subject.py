"""One thing that a reader is into."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.languages import language_key
from recommender.data.snapshot import Mask, Rows
from recommender.subjects.fields import FIELDS, field_named


@dataclass(frozen=True)
class Subject:
    name: str  # as the reader would say it: "Neovim plugins", "Elixir"
    share: float  # of their recent stars, as moved by `more` and `less`. Subjects may overlap.
    seeds: Rows = field(default_factory=lambda: np.empty(0, np.intp))  # the most typical first
    terms: tuple[str, ...] = ()  # any of which marks a repository as on it, the main one first
    language: str = ""  # if it is a language, as GitHub writes it
    topic: str = ""  # if its main term is a topic on GitHub
    distinction: float = 1  # from 0 to 1: how surely it sets this reader apart from others
    more: str = ""  # the words with which they asked for more of it
    less: str = ""  # or for less

    def members(self, corpus: Corpus, rows: Rows) -> Mask:
        """Which of these repositories are on this subject."""
        found = corpus.text.having(rows, self.terms)
        if wish := self._wish:
            found |= matching(corpus, wish)[rows]
        return found

    def search(self, corpus: Corpus, terms: int = 2) -> Mask:
        """Those of the whole catalog with one of its first terms. Each takes a pass over it."""
        if words := self._wish or self.language:
            return matching(corpus, words)
        return _mentioning(corpus, self.terms[:terms])

    @property
    def _wish(self) -> str:
        """The words of `more` or `less`, unless to `matching` they would mean something else.

        "Bash" may be a subject of the reader's, though it is also an alias of the language Shell.
        """
        words = self.more or self.less
        return "" if self.terms and not self.language and language_key(words) != words else words


def matching(corpus: Corpus, words: str) -> Mask:
    """Which repositories a language, a field, a topic or a phrase stands for."""
    # "Go" and "shell" are languages first, and only then words.
    if (written := corpus.languages.among([words])).any():
        return written
    return _mentioning(corpus, [words, *FIELDS.get(field_named(words), ())])


def _mentioning(corpus: Corpus, terms: Iterable[str]) -> Mask:
    found: Mask = np.logical_or.reduce([corpus.text.mentioning(term) for term in terms])
    return found
