"""Repositories for a need in plain words."""

from itertools import islice

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Mask
from recommender.explain.grammar import listed
from recommender.explain.wording import about_people, you_did
from recommender.methods.features import fans_among
from recommender.model import Pick, Ranking, Reason
from recommender.reader import Reader
from recommender.scoring import Profile
from recommender.search.brand import Brand
from recommender.search.ecosystems import BY_WORD
from recommender.search.limits import Limits
from recommender.search.matching import SHORT_LIST, Match, SearchQuery, SearchWeights, matches
from recommender.search.meaning import RelatedWords, SentenceModel, unit
from recommender.search.need import BOASTS, Need, keywords
from recommender.search.signals import fans_of_subject, standing, substance
from recommender.search.word_index import WordIndex
from recommender.select.successor import is_dead

WEIGHTS = SearchWeights(
    words=7,
    words_beside_meaning=1,
    meaning=6,
    like_leaders=5,
    leaders_words=0,
    leaders_fans=0.5,
    leaders_language=0,
    reading_matter=-2.5,
)
STANDING, LANGUAGE, EVERY_WORD, RIVAL = 2.2, 3.0, 0.6, 3.0
TASTE, FOLLOWS = 0.25, 0.5  # at most: the worth of a few hundredths of a cosine
SUBJECT = 0.6  # the worth of the need without its language or modifier, beside the whole of it
MINOR_WORD = 0.3  # the worth of a boast, or of each word of a modifier
MODIFIER_STATED, MODIFIER_FANS, MODIFIER_STANDING, MODIFIER_MEANING = 0.5, 1.8, 1.0, -0.3
MISSING_WORD = 0.05  # what a word counts for when nothing like it is there
HYPHENED, LEAST_HYPHENED = 0.2, 100  # of the descriptions that have both words of a modifier
# The first answer has most of the words, or is close in meaning; the others nearly as close.
MOST_WORDS, NEAR, CLOSE, NEARLY = 0.7, 0.3, 0.45, 0.72


def find(
    corpus: Corpus,
    model: SentenceModel | None,
    need: Need,
    reader: Reader,
    limit: int,
    *,
    mine: bool = False,
) -> Ranking:
    """With `mine`, among the reader's own stars, none of which a filter hides."""
    profile = Profile.of(corpus, reader)
    search = _Search(corpus, model, need, profile)
    if mine:
        among = np.zeros(len(corpus.catalog), bool)
        among[corpus.links.repo[corpus.span(profile.person)]] = True
        limits = Limits(among, [])
    else:
        limits = Limits.of(corpus, reader, corpus.exists)
    picks = tuple(
        Pick(corpus.catalog.repo(match.row), match.score, search.reasons(match.row), match.terms)
        for match in islice(search.among(limits.allowed, max(SHORT_LIST, 2 * limit)), limit)
    )
    hidden = limits.hidden(search.query, search.share >= MOST_WORDS, limit)
    nothing = "None of your stars fits that." if mine else "Nothing fits that."
    advice = "" if picks else hidden.advice("that fits") or f"{nothing} Try other or fewer words."
    return Ranking(picks, hidden.counts, advice)


