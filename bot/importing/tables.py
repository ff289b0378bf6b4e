"""Rows from any kind of file as columns, a slice at a time so that a large file fits in memory."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, Self

from bot.errors import UserError
from bot.importing.headings import column_names

SLICE_ROWS = 2000
MOST_COLUMNS = 200


@dataclass(frozen=True)
class Table:
    source: str
    lines: Sequence[object]  # where each row is in the source
    columns: dict[str, Sequence[Any]]

    @classmethod
    def of(
        cls,
        source: str,
        lines: Sequence[object],
        headings: Sequence[str],
        cells: Iterable[Sequence[Any]],
    ) -> Self:
        """From one sequence of cells for each heading, as the file spells it."""
        if len(headings) > MOST_COLUMNS:
            raise UserError(
                f"{source} has more than the limit of {MOST_COLUMNS} columns. Remove some."
            )
        columns: dict[str, Sequence[Any]] = {}
        for name, column in zip(column_names(headings), cells, strict=True):
            if name and columns.setdefault(name, column) != column:
                raise UserError(f"{source} has two columns that mean {name!r}. Remove one.")
        return cls(source, lines, columns)

    def __len__(self) -> int:
        return len(self.lines)

    def parsed(self, column: str, parse: Callable[[Any], Any]) -> list[Any]:
        """The column's values, or an error that says where the first bad cell is."""
        values: list[Any] = []
        try:
            values.extend(map(parse, self.columns[column]))
        except UserError as error:
            line = self.lines[len(values)]
            raise UserError(f"{self.source}, line {line}, column {column}: {error}") from error
        return values

    def where(self, keep: Sequence[bool]) -> Self:
        columns = {name: list(compress(cells, keep)) for name, cells in self.columns.items()}
        return replace(self, lines=list(compress(self.lines, keep)), columns=dict(columns))
