"""What could be a subject: the words, languages and fields that recur among a reader's seeds."""

from collections import Counter

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.languages import is_language
from recommender.data.snapshot import Floats, Mask, Rows
from recommender.subjects.fields import FIELDS
from recommender.subjects.vocabulary import PLATFORMS, is_telling

# A database holds the reader's own corner of GitHub, where their subjects look common. So nothing
# counts as more common than it could be on GitHub as a whole.
COMMONEST_WORD, COMMONEST_FIELD, COMMONEST_LANGUAGE = 0.02, 0.025, 0.06
BIG_LANGUAGES = {"python": 0.18, "javascript": 0.15, "typescript": 0.15, "go": 0.08}
PLATFORM = 0.05  # so many say that they run on Linux, without being about it
TOPIC_PREFERENCE, FIELD_PREFERENCE = 1.15, 1.4  # where that of a plain word is 1

_FIELD_OF = {term: name for name, terms in FIELDS.items() for term in terms}


class Contenders:
    """Each list and array has one entry a contender; `has` is seeds by contenders."""

    def __init__(self, corpus: Corpus, seeds: Rows, weights: Floats) -> None:
        catalog, text = corpus.catalog, corpus.text
        self.seeds, self.weights = seeds, weights
        self.topics = set(" ".join(catalog.topics.where(seeds)).split())
        written = set(catalog.languages.where(seeds))
        languages = {name.lower(): name for name in written if name and is_language(name)}

        presence = text.presence(seeds)
        # Ties go by this order, that of first use. The columns' own depends on earlier readers.
        uses = Counter(presence.indices.tolist())
        count = dict(zip(text.words_of(np.fromiter(uses, np.intp)), uses.values(), strict=True))
        in_fields = [term for term in _FIELD_OF if term in count]
        single = [
            term
            for term, times in count.items()
            if times > 1 and (term in languages or (is_telling(term) and term not in _FIELD_OF))
        ]
        fields = list(dict.fromkeys(_FIELD_OF[term] for term in in_fields))
        self.names = [languages.get(term, "") for term in single] + fields
        self.terms = [(term,) for term in single] + [
            tuple(sorted(FIELDS[name], key=lambda term: -count.get(term, 0))) for name in fields
        ]
        self.words = {term: place for place, term in enumerate(single)}

        columns = text.columns(single + in_fields)
        has, usual = presence[:, columns].toarray(), text.frequency(columns)
        belongs = np.zeros((len(in_fields), len(fields)), np.float32)
        belongs[np.arange(len(in_fields)), [fields.index(_FIELD_OF[t]) for t in in_fields]] = 1
        split = len(single)
        self.has: Floats = np.hstack([has[:, :split], np.sign(has[:, split:] @ belongs)])
        self.shares: Floats = weights @ self.has
        self.counts: Floats = self.has.sum(axis=0)

        is_field = np.arange(len(self.names)) >= split
        self.is_language: Mask = np.array([bool(name) for name in self.names], bool) & ~is_field
        self.is_word: Mask = ~(is_field | self.is_language)
        commonest = [
            BIG_LANGUAGES.get(term, COMMONEST_LANGUAGE) if term in languages else COMMONEST_WORD
            for term in single
        ] + [COMMONEST_FIELD] * len(fields)
        self.usual = np.minimum(np.concatenate([usual[:split], usual[split:] @ belongs]), commonest)
        self.usual[[self.words[term] for term in PLATFORMS & self.words.keys()]] = PLATFORM
        self.preference = np.array(
            [TOPIC_PREFERENCE if term in self.topics else 1 for term in single]
            + [FIELD_PREFERENCE] * len(fields)
        )
