"""What has failed, and when to try it again.

Kept in memory only, so that a restart with a new token tries again at once.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot import clock


@dataclass(frozen=True)
class Failure:
    message: str
    times: int  # in a row
    retry_at: datetime


class Backoff(dict[str, Failure]):
    def __init__(self, *minutes: int) -> None:
        """The wait after the first failure, the second, and so on. The last one repeats."""
        self._minutes = minutes

    def add(self, key: str, message: str) -> bool:
        """False if it has only failed in the same way again."""
        earlier = self.get(key)
        times = earlier.times + 1 if earlier else 1
        wait = timedelta(minutes=self._minutes[:times][-1])
        self[key] = Failure(message, times, clock.now() + wait)
        return not earlier or earlier.message != message

    def is_waiting(self, key: str) -> bool:
        return key in self and self[key].retry_at > clock.now()
