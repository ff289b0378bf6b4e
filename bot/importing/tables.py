"""CSV and JSON Lines as tables of text, a slice at a time so that a large file fits in memory."""

import csv
import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from bot.errors import UserError
from bot.files import filled_lines

SLICE_ROWS = 2000
MOST_TITLE_LINES = 20
MOST_COLUMNS = 200
LONGEST_HEADER = 10_000
DELIMITERS = ",;\t|"
ALIASES = {
    "login": "user",
    "username": "user",
    "repository": "repo",
    "full_name": "repo",
    "starred_at": "at",
    "date": "at",
    "is_private": "private",
    "licence": "license",
    "stargazers_count": "stars",
    "forks_count": "forks",
}

IsHeader = Callable[[Collection[str]], bool]


@dataclass(frozen=True)
class Table:
    source: str
    lines: Sequence[int]  # where each row is in the source
    columns: dict[str, Sequence[str]]

    def parsed(self, column: str, parse: Callable[[str], Any]) -> list[Any]:
        """The column's values, or an error that says where the first bad cell is."""
        values: list[Any] = []
        try:
            values.extend(map(parse, self.columns[column]))
        except UserError as error:
            line = self.lines[len(values)]
            raise UserError(f"{self.source}, line {line}, column {column}: {error}") from error
        return values


def column_names(headings: Iterable[str]) -> list[str]:
    """In snake case. Another tool's name for a column counts unless ours is there too."""
    words = (re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text)) for text in headings)
    names = ["_".join(parts).lower() for parts in words]
    aliases = {alias: name for alias, name in ALIASES.items() if name not in names}
    return [aliases.get(name, name) for name in names]


def csv_tables(path: Path, lines: Iterator[str], is_header: IsHeader) -> Iterator[Table] | None:
    """None if no line near the top is a header."""
    for number, line in enumerate(islice(lines, MOST_TITLE_LINES), 1):
        for delimiter in DELIMITERS:
            headings = line[:LONGEST_HEADER].split(delimiter)
            if is_header(set(column_names(headings)) - {""}):
                return _csv_slices(path, chain([line], lines), delimiter, number)
    return None


def _csv_slices(path: Path, lines: Iterable[str], delimiter: str, top: int) -> Iterator[Table]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = top  # where the next row starts; a quoted cell may span several
    try:
        header = next(reader)
        width, line = len(header), top + reader.line_num
        while True:
            numbers, rows, start = [], [], line
            for row in islice(reader, SLICE_ROWS):
                if len(row) != width:
                    row = _fitted(row, width)
                if any(row) and row != header:  # files that were joined repeat their header
                    numbers.append(line)
                    rows.append(row)
                line = top + reader.line_num
            cells = zip(*rows, strict=True) if rows else [()] * width
            yield _table(str(path), numbers, header, cells)
            if line == start:
                return
    except csv.Error as error:
        raise UserError(
            f"{path}, line {line} is not valid CSV: {error}. Put quotes around a cell that holds"
            f" {delimiter!r}, and double each quote inside it."
        ) from error


def _fitted(row: list[str], width: int) -> list[str]:
    """Programs differ over whether to write the empty cells at the end of a row."""
    if any(map(str.strip, row[width:])):
        raise csv.Error(f"{len(row)} cells under {width} headings")
    return [cell.strip() for cell in row[:width]] + [""] * (width - len(row))


def json_tables(path: Path, lines: Iterable[str]) -> Iterator[Table]:
    numbered = filled_lines(lines)
    while records := {
        number: _json_object(path, number, line) for number, line in islice(numbered, SLICE_ROWS)
    }:
        yield table_of_records(str(path), records)


def _json_object(path: Path, number: int, line: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if isinstance(record, dict):
        return record
    raise UserError(
        f"{path}, line {number}: {line[:40]!r} does not start a valid JSON object. Write one whole"
        " object a line, with no comma after it; `jq -c '.[]'` does that to an array."
    )


def table_of_records(source: str, records: Mapping[int, Mapping[str, Any]]) -> Table:
    """Typed values become the text that a CSV file would hold, so that one parser serves both."""
    keys = list(dict.fromkeys(chain.from_iterable(records.values())))
    cells = ([_as_text(record.get(key)) for record in records.values()] for key in keys)
    return _table(source, list(records), keys, cells)


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    if isinstance(value, dict) and "spdx_id" in value:  # a licence, as GitHub's API gives it
        value = value["spdx_id"]
    return "" if value is None else str(value)


def _table(
    source: str, lines: Sequence[int], headings: Sequence[str], cells: Iterable[Sequence[str]]
) -> Table:
    if len(headings) > MOST_COLUMNS:
        raise UserError(f"{source} has more than the limit of {MOST_COLUMNS} columns. Remove some.")
    columns: dict[str, Sequence[str]] = {}
    for name, column in zip(column_names(headings), cells, strict=True):
        if name and columns.setdefault(name, column) != column:
            raise UserError(f"{source} has two columns that mean {name!r}. Remove or rename one.")
    return Table(source, lines, columns)
