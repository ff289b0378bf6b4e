"""How many requests, and how much time, a run has left. bot/run/shares.py shares them out."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.github.errors import OutOfRequestsError, RefusedError, StoppedError
from bot.github.pace import Pace

MOST_SET_ASIDE = 0.3  # of a run's time
SHORTEST_USEFUL = 1  # seconds; a request that short is mostly overhead


@dataclass(frozen=True)
class Share:
    """What one part of a run may use, as fractions of what is left when that part begins."""

    doing: str = ""  # for the progress bar
    requests: float = 1
    time: float = 1
    most: float = math.inf  # requests, however many are left
    least: int = 1  # requests; with 0, it is skipped when requests or time are very short
    leaves_nodes: int = 0  # time for so many is set aside first, at GitHub's present pace
    needs: float = 0  # seconds, with fewer of which it is not begun
    leaves: float = math.inf  # seconds that are enough for what follows, however many are left

    def of(self, requests: int) -> int:
        return int(min(max(requests * self.requests, self.least), self.most, requests))


class Budget:
    def __init__(self, requests: int, seconds: float) -> None:
        self.requests, self.seconds = requests, seconds
        self.used = 0
        self.pace = Pace()
        self.interruptions: list[str] = []  # why GitHub cut steps short
        self.was_stopped = False  # by an outage or a rate limit, which may pass
        self.ran_out_of_time = False  # in some portion
        self.on_limit: Callable[[float], None] = lambda until: None
        self.on_spend: Callable[[], None] = lambda: None
        self.announce: Callable[[str], None] = lambda doing: None
        self._limit = requests
        self._deadline = time.time() + seconds
        self._used_before = 0  # requests made before the present portion began
        self._essential = False

    @property
    def left(self) -> int:
        return max(0, self._limit - self.used)

    @property
    def seconds_left(self) -> float:
        return math.inf if self._essential else max(0, self._deadline - time.time())

    @property
    def nodes_left(self) -> int:
        """About how many GitHub could return in the time that is left."""
        return int(min(self.seconds_left, self.seconds) / self.pace.usual)

    def spend(self) -> None:
        if not self._essential:
            if not self.left:
                raise OutOfRequestsError("The request budget was used up.")
            if not self.seconds_left:
                raise self._time_is_up()
        self.used += 1
        self.on_spend()

    def end_if_nearly_over(self) -> None:
        """End a portion that has made a request and has little time left. The next gets that."""
        if self.seconds_left < SHORTEST_USEFUL and self.used > self._used_before:
            raise self._time_is_up()

    def wait(self, seconds: float, otherwise: StoppedError) -> None:
        """Sleep, or stop at once if the sleep would outlast the time budget."""
        if time.time() + seconds > self._deadline:
            raise otherwise
        time.sleep(seconds)

    def sit_out(self, until: float, otherwise: StoppedError) -> None:
        """Wait for a rate limit to lift, and say so."""
        if until <= self._deadline:
            self.on_limit(until)
        self.wait(max(until - time.time(), 0), otherwise)

    def rest(self, seconds: float) -> None:
        """Sleep as a courtesy to GitHub, which uses up time as a request does."""
        if seconds >= self.seconds_left:
            raise self._time_is_up()
        time.sleep(seconds)

    def _time_is_up(self) -> OutOfRequestsError:
        self.ran_out_of_time = True
        return OutOfRequestsError("The time budget was used up.")

    @contextmanager
    def portion(self, share: Share, *, keep: int = 0) -> Iterator[None]:
        """A block that ends when it has used its share. `keep` requests are held back for later."""
        whole = self._limit, self._deadline, self._used_before
        self._used_before = self.used
        self._deadline -= min(share.leaves_nodes * self.pace.usual, MOST_SET_ASIDE * self.seconds)
        self._limit = self.used + max(0, min(share.of(self.left), self.left - keep))
        self._deadline -= min((1 - share.time) * max(0, self._deadline - time.time()), share.leaves)
        if self.seconds_left < max(share.needs, 0 if share.least else self.pace.overhead):
            self._limit = self.used
        try:
            yield
        except OutOfRequestsError:
            pass
        finally:
            self._limit, self._deadline, self._used_before = whole

    @contextmanager
    def step(self, share: Share, *, keep: int = 0) -> Iterator[None]:
        """A portion that the run can do without: if GitHub stops it, the next step still runs."""
        self.announce(share.doing)
        try:
            with self.portion(share, keep=keep):
                yield
        except (StoppedError, RefusedError) as trouble:
            self.was_stopped |= isinstance(trouble, StoppedError)
            if str(trouble) not in self.interruptions:
                self.interruptions.append(str(trouble))

    @contextmanager
    def essential(self, patience: float = 0) -> Iterator[None]:
        """Requests that a run cannot do without, such as posting. They count, but always go.

        They may wait for `patience` seconds in all, even if the run has less left.
        """
        before = self._essential, self._deadline
        self._essential, self._deadline = True, max(self._deadline, time.time() + patience)
        try:
            yield
        finally:
            self._essential, self._deadline = before

    @property
    def notes(self) -> list[str]:
        why = " ".join(self.interruptions)
        return [f"GitHub cut this run short, so it is partial. {why}"] if why else []
