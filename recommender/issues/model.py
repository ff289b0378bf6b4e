"""The plain values of the search for issues. Cheap to import: no NumPy and no patterns here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Literal

from recommender.model import Pick, Reason, Repo


class Obstacle(StrEnum):
    """Why an open issue is not offered. Each reads well after a count, as in "4 taken"."""

    TAKEN = "taken"
    FIXED = "fixed already"
    WAITING = "waiting for a maintainer"
    FOR_OTHERS = "meant for other people"
    UNWANTED = "not meant as a task"
    MASS_PRODUCED = "mass-produced"
    IDLE = "long idle"
    EXCLUDED = "excluded by your settings"
    SEEN = "offered before"


@dataclass(frozen=True)
class Message:
    """An issue's opening text, or a comment on it."""

    day: date
    text: str  # Markdown
    author: str = ""  # in lower case; empty for a deleted account
    by_bot: bool = False
    by_maintainer: bool = False


@dataclass(frozen=True)
class LinkedPull:
    """A pull request that would close the issue, or one in the same project that mentions it."""

    state: Literal["OPEN", "MERGED", "CLOSED"]
    opened: date
    closes: bool


@dataclass(frozen=True)
class Issue:
    number: int
    title: str
    labels: tuple[str, ...]
    opening: Message
    updated: date
    comments: tuple[Message, ...] = ()  # the latest few, oldest first
    comment_count: int = 0
    pulls: tuple[LinkedPull, ...] = ()
    # By login, the day when they were unassigned or their pull request was closed unmerged.
    dropped_out: Mapping[str, date] = field(default_factory=dict)
    assigned: bool = False
    locked: bool = False


@dataclass(frozen=True)
class OutsidePull:
    merged: bool
    hours_to_reply: float | None


@dataclass(frozen=True)
class Project:
    pick: Pick
    place: int = 0  # among the repositories that suit the reader, from 0
    used: bool = False  # the reader's own code depends on it
    turns: tuple[int, ...] = ()  # how many digests ago it gave an issue: 1 is the last one
    issues: Sequence[Issue] = ()
    pulls: Sequence[OutsidePull] = ()

    @classmethod
    def of(cls, repo: Repo, *reasons: Reason) -> "Project":
        """One that no ranking has scored."""
        return cls(Pick(repo, 0, reasons))

    @property
    def name(self) -> str:
        return self.pick.repo.name


@dataclass(frozen=True)
class IssuePick:
    project: Project
    issue: Issue
    score: float
    reasons: tuple[Reason, ...]
