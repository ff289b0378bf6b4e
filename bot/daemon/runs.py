"""Make the runs that are due: on schedule, for the first time, after downtime or after failure."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from sqlite_utils import Database

from bot import clock
from bot.daemon import next_run
from bot.daemon.backoff import Backoff
from bot.daemon.current_run import CurrentRun
from bot.daemon.log import explained, log, log_report
from bot.daemon.members import Member
from bot.daemon.next_run import Attempt
from bot.run import steps
from bot.run.job import Outcome, RunReport
from storage.database import connect
from storage.errors import CorruptDatabaseError, DatabaseInUseError, StorageError
from storage.locking import exclusively

RETRY_MINUTES = 5, 20, 60, 180, 360
LONGEST_SILENCE = timedelta(minutes=10)  # a longer silence means that the machine was asleep
DATABASE = ""  # the key of a failure that is no one member's


class Runs:
    def __init__(self, members: Sequence[Member], db_path: Path, current: CurrentRun) -> None:
        self._members, self._db_path, self._current = members, db_path, current
        self._started = self._awake_since = self._last_active = clock.now()
        self.failures = Backoff(*RETRY_MINUTES)

    def open_database(self) -> None:
        """Make it if it is missing, and start a new one if it is damaged."""
        with suppress(DatabaseInUseError), exclusively(self._db_path, 0, log.warning):
            pass

    def run_due(self) -> None:
        """One run for each member who is due, the longest overdue first."""
        if clock.now() - self._last_active > LONGEST_SILENCE:
            self._awake_since = clock.now()
        if not self.failures.is_waiting(DATABASE):
            try:
                self._run_members()
                self.failures.pop(DATABASE, None)
            except DatabaseInUseError:
                pass  # they are still due at the next check, unless the other process serves them
            except StorageError as error:
                if self.failures.add(DATABASE, str(error)):
                    log.error("%s", error)
        self._last_active = clock.now()

    def next_run(self, member: Member, last: Attempt | None) -> datetime:
        failed = self.failures.get(member.login)
        return next_run.next_run(member, last, failed.retry_at if failed else self._started)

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
        with self._current.serving(login):
            report = self._perform(member)
            finished, missed = self._note_result(login, report), self._missed(member, last)
            attempt = Attempt(began, str(member.schedule), finished, missed)
            upcoming = member.schedule.local(self.next_run(member, attempt))
            remarks = [
                *self._current.remarks,
                next_run.catching_up(member, attempt),
                f"Next {'run' if finished else 'try'}: {upcoming}",
            ]
            log_report(login, report, remarks)
            with connect(self._db_path) as db:
                next_run.save_attempt(db, login, attempt)

    def _perform(self, member: Member) -> RunReport:
        try:
            return self._current.perform(member.job, steps.run)
        except DatabaseInUseError:
            raise
        except Exception as error:  # whatever befalls one member, the others still run
            return RunReport(Outcome.FAILED, explained(error))

    def _missed(self, member: Member, last: Attempt | None) -> datetime | None:
        if last is None or last.schedule != str(member.schedule):
            return None
        if (slot := member.schedule.after(last.at)) < self._awake_since:
            return slot
        return None if last.finished else last.missed

    def _note_result(self, login: str, report: RunReport) -> bool:
        """False if the run is to be tried again."""
        if report.outcome is Outcome.FAILED:
            self.failures.add(login, report.message)
            return False
        self.failures.pop(login, None)
        return True
