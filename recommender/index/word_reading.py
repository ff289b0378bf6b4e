"""Splits the texts of repositories into numbered words, which is the first step of indexing.

The texts have millions of words but far fewer distinct ones, so each distinct chunk is split once.
"""

from collections.abc import Callable, Iterator
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from recommender.index.arrays import Mask, SmallCounts, spans
from recommender.index.duplicates import number_spans
from recommender.index.numbering import Numbers
from recommender.index.strings import SEPARATOR, Strings, in_blocks
from recommender.words.tokens import END_OF_PHRASE, END_OF_TEXT, spaced, words_of_chunk

BLOCK = 5000  # repositories that are read at once, which keeps the work in the processor's cache
_MARKERS = f"{END_OF_TEXT} ".encode(), f"{END_OF_PHRASE} ".encode()
_AFTER_TEXT, _AFTER_PHRASE = (b" " + marker for marker in _MARKERS)


class Texts(NamedTuple):
    """One text of each kind for each repository."""

    names: Strings
    descriptions: Strings
    topics: Strings  # separated by spaces
    languages: Strings

    def checksums(self) -> list[int]:
        return [xxh3_64_intdigest(column.packed.data) for column in self]

    def tested(self, test: Callable[[str, str, list[str]], int], among: Mask) -> SmallCounts:
        """Returns the test of each one's name, description and topics, or 0 if it is not among."""
        results, rows = np.zeros(len(among), np.int8), np.flatnonzero(among)
        topics = map(str.split, self.topics.at(rows))
        results[rows] = list(map(test, self.names.at(rows), self.descriptions.at(rows), topics))
        return results


def read_words(texts: Texts) -> tuple[list[str], Numbers]:
    """Returns the distinct words, and the number of every word in order.

    Number 0 ends a repository, and 1 ends one of its texts.
    """
    chunks, blocks = _chunks(texts)
    split = [*_MARKERS, *map(words_of_chunk, chunks[len(_MARKERS) :])]
    words, numbers = _numbered(b"".join(split))
    lengths = np.fromiter(map(bytes.count, split, repeat(b" ")), np.int32, len(split))
    starts = np.cumsum(lengths) - lengths
    in_order = [numbers.take(spans(starts.take(block), lengths.take(block))) for block in blocks]
    return words.decode().split(), np.concatenate(in_order)[len(_MARKERS) :]


def _chunks(texts: Texts) -> tuple[list[bytes], Iterator[Numbers]]:
    """Returns the distinct chunks, and every chunk's number in blocks. The markers come first."""
    blocks = [_numbered(spaced(text)) for text in chain([b"".join(_MARKERS)], _joined(texts))]
    distinct, numbers = _numbered(b"".join(own for own, _ in blocks))
    ends = np.cumsum([own.count(b" ") for own, _ in blocks])
    renumbered = map(np.take, np.split(numbers, ends), (own for _, own in blocks))
    return distinct.split(), renumbered


def _numbered(text: bytes) -> tuple[bytes, Numbers]:
    """Cuts a text at spaces. Returns its distinct pieces, and the number of every piece in order.

    The text must end with a space, and each distinct piece is followed by one.
    """
    packed = np.frombuffer(text, np.uint8)
    edges = np.flatnonzero(np.diff(packed == ord(" "), prepend=True))
    starts, lengths = edges[::2], edges[1::2] - edges[::2]
    firsts, numbers = number_spans(packed, starts, lengths)
    return packed.take(spans(starts[firsts], lengths[firsts] + 1)).tobytes(), numbers


def _joined(texts: Texts) -> Iterator[bytes]:
    """Yields the texts of some repositories as one, with a marker after each text and topic."""
    for block in in_blocks(range(len(texts.names)), BLOCK):
        names, descriptions = texts.names.encoded(block), texts.descriptions.encoded(block)
        each_topic_apart = texts.topics.encoded(block).replace(b" ", _AFTER_PHRASE)
        parts = [b"", _AFTER_PHRASE, b"", _AFTER_PHRASE, b"", _AFTER_TEXT] * len(block)
        full_names, parts[2::6], parts[4::6] = (
            column.replace(END_OF_TEXT.encode(), b" ").split(SEPARATOR.encode())
            for column in (names, descriptions, each_topic_apart)
        )
        parts[0::6] = [name.rpartition(b"/")[2] for name in full_names]
        yield b"".join(parts)
