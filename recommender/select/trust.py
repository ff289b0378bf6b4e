"""Keep out bait: repositories that were made, and given stars, only to be clicked on.

Stars can be bought, so a repository that is young, or was hardly worked on, is judged by what is
harder to fake. Each sign that it is hollow adds doubt, and each person near the reader who has it
takes some away. A small honest project shows a sign or two at most. An unknown fact is no sign.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import compress
from math import nan

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Floats, Mask, Rows
from recommender.data.tfidf import words
from recommender.explain.grammar import listed
from recommender.model import Repo
from recommender.select.copies import SETTLED_DAYS, copies, is_barely_made, project

YOUNG_DAYS = 180
TOO_MUCH_DOUBT = 3
AGE_WEIGHT = 3  # the doubt that it takes away not to be young, as most bait is soon taken down
FOLLOWED_WEIGHT = 4  # how much more doubt someone whom the reader follows takes away
KNOWN_OWNER_WEIGHT = 2
KNOWN_OWNER_STARS = 3  # that people here gave the owner's older repositories
LEAST_HISTORY = 10  # stars over a month old; an account with fewer may be planted
# Bait that wants a language adds a page or a script that fetches the payload.
_HARDLY_CODE = "html", "batchfile", "vbscript"
_LURE = re.compile(
    r"\b(?:crack(?:ed|s)?|keygen|nulled|(?:pre ?)?activat(?:or|ed)|(?:licen[sc]e|serial|product"
    r"|activation) (?:keys?|codes?)|free download|download (?:free|now)|full version|torrent free"
    r"|(?:premium|pro|all) (?:features )?(?:free|unlock\w*)"
    r"|free (?:premium|robux|nitro|skins|v ?bucks)"
    r"|cheats?(?! ?sheet)|hacks|aimbot|wallhack|triggerbot|mod menu|skin changer|spoofer|hwid"
    r"|undetected|keyless|no key|(?:roblox|script) executor|no virus|100% working"
    r"|drainer|stealer|sniper bot|(?:seed phrase|wallet) (?:finder|generator|brute\w*|checker)"
    r"|flash usdt|usdt flash\w*|airdrop (?:bot|claim\w*)|auto ?farm\w*|passive income)\b"
    r"|破解|激活码|注册机|永久激活|免费下载|外挂(?!字幕)|自瞄"
)


@dataclass(frozen=True)
class Sign:
    doubt: int
    words: str
    shown_by: Callable[[Repo, int], bool]  # given the repository and its age in days


def _lures(name: str, description: str, topics: str) -> int:
    text = f"{project(name)} {description} {topics}".lower().replace("-", " ").replace("_", " ")
    return len({lure[:5] for lure in _LURE.findall(text)})  # crack and cracked are one


def _has_lure(repo: Repo) -> bool:
    return _lures(repo.name, repo.description, " ".join(repo.topics)) > 0


def _is_detailed(repo: Repo) -> bool:
    """Only then does an empty language or licence mean that there is none."""
    return repo.forks is not None


def _is_unforked(repo: Repo) -> bool:
    stars = repo.stars or 0
    return repo.forks is not None and stars >= 150 and repo.forks * 100 < stars


def _is_oddly_forked(repo: Repo) -> bool:
    """Most have a fork for every 5 to 30 stars. Hired accounts only star, or always do both."""
    stars = repo.stars or 0
    if repo.forks is None or stars < 60 or _is_unforked(repo):
        return False
    return not 0.02 <= repo.forks / stars <= 0.7


def _is_stuffed(repo: Repo) -> bool:
    in_topics = Counter(word for topic in repo.topics for word in set(topic.split("-")))
    said = Counter(words(repo.description) if repo.description.isascii() else ())
    return max(in_topics.values(), default=0) >= 8 or max(said.values(), default=0) >= 5


def _days_of_work(repo: Repo) -> float:
    return (repo.pushed_at - repo.created_at).days if repo.created_at and repo.pushed_at else nan


def _is_sudden(repo: Repo, age: int) -> bool:
    return (repo.stars or 0) >= 25 * (age + 1) and _days_of_work(repo) < SETTLED_DAYS


SIGNS = (
    Sign(3, "has many stars but hardly a fork", lambda repo, _: _is_unforked(repo)),
    Sign(2, "has no code", lambda repo, _: _is_detailed(repo) and not repo.language),
    Sign(2, "is worded like an offer of cracks or cheats", lambda repo, _: _has_lure(repo)),
    Sign(2, "is stuffed with keywords", lambda repo, _: _is_stuffed(repo)),
    Sign(2, "got its stars all at once", _is_sudden),
    Sign(1, "has forks out of proportion to its stars", lambda repo, _: _is_oddly_forked(repo)),
    Sign(1, "has little code", lambda repo, _: repo.language.lower() in _HARDLY_CODE),
    Sign(1, "has no history", lambda repo, _: _days_of_work(repo) < 2),
    Sign(1, "has no licence", lambda repo, _: _is_detailed(repo) and not repo.license),
)


def distrusted(
    corpus: Corpus, login: str, *, vouched: bool = False
) -> Iterator[tuple[str, str, Mask]]:
    """Each rule's label, its sentence, and the repositories that break it.

    With `vouched`, only the rules that nobody's word can lift.
    """
    doubts = corpus.shared(_Doubts)
    yield (
        "copied",
        "It looks like a copy: an earlier repository of another owner has the same description,"
        " or the same name and purpose.",
        doubts.copied,
    )
    yield (
        "suspect",
        "It looks like bait: it offers cracks, cheats or easy money, and is new or hollow.",
        doubts.lures,
    )
    if vouched or not len(doubts.rows):
        return
    unproven = doubts.amounts - _support(corpus, login, doubts.rows) >= TOO_MUCH_DOUBT
    for signs in dict.fromkeys(compress(doubts.signs, unproven)):
        broken = np.zeros(len(corpus.catalog), bool)
        broken[doubts.rows[unproven & [own == signs for own in doubts.signs]]] = True
        yield (
            "suspect",
            "It may be bait: it is unproven, too few people near you vouch for it,"
            f" and it {signs}.",
            broken,
        )


def is_young(corpus: Corpus) -> Mask:
    return corpus.catalog.created > corpus.day - YOUNG_DAYS


class _Doubts:
    """What speaks against repositories, whoever the reader is."""

    def __init__(self, corpus: Corpus) -> None:
        catalog = corpus.catalog
        young = corpus.exists & is_young(corpus)
        self.copied = copies(corpus, young)

        self.lures = np.zeros(len(catalog), bool)
        hollow = ~catalog.languages.filled | (catalog.forks * 100 < catalog.stars)
        for row in np.flatnonzero(young | (hollow & (catalog.stars >= 0))).tolist():
            texts = catalog.names[row], catalog.descriptions[row], catalog.topics[row]
            self.lures[row] = _lures(*texts) >= 2

        rows, amounts, self.signs = [], [], []
        barely_made = is_barely_made(catalog) & (catalog.forks >= 0)
        for row in np.flatnonzero(young | (corpus.exists & barely_made)).tolist():
            repo, age = catalog.repo(row), int(corpus.day - catalog.created[row])
            shown = [sign for sign in SIGNS if sign.shown_by(repo, age)]
            amount = sum(sign.doubt for sign in shown) - (0 if young[row] else AGE_WEIGHT)
            if amount >= TOO_MUCH_DOUBT:
                rows.append(row)
                amounts.append(amount)
                self.signs.append(listed([sign.words for sign in shown[:3]]))
        self.rows, self.amounts = np.array(rows, np.intp), np.array(amounts)


def _support(corpus: Corpus, login: str, rows: Rows) -> Floats:
    """How much doubt the people near this reader take away from each of these repositories."""
    reader, links = corpus.snapshot.find(login), corpus.links
    peoples_stars, owners_stars = corpus.shared(_old_stars)
    weights = (peoples_stars >= LEAST_HISTORY).astype(np.float32)
    weights[corpus.followed_by(reader)] = 1 + FOLLOWED_WEIGHT
    fans = corpus.touched[:, rows]
    # One stargazer is easily planted, or fooled.
    support = np.where((weights > 0) @ fans >= 2, weights @ fans - 1, 0)

    owners = corpus.owners
    own = links.repo[corpus.span(reader)]
    known = owners.totals(own[~is_young(corpus)[own]]) > 0
    known |= owners_stars >= KNOWN_OWNER_STARS
    return np.asarray(support + KNOWN_OWNER_WEIGHT * known[owners.codes[rows]], np.float32)


def _old_stars(corpus: Corpus) -> tuple[Rows, Floats]:
    """How many stars each person gave, and each owner got, that no campaign of this month made."""
    links = corpus.links
    old = ~(links.day > corpus.day - SETTLED_DAYS) & ~is_young(corpus)[links.repo]
    given = np.bincount(links.person[old], minlength=corpus.shape[0])
    return given, corpus.owners.totals(links.repo[old])
