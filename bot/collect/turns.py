from collections.abc import Iterable
from itertools import chain, zip_longest
from typing import TypeVar

T = TypeVar("T")


def by_turns(*kinds: Iterable[T]) -> list[T]:
    """One of each kind, then a second of each: so that each has a share of even a small budget."""
    return [item for item in chain.from_iterable(zip_longest(*kinds)) if item is not None]
