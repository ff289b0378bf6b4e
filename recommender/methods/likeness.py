"""The measure behind case-based search."""

from itertools import chain

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Rows
from recommender.explain.shared_words import quoted, shared_terms
from recommender.methods.features import Content, fans_of, fans_reason, renown
from recommender.model import Reason
from recommender.scoring import Scores

FANS_WORTH, LANGUAGE_WORTH = 0.4, 0.06  # where that of the text is 1
PLAIN_WORD_WORTH = 0.2
FULL_TEXT = 12  # terms
OBSCURE_WORTH = 0.3  # how much of its likeness the least known repository keeps
DOUBT = 5  # unseen fans, so that two of two shared fans does not beat forty of fifty


class Likeness:
    """How alike two repositories are, by their words, their fans and their language."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._content = corpus, corpus.shared(Content)
        # That someone who stars everything has both says little.
        self._voices = 1 / np.sqrt(np.diff(corpus.touched.indptr) + DOUBT)
        self._audiences = self._voices @ corpus.touched
        # A word that people choose as a topic, such as "sqlite", says more than "building".
        tagged = np.flatnonzero(corpus.tagged)
        topics = chain.from_iterable(map(str.split, corpus.catalog.topics.where(tagged)))
        width = self._content.matrix.shape[1]
        chosen = np.bincount(corpus.text.columns(topics), minlength=width)
        matrix = self._content.matrix
        of_tagged = np.repeat(corpus.tagged, np.diff(matrix.indptr))
        used = np.bincount(matrix.indices[of_tagged], minlength=width)
        self._topicality = (chosen + 0.5) / (used + 1)
        # The cosine flatters a text of one or two words.
        self._substance = np.minimum(np.diff(self._content.matrix.indptr) / FULL_TEXT, 1) ** 0.5

    def to(self, case: int) -> Scores:
        corpus, codes = self._corpus, self._corpus.languages.codes
        columns, weights = self._words(case)
        text = weights @ self._content.by_term[columns]
        fans = fans_of(corpus, case)
        shared = self._voices[fans] @ corpus.touched[fans]
        rows = np.flatnonzero((text > 0) | (shared > 0))
        rows = rows[rows != case]
        doubt = DOUBT * self._voices[fans].mean() if len(fans) else 1
        audiences = (self._audiences[rows] + doubt) * (self._audiences[case] + doubt)
        standing = OBSCURE_WORTH + (1 - OBSCURE_WORTH) * corpus.shared(renown)[rows] ** 2
        parts = {
            "text": text[rows] * self._substance[rows],
            "fans": FANS_WORTH * shared[rows] / np.sqrt(audiences),
            "language": LANGUAGE_WORTH * ((codes[rows] == codes[case]) & (codes[case] > 0)),
        }
        terms = {name: (part * standing).astype(np.float32) for name, part in parts.items()}
        total = np.sum(list(terms.values()), axis=0)
        return Scores(rows, total, lambda row: self.reasons(case, row), terms)

    def reasons(self, case: int, row: int) -> list[Reason]:
        corpus, found = self._corpus, []
        name = corpus.catalog.names[case]
        if words := shared_terms(corpus, case, row, among=self._words(case)[0]):
            found.append(Reason(f"It shares {quoted(words)} with {name}.", "text", (name,)))
        found += fans_reason(corpus, case, row, is_only_reason=not found)
        return found

    def _words(self, case: int) -> tuple[Rows, Floats]:
        """Its terms, less its language, which alone makes nothing alike."""
        columns, weights = self._content.terms(case)
        language = self._corpus.text.columns([self._corpus.catalog.languages[case].lower()])
        keep = ~np.isin(columns, language)
        worth = (weights * (PLAIN_WORD_WORTH + self._topicality[columns]))[keep]
        return columns[keep], (worth / np.linalg.norm(worth)).astype(np.float32)
