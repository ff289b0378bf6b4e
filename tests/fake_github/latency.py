"""What an answer costs in time. It sleeps, so under a test's clock it takes none."""

import time
from dataclasses import dataclass, field

from tests.fake_github import faults
from tests.fake_github.rest import error

SECONDS_A_REQUEST, GIVES_UP_AFTER = 0.3, 10
BUSIEST_MINUTE = 57  # seconds of GraphQL; GitHub says 60, but back-to-back queries have hit it


@dataclass
class Latency:
    seconds_a_node: float
    giving_up: object = faults.gateway_timeout  # the fault with which a query that is too slow ends
    timeouts: int = 0
    limited: int = 0
    _busy: list = field(default_factory=list)  # when each GraphQL query began and ended

    def serve(self, proceed, call):
        began = time.time()
        self._busy = [(start, end) for start, end in self._busy if end > began - 60]
        busy = sum(end - max(start, began - 60) for start, end in self._busy)
        if call.operation and busy > BUSIEST_MINUTE:
            self.limited += 1
            return error(403, "You have exceeded a secondary rate limit.", retry_after="60")

        response = proceed()
        body = response.get_json(silent=True)
        if call.operation:
            nodes = count_items(body) + len(body.get("data") or ())
        else:
            nodes = len(body) if isinstance(body, list) else len((body or {}).get("items", ()))
        seconds = SECONDS_A_REQUEST + nodes * self.seconds_a_node
        time.sleep(min(seconds, GIVES_UP_AFTER))
        if call.operation:
            self._busy.append((began, time.time()))
        if seconds <= GIVES_UP_AFTER:
            return response
        self.timeouts += 1
        return self.giving_up(lambda: response)


def count_items(value):
    """Of every list in a reply, at any depth: each star, topic, label and comment is a node."""
    if isinstance(value, dict):
        return sum(map(count_items, value.values()))
    return len(value) + sum(map(count_items, value)) if isinstance(value, list) else 0
