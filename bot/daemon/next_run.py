"""When each member's next run is due. What must outlive the process is in the database."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from sqlite_utils import Database

from bot.daemon.members import Member
from bot.daemon.schedule import Schedule
from bot.run.periods import covers
from storage import digests, feedback, memos

MEMO = "daemon.turn"


class Turn(msgspec.Struct, frozen=True):
    """A member's latest scheduled run."""

    at: datetime
    schedule: str  # a slot of a schedule that came later was never missed
    settled: bool  # or else it is to be tried again
    missed: datetime | None = None  # the slot that it made up for


@dataclass(frozen=True)
class Status:
    """What the page says of the daemon's plans for someone."""

    schedule: Schedule
    next_run: datetime
    next_digest: datetime
    doing: str  # the step of their run, if it is going on now
    trouble: str
    missed: str
    advice: str


def last_turn(db: Database, login: str) -> Turn | None:
    stored = memos.recall(db, MEMO, login=login)
    return msgspec.convert(stored, Turn) if stored else None


def save_turn(db: Database, login: str, turn: Turn) -> None:
    memos.remember(db, MEMO, msgspec.to_builtins(turn), login=login)


def next_run(member: Member, last: Turn | None, retry_at: datetime) -> datetime:
    """Counted from the last turn, so any number of missed slots make one run that is overdue."""
    if last is None:
        return retry_at
    slot = member.schedule.after(last.at)
    return slot if last.settled else min(slot, retry_at)


def next_digest(db: Database, member: Member, run: datetime) -> datetime:
    """The first run, from this one on, that is neither paused nor in the last digest's period."""
    period = member.settings.period
    past = digests.past_digests(db, member.login)
    run_day = member.schedule.day_of(run)
    day = feedback.paused_until(db, member.login, run_day) or run_day
    while past and covers(past[0].key, day, period):
        day += timedelta(days=1)
    return run if day == run_day else member.schedule.first_on_or_after(day)


def catching_up(member: Member, turn: Turn) -> str:
    if turn.missed is None:
        return ""
    local = member.schedule.local
    missed = f"The run of {local(turn.missed)} was missed while the daemon was down."
    return f"{missed} It caught up on {local(turn.at)}." if turn.settled else missed
