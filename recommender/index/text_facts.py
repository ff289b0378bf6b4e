"""What an index learns from the texts of repositories, which is most of the work of building it."""

from collections.abc import Callable
from typing import NamedTuple

from recommender.index.arrays import Mask, SmallCounts
from recommender.index.indexing import index_words
from recommender.index.word_index import WordIndex
from recommender.index.word_reading import Texts
from recommender.words import notices, reading_matter, unfit
from recommender.words.reading_matter import is_reading_matter


class TextFacts(NamedTuple):
    """The fields after the first are described in `Catalog`."""

    checksums: list[int]  # of the texts that they were read from
    words: WordIndex
    deprecated: Mask
    reading_matter: Mask
    unfit: SmallCounts

    @classmethod
    def of(cls, texts: Texts) -> "TextFacts":
        words = index_words(texts)
        return cls(
            texts.checksums(),
            words,
            texts.tested(notices.is_deprecated, words.mentioning(notices.CLUES)) > 0,
            texts.tested(is_reading_matter, words.mentioning(reading_matter.CLUES)) > 0,
            texts.tested(unfit.unfit_kinds, words.mentioning(unfit.CLUES)),
        )


PendingFacts = Callable[[], TextFacts]  # waits for `TextFacts.of`, which was begun earlier
