"""What readers said: ticks, mutes, wishes and pauses, each with where it was said."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from sqlite_utils import Database

from recommender.reader import Feedback
from storage.database import writing
from storage.identity import repo_id


class Action(StrEnum):
    LIKE = "like"
    KNOW = "know"
    DISLIKE = "dislike"
    MORE = "more"
    MUTE = "mute"  # the target is owner/name, or topic:, owner: or language: and a name
    PAUSE = "pause"  # the target is the day when digests resume
    UNDO = "undo"


OPPOSITE = {Action.LIKE: Action.DISLIKE, Action.DISLIKE: Action.LIKE}
TICK, COMMENT = "tick:", "comment:"  # how the sources on GitHub begin


@dataclass(frozen=True)
class Statement:
    action: Action
    target: str
    repo: int | None = None  # GitHub's id of the target, where the source knows it


@dataclass(frozen=True)
class Remark:
    """A statement that is in force."""

    id: int
    action: Action
    target: str
    source: str
    day: date


def record(db: Database, login: str, source: str, statement: Statement, day: date) -> bool:
    """False if this source has said it before, so that reading a post twice changes nothing."""
    target = statement.target
    added = db.execute(
        "insert or ignore into feedback (login, source, action, target, repo, day)"
        " values (?, ?, ?, ?, ?, ?)",
        [
            login,
            source,
            statement.action,
            target,
            statement.repo or repo_id(db, target),
            day.toordinal(),
        ],
    )
    return added.rowcount > 0


def restate(
    db: Database, login: str, source: str, statements: Collection[Statement], day: date
) -> None:
    """Make `statements` all that `source` says: a box that is no longer ticked is undone."""
    current = {(statement.action, statement.target.lower()) for statement in statements}
    with writing(db):
        for row, action, target in db.execute(
            "select id, action, target from feedback where login = ? and source = ?",
            [login, source],
        ).fetchall():
            if (action, target.lower()) not in current:
                db.execute("delete from feedback where id = ?", [row])
        for statement in statements:
            record(db, login, source, statement, day)


def withdraw(db: Database, remark: Remark) -> None:
    # The row stays, so that a box which is still ticked on GitHub does not bring it back.
    db.execute("update feedback set undone = 1 where id = ?", [remark.id])


def remarks(db: Database, login: str) -> list[Remark]:
    """Oldest first, with repositories under their current names."""
    rows = db.execute(
        "select feedback.id, action, ifnull(repos.name, target), source, day"
        " from feedback left join repos on repos.id = feedback.repo"
        " where login = ? and not undone and action != ? order by feedback.id",
        [login, Action.UNDO],
    )
    return [
        Remark(row, Action(action), target, source, date.fromordinal(day))
        for row, action, target, source, day in rows
    ]


def paused_until(db: Database, login: str, today: date) -> date | None:
    ends = [date.fromisoformat(r.target) for r in remarks(db, login) if r.action is Action.PAUSE]
    return ends[-1] if ends and ends[-1] > today else None


def load_feedback(db: Database, login: str, today: date = date.max) -> Feedback:
    """All that was suggested and said up to `today`."""
    said: defaultdict[str, set[str]] = defaultdict(set)
    so_far = [remark for remark in remarks(db, login) if remark.day <= today]
    ticked = {(r.action, r.target.lower()) for r in so_far if r.source.startswith(TICK)}
    for remark in so_far:
        target, opposite = remark.target.lower(), OPPOSITE.get(remark.action)
        # Read back from GitHub, a comment and a tick have no order, so the tick always wins.
        if remark.source.startswith(COMMENT) and (opposite, target) in ticked:
            continue
        if remark.action is Action.MUTE:
            kind, _, name = target.rpartition(":")
            said[kind or "repo"].add(name)
            continue
        said[remark.action].add(target)
        if opposite:
            said[opposite].discard(target)
    suggested = db.execute(
        "select lower(ifnull(repos.name, suggestions.name)) from suggestions"
        " join digests on digests.id = digest left join repos on repos.id = suggestions.repo"
        " where login = ? and issue = 0 and day <= ?",
        [login, today.toordinal()],
    )
    return Feedback(
        suggested=frozenset(name for (name,) in suggested),
        liked=frozenset(said[Action.LIKE]),
        known=frozenset(said[Action.KNOW]),
        disliked=frozenset(said[Action.DISLIKE]),
        more=frozenset(said[Action.MORE]),
        muted_repos=frozenset(said["repo"]),
        muted_owners=frozenset(said["owner"]),
        muted_topics=frozenset(said["topic"]),
        muted_languages=frozenset(said["language"]),
    )
