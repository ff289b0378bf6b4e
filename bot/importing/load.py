"""Read every file, and only then write: a bad line stores nothing and holds no lock."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain, islice
from pathlib import Path

from sqlite_utils import Database

from bot.errors import UserError
from bot.files import check_line_lengths, decode_lines, filled_lines, read_bytes
from bot.importing.columns import TableParser
from bot.importing.contest import Contest, is_contest
from bot.importing.csv_files import csv_tables, find_header
from bot.importing.exclusions import Exclusions
from bot.importing.gh_table import gh_tables, is_gh_table
from bot.importing.headings import EXPECTED
from bot.importing.json_files import is_json, json_tables, table_of_records
from bot.importing.lists import is_list, list_tables
from bot.importing.tables import Table
from storage import imports
from storage.database import writing
from storage.github_to_sqlite import is_database, read_export

MOST_MEGABYTES = 512
MOST_TITLE_LINES = 20
MOST_COLUMNS_NAMED = 6  # GitHub's API gives eighty that we have no use for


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
            named = ", ".join(self.ignored_columns[:MOST_COLUMNS_NAMED])
            others = len(self.ignored_columns[MOST_COLUMNS_NAMED:])
            text += f" Columns ignored: {named}{f' and {others} more' if others else ''}."
        if self.counts.repositories and not self.counts.interactions:
            text += " No stars were stored. If these are one person's stars, add --user LOGIN."
        return text


def import_files(
    db: Database, paths: Iterable[Path], *, user: str = "", excluded: Collection[str] = ()
) -> Imported:
    """All or nothing. With `user`, each list of repositories is that person's stars.

    `excluded` people, and the repositories that they own, are not stored.
    """
    files = _Files(user)
    for path in paths:
        files.read(path)
    parser = files.parser
    exclusions = Exclusions(excluded, parser.private_repos)
    people, repos = parser.people, parser.repos
    with writing(db):
        batches = files.batches + files.contest.batches(imports.contest_names(db), people, repos)
        allowed = exclusions.applied(batches, people, repos)
        names = files.contest.names.items()
        imports.name_contest_repos(
            db, {number: name for number, name in names if exclusions.allows_repo(name)}
        )
        imports.drop_imported(db, parser.private_repos)
        counts = imports.store(db, allowed, people, repos)
    withheld_rows = parser.private_rows + sum(map(len, batches)) - sum(map(len, allowed))
    return Imported(counts, withheld_rows, tuple(sorted(parser.ignored_columns)))


class _Files:
    """What the files have held so far."""

    def __init__(self, user: str) -> None:
        self.user = user
        self.parser = TableParser()
        self.contest = Contest()
        self.batches: list[imports.Batch] = []

    def read(self, path: Path) -> None:
        if is_database(path):
            self._read_github_to_sqlite(path)
            return
        data = read_bytes(path, MOST_MEGABYTES)
        rest = decode_lines(path, data)
        top = list(islice(rest, MOST_TITLE_LINES))
        _, first = next(filled_lines(top), (0, ""))
        lines = chain(top, rest)
        if is_json(first):
            self.batches += self.parser.parse(json_tables(path, "".join(lines)), self.user)
            return
        check_line_lengths(path, data)
        if is_contest(first):
            self.contest.read(path, lines)
        else:
            self.batches += self.parser.parse(self._tables(path, top, lines), self.user)

    def _tables(self, path: Path, top: Sequence[str], lines: Iterable[str]) -> Iterator[Table]:
        if header := find_header(top, own_list=bool(self.user)):
            return csv_tables(path, lines, header)
        if is_gh_table(top):
            return gh_tables(path, lines)
        if is_list(top):
            return list_tables(path, top, lines)
        if not (first := next(filled_lines(top), (0, ""))[1]):
            raise UserError(f"{path} is empty. {EXPECTED}")
        # A line that has a name in it is not quoted, as the repository may be private.
        opening = "" if "/" in first else f" starts with {first[:80]!r}, and"
        raise UserError(f"{path}{opening} has no header that can be imported. {EXPECTED}")

    def _read_github_to_sqlite(self, path: Path) -> None:
        export = read_export(path)
        self.parser.repos.github_ids |= export.repo_ids
        self.parser.people.github_ids |= export.person_ids
        self.batches += self.parser.parse(
            table_of_records(f"{path}, table {table}", dict(enumerate(rows, 1)))
            for table, rows in export.tables.items()
            if rows
        )
