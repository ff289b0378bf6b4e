"""The content analyser: a repository's name, description, topics and language as terms."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, count, islice

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from recommender.data.snapshot import Catalog, Floats, Mask, Rows

Columns = NDArray[np.intc]

BLOCK = 20_000  # repositories
RARITY_SAMPLE = 2000  # repositories; enough to tell common terms from rare ones
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
MARKS = "\u0300-\u036f\u0900-\u0dff"  # `\w` leaves out the vowel signs of Indic scripts
ASCII_WORD = re.compile(r"[a-z][a-z0-9+#]+")
WORD = re.compile(rf"[^\W\d_{UNSPACED}](?:[^\W_{UNSPACED}]|[+#{MARKS}])+")
# Scripts that put no spaces between words are read as overlapping pairs of characters.
PAIR = re.compile(rf"(?=([{UNSPACED}]{{2}}))")
NON_LATIN = re.compile(rf"[\u0400-\u0dff\uac00-\ud7af{UNSPACED}]{{3}}")
STOP_WORDS = frozenset(
    """about all also an and any are as at based be been built but by can com do for from get
    github has have how http https if in into io is it its just like made make more most new no
    not of on one or org other our out over project repo repository simple so some that the their
    them this to up us use used uses using very via way we what when which who will with without
    written www you your""".split()  # noqa: SIM905
)


def words(text: str) -> list[str]:
    """The words of a text in any script, in lower case, without the emptiest English ones."""
    text = text.lower()
    found = ASCII_WORD.findall(text) if text.isascii() else WORD.findall(text) + PAIR.findall(text)
    return [word for word in found if word not in STOP_WORDS]


def _terms(project: str, description: str, topics: str, language: str) -> list[str]:
    found = words(f"{project} {description} {topics}") + topics.split()
    if language:
        found.append(language.lower())
    return list(dict.fromkeys(found))


class TfIdf:
    """Reads a repository only when asked, and once. A term keeps its column for good."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._texts = catalog.projects, catalog.descriptions, catalog.topics, catalog.languages
        self._columns: defaultdict[str, int] = defaultdict(count().__next__)
        self._vocabulary: list[str] = []
        # The columns of all that was read, one repository after another, and where each one's are.
        self._read = array("i")
        self._starts, self._lengths = np.full((2, len(catalog)), -1, np.intc)
        self._non_latin = np.full(len(catalog), -1, np.int8)
        self._mentions: dict[str, Rows] = {}

    @property
    def vocabulary(self) -> list[str]:
        """The term of each column so far."""
        if new := self.width - len(self._vocabulary):
            self._vocabulary += [*islice(reversed(self._columns), new)][::-1]
        return self._vocabulary

    def words_of(self, columns: Rows) -> list[str]:
        return list(map(self.vocabulary.__getitem__, columns.tolist()))

    def having(self, rows: Rows, terms: Iterable[str], least: int = 1) -> Mask:
        """Which of these repositories have at least so many of the terms."""
        columns, bounds = self._entries(rows)
        wanted = np.zeros(self.width, bool)
        wanted[self.columns(terms)] = True
        places = np.searchsorted(bounds, np.flatnonzero(wanted.take(columns)), "right") - 1
        return np.bincount(places, minlength=len(rows)) >= least

    @property
    def width(self) -> int:
        return len(self._columns)

    def is_non_latin(self, rows: Rows) -> Mask:
        """Which of these repositories are described in another script, such as Chinese."""
        unread = rows[self._non_latin[rows] < 0]
        self._non_latin[unread] = [
            not text.isascii() and bool(NON_LATIN.search(text))
            for text in self._catalog.descriptions.where(unread)
        ]
        found: Mask = self._non_latin[rows] > 0
        return found

    def mentioning(self, phrase: str) -> Mask:
        """Which repositories of the whole catalog have this word or phrase, or this language."""
        if phrase not in self._mentions:
            rows = [column.mentioning(phrase) for column in self._texts]
            self._mentions[phrase] = np.concatenate(rows)
        found = np.zeros(len(self._catalog), bool)
        found[self._mentions[phrase]] = True
        return found

    def columns(self, terms: Iterable[str]) -> Rows:
        """The columns of those terms that some repository read so far has."""
        return np.array([self._columns[term] for term in terms if term in self._columns], np.intp)

    def presence(self, rows: Rows) -> csr_array:
        """1 where a repository has a term. Ask at once for all rows that must share a width."""
        columns, bounds = self._entries(rows)
        shape = len(rows), self.width
        return csr_array((np.ones(len(columns), np.float32), columns, bounds), shape)

    def _entries(self, rows: Rows) -> tuple[Columns, Columns]:
        """The columns of these repositories in a row, and the bounds of each one's among them."""
        self._read_any_new(rows)
        bounds, lengths = np.zeros(len(rows) + 1, np.intc), self._lengths[rows]
        np.cumsum(lengths, out=bounds[1:])
        places = np.repeat(self._starts[rows] - bounds[:-1], lengths) + np.arange(bounds[-1])
        return np.frombuffer(self._read, np.intc)[places], bounds

    def columns_of(self, row: int) -> "array[int]":
        """The columns of one repository's terms."""
        if self._starts[row] < 0:
            self._read_any_new(np.array([row]))
        start = int(self._starts[row])
        return self._read[start : start + int(self._lengths[row])]

    def _read_any_new(self, rows: Rows) -> None:
        if not len(new := rows[self._starts[rows] < 0]):
            return
        terms = list(map(_terms, *(column.where(new) for column in self._texts)))
        self._lengths[new] = lengths = np.array(list(map(len, terms)))
        self._starts[new] = len(self._read) + np.cumsum(lengths) - lengths
        self._read.fromlist(list(map(self._columns.__getitem__, chain.from_iterable(terms))))

    def tfidf(self, rows: Rows) -> csr_array:
        """`presence` weighted by each term's rarity, in rows of unit length."""
        matrix = self.presence(rows)
        weights = -np.log(self.frequency(matrix.indices))
        row_of = np.repeat(np.arange(len(rows)), np.diff(matrix.indptr))
        matrix.data[:] = weights / np.sqrt(np.bincount(row_of, weights**2))[row_of]
        return matrix

    def tfidf_of_all(self) -> csr_array:
        """A block at a time, to bound the memory that it takes."""
        size = len(self._catalog)
        blocks = [self.tfidf(rows) for rows in np.array_split(np.arange(size), 1 + size // BLOCK)]
        for block in blocks:
            block.resize(block.shape[0], self.width)
        return vstack(blocks, "csr")

    def vector(self, row: int) -> tuple[Rows, Floats]:
        """One row of `tfidf`, as its columns and their weights."""
        columns = np.array(self.columns_of(row), np.intp)
        weights = -np.log(self.frequency(columns))
        weights /= np.linalg.norm(weights) or 1
        return columns, weights

    def frequency(self, columns: Rows) -> Floats:
        """About what share of the catalog has each of these terms; never 0 or 1."""
        return self._frequencies.take(columns, mode="clip")

    @cached_property
    def _frequencies(self) -> Floats:
        """By column. The last entry stands for every term that the sample lacks."""
        size = len(self._catalog)
        sample = self.presence(np.arange(0, size, 1 + size // RARITY_SAMPLE))
        holders = np.bincount(sample.indices, minlength=sample.shape[1] + 1)
        return np.asarray((holders + 0.5) / (sample.shape[0] + 1), np.float32)
