"""Files with no header: the table that `gh repo list` prints, and lists of names or links."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, islice
from pathlib import Path

from bot.errors import UserError
from bot.files import filled_lines
from bot.importing.tables import SLICE_ROWS, Table

# A cell of gh's table, as in "public, fork, archived".
GH_INFO = re.compile(r"(?:public|private|internal)(?:,[\w, .]+)?", re.IGNORECASE)
_CUT = "..."  # how gh ends a cell that the screen is too narrow for
_BULLET = re.compile(r"(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")
_IMAGE = re.compile(r"\[?!\[[^\[\]]*\]\([^()]*\)(?:\]\([^()]*\))?")  # a badge, and its link
_LINK = re.compile(r"\[[^\[\]]*\]\(<?([^()\s>]++)[^()]*\)|(https?://[^\s<>]*[^\s<>.,:;)*])")
_OPENS_WITH_NAME = re.compile(r"[\w@.:,;\"-]+/")
_NAME = re.compile(r"[\s*`\"'<]*([^\s,;\"'`*<>]+)[*`\"'>,;]*(?::?\s+[#\u2013\u2014-].*|: .*)?")

Numbered = Iterable[tuple[int, str]]


def is_gh_table(top: Sequence[str]) -> bool:
    return any(_gh_cells(line) for _, line in filled_lines(top))


def gh_tables(path: Path, lines: Iterable[str]) -> Iterator[Table]:
    def rows() -> Iterator[tuple[int, list[str]]]:
        numbered = filled_lines(lines)
        for number, line in dropwhile(lambda row: not _OPENS_WITH_NAME.match(row[1]), numbered):
            if not (cells := _gh_cells(line)):
                # The message quotes nothing, as the row may be a private repository's.
                raise UserError(
                    f"{path}, line {number} is not a whole row of `gh repo list`."
                    " Make the file with `gh repo list > FILE`."
                )
            yield number, cells

    return _tables(path, ["repo", "description", "info"], rows())


def _gh_cells(line: str) -> list[str]:
    """Name, description and info, from a row that ends in a date. Empty for any other line."""
    for cells in _splits(line):
        if len(cells) == 4 and _OPENS_WITH_NAME.match(cells[0]) and GH_INFO.fullmatch(cells[2]):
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


def is_list(top: Sequence[str]) -> bool:
    return any(_BULLET.match(line) or _lone_name(line) for _, line in filled_lines(top))


def list_tables(path: Path, lines: Iterable[str]) -> Iterator[Table]:
    names = _listed(path, filled_lines(lines))
    return _tables(path, ["repo"], ((number, [name]) for number, name in names))


def _listed(path: Path, lines: Numbered) -> Iterator[tuple[int, str]]:
    """A title is skipped, and so is the prose around a Markdown list. Any other line must count."""
    has_begun = is_markdown = False
    for number, line in lines:
        if bullet := _BULLET.match(line):
            is_markdown, name = True, _item(path, number, line[bullet.end() :])
        elif not (name := _lone_name(line)):
            is_title = not has_begun and not _OPENS_WITH_NAME.match(line)
            name = "" if is_markdown or is_title else line.strip(',;"')
        # A table of contents links to places on its own page.
        if name and not name.startswith("#"):
            has_begun = True
            yield number, name


def _item(path: Path, number: int, text: str) -> str:
    """What an item of a Markdown list is about: the link that opens it, or else its only one."""
    text = _IMAGE.sub("", text).lstrip("*_< ")
    links = [match[1] or match[2] for match in _LINK.finditer(text)]
    if not _LINK.match(text):
        if name := _lone_name(text):
            return name
        if len(set(links)) > 1:
            raise UserError(
                f"{path}, line {number} has several links. Put the repository's at the start."
            )
    return links[0] if links else ""


def _lone_name(text: str) -> str:
    """A name or a link that has at most a remark after it."""
    if link := _LINK.fullmatch(text):
        return link[1] or link[2]
    match = _NAME.fullmatch(text)
    return match[1] if match and "/" in match[1].strip("/") and "](" not in match[1] else ""


def _tables(
    path: Path, headings: Sequence[str], rows: Iterator[tuple[int, Sequence[str]]]
) -> Iterator[Table]:
    while part := dict(islice(rows, SLICE_ROWS)):
        yield Table.of(str(path), list(part), headings, zip(*part.values(), strict=True))
