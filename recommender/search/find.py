"""Repositories for a need in plain words."""

from dataclasses import dataclass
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
from recommender.search.limits import Limits
from recommender.search.matching import SHORT_LIST, Match, Query, Weights, matches
from recommender.search.meaning import RelatedWords, SentenceModel, unit
from recommender.search.need import Need, keywords
from recommender.search.signals import fans_of_subject, standing, substance
from recommender.search.word_index import WordIndex
from recommender.select.successor import is_dead

WEIGHTS = Weights(
    words=7,
    words_beside_meaning=1,
    meaning=6,
    like_leaders=5,
    leaders_fans=0.5,
    leaders_language=0,
    reading_matter=-2.5,
)
STANDING, LANGUAGE = 2.2, 3.0
SETTING_SHARE, SETTING_FANS, SETTING_STANDING = 0.3, 1.8, 1.2
TASTE, FOLLOWS = 0.25, 0.35  # at most: the worth of a few hundredths of a cosine

BROAD, LEAST_BROAD = 0.003, 100  # the share, and the number, of repositories that have a broad word
ONE_PHRASE = 0.3  # the cosine of two words' holders above which they are one thing
# An answer must have most of the words, or be close in meaning, or have some of both.
MOST_WORDS, CLOSE, SOME_WORDS, NEAR = 0.6, 0.45, 0.4, 0.3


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
    profile, wanted = Profile.of(corpus, reader), _Wanted.of(corpus, need)
    query = _query(corpus, model, wanted, profile)
    if mine:
        among = np.zeros(len(corpus.catalog), bool)
        among[corpus.links.repo[corpus.span(profile.person)]] = True
        limits = Limits(among, [])
    else:
        limits = Limits.of(corpus, reader, corpus.exists)
    found = matches(corpus, model, query, limits.allowed, max(SHORT_LIST, 2 * limit))
    picks = tuple(
        Pick(
            corpus.catalog.repo(match.row),
            match.score,
            tuple(_reasons(corpus, wanted, profile, match.row)),
            match.terms,
        )
        for match in islice((match for match in found if _fits(wanted, match)), limit)
    )
    hidden = limits.hidden(query, wanted.share >= MOST_WORDS, limit)
    nothing = "None of your stars fits that." if mine else "Nothing fits that."
    advice = "" if picks else hidden.advice("that fits") or f"{nothing} Try other or fewer words."
    return Ranking(picks, hidden.counts, advice)


@dataclass(frozen=True)
class _Wanted:
    """A need as this catalog sees it."""

    need: Need
    holders: dict[str, Mask]  # of each keyword
    weights: Floats  # one a keyword; they add up to 1
    share: Floats  # how much of that weight each repository has
    setting: list[str]  # the opening words, if they only say where the subject is wanted

    @classmethod
    def of(cls, corpus: Corpus, need: Need) -> "_Wanted":
        index = corpus.shared(WordIndex)
        holders = {word: index.having(word) for word in need.keywords}
        setting = [] if need.ecosystem else _setting(need, holders)
        masks = np.array(list(holders.values()), bool).reshape(len(holders), len(corpus.catalog))
        weights = index.rarity_of(masks.sum(axis=1))
        weights[[word in setting for word in holders]] *= SETTING_SHARE
        weights /= weights.sum() or 1
        return cls(need, holders, weights, weights @ masks, setting)


def _setting(need: Need, holders: dict[str, Mask]) -> list[str]:
    """In "Android music player" the broad first word says where, and the others say what.

    Taken as equals, it would bring up every famous thing that runs there.
    """
    words = list(holders)
    if len(words) < 2:
        return []
    first, second = holders[words[0]], holders[words[1]]
    together = (first & second).sum() > ONE_PHRASE * np.sqrt(first.sum() * second.sum())
    is_phrase = together or f"{words[0]}-{words[1]}" in need.text.lower()
    count = (first & second if is_phrase else first).sum()
    setting = words[: 1 + is_phrase]
    return setting if count > max(BROAD * len(first), LEAST_BROAD) and setting != words else []


def _query(corpus: Corpus, model: SentenceModel | None, wanted: _Wanted, profile: Profile) -> Query:
    need, index, known = wanted.need, corpus.shared(WordIndex), corpus.shared(standing)
    terms = {"standing": STANDING * known, "substance": corpus.shared(substance)}
    if need.ecosystem:
        terms["language"] = LANGUAGE * need.ecosystem.serving(corpus)
    if wanted.setting:
        there = np.all([wanted.holders[word] for word in wanted.setting], axis=0)
        terms["fans of the setting"] = SETTING_FANS * fans_of_subject(corpus, there)
        terms["standing"] = (STANDING + SETTING_STANDING) * known
    if len(profile.seeds) or len(profile.follows):
        terms |= _tie_breakers(corpus, profile)
    if model is None or not wanted.holders:
        # Of two that have the same words, the one with fewer others is more about them.
        focus = index.matrix[:, index.columns(wanted.holders)].sum(axis=1)
        return Query(0.7 * wanted.share + 0.3 * focus, terms, None, WEIGHTS)

    related = RelatedWords.of(corpus, model).to_each(list(wanted.holders)) @ wanted.weights
    subject = [word for word in need.subject if not set(keywords(word)) & set(wanted.setting)]
    texts = [need.text, " ".join(subject or need.subject), " ".join(wanted.setting)]
    whole, about, where = model.sentences(texts)
    meaning = unit(whole + 0.6 * about - 0.4 * where * bool(wanted.setting))
    return Query(0.2 * wanted.share + related, terms, meaning, WEIGHTS)


def _tie_breakers(corpus: Corpus, profile: Profile) -> dict[str, Floats]:
    languages = corpus.languages.totals(profile.seeds, profile.ratings)
    owners = corpus.owners.totals(profile.seeds) > 0
    taste = np.sqrt(languages / (languages.max() or 1))[corpus.languages.codes]
    followed = corpus.touched[profile.follows].sum(axis=0)
    return {
        "your taste": TASTE * (0.7 * taste + 0.3 * owners[corpus.owners.codes]).astype(np.float32),
        "your people": FOLLOWS * followed / (followed + 1),
    }


def _fits(wanted: _Wanted, match: Match) -> bool:
    share = wanted.share[match.row]
    if match.closeness is None:
        return bool(share >= MOST_WORDS)
    return match.closeness >= CLOSE or (match.closeness >= NEAR and share >= SOME_WORDS)


def _reasons(corpus: Corpus, wanted: _Wanted, profile: Profile, row: int) -> list[Reason]:
    has = [f"“{word}”" for word, holders in wanted.holders.items() if holders[row]]
    if wanted.share[row] >= MOST_WORDS:
        found = [Reason(f"It matches {listed(has)}.", "words")]
    else:
        also = f", and matches {listed(has)}" if has else ""
        found = [Reason(f"It is close in meaning{also}.", "meaning")]
    if ecosystem := wanted.need.ecosystem:
        language = corpus.catalog.languages[row]
        if language == ecosystem.language:
            found.append(Reason(f"It is written in {language}.", "language"))
        elif language:
            found.append(
                Reason(f"It is written in {language}, not {ecosystem.language}.", "language")
            )
    if row in profile.seeds:
        found.append(Reason(f"You {you_did(corpus, profile, [row])} it.", "your taste"))
    if is_dead(corpus)[row]:
        found.append(Reason("It is no longer maintained.", "dead"))
    if followed := fans_among(corpus, profile.follows.tolist(), row):
        found.append(about_people(corpus, followed, "you follow", row, "your people"))
    return found
