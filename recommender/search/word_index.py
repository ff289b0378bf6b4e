"""Which repositories have which words, for the whole catalog at once. Words are read as stems.

`TfIdf` reads a few repositories on demand. A question needs them all, so this reads their bytes
in bulk, which is five times faster, and leaves words in other alphabets to `TfIdf`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, filterfalse, islice, repeat

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Catalog, Floats, Mask, Rows
from recommender.data.string_column import SEPARATOR
from recommender.data.tfidf import STOP_WORDS
from recommender.scoring import best_above

SHORT_TEXT = 0.4  # added to a text's length, in rarest words: a cosine flatters a text of one word
BLOCK = 200  # repositories
TYPICAL = 3  # a typical word occurs at least so many times, and so many times more than elsewhere
_UNINDEXED = STOP_WORDS - {"github", "http", "project", "repository"}  # people do ask for these
_LETTERS = b"abcdefghijklmnopqrstuvwxyz0123456789+#" + SEPARATOR.encode()
_TO_WORDS = bytes(byte if byte in _LETTERS else ord(" ") for byte in bytes(range(256)).lower())
# Spelt backwards, so that the pattern opens with a letter and is found quickly: a plural; then
# -ation, -ator, -ating, -ated, -ate, -ion, -ing, -ed, -er, -or or -e; then a doubled consonant.
_ENDINGS = re.compile(
    r"\n(?:s(?=[^su\n]\w\w))?"
    r"(?:(?:(?:noi|ro|gni|de|e)ta(?=\w{4})|noi(?=\w{4})|gni|de|re|ro(?=\w{4})|e)(?=\w{3})"
    r"(?:([bdgmnprt])(?=\1\w\w))?)?"
)


def latin_words(text: str) -> list[str]:
    """In lower case and in order, as the index reads them."""
    return text.encode(errors="replace").translate(_TO_WORDS).decode().split()


def is_indexed(word: str) -> bool:
    return len(word) > 1 and word not in _UNINDEXED


def stems(words: Iterable[str]) -> list[str]:
    """Parse, parser and parsing are one. Snowball would take seconds over a catalog's words."""
    backwards = "".join(f"{word}\n" for word in words)[::-1].replace("\nsei", "\ny")
    return _ENDINGS.sub("\n", backwards)[::-1].split("\n")[:-1]


def stems_in(text: str) -> set[str]:
    return set(stems(latin_words(text)))


class WordIndex:
    """Ask through `corpus.shared`. Matrices are repositories by stems."""

    def __init__(self, corpus: Corpus) -> None:
        catalog, self._text, self._size = corpus.catalog, corpus.text, len(corpus.catalog)
        numbers = defaultdict(count(1).__next__, {SEPARATOR.encode(): 0})
        found = chain.from_iterable(_blocks_of_words(catalog))
        words = np.fromiter(map(numbers.__getitem__, found), np.int32)
        spellings = list(map(bytes.decode, numbers))

        columns: defaultdict[str, int] = defaultdict(count().__next__)
        column_of = np.fromiter(map(columns.__getitem__, stems(spellings)), np.int32)
        self._columns = dict(columns)
        kept = np.fromiter(map(is_indexed, spellings), bool)[words]
        places = np.cumsum(words == 0, dtype=np.int32)[kept], column_of[words[kept]]
        shape = len(catalog), len(columns)
        present = csr_array((np.ones(len(places[0]), np.float32), places), shape)

        self.holders = np.bincount(present.indices, minlength=len(columns))
        self.rarity = self.rarity_of(self.holders)
        present.data = self.rarity[present.indices]
        lengths = np.sqrt(present.power(2).sum(axis=1) + SHORT_TEXT)
        present.data /= np.repeat(lengths, np.diff(present.indptr))
        self.matrix, self._by_stem = present, present.tocsc()

        commonest = np.zeros(len(columns), np.intp)
        by_use = np.argsort(np.bincount(words[kept], minlength=len(spellings)), kind="stable")
        commonest[column_of[by_use]] = by_use
        self._spellings = [spellings[number] for number in commonest.tolist()]

    def rarity_of(self, holders: ArrayLike) -> Floats:
        """Near 1 for a word that nobody has, and near 0 for one that everybody has."""
        size = self._size + 10
        return np.asarray(np.log(size / np.add(holders, 5)) / np.log(size / 5), np.float32)

    def columns(self, words: Iterable[str]) -> Rows:
        """Of those of the words that some repository has."""
        known = (self._columns.get(stem) for stem in stems(filter(is_indexed, words)))
        return np.array([column for column in known if column is not None], np.intp)

    def spellings(self, columns: Rows) -> list[str]:
        """The commonest word of each of these stems."""
        return [self._spellings[column] for column in columns.tolist()]

    def typical_of(self, rows: Rows, most: int, besides: Iterable[str]) -> list[str]:
        """The words that these repositories have far more often than others do."""
        columns, times = np.unique(self.matrix[rows].indices, return_counts=True)
        times[(times < TYPICAL) | np.isin(columns, self.columns(besides))] = 0
        lift = times / max(len(rows), 1) / ((self.holders[columns] + 1) / self._size)
        telling = (times * np.log(np.maximum(lift / TYPICAL, 1))).astype(np.float32)
        return self.spellings(columns[best_above(telling, 0, most)])

    def having(self, *words: str) -> Mask:
        """Which repositories have a form of any of these in their name, description or topics."""
        found = np.zeros(self._size, bool)
        starts, rows = self._by_stem.indptr, self._by_stem.indices
        for column in self.columns(filter(str.isascii, words)):
            found[rows[starts[column] : starts[column + 1]]] = True
        for word in filterfalse(str.isascii, words):
            found |= self._text.mentioning(word)
        return found

    def share_of(self, words: Iterable[str]) -> Floats:
        """How much of these words each repository has, rare ones counting most.

        A word that only one repository has counts for nothing, since no two can share it.
        """
        found, whole = np.zeros(self._size, np.float32), 0.0
        for has in map(self.having, words):
            worth = float(self.rarity_of(has.sum())) ** 2 * (has.sum() > 1)
            found[has] += worth
            whole += worth
        return found / (whole or 1)


def _blocks_of_words(catalog: Catalog) -> Iterator[list[bytes]]:
    """Each repository's words and then the separator. Millions at once would be twice as slow."""
    columns = catalog.projects, catalog.descriptions, catalog.topics
    texts = map(" ".join, zip(*columns, repeat(SEPARATOR)))
    while block := " ".join(islice(texts, BLOCK)):
        yield block.encode().translate(_TO_WORDS).split()
