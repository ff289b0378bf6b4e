"""Read every file, and only then write: a bad line stores nothing and holds no lock."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from sqlite_utils import Database

from bot.errors import UserError
from bot.files import read_text
from bot.importing.columns import EXPECTED, TableParser, subject_of
from bot.importing.contest import Contest, is_contest
from bot.importing.tables import csv_tables, filled_lines, json_tables
from storage import imports
from storage.database import writing

MOST_MEGABYTES = 512


@dataclass(frozen=True)
class Imported:
    counts: imports.Counts


def import_files(
    db: Database, paths: Iterable[Path], *, excluded: Collection[str] = ()
) -> Imported:
    parser, contest, batches = TableParser(), Contest(), []
    for path in paths:
        text = read_text(path, most_megabytes=MOST_MEGABYTES)
        _, first = next(filled_lines(text), (0, ""))
        if is_contest(first):
            contest.read(path, text)
            continue
        tables = (
            json_tables(path, text)
            if first.startswith("{")
            else csv_tables(path, text, lambda names: subject_of(names) is not None)
        )
        if not (parsed := list(map(parser.parse, tables))):
            raise UserError(f"{path} starts with {first[:80]!r}, which is no header. {EXPECTED}")
        batches += parsed
    with writing(db):
        if contest.names:
            imports.name_contest_repos(db, contest.names)
        batches += contest.batches(imports.contest_names(db))
        return Imported(imports.store(db, batches))
