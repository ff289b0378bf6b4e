"""Builds the word index from the texts of repositories.

Each distinct word is stemmed once, and everything else is done on the numbers of the words.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np

from recommender.index.arrays import Rows
from recommender.index.groups import Languages
from recommender.index.numbering import Numbering
from recommender.index.sparse_rows import SparseRows
from recommender.index.string_column import StringColumn
from recommender.index.strings import Strings
from recommender.index.word_index import Segment, WordIndex, rarity
from recommender.index.word_reading import Texts, read_words
from recommender.index.word_sequence import WordSequence
from recommender.words.phrases import PHRASES
from recommender.words.terms import is_stop_term, term, terms, terms_of_words


def index_words(texts: Texts) -> WordIndex:
    all_terms, spellings, sequence, presence = _terms_in(texts)
    holders = np.bincount(presence.indices, minlength=len(all_terms)).astype(np.int32)
    segment = Segment.weighted(sequence, presence, rarity(holders, len(presence)))
    return WordIndex(all_terms, spellings, holders, len(presence), segment)


def _terms_in(texts: Texts) -> tuple[StringColumn, Strings, WordSequence, SparseRows]:
    """Returns the terms, a spelling of each, their sequence, and which repository has which."""
    spellings, in_order = read_words(texts)
    columns = Numbering[str]()
    column_of = np.concatenate([[-1, -1], columns.of(terms_of_words(spellings[2:]))], dtype="i4")
    ends = np.flatnonzero(in_order == 0).astype(np.int32)
    sequence = WordSequence(column_of[in_order], ends)

    is_stop = np.append(np.fromiter(map(is_stop_term, columns), bool), True)
    rows = np.arange(len(ends), dtype=np.int32).repeat(np.diff(ends, prepend=-1))
    kept = np.flatnonzero(~is_stop.take(sequence.columns))
    pairs = [(rows.take(kept), sequence.columns.take(kept))]
    commonest = np.zeros(len(columns) + 1, np.intp)
    by_use = np.argsort(np.bincount(in_order, minlength=len(spellings)), kind="stable")
    commonest[column_of[by_use]] = by_use
    spelt = list(map(spellings.__getitem__, commonest[:-1].tolist()))

    def add(phrases: Iterable[tuple[str, Any]]) -> int:
        for phrase, rows in phrases:
            if len(rows) and term(phrase):
                if (column := columns[term(phrase)]) == len(spelt):
                    spelt.append(phrase.lower())
                pairs.append((rows, np.full(len(rows), column, np.int32)))
        return sum(len(rows) for rows, _ in pairs)

    with_weight = add([*_phrases(sequence, columns), *_compound_topics(texts.topics)])
    languages = Languages.of(texts.languages)
    by_language = np.split(np.argsort(languages.codes), np.cumsum(languages.sizes)[:-1])
    add(zip(languages.labels, by_language, strict=True))
    rows, found = (np.concatenate(each, dtype=np.int32) for each in zip(*pairs, strict=True))
    del kept
    pairs.clear()  # at a million repositories, each of these arrays takes 100 MB
    has_weight = ~np.fromiter(map(str.isdigit, columns), bool)[found]
    has_weight[with_weight:] = False
    presence = SparseRows.of(rows, found, has_weight, (len(ends), len(columns)))
    return StringColumn.of(list(columns)), Strings.of(spelt), sequence, presence


def _phrases(sequence: WordSequence, columns: dict[str, int]) -> Iterator[tuple[str, Rows]]:
    """Returns each phrase of our tables, with the rows whose texts have it."""
    spelt_out = {phrase: terms(phrase) for phrase in PHRASES}
    found = {
        phrase: [columns[each] for each in own]
        for phrase, own in spelt_out.items()
        if all(each in columns for each in own)
    }
    # Searching is faster among only the words of these phrases, and the word after each of them.
    is_wanted = np.zeros(len(columns) + 1, bool)
    is_wanted[list(chain.from_iterable(found.values()))] = True
    keep = is_wanted[sequence.columns]
    keep[1:] |= keep[:-1].copy()
    kept = np.flatnonzero(keep)
    ends = kept.searchsorted(sequence.ends, "right").astype(np.int32) - 1
    shortened = WordSequence(sequence.columns[kept], ends)
    return ((phrase, shortened.rows_with(own)) for phrase, own in found.items())


def _compound_topics(topics: Strings) -> Iterator[tuple[str, list[int]]]:
    """Yields each topic of several words, with the rows that have it."""
    tagged = defaultdict(list)
    rows = np.flatnonzero(topics.counts(topics.packed == ord("-")))
    for row, own in zip(rows.tolist(), topics.at(rows), strict=True):
        for topic in own.split():
            if "-" in topic:
                tagged[topic].append(row)
    yield from tagged.items()
