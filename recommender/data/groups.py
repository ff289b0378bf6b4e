"""Repositories grouped by a label, such as their owner or their language."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommender.data.fingerprints import Prints, fingerprints, first_rows
from recommender.data.snapshot import Floats, Mask, Rows
from recommender.data.string_column import StringColumn


@dataclass(frozen=True)
class Groups:
    """Group 0 is "unknown". The others are numbered in the order of their first repositories."""

    codes: Rows  # each repository's group
    labels: StringColumn  # of the groups from 1 on
    key: Callable[[str], str] = str  # from any spelling to its group's label, letter case aside

    @classmethod
    def of(cls, labels: StringColumn) -> "Groups":
        """One group a label, in any letter case."""
        firsts = first_rows(fingerprints(labels))
        is_first = (firsts == np.arange(len(labels))) & labels.filled
        return cls((np.cumsum(is_first) * is_first)[firsts], labels.where(is_first))

    def merged(self, key: Callable[[str], str]) -> "Groups":
        """With one group for all labels that have the same key."""
        by_key = Groups.of(StringColumn.of(["", *map(key, self.labels)]))
        return Groups(by_key.codes[self.codes], by_key.labels, key)

    def __len__(self) -> int:
        return len(self.labels) + 1

    @cached_property
    def sizes(self) -> Rows:
        return np.bincount(self.codes, minlength=len(self))

    def among(self, labels: Iterable[str]) -> Mask:
        """Which repositories carry one of these labels."""
        found = np.zeros(len(self.codes), bool)
        for wanted in fingerprints(StringColumn.of(map(self.key, labels))):
            for code in (np.flatnonzero(self._prints == wanted) + 1).tolist():
                found |= self.codes == code
        return found

    @cached_property
    def _prints(self) -> Prints:
        return fingerprints(self.labels)

    def totals(self, rows: Rows, weights: Floats | None = None) -> Floats:
        """How much of these repositories falls in each known group."""
        totals = np.bincount(self.codes[rows], weights, len(self)).astype(np.float32)
        totals[0] = 0
        return totals
