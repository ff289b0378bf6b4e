"""What search needs of a sentence model, and the texts that it is given."""

import re
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Catalog, Floats, Rows
from recommender.data.tfidf import NON_LATIN
from recommender.scoring import best
from recommender.search.ecosystems import BY_WORD
from recommender.search.need import BOASTS
from recommender.search.word_index import WordIndex

VOCABULARY = 12_000  # the commonest stems, for which words of like meaning are found
LONGEST_TEXT = 400  # characters; more than the model reads
# Addresses, and emoji both as GitHub writes them and as they are, which the model does not know.
_NOISE = re.compile(r"https?://\S+|:[a-z_]+:|[\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]")
_ARTICLE, _AFTER_NAME = re.compile(r"\W*(?:the )?"), re.compile(r"(?!\w)(?: is\b)?\W*")
_PHRASE = re.compile(r"(?:[A-Za-z-]+,? ){3}[A-Za-z]")
_LANGUAGES = "Python Go Golang Rust JavaScript TypeScript Node.js Java PHP C++ Ruby Swift"
# How projects describe themselves whatever they do. Two texts that share only this seem alike.
MANNERS = (
    *(f"A library written in {language}" for language in _LANGUAGES.split()),
    "blazing fast, high performance",
    "simple, elegant and easy to use",
    "free and open source",
    "modern, lightweight, minimal",
    "cross-platform",
    "project: a tool for developers",
)


class SentenceModel(Protocol):
    """One row a text, of unit length. A text's vector never depends on the others beside it."""

    def sentences(self, texts: Sequence[str]) -> Floats:
        """Takes milliseconds a text, so it is only for short lists."""

    def words(self, words: Sequence[str]) -> Floats:
        """Rough, in a space of their own, and quick enough for a whole vocabulary."""


def description_of(catalog: Catalog, row: int) -> str:
    """Without a name at its start, which means nothing to the model and would drown the rest."""
    name, text = catalog.projects[row].lower(), _NOISE.sub(" ", catalog.descriptions[row])
    before, _, after = text.lower().partition(name)
    if _ARTICLE.fullmatch(before) and (verb := _AFTER_NAME.match(after)):
        text = text[len(text) - len(after) + verb.end() :]
    return " ".join(text.split())


def is_foreign(catalog: Catalog, row: int) -> bool:
    """Whether it is described only in another script. To the model, all Chinese is alike."""
    description = catalog.descriptions[row]
    return bool(NON_LATIN.search(description)) and not _PHRASE.search(description)


def text_of(catalog: Catalog, row: int, *, tagged: bool = True) -> str:
    name, description = catalog.projects[row], description_of(catalog, row)
    # The language has a term of its own. As a topic, it would make all that is written in it alike.
    topics = catalog.topics[row].split() if tagged else []
    topics = [topic for topic in topics if topic not in BY_WORD and topic not in BOASTS]
    return " ".join([f"{name}:", description, *topics]).strip()[:LONGEST_TEXT]


def unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


def apart_from(others: Floats, vectors: Floats) -> Floats:
    """What is left of each vector once all that the others can express is taken out."""
    return unit(vectors - vectors @ np.linalg.pinv(others).astype(np.float32) @ others)


class RelatedWords:
    """Lets "picture" match "photo" across the catalog, of which the model can read so little."""

    def __init__(self, index: WordIndex, model: SentenceModel) -> None:
        self._model = model
        self._columns = best(index.holders.astype(np.float32), VOCABULARY)
        self._vectors = model.words(index.spellings(self._columns))
        self._matrix = index.matrix[:, self._columns]

    @staticmethod
    def of(corpus: Corpus, model: SentenceModel) -> "RelatedWords":
        made = corpus.shared(_by_model)
        if model not in made:
            made[model] = RelatedWords(corpus.shared(WordIndex), model)
        return made[model]

    def to_each(self, words: Sequence[str]) -> Floats:
        """Repositories by these words: how much of its text is the word, or words like it."""
        return np.asarray(np.sqrt(self._near(self._model.words(words).T)), np.float32)

    def to_text(self, words: Sequence[str], weights: Floats) -> Floats:
        """One value a repository: how much of its text is like all these words together."""
        return self._near(unit(weights @ self._model.words(words)))

    def rough_vectors(self, rows: Rows) -> Floats:
        return unit(self._matrix[rows] @ self._vectors)

    def _near(self, vectors: Floats) -> Floats:
        return np.asarray(self._matrix @ np.maximum(self._vectors @ vectors, 0) ** 2, np.float32)


def _by_model(_: Corpus) -> dict[SentenceModel, RelatedWords]:
    return {}
