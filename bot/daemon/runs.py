"""Make the runs that are due: on schedule, for the first time, after downtime or after failure."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from sqlite_utils import Database

from bot import clock
from bot.daemon import next_run
from bot.daemon.backoff import Setbacks
from bot.daemon.current_run import CurrentRun
from bot.daemon.log import explained, log, log_report
from bot.daemon.members import Member
from bot.daemon.next_run import Turn
from bot.run import steps
from bot.run.job import Outcome, Report
from storage.database import connect
from storage.errors import CorruptDatabaseError, DatabaseInUseError, StorageError
from storage.locking import exclusively

PAUSES = 5, 20, 60, 180, 360  # minutes
LONGEST_NAP = timedelta(minutes=10)  # a longer silence means that the machine was asleep
DATABASE = ""  # the key of a setback that is nobody's in particular


class Runs:
    def __init__(self, members: Sequence[Member], db_path: Path, shift: CurrentRun) -> None:
        self._members, self._db_path, self._shift = members, db_path, shift
        self._started = self._awake_since = self._last_active = clock.now()
        self.setbacks = Setbacks(*PAUSES)

    def open_database(self) -> None:
        """Make it if it is missing, and start a new one if it is damaged."""
        with suppress(DatabaseInUseError), exclusively(self._db_path, 0, log.warning):
            pass

    def run_due(self) -> None:
        """One run for each member who is due, the longest overdue first."""
        if clock.now() - self._last_active > LONGEST_NAP:
            self._awake_since = clock.now()
        if not self.setbacks.is_waiting(DATABASE):
            try:
                self._take_turns()
                self.setbacks.pop(DATABASE, None)
            except DatabaseInUseError:
                pass  # they are still due at the next look, unless the other process serves them
            except StorageError as error:
                if self.setbacks.add(DATABASE, str(error)):
                    log.error("%s", error)
        self._last_active = clock.now()

    def next_run(self, member: Member, last: Turn | None) -> datetime:
        failed = self.setbacks.get(member.login)
        return next_run.next_run(member, last, failed.retry_at if failed else self._started)

    def _take_turns(self) -> None:
        try:
            with connect(self._db_path) as db:
                due = sorted((self._due(db, m), n) for n, m in enumerate(self._members))
        except CorruptDatabaseError:
            self.open_database()
            return
        for when, number in due:
            if when <= clock.now():
                self._take_turn(self._members[number])

    def _due(self, db: Database, member: Member) -> datetime:
        return self.next_run(member, next_run.last_turn(db, member.login))

    def _take_turn(self, member: Member) -> None:
        login, began = member.login, clock.now()
        with connect(self._db_path) as db:
            last = next_run.last_turn(db, login)
        if self.next_run(member, last) > began:  # another daemon was quicker
            return
        with self._shift.serving(login):
            report = self._attempt(member)
            settled, missed = self._settle(login, report), self._missed(member, last)
            turn = Turn(began, str(member.schedule), settled, missed)
            upcoming = member.schedule.local(self.next_run(member, turn))
            remarks = [
                *self._shift.told,
                next_run.catching_up(member, turn),
                f"Next {'run' if settled else 'try'}: {upcoming}",
            ]
            log_report(login, report, remarks)
            with connect(self._db_path) as db:
                next_run.save_turn(db, login, turn)

    def _attempt(self, member: Member) -> Report:
        try:
            return self._shift.perform(member.job, steps.run)
        except DatabaseInUseError:
            raise
        except Exception as error:  # whatever befalls one member, the others get their turn
            return Report(Outcome.FAILED, explained(error))

    def _missed(self, member: Member, last: Turn | None) -> datetime | None:
        if last is None or last.schedule != str(member.schedule):
            return None
        if (slot := member.schedule.after(last.at)) < self._awake_since:
            return slot
        return None if last.settled else last.missed

    def _settle(self, login: str, report: Report) -> bool:
        """False if the run is to be tried again."""
        if report.outcome is Outcome.FAILED:
            self.setbacks.add(login, report.message)
            return False
        self.setbacks.pop(login, None)
        return True
