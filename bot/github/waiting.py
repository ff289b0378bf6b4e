"""Wait for a reply with one deadline over all of it, and do other work meanwhile.

The timeouts of HTTP libraries apply to each read, so a reply that trickles in never trips them.
"""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")
Chore = Callable[[], object]


def within(seconds: float, call: Callable[[], T], chores: deque[Chore]) -> tuple[T, float]:
    """Its result and how long it took, or TimeoutError. Chores are done on the caller's thread."""
    outcome: Future[tuple[T, float]] = Future()

    def work() -> None:
        began = time.time()
        try:
            outcome.set_result((call(), time.time() - began))
        except BaseException as error:
            outcome.set_exception(error)

    # Not an executor, whose threads would keep the process alive after they were given up on.
    Thread(target=work, daemon=True).start()
    began = time.monotonic()
    while chores and not outcome.done():
        chores.popleft()()
    return outcome.result(max(seconds - (time.monotonic() - began), 0))
