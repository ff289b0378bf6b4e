"""Repositories grouped by a label, such as their owner or their language."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self, cast

import numpy as np

from recommender.index.arrays import Floats, Mask, Rows, overwritten
from recommender.index.string_column import StringColumn
from recommender.index.strings import SEPARATOR, Strings
from recommender.words.languages import language_name


@dataclass(frozen=True, eq=False)
class Groups:
    """Group 0 holds the repositories whose label is unknown. Letter case does not matter."""

    codes: Rows  # each repository's group; a stored index has them in 32 bits
    labels: StringColumn  # each group's label

    @staticmethod
    def label(spelling: str) -> str:
        return spelling

    @classmethod
    def of(cls, spellings: Strings) -> Self:
        """Takes one label for each repository."""
        labels = Strings.of_packed(np.append(np.uint8(ord(SEPARATOR)), spellings.packed))
        firsts, codes = labels.lower().distinct()  # the first label is the unknown one
        return cls(cast(Rows, codes[1:]), StringColumn.hashed(labels.only(firsts)))

    def replaced(self, rows: Rows, fresh: "Groups") -> Self:
        """Returns the groups with the fresh repositories in these rows."""
        labels, codes = self.labels.including(list(fresh.labels)[1:])
        return type(self)(overwritten(self.codes, rows, np.append(0, codes)[fresh.codes]), labels)

    def __len__(self) -> int:
        """Returns the number of groups."""
        return len(self.labels)

    def __getitem__(self, row: int) -> str:
        """Returns the label of the repository in this row."""
        return self.labels[int(self.codes[row])]

    def at(self, rows: Rows) -> list[str]:
        return self.labels.at(self.codes[rows])

    @cached_property
    def sizes(self) -> Rows:
        return np.bincount(self.codes, minlength=len(self))

    def among(self, spellings: Iterable[str]) -> Mask:
        """Returns which repositories have one of these labels."""
        found = np.zeros(len(self.codes), bool)
        for spelling in spellings:
            if code := self.labels.find(self.label(spelling)):
                found |= self.codes == code
        return found

    def totals(self, rows: Rows, weights: Floats | None = None) -> Floats:
        """Returns how many of these repositories, or how much weight, each known group has."""
        totals = np.bincount(self.codes[rows], weights, len(self)).astype(np.float32)
        totals[0] = 0
        return totals


class Languages(Groups):
    """Any alias of a language, such as "cpp", stands for GitHub's name for it."""

    @staticmethod
    def label(spelling: str) -> str:
        return language_name(spelling)

    @classmethod
    def of(cls, spellings: Strings) -> Self:
        spelt = Groups.of(spellings)
        named = super().of(Strings.of(list(map(cls.label, spelt.labels))))
        return cls(named.codes[spelt.codes], named.labels)
