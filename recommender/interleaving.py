"""Several lists as one, in which each has a share of even the shortest beginning."""

from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from typing import TypeVar

T = TypeVar("T")


def by_turns(*queues: Iterable[T]) -> Iterator[T]:
    return (item for item in chain.from_iterable(zip_longest(*queues)) if item is not None)
