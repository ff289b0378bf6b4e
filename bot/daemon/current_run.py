"""What the daemon is doing right now, and how it stops."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.delivery.publisher import DELIVERING
from bot.run.job import Job, RunReport, Steps, Watcher, perform

SECONDS_TO_FINISH = 8  # Docker kills after 10


class CurrentRun(Watcher):
    """A stop unwinds a run wherever it is, since every write is whole or absent.

    Only delivery gets time to finish: an e-mail that is cut off is not sent again.
    """

    def __init__(self) -> None:
        self.login = ""
        self.step = ""
        self.remarks: list[str] = []
        self._stopping = False

    @contextmanager
    def serving(self, login: str) -> Iterator[None]:
        self.login, self.step, self.remarks = login, "Asking GitHub", []
        try:
            yield
        finally:
            self.login = self.step = ""
        if self._stopping:
            raise SystemExit

    def perform(self, job: Job, steps: Steps) -> RunReport:
        return perform(replace(job, watcher=self), steps)

    def tell(self, sentence: str) -> None:
        self.remarks.append(sentence)

    def doing(self, step: str) -> None:
        self.step = step

    def stop(self) -> None:
        """Called by the signal handler, so on the thread that does the work."""
        if self.step != DELIVERING or self._stopping:
            raise SystemExit
        self._stopping = True
        deadline = threading.Timer(SECONDS_TO_FINISH, os.kill, (os.getpid(), signal.SIGTERM))
        deadline.daemon = True
        deadline.start()
