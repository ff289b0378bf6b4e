"""Make the runs that are due: on schedule, on request, after downtime or after a failure."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from sqlite_utils import Database

from bot import clock
from bot.daemon import next_run, status
from bot.daemon.backoff import Backoff, Failure, Problem
from bot.daemon.current_run import CurrentRun
from bot.daemon.log import log, log_report
from bot.daemon.members import Member
from bot.daemon.next_run import Attempt
from bot.daemon.problems import problem_of, thinness
from bot.errors import UserError
from bot.run import steps
from bot.run.job import Outcome, RunReport
from storage.database import connect
from storage.errors import CorruptDatabaseError, DatabaseInUseError, StorageError
from storage.locking import exclusively

RETRY_MINUTES = 5, 20, 60, 180, 360
LONGEST_SILENCE = timedelta(minutes=10)  # a longer one means that the machine was asleep
DATABASE = ""  # the key of a failure that is no one member's


class Runs:
    def __init__(self, members: Sequence[Member], db_path: Path, current: CurrentRun) -> None:
        self._members, self._db_path, self._current = members, db_path, current
        self._started = self._awake_since = self._last_active = clock.now()
        self._requested: dict[str, datetime] = {}
        self._extra: set[str] = set()  # who get a digest even if this period has had one
        self.failures = Backoff(*RETRY_MINUTES)

    def open_database(self) -> None:
        """Make it if it is missing, and start a new one if it is damaged."""
        with suppress(DatabaseInUseError), exclusively(self._db_path, 0, log.warning):
            pass

    def request(self, login: str) -> None:
        """From any thread. After a failure it brings the retry forward, and asks for no more."""
        if login not in self.failures:
            self._extra.add(login)
        self._requested.setdefault(login, clock.now())

    def run_due(self) -> None:
        """One run for each member who is due, the longest overdue first."""
        if clock.now() - self._last_active > LONGEST_SILENCE:
            self._awake_since = clock.now()
        if self._requested or not self.failures.is_waiting(DATABASE):
            try:
                self._run_members()
                self.failures.pop(DATABASE, None)
            except DatabaseInUseError:
                pass  # they are still due at the next check, unless the other process serves them
            except StorageError as error:
                self._requested.clear()
                if self.failures.add(DATABASE, Problem(str(error))):
                    log.error("%s", error)
        self._last_active = clock.now()

    def next_run(self, member: Member, last: Attempt | None) -> datetime:
        if requested := self._requested.get(member.login):
            return requested
        failed = self.failures.get(member.login)
        due = next_run.next_run(member, last, failed.retry_at if failed else self._started)
        blocked = self.failures.get(DATABASE)
        return max(due, blocked.retry_at) if blocked else due

    def failure(self, login: str, last: Attempt | None) -> Failure | None:
        """Another daemon on this database may have done what this one failed at."""
        own = None if last and last.finished else self.failures.get(login)
        return self.failures.get(DATABASE) or own

    def is_extra(self, login: str) -> bool:
        return login in self._extra

    def _run_members(self) -> None:
        try:
            with connect(self._db_path) as db:
                due = sorted((self._due(db, m), n) for n, m in enumerate(self._members))
        except CorruptDatabaseError:
            self.open_database()
            return
        for when, number in due:
            if when <= clock.now():
                self._run_member(self._members[number])

    def _due(self, db: Database, member: Member) -> datetime:
        return self.next_run(member, next_run.last_attempt(db, member.login))

    def _run_member(self, member: Member) -> None:
        login, began = member.login, clock.now()
        with connect(self._db_path) as db:
            last = next_run.last_attempt(db, login)
        if self.next_run(member, last) > began:  # another daemon was quicker
            return
        with self._current.serving(member):
            report, problem = self._perform(member)
            self._note_result(login, report, problem)
            missed = self._missed(member, last)
            attempt = Attempt(began, str(member.schedule), not problem, missed, report.outcome)
            self._log(member, report, attempt)
            with connect(self._db_path) as db:
                next_run.save_attempt(db, login, attempt)

    def _perform(self, member: Member) -> tuple[RunReport, Problem | None]:
        """The problem is what calls for another try."""
        job = replace(member.job, force=self.is_extra(member.login))
        try:
            report = self._current.perform(job, steps.run)
        except DatabaseInUseError:
            raise
        except Exception as error:  # whatever befalls one member, the others still run
            problem = problem_of(error, job.limits)
            return RunReport(Outcome.FAILED, problem.message), problem
        if report.outcome is Outcome.FAILED:
            return report, problem_of(UserError(report.message), job.limits)
        if report.is_thin:
            tries = self.failures[job.login].times if job.login in self.failures else 0
            return report, thinness(report, tries, member.schedule.after(clock.now()), job.limits)
        return report, None

    def _note_result(self, login: str, report: RunReport, problem: Problem | None) -> None:
        if problem:
            self.failures.add(login, problem)
        else:
            self.failures.pop(login, None)
        if report.digest or not problem:  # a retry sends that digest, and makes no other
            self._extra.discard(login)
        self._requested.pop(login, None)

    def _missed(self, member: Member, last: Attempt | None) -> datetime | None:
        if last is None or last.schedule != str(member.schedule):
            return None
        if (slot := member.schedule.after(last.at)) < self._awake_since:
            return slot
        return None if last.finished else last.missed

    def _log(self, member: Member, report: RunReport, attempt: Attempt) -> None:
        upcoming = member.schedule.local(self.next_run(member, attempt))
        remarks = [*self._current.remarks, next_run.catching_up(member, attempt)]
        if failure := self.failures.get(member.login):
            state, sentence = status.failed(failure, upcoming)
            said = report.message if report.outcome is not Outcome.FAILED else ""
            log_report(member.login, report, [said, *remarks, sentence], state)
        else:
            said = report.message or "The digest is on the page."
            log_report(member.login, report, [said, *remarks, f"Next run: {upcoming}"])
