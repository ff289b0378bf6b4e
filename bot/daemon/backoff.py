"""What has failed, and when to try it again.

Kept in memory only, so that a restart with a new token tries again at once.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import Enum, auto

from bot import clock


class Cause(Enum):
    OUTAGE = auto()  # GitHub does not answer, which costs little to check
    RATE_LIMIT = auto()
    TOKEN = auto()  # the daemon must be started with another
    THIN = auto()  # a digest went out, and a later run completes it
    OTHER = auto()


@dataclass(frozen=True)
class Problem:
    message: str
    cause: Cause = Cause.OTHER
    # If no sooner can help, as before a rate limit lifts.
    retry_at: datetime | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Failure:
    problem: Problem
    times: int  # in a row
    retry_at: datetime


class Backoff(dict[str, Failure]):
    def __init__(self, *minutes: int) -> None:
        """The wait after the first failure, the second, and so on. The last one repeats."""
        self._minutes = minutes

    def add(self, key: str, problem: Problem) -> bool:
        """False if it has only failed in the same way again."""
        earlier = self.get(key)
        grows = earlier and Cause.OUTAGE not in (problem.cause, earlier.problem.cause)
        times = earlier.times + 1 if earlier and grows else 1
        wait = timedelta(minutes=self._minutes[:times][-1])
        self[key] = Failure(problem, times, problem.retry_at or clock.now() + wait)
        return not earlier or earlier.problem != problem

    def is_waiting(self, key: str) -> bool:
        return key in self and self[key].retry_at > clock.now()

    def outages(self) -> set[str]:
        return {key for key, failure in self.items() if failure.problem.cause is Cause.OUTAGE}

    def end_outage(self) -> None:
        """GitHub has answered someone, so all that waits for it is due."""
        for key in self.outages():
            self[key] = replace(self[key], retry_at=clock.now())