class _Search:
    def __init__(
        self, corpus: Corpus, model: SentenceModel | None, need: Need, profile: Profile
    ) -> None:
        self._corpus, self._need, self._profile = corpus, need, profile
        index = corpus.shared(WordIndex)
        self._holders = {word: index.having(word) for word in need.keywords}
        self._modifier = [] if need.ecosystem else _modifier(corpus, self._holders)
        self._brand = Brand.called(corpus, need.instead_of) if need.instead_of else None
        # The model knows only English, and "go" alone would mean nothing to it.
        has_meaning = any(word.isascii() and word not in BY_WORD for word in self._holders)
        self._model = model if has_meaning else None

        shape = len(self._holders), len(corpus.catalog)
        masks = np.array(list(self._holders.values()), bool).reshape(shape)
        worths = index.rarity_of(masks.sum(axis=1))
        worths[[word in self._modifier or word in BOASTS for word in self._holders]] *= MINOR_WORD
        worths /= worths.sum() or 1
        self.share: Floats = worths @ masks  # how much of the words each repository has
        self.query = SearchQuery(
            [*self._holders], self._words(worths), self._terms(), self._meaning(), WEIGHTS
        )

    def among(self, allowed: Mask, size: int) -> list[Match]:
        """Those that fit, best first."""
        has_words = self.share >= MOST_WORDS
        is_rival = self._brand.rivals if self._brand else np.zeros_like(allowed)
        if self._model is None:
            return matches(self._corpus, None, self.query, allowed & (has_words | is_rival), size)
        found = matches(self._corpus, self._model, self.query, allowed, size)

        def reaching(least: float) -> list[Match]:
            return [
                match
                for match in found
                if is_rival[match.row]
                or (match.closeness or 0) >= (NEAR if has_words[match.row] else least)
            ]

        # Unless the first fits well, those behind it are only the least unrelated.
        if not (sure := reaching(CLOSE)) or sure[0] is not found[0]:
            return sure
        return reaching(max(NEAR, NEARLY * (sure[0].closeness or 0)))

    def reasons(self, row: int) -> tuple[Reason, ...]:
        corpus, profile = self._corpus, self._profile
        found = [self._likeness(row)]
        if (ecosystem := self._need.ecosystem) and (language := corpus.catalog.languages[row]):
            other = "" if language == ecosystem.language else f", not {ecosystem.language}"
            found.append(Reason(f"It is written in {language}{other}.", "language"))
        if row in profile.seeds:
            found.append(Reason(f"You {you_did(corpus, profile, [row])} it.", "your taste"))
        if is_dead(corpus)[row]:
            found.append(Reason("It is no longer maintained.", "dead"))
        if followed := fans_among(corpus, profile.follows.tolist(), row):
            found.append(about_people(corpus, followed, "you follow", row, "your people"))
        return tuple(found)

    def _likeness(self, row: int) -> Reason:
        if self._brand and self._brand.rivals[row]:
            return Reason(f"It calls itself an alternative to “{self._need.instead_of}”.", "rival")
        has = listed([f"“{word}”" for word, holders in self._holders.items() if holders[row]])
        if self.share[row] >= MOST_WORDS:
            return Reason(f"It matches {has}.", "words")
        return Reason(f"It is close in meaning{f', and matches {has}' if has else ''}.", "meaning")

    def _words(self, worths: Floats) -> Floats:
        if self._model:
            related = RelatedWords.of(self._corpus, self._model).to_each(list(self._holders))
            # A geometric mean, as to have something of every word is more than all of one.
            mean = np.exp(np.log(related + MISSING_WORD) @ worths) - MISSING_WORD
            return np.asarray(0.2 * self.share + mean, np.float32)
        # Of two that have the same words, the one with fewer others is more about them.
        index = self._corpus.shared(WordIndex)
        focus = index.matrix[:, index.columns(self._holders)].sum(axis=1)
        return np.asarray(0.5 * (self.share + focus), np.float32)

    def _meaning(self) -> Floats | None:
        if self._model is None:
            return None
        need, modifier = self._need, self._modifier
        subject = [word for word in need.subject if set(modifier).isdisjoint(keywords(word))]
        texts = [need.text, " ".join(subject or need.subject), " ".join(modifier)]
        worths = np.array([1, SUBJECT, MODIFIER_MEANING * bool(modifier)], np.float32)
        return unit(worths @ self._model.sentences(texts))

    def _terms(self) -> dict[str, Floats]:
        corpus, profile = self._corpus, self._profile
        terms = {
            "standing": STANDING * corpus.shared(standing),
            "substance": corpus.shared(substance),
            "every word": np.float32(EVERY_WORD) * (self.share >= MOST_WORDS),
        }
        if ecosystem := self._need.ecosystem:
            terms["language"] = LANGUAGE * ecosystem.serving(corpus)
        if self._modifier:
            stated = np.all([self._holders[word] for word in self._modifier], axis=0)
            terms["says so"] = np.float32(MODIFIER_STATED) * stated
            terms["fans of the kind"] = MODIFIER_FANS * fans_of_subject(corpus, stated)
            terms["standing"] = (STANDING + MODIFIER_STANDING) * corpus.shared(standing)
        if self._brand:
            terms["rival"] = RIVAL * (self._brand.rivals.astype(np.float32) - self._brand.add_ons)
        if len(profile.seeds) or len(profile.follows):
            terms |= _tie_breakers(corpus, profile)
        return terms


def _modifier(corpus: Corpus, holders: dict[str, Mask]) -> list[str]:
    """The common adjective of two words that opens a need such as "cross-platform music player".

    Many that it is true of do not say so, and it would outweigh the subject. People write such a
    pair with a hyphen, which they do not with a subject such as "machine learning".
    """
    if len(holders) < 3:
        return []
    (one, first), (other, second) = islice(holders.items(), 2)
    texts = corpus.catalog.descriptions.where(first & second)
    hyphened = sum(f"{one}-{other}" in text.lower() for text in texts)
    return [one, other] if hyphened >= max(HYPHENED * len(texts), LEAST_HYPHENED) else []


def _tie_breakers(corpus: Corpus, profile: Profile) -> dict[str, Floats]:
    languages = corpus.languages.totals(profile.seeds, profile.ratings)
    language = np.sqrt(languages / (languages.max() or 1))[corpus.languages.codes]
    owner = (corpus.owners.totals(profile.seeds) > 0)[corpus.owners.codes]
    followed = corpus.touched[profile.follows].sum(axis=0)
    return {
        "your taste": TASTE * (2 * language + owner) / 3,
        "your people": FOLLOWS * followed / (followed + 1),
    }
