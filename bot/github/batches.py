"""Ask one query about many things, in batches as large as GitHub will answer."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.github.client import Client
from bot.github.errors import StoppedError, TooHeavyError
from bot.github.queries import Query
from bot.github.replies import Json, Reply

MOST_NODES = 1000
SMALLEST_PAGE = 10
MOST_TIMEOUTS_IN_A_ROW = 8
Key = TypeVar("Key")
Variables = Mapping[str, Json]


@dataclass(frozen=True)
class Answer(Generic[Key]):
    key: Key
    node: Json  # None if GitHub gave nothing
    problems: frozenset[str]  # the types of the errors at or below it

    @property
    def is_gone(self) -> bool:
        return self.node is None and self.problems <= {"NOT_FOUND"}


class Batches:
    def __init__(self, client: Client, ceilings: MutableMapping[str, int]) -> None:
        """`ceilings` holds, by query name, the sizes that timeouts have taught us."""
        self._client, self._ceilings = client, ceilings
        self._timeouts = 0

    def one(self, query: Query, **variables: Json) -> Answer[None]:
        return next(self.ask(query, [(None, variables)]))

    def ask(self, query: Query, asks: Iterable[tuple[Key, Variables]]) -> Iterator[Answer[Key]]:
        """Answers in order. A request is made only when its first answer is wanted."""
        waiting = deque(asks)
        room = usual = self._ceilings.get(query.name, MOST_NODES)
        while waiting:
            batch = _fill(query, waiting, room)
            try:
                reply = self._request(query, batch)
            except TooHeavyError:
                size = sum(_nodes(query, variables) for variables in batch)
                if len(batch) > 1 or batch[0].get("first", 0) > SMALLEST_PAGE:
                    room = size // 2
                    # A small batch that failed by chance must not shrink the large ones for long.
                    known = self._ceilings.get(query.name, MOST_NODES)
                    self._ceilings[query.name] = room if len(batch) == 1 else max(room, known // 2)
                elif self._timeouts > 1:
                    # This one is slow by itself, which says nothing of the others.
                    room = self._ceilings[query.name] = usual
                    yield Answer(waiting.popleft()[0], None, frozenset({"TIMEOUT"}))
                continue
            for n in range(len(batch)):
                yield _answer(waiting.popleft()[0], reply, f"q{n}")

    def _request(self, query: Query, batch: list[Variables]) -> Reply:
        variables = {
            f"{name}{n}": own.get(name) for n, own in enumerate(batch) for name in query.variables
        }
        trouble = StoppedError("GitHub keeps timing out. Try again later.")
        if self._timeouts >= MOST_TIMEOUTS_IN_A_ROW:
            raise trouble
        if self._timeouts > 1:
            self._client.budget.wait(self._timeouts, trouble)
        try:
            reply = self._client.graphql(query.document(len(batch)), variables)
        except TooHeavyError:
            self._timeouts += 1
            raise
        self._timeouts = 0
        return reply


def _nodes(query: Query, variables: Variables) -> int:
    return int(query.nodes * variables.get("first", 1))


def _fill(query: Query, waiting: Iterable[tuple[Key, Variables]], room: int) -> list[Variables]:
    """As many as fit. The first always does, with a smaller page if need be."""
    batch: list[Variables] = []
    for _, variables in waiting:
        if _nodes(query, variables) > room:
            if batch:
                break
            if "first" in variables:
                page = min(variables["first"], max(SMALLEST_PAGE, room // query.nodes))
                variables = {**variables, "first": page}
        batch.append(variables)
        room -= _nodes(query, variables)
    return batch


def _answer(key: Key, reply: Reply, alias: str) -> Answer[Key]:
    # An error without a path may be about anything, so it counts against every answer.
    own = (error for error in reply.errors if (error.get("path") or [alias])[0] == alias)
    problems = frozenset(str(error.get("type", "UNKNOWN")) for error in own)
    return Answer(key, reply.body["data"].get(alias), problems)


def dig(node: Json, *path: str) -> Json:
    """Any level of a GraphQL reply may be null."""
    for key in path:
        node = node and node.get(key)
    return node


def listed(node: Json, *path: str) -> list[Json]:
    """A connection's nodes, without the null ones."""
    return [item for item in dig(node, *path, "nodes") or () if item]
