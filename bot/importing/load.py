"""Read every file, and only then write: a bad line stores nothing and holds no lock."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import chain, islice
from pathlib import Path

from sqlite_utils import Database

from bot.errors import UserError
from bot.files import filled_lines, read_lines
from bot.importing.columns import EXPECTED, TableParser, subject_of
from bot.importing.contest import Contest, is_contest
from bot.importing.exclusions import Exclusions
from bot.importing.tables import (
    MOST_TITLE_LINES,
    Table,
    csv_tables,
    json_tables,
    table_of_records,
)
from storage import imports
from storage.database import writing
from storage.github_to_sqlite import is_database, read_export

MOST_MEGABYTES = 512


@dataclass(frozen=True)
class Imported:
    counts: imports.Counts
    withheld_rows: int
    ignored_columns: tuple[str, ...]

    def summary(self) -> str:
        counts = asdict(self.counts).items()
        found = ", ".join(f"{noun}: {count:,}" for noun, count in counts if count)
        text = f"Imported {found or 'nothing, as the files have no rows to store'}."
        if self.withheld_rows:
            text += f" Private or excluded rows left out: {self.withheld_rows:,}."
        if self.ignored_columns:
            text += f" Columns ignored: {', '.join(self.ignored_columns)}."
        return text


def import_files(
    db: Database, paths: Iterable[Path], *, excluded: Collection[str] = ()
) -> Imported:
    """All or nothing. `excluded` people, and the repositories that they own, are not stored."""
    found = _Findings()
    for path in paths:
        found.read(path)
    exclusions = Exclusions(excluded, found.parser.private_repos)
    with writing(db):
        batches = found.batches + found.contest.batches(imports.contest_names(db))
        allowed = list(map(exclusions.applied, batches))
        names = found.contest.names.items()
        imports.name_contest_repos(
            db, {number: name for number, name in names if exclusions.allows_repo(name)}
        )
        counts = imports.store(db, allowed, found.repo_ids, found.person_ids)
    withheld_rows = sum(map(len, batches)) - sum(map(len, allowed))
    return Imported(counts, withheld_rows, tuple(sorted(found.parser.ignored_columns)))


class _Findings:
    """What the files have held so far."""

    def __init__(self) -> None:
        self.parser = TableParser()
        self.contest = Contest()
        self.batches: list[imports.Batch] = []
        self.repo_ids: dict[str, int] = {}
        self.person_ids: dict[str, int] = {}

    def read(self, path: Path) -> None:
        if is_database(path):
            self._read_export(path)
            return
        rest = read_lines(path, most_megabytes=MOST_MEGABYTES)
        top = list(islice(rest, MOST_TITLE_LINES))
        _, first = next(filled_lines(top), (0, ""))
        lines = chain(top, rest)
        if is_contest(first):
            self.contest.read(path, lines)
        else:
            self.batches += map(self.parser.parse, _tables(path, first, lines))

    def _read_export(self, path: Path) -> None:
        export = read_export(path)
        self.repo_ids |= export.repo_ids
        self.person_ids |= export.person_ids
        self.batches += (
            self.parser.parse(table_of_records(f"{path}, table {table}", dict(enumerate(rows, 1))))
            for table, rows in export.tables.items()
            if rows
        )


def _tables(path: Path, first: str, lines: Iterator[str]) -> Iterator[Table]:
    if first.startswith(("{", "[{")) or first == "[":
        return json_tables(path, lines)
    if tables := csv_tables(path, lines, lambda names: subject_of(names) is not None):
        return tables
    problem = (
        f"starts with {first[:80]!r}, and has no header that can be imported"
        if first
        else "is empty"
    )
    raise UserError(f"{path} {problem}. {EXPECTED}")
