"""One thing that a reader is into."""

from dataclasses import dataclass, field

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.languages import language_topics
from recommender.data.snapshot import Mask, Rows
from recommender.subjects.fields import FIELDS

SEARCHED = 2  # terms; each costs a pass over all descriptions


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
        if wish := self.more or self.less:
            found |= matching(corpus, wish)[rows]
        return found

    def search(self, corpus: Corpus) -> Mask:
        """Those of the whole catalog that have one of its main terms."""
        if words := self.more or self.less or self.language:
            return matching(corpus, words)
        found: Mask = np.any([corpus.text.mentioning(t) for t in self.terms[:SEARCHED]], axis=0)
        return found


def matching(corpus: Corpus, words: str) -> Mask:
    """Which repositories a language, a field, a topic or a phrase stands for."""
    # "Go" and "shell" are languages first, and only then words.
    if (written := corpus.languages.among([words])).any():
        if corpus.tagged.any():
            written |= corpus.about(language_topics(words)) & corpus.tagged
        return written
    terms = next((FIELDS[name] for name in FIELDS if name.lower() == words), [words])
    found: Mask = np.any([corpus.text.mentioning(term) for term in terms], axis=0)
    return found
