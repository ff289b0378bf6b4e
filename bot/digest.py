"""The one digest model, which every format and channel shows. It is stored as JSON."""

from collections.abc import Iterator
from datetime import date
from urllib.parse import quote

import msgspec
from msgspec import Struct, field

from bot.github.host import GITHUB_COM, server_url
from recommender.issues.choice import IssuePick
from recommender.model import Pick, Reason, Repo

STAR_HEADING = "Worth a star"
ISSUE_HEADING = "Worth an evening"


class Entry(Struct, frozen=True, omit_defaults=True):
    repo: Repo
    reasons: tuple[Reason, ...]
    score: float = 0
    repo_id: int | None = None
    label: str = ""  # Wildcard or Successor
    issue: int = 0
    issue_title: str = ""
    subject: str = ""  # empty if it belongs to none of the reader's subjects

    @classmethod
    def of(cls, pick: Pick, label: str = "") -> "Entry":
        return cls(pick.repo, pick.reasons, pick.score, label=label, subject=pick.subject)

    @classmethod
    def of_issue(cls, pick: IssuePick, repo_id: int | None = None) -> "Entry":
        issue, repo = pick.issue, pick.project.pick.repo
        return cls(
            repo, pick.reasons, pick.score, repo_id, issue=issue.number, issue_title=issue.title
        )

    def url(self, server: str) -> str:
        path = quote(self.repo.name)
        if not self.issue:
            return f"{server}/{path}"
        # Linking through this host leaves no "mentioned this issue" on someone else's thread.
        host = "https://redirect.github.com" if server == GITHUB_COM else server
        return f"{host}/{path}/issues/{self.issue}"


class Digest(Struct, frozen=True):
    login: str
    day: date
    key: str = ""  # the period, as in 2027-W01; empty for picks that are only shown
    stars: tuple[Entry, ...] = ()
    issues: tuple[Entry, ...] = ()
    notes: tuple[str, ...] = ()  # what the reader should know about this run
    footer: str = ""
    server: str = field(default_factory=server_url)

    @classmethod
    def from_json(cls, content: str) -> "Digest":
        return msgspec.json.decode(content, type=cls)

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.stars + self.issues

    @property
    def title(self) -> str:
        return f"nextstar picks for {self.login}, {self.day.day} {self.day:%B %Y}"

    def sections(self) -> Iterator[tuple[str, tuple[Entry, ...]]]:
        for heading, entries in ((STAR_HEADING, self.stars), (ISSUE_HEADING, self.issues)):
            if entries:
                yield heading, entries
