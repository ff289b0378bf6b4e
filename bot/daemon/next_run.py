"""When each member's next run is due. What must outlive the process is in the database."""

from datetime import datetime, timedelta

import msgspec
from sqlite_utils import Database

from bot.daemon.members import Member
from bot.run.periods import covers
from storage import digests, feedback, memos

MEMO = "daemon.turn"


class Attempt(msgspec.Struct, frozen=True):
    """A member's latest scheduled run."""

    at: datetime
    schedule: str  # if the schedule has changed since, its past slots do not count as missed
    finished: bool = msgspec.field(name="settled")  # or else it is to be tried again
    missed: datetime | None = None  # the slot that it made up for
    outcome: str = ""


def last_attempt(db: Database, login: str) -> Attempt | None:
    stored = memos.recall(db, MEMO, login=login)
    return msgspec.convert(stored, Attempt) if stored else None


def save_attempt(db: Database, login: str, attempt: Attempt) -> None:
    memos.remember(db, MEMO, msgspec.to_builtins(attempt), login=login)


def next_run(member: Member, last: Attempt | None, retry_at: datetime) -> datetime:
    """Counted from the last attempt, so any number of missed slots make one overdue run."""
    if last is None:
        return retry_at
    slot = member.schedule.after(last.at)
    return slot if last.finished else min(slot, retry_at)


def next_digest(db: Database, member: Member, run: datetime) -> datetime:
    """The first run, from this one on, that is neither paused nor in the last digest's period."""
    period = member.settings.period
    latest = latest_delivered(db, member.login)
    run_day = member.schedule.day_of(run)
    day = feedback.paused_until(db, member.login, run_day) or run_day
    while latest and covers(latest.key, day, period):
        day += timedelta(days=1)
    return run if day == run_day else member.schedule.first_on_or_after(day)


def latest_delivered(db: Database, login: str) -> digests.StoredDigest | None:
    past = digests.past_digests(db, login)
    return next((stored for stored in past if digests.deliveries(db, stored.id)), None)


def catching_up(member: Member, attempt: Attempt) -> str:
    if attempt.missed is None:
        return ""
    local = member.schedule.local
    missed = f"The run of {local(attempt.missed)} was missed while the daemon was down."
    return f"{missed} It caught up on {local(attempt.at)}." if attempt.finished else missed
