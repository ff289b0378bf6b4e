"""Tell what kind each file is, and parse it into rows to store."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from pathlib import Path

from bot.errors import UserError
from bot.files import Lines, check_line_lengths, filled_lines, read_bytes
from bot.importing.columns import TableParser
from bot.importing.contest import Contest, is_contest
from bot.importing.csv_files import csv_tables, find_header, is_markdown
from bot.importing.gh_table import gh_tables, is_gh_table
from bot.importing.json_files import is_json, json_tables, table_of_records
from bot.importing.ledger import Ledger
from bot.importing.lists import is_list, list_tables
from bot.importing.tables import Table
from bot.importing.unknown_files import refuse_if_recognised, unknown_file
from bot.processes import start, usable_cores
from storage.github_to_sqlite import is_database, read_export
from storage.imports import Batch

MOST_MEGABYTES = 512
MOST_TITLE_LINES = 20
LEAST_BYTES_APART = 1_000_000  # less is parsed sooner than another process could send it back


def read_files(paths: Sequence[Path], user: str) -> "Files":
    """Another core reads the later files, if they are large. The result is the same either way."""
    first, later = _halves(paths) if usable_cores() > 1 else (paths, ())
    if not later:
        return Files.of(first, user)
    later_files = start(lambda: Files.of(later, user))
    files = Files.of(first, user)
    files.add(later_files())
    return files


def _halves(paths: Sequence[Path]) -> tuple[Sequence[Path], Sequence[Path]]:
    """Divides the files where their bytes are shared most evenly."""
    # Standard input or a pipe can be read only once, so it must be read by this process.
    if len(paths) < 2 or not all(path.is_file() and str(path) != "-" for path in paths):
        return paths, ()
    before = list(accumulate(path.stat().st_size for path in paths))
    smaller = [min(size, before[-1] - size) for size in before]
    cut = smaller.index(max(smaller)) + 1
    return (paths[:cut], paths[cut:]) if max(smaller) >= LEAST_BYTES_APART else (paths, ())


class Files:
    """What the files have held so far."""

    def __init__(self, user: str) -> None:
        self.user = user
        self.parser = TableParser()
        self.contest = Contest()
        self.batches: list[Batch] = []
        self.skipped: dict[str, str] = {}  # for each file, the lines that gave no row
        self.unread_database_rows = 0

    @classmethod
    def of(cls, paths: Iterable[Path], user: str) -> "Files":
        files = cls(user)
        for path in paths:
            files._read(path)
        return files

    def add(self, later: "Files") -> None:
        """Takes in what later files held, as if they had been read here."""
        self.batches += self.parser.adopted(later.parser, later.batches)
        self.contest.add(later.contest)
        self.skipped |= later.skipped
        self.unread_database_rows += later.unread_database_rows

    def _read(self, path: Path) -> None:
        if is_database(path):
            self._read_github_to_sqlite(path)
            return
        data = read_bytes(path, MOST_MEGABYTES)
        lines = Lines(path, data)
        _, first = next(filled_lines(lines), (0, ""))
        if not is_json(first):
            check_line_lengths(path, data)
        ledger = Ledger(lines)
        if is_json(first):
            self._parse_or_explain(path, lines, json_tables(path, lines, ledger))
        elif is_contest(first):
            self.contest.read(path, lines, ledger)
        elif header := find_header([*islice(lines, MOST_TITLE_LINES)], own_list=bool(self.user)):
            tables = ledger.tracking(csv_tables(path, lines, header, ledger))
            self.batches += self.parser.parse(tables, self.user)
        else:
            self._parse_or_explain(path, lines, self._tables_without_header(path, [*lines], ledger))
        if places := ledger.skipped():
            self.skipped[str(path)] = places

    def _parse_or_explain(self, path: Path, lines: Lines, tables: Iterable[Table]) -> None:
        """If the file is of another kind altogether, that is said instead of its first fault."""
        try:
            self.batches += self.parser.parse(tables, self.user)
        except UserError:
            refuse_if_recognised(path, [*lines])
            raise

    def _tables_without_header(
        self, path: Path, lines: Sequence[str], ledger: Ledger
    ) -> Iterator[Table]:
        tables: Iterable[Table] = ()
        if is_gh_table(lines[:MOST_TITLE_LINES]):
            tables = gh_tables(path, lines)
        elif is_markdown(lines):
            from bot.importing.markdown import Page  # its parser is slow to import

            tables = Page(path, lines, ledger).tables()
        elif is_list(lines[:MOST_TITLE_LINES]):
            tables = list_tables(path, lines)
        if not (found := list(ledger.tracking(tables))):
            raise unknown_file(path, lines, own_list=bool(self.user))
        yield from found

    def _read_github_to_sqlite(self, path: Path) -> None:
        export = read_export(path)
        self.unread_database_rows += export.all_rows - sum(map(len, export.tables.values()))
        self.parser.repos.github_ids |= export.repo_ids
        self.parser.people.github_ids |= export.person_ids
        self.batches += self.parser.parse(
            table_of_records(f"{path}, table {table}", dict(enumerate(rows, 1)))
            for table, rows in export.tables.items()
            if rows
        )
