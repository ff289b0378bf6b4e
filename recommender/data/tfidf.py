"""The content analyser: a repository's name, description, topics and language as terms."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import count, islice

import numpy as np
from scipy.sparse import csr_array, vstack

from recommender.data.snapshot import Catalog, Floats, Mask, Rows
from recommender.data.string_column import StringColumn

BLOCK = 50_000  # repositories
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


def _terms(name: str, description: str, topics: str, language: str) -> list[str]:
    found = words(f"{name.rpartition('/')[2]} {description} {topics}") + topics.split()
    if language:
        found.append(language.lower())
    return list(dict.fromkeys(found))


def _in_any_case(word: str) -> bytes:
    """A pattern for UTF-8 text in which only the ASCII letters have been put in lower case."""
    if word.isascii():
        return re.escape(word.encode())
    forms = dict.fromkeys(form.encode().lower() for form in (word, word.capitalize(), word.upper()))
    size = len(word.encode())  # a look-behind needs them all of one length
    return b"(?:%b)" % b"|".join(re.escape(form) for form in forms if len(form) == size)


class TfIdf:
    """Reads a repository only when asked, and once. A term keeps its column for good."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._texts = catalog.names, catalog.descriptions, catalog.topics, catalog.languages
        self._columns: defaultdict[str, int] = defaultdict(count().__next__)
        self._vocabulary: list[str] = []
        self._read: dict[int, bytes] = {}
        self._non_latin = np.full(len(catalog), -1, np.int8)
        self._mentions: dict[str, Mask] = {}

    @property
    def vocabulary(self) -> list[str]:
        """The term of each column so far."""
        if new := self.width - len(self._vocabulary):
            self._vocabulary += [*islice(reversed(self._columns), new)][::-1]
        return self._vocabulary

    def words_of(self, columns: Rows) -> list[str]:
        return list(map(self.vocabulary.__getitem__, columns.tolist()))

    def having(self, rows: Rows, terms: Iterable[str]) -> Mask:
        """Which of these repositories have any of the terms."""
        presence = self.presence(rows)
        wanted = np.zeros(self.width, np.float32)
        wanted[self.columns(terms)] = 1
        found: Mask = presence @ wanted > 0
        return found

    @property
    def width(self) -> int:
        return len(self._columns)

    def terms(self, row: int) -> list[str]:
        """A repository's distinct terms. Topics and the language count whole, too."""
        return _terms(*(column[row] for column in self._texts))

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
            self._mentions[phrase] = self._search(phrase)
        return self._mentions[phrase].copy()

    def _search(self, phrase: str) -> Mask:
        catalog = self._catalog
        first, *rest = map(_in_any_case, re.split(r"[-_\s]+", phrase.lower().strip()))
        if not first:
            return np.zeros(len(catalog), bool)
        # A pattern that opens with its letters is found ten times faster than one that looks back.
        pattern = b"[-_ ]".join([b"%b(?<![a-z0-9]%b)" % (first, first), *rest]) + b"(?![a-z0-9+#])"
        found = self._names.containing(pattern + rb"(?![\w.-]*/)")  # the owner does not count
        for column in catalog.descriptions, catalog.topics, catalog.languages:
            found |= column.containing(pattern)
        return found

    @cached_property
    def _names(self) -> StringColumn:
        return StringColumn.of(self._catalog.names)

    def columns(self, terms: Iterable[str]) -> Rows:
        """The columns of those terms that some repository read so far has."""
        return np.array([self._columns[term] for term in terms if term in self._columns], np.intp)

    def presence(self, rows: Rows) -> csr_array:
        """1 where a repository has a term. Ask at once for all rows that must share a width."""
        documents = self._documents(rows.tolist())
        columns = np.frombuffer(bytearray().join(documents), np.intc)
        starts = np.cumsum([0, *map(len, documents)], dtype=np.intc) // columns.itemsize
        shape = len(rows), self.width
        return csr_array((np.ones(len(columns), np.float32), columns, starts), shape)

    def _documents(self, rows: list[int]) -> list[bytes]:
        """Each repository's columns, packed: a tenth of the memory of a list, and quick to join."""
        read, column, catalog = self._read, self._columns.__getitem__, self._catalog
        if unread := [row for row in rows if row not in read]:
            among = np.array(unread)
            texts = (
                c.where(among) for c in (catalog.descriptions, catalog.topics, catalog.languages)
            )
            found = map(_terms, map(catalog.names.__getitem__, unread), *texts)
            for row, terms in zip(unread, found, strict=True):
                read[row] = array("i", list(map(column, terms))).tobytes()
        return [read[row] for row in rows]

    def tfidf(self, rows: Rows) -> csr_array:
        """`presence` weighted by each term's rarity, in rows of unit length."""
        matrix = self.presence(rows)
        weights = -np.log(self.frequency(matrix.indices))
        row_of = np.repeat(np.arange(len(rows)), np.diff(matrix.indptr))
        matrix.data[:] = weights / np.sqrt(np.bincount(row_of, weights**2))[row_of]
        return matrix

    def tfidf_of_all(self) -> csr_array:
        """A block at a time, and without remembering each, to bound the memory that it takes."""
        blocks, size = [], len(self._catalog)
        for rows in np.array_split(np.arange(size), 1 + size // BLOCK):
            blocks.append(self.tfidf(rows))
            self._read.clear()
        for block in blocks:
            block.resize(block.shape[0], self.width)
        return vstack(blocks, "csr")

    def vector(self, row: int) -> tuple[Rows, Floats]:
        """One row of `tfidf`, as its columns and their weights."""
        columns = np.frombuffer(self._documents([row])[0], np.intc).astype(np.intp)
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
