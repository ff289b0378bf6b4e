"""Wording that every format shares."""

import re
from collections.abc import Mapping
from datetime import date

from bot.digest import Digest, Entry
from bot.text import plain
from recommender.explain.grammar import counted
from recommender.model import Pick, Repo

LONGEST_QUOTE = 240
ZERO_WIDTH_SPACE = "\u200b"
# Mentions, references and URLs are found after backslashes are removed, so each must be split.
_LINKED = re.compile(
    r"@|#(?=\d)|GH(?=-\d)|:(?=//)|www(?=\.)|github(?=\.com)|<(?=[!#])|\](?=\()", re.IGNORECASE
)
_EMOJI_CODE = re.compile(r":[\w+-]+:")


def quoted(text: str) -> str:
    """Someone's description or title: plain, short, and with :rocket: as its emoji."""
    if _EMOJI_CODE.search(text):
        from emoji import emojize

        text = emojize(text, language="alias")
    text = plain(text)
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1].rstrip() + "…"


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


def left_out(counts: Mapping[str, int]) -> str:
    return f"Left out: {', '.join(f'{count} {why}' for why, count in counts.items())}."


def headline(entry: Entry) -> str:
    name = plain(entry.repo.name)
    return f"{name}: {quoted(entry.issue_title)}" if entry.issue else name


def summary(entry: Entry) -> str:
    return "" if entry.issue else quoted(entry.repo.description)


def reasons(entry: Entry | Pick) -> str:
    return plain(" ".join(reason.text for reason in entry.reasons))


def score_sheet(pick: Pick) -> list[tuple[str, str]]:
    """The terms that matter, largest first, and then their sum."""
    terms = sorted(pick.terms.items(), key=lambda term: -abs(term[1]))
    rows = [(plain(term), f"{value:+.3f}") for term, value in terms if round(value, 3)]
    return [*rows, ("score", f"{pick.score:.3f}")]


def defuse(words: str) -> str:
    """Looks the same, but pings nobody and links to nothing, on GitHub or in a chat."""
    return _LINKED.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", words)


def as_text(digest: Digest) -> str:
    """For chats. They find pings and links even in plain text."""
    blocks = [defuse(plain(note)) for note in digest.notes]
    for heading, entries in digest.sections():
        blocks.append(heading.upper())
        for entry in entries:
            name = headline(entry) + (f" ({entry.label})" if entry.label else "")
            lines = name, summary(entry), facts(entry.repo, digest.day), reasons(entry)
            blocks.append("\n".join([*map(defuse, filter(None, lines)), entry.url(digest.server)]))
    return "\n\n".join(filter(None, [*blocks, plain(digest.footer)]))
