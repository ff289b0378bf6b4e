"""JSON however it was printed: an object a line, an array, or many arrays one after another.

No message here quotes the file, whose text may name a private repository.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from bot.errors import UserError
from bot.files import MEGABYTE, Lines
from bot.importing.headings import KNOWN, NAMES, column_names
from bot.importing.ledger import Ledger
from bot.importing.tables import SLICE_ROWS, Table

LARGEST_VALUE = 16 * MEGABYTE  # characters
_OPENING = re.compile(r'\{|\[\s*(?:[\[\]{"]|$)')
_BETWEEN_VALUES = re.compile(r"[\s,\[\]]*")
_COMMENT = re.compile("#.*")
_WRAPPERS = "repo", "repository", "node"  # keys under which the repository stands beside a date
# The key that stands for a whole nested object, such as a language, a licence or a count.
_MAIN_KEYS = "spdx_id", "spdxId", "full_name", "nameWithOwner", "login", "totalCount"

Record = Mapping[str, Any]


def is_json(first_line: str) -> bool:
    return bool(_OPENING.match(first_line))


def json_tables(path: Path, lines: Lines, ledger: Ledger) -> Iterator[Table]:
    # The decoder takes every character but those of comments, so it cannot overlook a line.
    placed = _placed_rows(_values(path, "".join(lines), ledger), ledger)
    ledger.account_for(range(1, lines.count() + 1))
    try:
        while records := dict(islice(placed, SLICE_ROWS)):
            yield table_of_records(str(path), records)
    except RecursionError:
        raise UserError(f"{path} has brackets nested too deeply.") from None


def _placed_rows(
    values: Iterable[tuple[int, object]], ledger: Ledger
) -> Iterator[tuple[object, Record]]:
    """A line may hold thousands of records, so a record's place also has its number."""
    rows = ((line, row) for line, value in values for row in _rows(value))
    for number, (line, row) in enumerate(rows, 1):
        if row is None:
            ledger.skip_part(f"{line} (record {number})")
        else:
            yield line if line == number else f"{line}, record {number}", row


def table_of_records(source: str, records: Mapping[Any, Record]) -> Table:
    """Typed values become the text that a CSV file would hold, so that one parser serves both."""
    keys = list(dict.fromkeys(chain.from_iterable(records.values())))
    cells = ([record.get(key) for record in records.values()] for key in keys)
    table = Table.of(source, list(records), keys, cells)
    for name in table.columns.keys() & KNOWN:
        table.columns[name] = table.parsed(name, partial(_as_text, name))
    return table


def _values(path: Path, text: str, ledger: Ledger) -> Iterator[tuple[int, object]]:
    """Each value that is not an array, after its line. Arrays are stepped into, not held whole."""
    decode = json.JSONDecoder().raw_decode
    line, depth, place, end = 1, 0, 0, 0
    offset, window = 0, text[: 2 * LARGEST_VALUE]  # the decoder sees no more than the window
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        depth += gap[0].count("[") - gap[0].count("]")
        line, place = line + text.count("\n", place, gap.end()), gap.end()
        if comment := _COMMENT.match(text, place):
            ledger.skip_part(str(line))
            end = comment.end()
            continue
        if place - offset > LARGEST_VALUE:
            offset, window = place, text[place : place + 2 * LARGEST_VALUE]
        try:
            value, end_in_window = decode(window, place - offset)
        except ValueError as error:
            is_long = offset + getattr(error, "pos", 0) - place > LARGEST_VALUE
            problem = "is over the limit of 16 MB" if is_long else "is cut short or not valid"
            raise UserError(f"{path}, line {line}: a JSON object {problem}.") from None
        yield line, value
        end = offset + end_in_window
    if depth + text.count("[", end) != text.count("]", end):
        raise UserError(f"{path} is cut short: its square brackets do not match. Save it again.")


def _rows(value: object) -> Sequence[Record | None]:
    """None stands for a member of an array that is neither a repository nor holds one."""
    if isinstance(value, dict):
        rows = list(_records(value))
        return rows if any(rows) else [value]
    return [None if value is None else {"repo": value}]


def _records(value: object) -> Iterator[Record | None]:
    """Finds repositories at any depth: a search has them under "items", GraphQL further in."""
    if isinstance(value, dict):
        record = dict(value)
        for key in _WRAPPERS:
            if isinstance(value.get(key), dict):
                record |= {f"repo.{inner}": fact for inner, fact in record.pop(key).items()}
        if _is_record(tuple(record)):
            yield record
        else:
            yield from chain.from_iterable(map(_records, value.values()))
    elif isinstance(value, list):
        for member in value:
            rows = list(_records(member))
            yield from rows if any(rows) else [None]


@lru_cache
def _is_record(keys: Sequence[str]) -> bool:
    return not {*NAMES, "follows"}.isdisjoint(column_names(keys))


def _as_text(column: str, value: object) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case list() if column == "topics":
            return f"[{', '.join(_as_text(column, topic) for topic in value)}]"
        case {"private": True} | {"isPrivate": True}:
            return ""
        case dict() if key := next((key for key in _MAIN_KEYS if key in value), None):
            return _as_text(column, value[key])
        case {"owner": owner, "name": str(name)}:
            return f"{_as_text(column, owner)}/{name}"
        case {"key": str(key)} if column == "license":
            return _spdx_id(key)
        case {"name": inner} | {"topic": inner} | {"node": inner} | {"nodes": inner}:
            return _as_text(column, inner)
        case {"edges": inner}:
            return _as_text(column, inner)
        case list() | dict() if value:
            raise UserError("it holds a list or an object where one value belongs.")
    return str(value) if value not in ([], {}) else ""


def _spdx_id(key: str) -> str:
    """GitHub's key for a licence is its SPDX id in lower case: apache-2.0, bsd-3-clause."""
    return "-".join(part.title() if len(part) > 5 else part.upper() for part in key.split("-"))
