"""What the daemon is doing right now, and how it stops."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from bot import clock
from bot.daemon import status
from bot.daemon.log import log
from bot.daemon.members import Member
from bot.daemon.status import State
from bot.delivery.publisher import DELIVERING
from bot.run.job import Job, RunReport, Steps, Watcher, perform

SECONDS_TO_FINISH = 8  # Docker kills after 10


class CurrentRun(Watcher):
    """A stop unwinds a run wherever it is, since every write is whole or absent.

    Only delivery gets time to finish: an e-mail that is cut off is not sent again.
    """

    def __init__(self) -> None:
        self.member: Member | None = None
        self.step = ""
        self.remarks: list[str] = []
        self._limited_until = clock.now()
        self._stopping = False

    @contextmanager
    def serving(self, member: Member, step: str = "Asking GitHub") -> Iterator[None]:
        self.step, self.remarks, self._limited_until = step, [], clock.now()
        self.member = member
        try:
            yield
        finally:
            self.member, self.step = None, ""
        if self._stopping:
            raise SystemExit

    def describe(self, member: Member) -> tuple[State, str]:
        if self._limited_until > clock.now():
            return status.limited(member.schedule.local(self._limited_until))
        return State.RUNNING, f"{self.step or 'Working'}…"

    def perform(self, job: Job, steps: Steps) -> RunReport:
        return perform(replace(job, watcher=self), steps)

    def tell(self, sentence: str) -> None:
        self.remarks.append(sentence)

    def doing(self, step: str) -> None:
        self.step = step

    def limited(self, until: datetime) -> None:
        self._limited_until = until
        if self.member:
            log.warning("%s %s: %s", self.member.login, *self.describe(self.member))

    def stop(self) -> None:
        """Called by the signal handler, so on the thread that does the work."""
        if self.step != DELIVERING or self._stopping:
            raise SystemExit
        self._stopping = True
        deadline = threading.Timer(SECONDS_TO_FINISH, os.kill, (os.getpid(), signal.SIGTERM))
        deadline.daemon = True
        deadline.start()
