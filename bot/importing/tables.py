"""Rows from any kind of file as columns, a slice at a time so that a large file fits in memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, islice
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
            if name in columns:
                column = [
                    _either(source, name, *pair) for pair in zip(columns[name], column, strict=True)
                ]
            if name:
                columns[name] = column
        return cls(source, lines, columns)

    @classmethod
    def slices(
        cls, source: str, headings: Sequence[str], rows: Iterator[tuple[int, Sequence[str]]]
    ) -> Iterator[Self]:
        """From rows, each after the number of its line."""
        while part := dict(islice(rows, SLICE_ROWS)):
            yield cls.of(source, list(part), headings, zip(*part.values(), strict=True))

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


def _either(source: str, name: str, one: object, other: object) -> object:
    """For two columns that mean the same, as when the outputs of two tools were joined."""
    if one in (None, "", other):
        return other
    if other in (None, ""):
        return one
    raise UserError(f"{source} has two columns that mean {name!r}. Remove or rename one.")
