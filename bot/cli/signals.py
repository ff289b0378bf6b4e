"""For a command that runs until it is told to stop, being stopped is success."""

import signal
import sys
from collections.abc import Callable


def on_stop(stop: Callable[[], None] = sys.exit) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop())
