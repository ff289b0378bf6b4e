"""The inverted index: which repositories have which terms, and with what TF-IDF weight.

A column is a term's number. A repository has the terms of its name, its description and its topics.
It also has a term for each whole topic, and for each phrase of `PHRASES`. Its language and its
numbers are terms with the weight 0, since they alone make nothing alike.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import compress
from operator import iadd
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from recommender.index.arrays import (
    Entries,
    Floats,
    Mask,
    Rows,
    entries,
    entries_of,
    is_in,
    overwritten,
    padded,
    row_of_each,
)
from recommender.index.numbering import Numbers
from recommender.index.sparse_rows import SparseRows
from recommender.index.string_column import StringColumn
from recommender.index.strings import Strings
from recommender.index.word_sequence import WordSequence
from recommender.words.phrases import PHRASE_TERMS
from recommender.words.terms import is_stop_term, term, terms
from recommender.words.tokens import words

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# A plain cosine would flatter a text of one or two words, so this is added to each squared length.
SHORT_TEXT_PRIOR = 0.4
MOST_COPIED = 500_000  # values of a matrix, at once


class Phrase(NamedTuple):
    columns: list[int]
    indexed: list[int]  # those that are no stop words; only what has them all need be searched


@dataclass(frozen=True, eq=False)
class Segment:
    """The terms of some repositories: all those that are stored, or a few fresh ones."""

    sequence: WordSequence
    by_repo: SparseRows  # repositories by terms; each row is nearly of unit length
    by_term: SparseRows  # its transpose, with False for a term that has no weight, and else True
    rarity: Floats  # by term. A value is its term's rarity divided by its repository's length.
    lengths: Floats

    @classmethod
    def weighted(cls, sequence: WordSequence, presence: SparseRows, rarity: Floats) -> "Segment":
        rows, columns, has_weight = row_of_each(presence), presence.indices, presence.data > 0
        weights = rarity[columns] * has_weight
        squares = np.bincount(rows, weights**2, len(presence))
        lengths = np.sqrt(squares + SHORT_TEXT_PRIOR, dtype=np.float32)
        weights /= lengths.repeat(np.diff(presence.indptr))
        by_term = SparseRows.of(columns, rows, has_weight, (presence.width, len(presence)))
        return cls(sequence, replace(presence, data=weights), by_term, rarity, lengths)

    def having(self, columns: Iterable[int], phrases: Iterable[Phrase]) -> Mask:
        found = np.zeros(len(self.by_repo), bool)
        for column in columns:
            found[self._holders(column)] = True
        for phrase in phrases:
            holders = sorted(map(self._holders, phrase.indexed), key=len)
            among = reduce(lambda rows, own: rows[is_in(rows, own)], holders) if holders else None
            found[self.sequence.rows_with(phrase.columns, among)] = True
        return found

    def dot(self, columns: Rows, weights: Floats) -> Floats:
        known = columns < len(self.by_term)
        columns, weights = columns[known], weights[known] * self.rarity[columns[known]]
        # Indexing copies the rows, and a few hundred common terms are most of the matrix.
        copied = np.cumsum(self.by_term.indptr[columns + 1] - self.by_term.indptr[columns])
        cuts = np.flatnonzero(np.diff(copied // MOST_COPIED)) + 1
        parts = zip(np.split(columns, cuts), np.split(weights, cuts), strict=True)
        total = reduce(iadd, (own @ self.by_term.matrix[part] for part, own in parts))
        return np.asarray(total / self.lengths, np.float32)

    def _holders(self, column: int) -> Rows:
        is_known = column < len(self.by_term)
        return entries(self.by_term, column)[0] if is_known else np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class WordIndex:
    terms: StringColumn  # by column
    spellings: Strings  # by column: the commonest word that has the term
    holders: Numbers  # by column: how many of `population` repositories have the term
    population: int
    stored: Segment
    fresh: tuple[tuple[Rows, Segment], ...] = ()  # laid over it in turn, in these ascending rows

    @property
    def width(self) -> int:
        return len(self.terms)

    def columns(self, some_words: Iterable[str]) -> Rows:
        """Returns the columns of the given words or phrases, skipping unknown ones."""
        found = (self.terms.find(term(word)) for word in some_words)
        return np.array([column for column in found if column is not None], np.intp)

    def columns_of(self, row: int) -> Rows:
        """Returns the columns of one repository's terms."""
        return self.vector(row)[0]

    def vector(self, row: int) -> tuple[Rows, Floats]:
        """Returns one repository's vector as columns and weights. It is faster than `vectors`."""
        for rows, segment in reversed(self.fresh):
            if row in rows:
                return entries(segment.by_repo, int(rows.searchsorted(row)))
        return entries(self.stored.by_repo, row)

    def frequency(self, columns: Rows) -> Floats:
        """Returns what share of the repositories has each term. It is never 0 or 1."""
        return np.asarray((self.holders[columns] + 0.5) / (self.population + 1), np.float32)

    def rarity(self, holders: ArrayLike) -> Floats:
        return rarity(holders, self.population)

    def mentioning(self, phrases: Iterable[str]) -> Mask:
        """Returns which repositories have any of these words or phrases, in any of their forms."""
        indexed, sequences = [], list[Phrase]()
        for phrase in phrases:
            whole = term(phrase)
            if whole in PHRASE_TERMS or (" " not in whole and not is_stop_term(whole)):
                indexed.append(phrase)
            elif whole:
                indexed.append("".join(words(phrase)))  # "game boy" is also written "gameboy"
                sequences += self._phrase(terms(phrase))
        columns = self.columns(indexed).tolist()
        return self._per_repo(lambda segment: segment.having(columns, sequences))

    def dot(self, columns: Rows, weights: Floats) -> Floats:
        """Returns each repository's vector times the vector with these weights in these columns."""
        return self._per_repo(lambda segment: segment.dot(columns, weights))

    def terms_of(self, rows: Rows) -> Entries:
        """Returns the same as `vectors`, and is faster where no matrix is needed."""
        return self._gathered(rows, lambda segment, own: entries_of(segment.by_repo, own))

    def words_of(self, rows: Rows) -> Entries:
        """Returns the words of these repositories in order, as `WordSequence.words_of` does."""
        return self._gathered(rows, lambda segment, own: segment.sequence.words_of(own))

    def vectors(self, rows: Rows) -> "csr_array":
        """Returns the TF-IDF vectors of these repositories."""
        return self.terms_of(rows).matrix(self.width)

    def replaced(self, rows: Rows, fresh: "WordIndex") -> "WordIndex":
        """Returns the index with the fresh repositories in these ascending rows."""
        all_terms, columns = self.terms.including(fresh.terms)
        new = np.flatnonzero(columns >= self.width)
        spellings = self.spellings.replaced(columns[new], fresh.spellings.at(new))
        outdated = rows[rows < self._size]
        holders = padded(self.holders, len(all_terms))
        np.subtract.at(holders, self.terms_of(outdated).columns, 1)
        holders[columns] += fresh.holders
        population = self.population + len(rows) - len(outdated)

        theirs, renumbered = fresh.stored, np.append(columns, -1).astype(np.int32)
        indices = renumbered[theirs.by_repo.indices]
        presence = replace(theirs.by_repo, indices=indices, width=len(all_terms))
        sequence = replace(theirs.sequence, columns=renumbered[theirs.sequence.columns])
        segment = Segment.weighted(sequence, presence, rarity(holders, population))
        overlays = *self.fresh, (rows, segment)
        return WordIndex(all_terms, spellings, holders, population, self.stored, overlays)

    def weighted_as_in(self, whole: "WordIndex") -> "WordIndex":
        """For an index of a few repositories: makes each term as rare as it is in the whole."""
        holders = whole.holders[np.array(list(map(whole.terms.find, self.terms)), np.intp)]
        weights = whole.rarity(holders)
        stored = Segment.weighted(self.stored.sequence, self.stored.by_repo, weights)
        return replace(self, holders=holders, population=whole.population, stored=stored)

    def _phrase(self, own_terms: list[str]) -> Iterator[Phrase]:
        """Yields nothing if no repository has one of the terms."""
        columns = [column for column in map(self.terms.find, own_terms) if column is not None]
        if len(columns) == len(own_terms):
            yield Phrase(columns, [*compress(columns, (not is_stop_term(t) for t in own_terms))])

    @property
    def _size(self) -> int:
        return max(len(self.stored.by_repo), 0, *(rows[-1] + 1 for rows, _ in self.fresh))

    def _gathered(self, rows: Rows, read: Callable[[Segment, Rows], Entries]) -> Entries:
        if not self.fresh:
            return read(self.stored, rows)
        left, parts = np.arange(len(rows)), []
        for own, segment in reversed(self.fresh):
            is_here = is_in(rows[left], own)
            here, left = left[is_here], left[~is_here]
            parts.append((here, read(segment, own.searchsorted(rows[here]))))
        parts.append((left, read(self.stored, rows[left])))
        placed = ((places[part.rows], part.columns, part.values) for places, part in parts)
        owners, columns, values = map(np.concatenate, zip(*placed, strict=True))
        order, lengths = np.argsort(owners, kind="stable"), np.bincount(owners, minlength=len(rows))
        return Entries(owners[order], columns[order], values[order], lengths)

    def _per_repo(self, read: Callable[[Segment], NDArray[Any]]) -> NDArray[Any]:
        values = read(self.stored)
        for rows, segment in self.fresh:
            values = overwritten(values, rows, read(segment))
        return values


def rarity(holders: ArrayLike, population: int) -> Floats:
    """The inverse document frequency: near 1 for the rarest terms, near 0 for the commonest."""
    size = population + 10
    return np.asarray(np.log(size / np.add(holders, 5)) / np.log(size / 5), np.float32)
