"""The self-hosted daemon.

APScheduler only puts tasks in a queue. The main thread does them one at a time, so that a signal
can interrupt the work.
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
Task = Callable[[], None]


class OnSchedule(BaseTrigger):  # type: ignore[misc]
    """APScheduler's own cron trigger counts weekdays from Monday, unlike Actions."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return self._schedule.after(now)


class Daemon:
    def __init__(self, members: Sequence[Member], db_path: Path) -> None:
        self._members = {member.login: member for member in members}
        self.current = CurrentRun()
        self.runs = Runs(members, db_path, self.current)
        self.comments = Comments(members, db_path, self.current)

    def work_forever(self, poll_minutes: float) -> NoReturn:
        queue: SimpleQueue[Task] = SimpleQueue()
        waiting: set[Task] = set()

        def enqueue(task: Task) -> None:
            if task not in waiting:
                waiting.add(task)
                queue.put(task)

        scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        for schedule in {member.schedule for member in self._members.values()}:
            scheduler.add_job(enqueue, OnSchedule(schedule), [self.runs.run_due])
        scheduler.add_job(enqueue, "interval", [self.runs.run_due], seconds=HEARTBEAT_SECONDS)
        scheduler.add_job(enqueue, "interval", [self.comments.answer_new], minutes=poll_minutes)
        enqueue(self.runs.run_due)
        enqueue(self.comments.answer_new)
        scheduler.start()
        try:
            while True:
                task = queue.get()
                waiting.discard(task)
                task()
        finally:
            scheduler.shutdown(wait=False)

    def status(self, db: Database, login: str) -> Status:
        member, last = self._members[login], next_run.last_attempt(db, login)
        run = max(self.runs.next_run(member, last), clock.now())
        failures = [
            self.runs.failures.get(DATABASE),
            None if last and last.finished else self.runs.failures.get(login),
            *map(self.comments.failures.get, (member.job.destination, login)),
        ]
        return Status(
            member.schedule,
            next_run=run,
            next_digest=next_run.next_digest(db, member, run),
            doing=self.current.step if self.current.login == login else "",
            trouble=next((failure.message for failure in failures if failure), ""),
            missed=next_run.catching_up(member, last) if last else "",
            advice=member.advice,
        )
