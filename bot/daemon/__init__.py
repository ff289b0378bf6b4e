"""The self-hosted daemon.

APScheduler only rings the bell. The work is done on the main thread, one thing at a time, where a
signal can interrupt it.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from queue import SimpleQueue
from typing import NoReturn

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger
from sqlite_utils import Database

from bot import clock
from bot.daemon import next_run
from bot.daemon.comments import Comments
from bot.daemon.current_run import CurrentRun
from bot.daemon.members import Member
from bot.daemon.next_run import Status
from bot.daemon.runs import DATABASE, Runs
from bot.daemon.schedule import Schedule

HEARTBEAT_SECONDS = 30  # for retries, and for slots that pass while the machine sleeps
Chore = Callable[[], None]


class OnSchedule(BaseTrigger):  # type: ignore[misc]
    """APScheduler's own cron trigger counts weekdays from Monday, unlike Actions."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return self._schedule.after(now)


class Daemon:
    def __init__(self, members: Sequence[Member], db_path: Path) -> None:
        self._members = {member.login: member for member in members}
        self.shift = CurrentRun()
        self.runs = Runs(members, db_path, self.shift)
        self.comments = Comments(members, db_path, self.shift)

    def work_forever(self, poll_minutes: float) -> NoReturn:
        queue: SimpleQueue[Chore] = SimpleQueue()
        waiting: set[Chore] = set()

        def ring(chore: Chore) -> None:
            if chore not in waiting:
                waiting.add(chore)
                queue.put(chore)

        scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        for schedule in {member.schedule for member in self._members.values()}:
            scheduler.add_job(ring, OnSchedule(schedule), [self.runs.run_due])
        scheduler.add_job(ring, "interval", [self.runs.run_due], seconds=HEARTBEAT_SECONDS)
        scheduler.add_job(ring, "interval", [self.comments.answer_new], minutes=poll_minutes)
        ring(self.runs.run_due)
        ring(self.comments.answer_new)
        scheduler.start()
        try:
            while True:
                chore = queue.get()
                waiting.discard(chore)
                chore()
        finally:
            scheduler.shutdown(wait=False)

    def status(self, db: Database, login: str) -> Status:
        member, last = self._members[login], next_run.last_turn(db, login)
        run = max(self.runs.next_run(member, last), clock.now())
        setbacks = [
            self.runs.setbacks.get(DATABASE),
            None if last and last.settled else self.runs.setbacks.get(login),
            *map(self.comments.setbacks.get, (member.job.destination, login)),
        ]
        return Status(
            member.schedule,
            next_run=run,
            next_digest=next_run.next_digest(db, member, run),
            doing=self.shift.step if self.shift.login == login else "",
            trouble=next((setback.message for setback in setbacks if setback), ""),
            missed=next_run.catching_up(member, last) if last else "",
            advice=member.advice,
        )
