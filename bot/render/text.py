"""Wording that every format shares."""

import re
from datetime import date

from bot.digest import Digest, Entry
from recommender.model import Repo

LONGEST_QUOTE = 240
# Controls steer terminals, direction overrides disguise text, and XML has no place for the rest.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_EMOJI_CODE = re.compile(r":[\w+-]+:")


def plain(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def quoted(text: str) -> str:
    """Someone's description or title: plain, short, and with :rocket: as its emoji."""
    if _EMOJI_CODE.search(text):
        from emoji import emojize

        text = emojize(text, language="alias")
    text = plain(text)
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1].rstrip() + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ago(day: date, today: date) -> str:
    days = (today - day).days
    if days < 2:
        return "yesterday" if days == 1 else "today"
    if days < 60:
        return f"{days} days ago"
    return f"{days // 30} months ago" if days < 730 else f"{days // 365} years ago"


def facts(repo: Repo, today: date) -> str:
    known = [plain(repo.language), plain(repo.license)]
    if repo.stars is not None:
        known.append(counted(repo.stars, "star"))
    if repo.forks:
        known.append(counted(repo.forks, "fork"))
    if repo.pushed_at and repo.pushed_at <= today:
        known.append(f"pushed {ago(repo.pushed_at, today)}")
    return " · ".join(filter(None, known))


def headline(entry: Entry) -> str:
    name = plain(entry.repo.name)
    return f"{name}: {quoted(entry.issue_title)}" if entry.issue else name


def summary(entry: Entry) -> str:
    return "" if entry.issue else quoted(entry.repo.description)


def reasons(entry: Entry) -> str:
    return plain(" ".join(entry.reasons))


def as_text(digest: Digest) -> str:
    """For channels that take no markup."""
    blocks = list(map(plain, digest.notes))
    for heading, entries in digest.sections():
        blocks.append(heading.upper())
        for entry in entries:
            name = headline(entry) + (f" ({entry.label})" if entry.label else "")
            lines = name, summary(entry), facts(entry.repo, digest.day), reasons(entry)
            blocks.append("\n".join([*filter(None, lines), entry.url(digest.server)]))
    return "\n\n".join(filter(None, [*blocks, plain(digest.footer)]))
