"""CSV and JSON Lines as tables of text, a slice at a time so that a large file fits in memory."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from bot.errors import UserError

SLICE_ROWS = 20_000
MOST_TITLE_LINES = 20
MOST_COLUMNS = 200
DELIMITERS = ",;\t|"
ALIASES = {
    "login": "user",
    "username": "user",
    "repository": "repo",
    "full_name": "repo",
    "starred_at": "at",
    "date": "at",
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
        cells, values = self.columns[column], list[Any]()
        try:
            values.extend(map(parse, cells))
        except UserError as error:
            line = self.lines[len(values)]
            raise UserError(f"{self.source}, line {line}, column {column}: {error}") from error
        return values


def lines_of(text: str) -> Iterator[str]:
    """Unlike splitlines, it is lazy, and breaks only at LF, CR and CRLF. Line ends are kept."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is neither blank nor a comment, after its number."""
    for number, line in enumerate(lines_of(text), 1):
        if (line := line.strip()) and not line.startswith("#"):
            yield number, line


def column_name(heading: str) -> str:
    name = "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))).lower()
    return ALIASES.get(name, name)


def csv_tables(path: Path, text: str, is_header: IsHeader) -> Iterator[Table]:
    """Yields nothing if no line near the top is a header."""
    lines = lines_of(text)
    for number, line in enumerate(islice(lines, MOST_TITLE_LINES), 1):
        for delimiter in DELIMITERS:
            header = line.split(delimiter, MOST_COLUMNS)
            if is_header(set(map(column_name, header)) - {""}):
                rows = _csv_rows(path, chain([line], lines), delimiter, number)
                yield from _sliced(path, rows)
                return


def _csv_rows(
    path: Path, lines: Iterable[str], delimiter: str, first: int
) -> Iterator[tuple[int, list[str]]]:
    """The header and then each row, all of one width, after the line on which it starts."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = first
    try:
        header = next(reader)
        yield line, header
        width, line = len(header), first + reader.line_num
        for row in reader:
            if len(row) != width:
                if any(map(str.strip, row[width:])):
                    raise csv.Error(f"{len(row)} cells under {width} headings")
                row = (row + [""] * width)[:width]
            if any(row) and row != header:  # files that were joined repeat their header
                yield line, row
            line = first + reader.line_num
    except csv.Error as error:
        raise UserError(
            f"{path}, line {line} is not valid CSV: {error}. Put quotes around a cell that holds"
            f" {delimiter!r}, and double each quote inside it."
        ) from error


def _sliced(path: Path, rows: Iterator[tuple[int, list[str]]]) -> Iterator[Table]:
    _, header = next(rows)
    yield _table(path, [], header, [()] * len(header))  # a header alone is a valid, empty file
    while part := list(islice(rows, SLICE_ROWS)):
        lines, cells = zip(*part, strict=True)
        yield _table(path, lines, header, zip(*cells, strict=True))


def json_tables(path: Path, text: str) -> Iterator[Table]:
    numbered = filled_lines(text)
    decode = msgspec.json.Decoder(dict[str, Any]).decode
    while part := list(islice(numbered, SLICE_ROWS)):
        records = []
        for number, line in part:
            try:
                records.append(decode(line))
            except (msgspec.DecodeError, RecursionError) as error:
                raise UserError(
                    f"{path}, line {number}: {line[:80]!r} is not a JSON object ({error})."
                    " Write one whole object a line."
                ) from error
        keys = list(dict.fromkeys(chain.from_iterable(records)))
        cells = ([as_cell(record.get(key)) for record in records] for key in keys)
        yield _table(path, [number for number, _ in part], keys, cells)


def as_cell(value: object) -> str:
    """A typed value as the text that a CSV file would hold, so that one parser serves both."""
    if isinstance(value, str):
        return value
    return "" if value is None else msgspec.json.encode(value).decode()


def _table(
    path: Path, lines: Sequence[int], headings: Sequence[str], cells: Iterable[Sequence[str]]
) -> Table:
    if len(headings) > MOST_COLUMNS:
        raise UserError(f"{path} has more than the limit of {MOST_COLUMNS} columns. Remove some.")
    columns: dict[str, Sequence[str]] = {}
    for heading, column in zip(headings, cells, strict=True):
        name = column_name(heading)
        if name and columns.setdefault(name, column) != column:
            raise UserError(f"{path} has two columns that mean {name!r}. Remove or rename one.")
    return Table(str(path), lines, columns)
