"""The one digest model, which every format and channel shows. It is stored as JSON."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time
from typing import TYPE_CHECKING
from urllib.parse import quote

import msgspec
from msgspec import Struct, field

from bot import clock
from bot.github.host import GITHUB_COM, server_url
from bot.text import defuse, plain
from recommender.explain.grammar import counted, listed, long_date
from recommender.issues.text import excerpt
from recommender.model import Pick, Reason, Repo
from recommender.words.generic import is_telling
from recommender.words.terms import term

if TYPE_CHECKING:  # picks to star need not wait for the model of issues to load
    from recommender.issues.model import IssuePick

STAR_HEADING = "Worth a star"
ISSUE_HEADING = "Worth an evening"
NEWS_HEADING = "News of what you use"
# Under the first heading, these follow the reader's subjects, by the label of their picks.
OTHER_HEADINGS = {
    "": "From people like you",
    "Wildcard": "Something different",
    "Successor": "Where one of your stars lives on",
}
CROWD_OPENING = "Everyone is starring"
NAMED_IN_TITLE = 2
LONGEST_NAME = 40  # two of them, a login and a date fit the 256 characters of GitHub's titles
SAME_DAY_EVERYWHERE = time(10, tzinfo=UTC)  # from Hawaii to New Zealand


def repo_url(server: str, name: str) -> str:
    return f"{server}/{quote(name)}"


class Entry(Struct, frozen=True, omit_defaults=True):
    repo: Repo
    reasons: tuple[Reason, ...]
    score: float = 0
    repo_id: int | None = None
    label: str = ""  # Wildcard or Successor
    issue: int = 0
    issue_title: str = ""
    issue_excerpt: str = ""
    issue_opened: date | None = None
    issue_comments: int | None = None
    subject: str = ""  # empty if it belongs to none of the reader's subjects
    introduction: str = ""  # from its README, if its description says little

    @classmethod
    def of(cls, pick: Pick, label: str = "") -> "Entry":
        return cls(pick.repo, pick.reasons, pick.score, label=label, subject=pick.subject)

    @classmethod
    def of_issue(cls, pick: "IssuePick", repo_id: int | None = None) -> "Entry":
        issue, repo = pick.issue, pick.project.pick.repo
        return cls(
            repo,
            pick.reasons,
            pick.score,
            repo_id,
            issue=issue.number,
            issue_title=issue.title,
            issue_excerpt=excerpt(issue.opening.text),
            issue_opened=issue.opening.day,
            issue_comments=issue.comment_count,
        )

    def url(self, server: str) -> str:
        if not self.issue:
            return repo_url(server, self.repo.name)
        # Linking through this host leaves no "mentioned this issue" on someone else's thread.
        host = "https://redirect.github.com" if server == GITHUB_COM else server
        return f"{repo_url(host, self.repo.name)}/issues/{self.issue}"


def repos_named(results: Iterable[Entry | Pick]) -> list[str]:
    """Returns each result's repository, and those that its reasons name."""
    return [
        name
        for each in results
        for name in (each.repo.name, *(name for reason in each.reasons for name in reason.repos))
    ]


def by_subject(entries: Sequence[Entry]) -> Iterator[tuple[str, list[Entry]]]:
    """Under their headings, the best pick's heading first. With no subjects, under none."""
    subjects: dict[str, list[Entry]] = {}
    others: dict[str, list[Entry]] = {heading: [] for heading in OTHER_HEADINGS.values()}
    for entry in entries:
        if entry.subject and not entry.label:
            subjects.setdefault(plain(entry.subject), []).append(entry)
        else:
            others[OTHER_HEADINGS.get(entry.label, OTHER_HEADINGS[""])].append(entry)
    groups = [*subjects.items(), *others.items()] if subjects else [("", list(entries))]
    groups.sort(key=lambda group: group[1][:1] != [*entries[:1]])
    return ((heading, group) for heading, group in groups if group)


class Digest(Struct, frozen=True):
    login: str
    day: date  # in the reader's calendar
    key: str = ""  # the period, as in 2027-W01; empty for picks that are only shown
    stars: tuple[Entry, ...] = ()
    issues: tuple[Entry, ...] = ()
    notes: tuple[str, ...] = ()  # what the reader should know about this run
    footer: str = ""
    server: str = field(default_factory=server_url)
    made_at: datetime = field(default_factory=clock.now)
    url: str = ""  # where it can be read, if that is known
    why_no_issues: str = ""  # shown in their place
    news: tuple[Reason, ...] = ()  # of what the reader uses, a line each
    crowd: tuple[Entry, ...] = ()  # what everyone is starring, for one line at the foot

    @classmethod
    def from_json(cls, content: str) -> "Digest":
        stored = msgspec.json.decode(content)
        if "made_at" not in stored:  # version 0.1 kept only the day
            guess = datetime.combine(date.fromisoformat(stored["day"]), SAME_DAY_EVERYWHERE)
            stored["made_at"] = min(guess, clock.now())
        return msgspec.convert(stored, cls)

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.stars + self.issues

    @property
    def title(self) -> str:
        """Names the best picks, which unlike the subjects are new each time."""
        repos = {entry.repo.name: entry.repo for entry in self.stars or self.issues}.values()
        # A name such as "core" says nothing without its owner.
        named = [repo.project if is_telling(term(repo.project)) else repo.name for repo in repos]
        parts = [plain(name)[:LONGEST_NAME] for name in named[:NAMED_IN_TITLE]]
        if len(named) > NAMED_IN_TITLE:
            parts.append(f"{len(named) - NAMED_IN_TITLE} more")
        issues = self.stars and sum(bool(entry.issue) for entry in self.issues)
        also = f", and {counted(issues, 'issue')}" if issues else ""
        about = f": {defuse(listed(parts))}{also}" if parts else ""
        return f"nextstar picks for {self.login}{about} · {self.long_day}"

    @property
    def long_day(self) -> str:
        return long_date(self.day)

    def sections(self) -> Iterator[tuple[str, tuple[Entry, ...]]]:
        """A section without entries shows `why_no_issues`."""
        if self.stars:
            yield STAR_HEADING, self.stars
        if self.issues or self.why_no_issues:
            yield ISSUE_HEADING, self.issues
