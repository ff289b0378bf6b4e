"""What has failed, and when to try it again.

Kept in memory only, so that a restart with a new token tries again at once.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot import clock


@dataclass(frozen=True)
class Setback:
    message: str
    times: int  # in a row
    retry_at: datetime


class Setbacks(dict[str, Setback]):
    def __init__(self, *pauses: int) -> None:
        """In minutes. The last one repeats."""
        self._pauses = pauses

    def add(self, key: str, message: str) -> bool:
        """False if it has only failed in the same way again."""
        earlier = self.get(key)
        times = earlier.times + 1 if earlier else 1
        pause = timedelta(minutes=self._pauses[:times][-1])
        self[key] = Setback(message, times, clock.now() + pause)
        return not earlier or earlier.message != message

    def is_waiting(self, key: str) -> bool:
        return key in self and self[key].retry_at > clock.now()
