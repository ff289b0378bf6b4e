"""How many requests, and how much time, a run has left."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.github.errors import OutOfRequestsError, StoppedError


class Budget:
    def __init__(self, requests: int, seconds: float) -> None:
        self.requests, self.seconds = requests, seconds
        self.used = 0
        self.on_spend: Callable[[], None] = lambda: None
        self._limit = requests
        self._deadline = time.time() + seconds
        self._essential = False

    @property
    def left(self) -> int:
        return max(0, self._limit - self.used)

    def spend(self) -> None:
        if not self._essential:
            if not self.left:
                raise OutOfRequestsError("The request budget was used up.")
            if time.time() >= self._deadline:
                raise OutOfRequestsError("The time budget was used up.")
        self.used += 1
        self.on_spend()

    def wait(self, seconds: float, otherwise: StoppedError) -> None:
        """Sleep, or stop at once if the sleep would outlast the time budget."""
        if time.time() + seconds > self._deadline:
            raise otherwise
        time.sleep(seconds)

    @contextmanager
    def portion(self, requests: float, *, of_time: float = 1) -> Iterator[None]:
        """A block that may use this much, and simply ends when it has."""
        whole = self._limit, self._deadline
        self._limit = self.used + max(0, min(self.left, math.ceil(requests)))
        self._deadline -= (1 - of_time) * max(0, self._deadline - time.time())
        try:
            yield
        except OutOfRequestsError:
            pass
        finally:
            self._limit, self._deadline = whole

    @contextmanager
    def essential(self) -> Iterator[None]:
        """Requests that a run cannot do without, such as posting. They count, but always go."""
        was, self._essential = self._essential, True
        try:
            yield
        finally:
            self._essential = was
