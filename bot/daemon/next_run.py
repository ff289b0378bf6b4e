"""When each member's next run is due. What must outlive the process is in the database."""

from datetime import datetime, timedelta

import msgspec
from sqlite_utils import Database

from bot.daemon.members import Member
from bot.run.decide import AlreadyMade, Paused, decide
from storage import digests, feedback, memos

MEMO = "daemon.turn"
RECENT = 10  # digests, among which is any that the current period has had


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
    """The first run, from this one on, that brings a digest which the member has not had."""
    login, settings = member.login, member.settings
    past = digests.past_digests(db, login)[:RECENT]
    day = run_day = member.schedule.day_of(run)
    paused_until = feedback.paused_until(db, login, day)
    while True:
        match decide(day, settings.period, past, member.channels, paused_until, force=False):
            case Paused(until):
                day, paused_until = until, None
            case AlreadyMade(stored) if stored.places:
                day += timedelta(days=1)
            case _:
                return run if day == run_day else member.schedule.first_on_or_after(day)


def latest_delivered(db: Database, login: str) -> digests.StoredDigest | None:
    return next((past for past in digests.past_digests(db, login) if past.places), None)


def catching_up(member: Member, attempt: Attempt) -> str:
    if attempt.missed is None:
        return ""
    local = member.schedule.local
    missed = f"The run of {local(attempt.missed)} was missed while the daemon was down."
    return f"{missed} It caught up on {local(attempt.at)}." if attempt.finished else missed
