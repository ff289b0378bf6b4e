"""The table that `gh repo list` and `gh search repos` print, which has no header."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path

from bot.errors import UserError
from bot.files import filled_lines
from bot.importing.lists import OPENS_WITH_NAME
from bot.importing.tables import Table

_INFO = re.compile(r"(?:public|private|internal)(?:,[\w, .]+)?")
_CUT = "..."  # how gh ends a cell that the screen is too narrow for


def info_words(cell: object) -> list[str]:
    """The words of gh's third column, as in "public, fork, archived". Empty for any other text."""
    text = str(cell).strip().lower()
    return re.findall(r"\w+", text) if _INFO.fullmatch(text) else []


def is_gh_table(top: Sequence[str]) -> bool:
    return any(_cells(line) for _, line in filled_lines(top))


def gh_tables(path: Path, lines: Iterable[str]) -> Iterator[Table]:
    def rows() -> Iterator[tuple[int, list[str]]]:
        numbered = filled_lines(lines)
        for number, line in dropwhile(lambda row: not OPENS_WITH_NAME.match(row[1]), numbered):
            if not (cells := _cells(line)):
                # The message quotes nothing, as the row may be a private repository's.
                raise UserError(
                    f"{path}, line {number} is not a whole row of `gh repo list`."
                    " Make the file with `gh repo list > FILE`."
                )
            yield number, cells

    return Table.slices(str(path), ["repo", "description", "info"], rows())


def _cells(line: str) -> list[str]:
    """Name, description and info, from a row that ends in a date. Empty for any other line."""
    for cells in _splits(line):
        if len(cells) == 4 and OPENS_WITH_NAME.match(cells[0]) and info_words(cells[2]):
            return cells[:3]
    return []


def _splits(line: str) -> Iterator[list[str]]:
    """As gh writes a row to a file, as it pads and cuts one for a screen, and as a CSV."""
    yield line.split("\t")
    name, *rest = re.split("  +", line)
    if "\t" not in line and not name.endswith(_CUT):
        description = "".join(text for text in rest[:-2] if not text.endswith(_CUT))
        yield [name, description, *rest[-2:]]
    for delimiter in ",;\t":
        with suppress(csv.Error):
            yield next(csv.reader([line], delimiter=delimiter))
