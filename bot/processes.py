"""Runs work in a forked process, so that it uses another core."""

import os
import pickle
import signal
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import BinaryIO, TypeVar, cast

T = TypeVar("T")

LEAST_EACH = 20  # items; fewer do not pay for a process
MOST_PROCESSES = 8
SHARES = 256  # of the items; each is named by one byte
PIPE_BYTES = 2**20


def usable_cores() -> int:
    """Returns 1 wherever forking is not safe.

    Only Linux can fork a process that has used its numerical libraries. A lock that another thread
    holds, such as one that serves a page, would stay locked in the new process for ever.
    """
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    return len(os.sched_getaffinity(0)) if can_fork else 1


def start(work: Callable[[], T]) -> Callable[[], T]:
    """Starts the work, and returns a function that waits for its result. Call that once.

    The work must change nothing and must not touch a connection. If the other process fails, the
    work is done again in this one, which is therefore where any error is raised.
    """
    if usable_cores() < 2:
        return work
    source, sink = os.pipe()
    _widen(sink)
    receiver = os.fdopen(source, "rb")
    with os.fdopen(sink, "wb") as sender:
        try:
            child = os.fork()
        except OSError:  # there is no memory for it, or a limit on processes
            receiver.close()
            return work
        if not child:
            try:
                receiver.close()
                pickle.dump(work(), sender, pickle.HIGHEST_PROTOCOL)
                sender.flush()
            finally:
                os._exit(0)

    pending = [work]

    def result() -> T:
        again = pending.pop()  # so that all which the work refers to is freed afterwards
        with suppress(EOFError, pickle.UnpicklingError):
            return cast(T, pickle.load(receiver))
        return again()

    # If an error means that the result is never asked for, the process must not go on working.
    # One that has sent its result is not waited for sooner, as it takes a while to free its memory.
    weakref.finalize(result, _end, child, receiver)
    return result


def in_parallel(work: Callable[[int], T], count: int) -> list[T]:
    """Returns `work` of each number under `count`, under the rules of `start`.

    The first is done before forking, so that the processes inherit whatever it had to prepare.
    """
    results = {number: work(number) for number in range(min(count, 1))}
    helpers = min(usable_cores(), count // LEAST_EACH, MOST_PROCESSES) - 1
    if helpers > 0:
        # Some items take far longer than others, so each process takes a share when it is free.
        source, sink = os.pipe()
        os.write(sink, bytes(range(SHARES)))
        os.close(sink)
        with os.fdopen(source, "rb", buffering=0) as untaken:

            def take_shares() -> dict[int, T]:
                shares = (range(1 + share[0], count, SHARES) for share in iter(take, b""))
                return {number: work(number) for share in shares for number in share}

            take = partial(untaken.read, 1)
            others = [start(take_shares) for _ in range(helpers)]
            for finish in take_shares, *others:
                results |= finish()
    # What a failed process had taken is missing.
    return [results[number] if number in results else work(number) for number in range(count)]


def _widen(pipe: int) -> None:
    """A result may have 50 MB, and by default the processes take turns after every 64 KB."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # the user's pipes have all the memory that they may have
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)


def _end(child: int, receiver: BinaryIO) -> None:
    receiver.close()
    with suppress(ProcessLookupError, ChildProcessError):
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
