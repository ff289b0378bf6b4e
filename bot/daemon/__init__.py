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
from bot.daemon import next_run, status
from bot.daemon.backoff import Backoff, Cause
from bot.daemon.comments import Comments
from bot.daemon.current_run import CurrentRun
from bot.daemon.members import Member
from bot.daemon.next_run import Attempt
from bot.daemon.runs import Runs
from bot.daemon.schedule import Schedule
from bot.daemon.status import State, Status
from bot.errors import UserError
from bot.github.source import Source
from bot.lookups.repo_news import RepoNews, look_up_repo
from bot.questions.online import source_for
from bot.run.job import Outcome
from storage import feedback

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
        self._queue: SimpleQueue[Task] = SimpleQueue()
        self._queued: set[Task] = set()
        self.current = CurrentRun()
        self.runs = Runs(members, db_path, self.current)
        self.comments = Comments(members, db_path, self.current)

    def work_forever(self, poll_minutes: float) -> NoReturn:
        scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        for schedule in {member.schedule for member in self._members.values()}:
            scheduler.add_job(self._enqueue, OnSchedule(schedule), [self.run_due])
        scheduler.add_job(self._enqueue, "interval", [self.run_due], seconds=HEARTBEAT_SECONDS)
        scheduler.add_job(self._enqueue, "interval", [self.answer_new], minutes=poll_minutes)
        self._enqueue(self.run_due)
        self._enqueue(self.answer_new)
        scheduler.start()
        try:
            while True:
                task = self._queue.get()
                self._queued.discard(task)
                task()
        finally:
            scheduler.shutdown(wait=False)

    def run_due(self) -> None:
        if self._ends_outage(self.runs.run_due, self.runs.failures):
            self.comments.failures.end_outage()
            self.comments.answer_new()

    def answer_new(self) -> None:
        if self._ends_outage(self.comments.answer_new, self.comments.failures):
            self.runs.failures.end_outage()
            self.runs.run_due()

    def make_digest(self, login: str) -> None:
        """From any thread. It returns at once, and `status` tells how it goes."""
        self.runs.request(login)
        self._enqueue(self.run_due)

    def connect_github(self, login: str) -> Source:
        """For the page, whose threads ask beside whatever run is going on."""
        job = self._members[login].job
        if job.limits.lifts_at:
            raise UserError("GitHub was not asked, because its rate limit was reached.")
        return source_for(job.destination or login, job.settings.exclude_people, job.limits)

    def look_up(self, login: str, name: str) -> RepoNews:
        return look_up_repo(self.connect_github(login), self._members[login].settings.issues, name)

    def status(self, db: Database, login: str) -> Status:
        member, served = self._members[login], self.current.member
        last, now = next_run.last_attempt(db, login), clock.now()
        run = max(self.runs.next_run(member, last), now)
        failure = self.runs.failure(login, last)
        paused_until = feedback.paused_until(db, login, member.schedule.day_of(now))
        is_waiting = run == now and served is not member

        if served is member:
            state, sentence = self.current.describe(member)
        elif is_waiting:
            others = "Waiting for another member's run to end."
            state, sentence = State.WAITING, others if served else "Waiting for the run to begin."
        elif failure:
            state, sentence = status.failed(failure, member.schedule.local(run))
        elif paused_until:
            state, sentence = status.paused(paused_until)
        else:
            state, sentence = _at_rest(db, login, last)

        is_busy = is_waiting or served is member
        is_stuck = failure and failure.problem.cause is Cause.TOKEN
        digest = run if self.runs.is_extra(login) else next_run.next_digest(db, member, run)
        return Status(
            state,
            sentence,
            is_busy,
            waiting_for=served.login if served and is_waiting else "",
            paused_until=paused_until,
            schedule=member.schedule,
            last_run=last.at if last else None,
            next_run=None if is_busy or is_stuck else run,
            next_digest=None if is_busy or is_stuck else digest,
            unanswered=self.comments.unanswered(member),
            missed=next_run.catching_up(member, last) if last else "",
            advice=member.advice,
        )

    def _enqueue(self, task: Task) -> None:
        if task not in self._queued:
            self._queued.add(task)
            self._queue.put(task)

    @staticmethod
    def _ends_outage(task: Task, failures: Backoff) -> bool:
        """Does the task. True if something that GitHub had not answered now went through."""
        before = failures.outages()
        task()
        return bool(before - failures.outages())


def _at_rest(db: Database, login: str, last: Attempt | None) -> tuple[State, str]:
    if last and last.outcome == Outcome.NOTHING_NEW:
        return State.NOTHING_NEW, "The last run found nothing new, so it made no digest."
    if latest := next_run.latest_delivered(db, login):
        return status.delivered(latest.day)
    return State.WAITING, "Waiting for the first digest."
