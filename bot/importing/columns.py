"""The three kinds of table, told apart by their columns, and what each column holds."""

from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import compress

from bot.errors import UserError
from bot.importing import values
from bot.importing.tables import Table
from bot.names import parse_login, parse_repo
from storage.imports import INTERACTION_DEFAULTS, UNKNOWN, Batch, Subject

Parser = Callable[[str], str | int]

# How spreadsheets, databases, R and pandas write that a cell is empty.
BLANKS = {"", "-", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "None", "NaN", "nan", "NaT", r"\N"}


def _optional(parse: Parser, default: str | int = UNKNOWN) -> Parser:
    return lambda cell: default if (text := cell.strip()) in BLANKS else parse(text)


PARSERS: dict[str, Parser] = {
    "user": parse_login,
    "follows": parse_login,
    "repo": parse_repo,
    "kind": _optional(values.parse_kind, INTERACTION_DEFAULTS["kind"]),
    "at": _optional(values.parse_moment, INTERACTION_DEFAULTS["at"]),
    "count": _optional(values.parse_count, INTERACTION_DEFAULTS["count"]),
    "description": _optional(values.parse_text),
    "language": _optional(values.parse_text),
    "topics": _optional(values.parse_topics),
    "stars": _optional(values.parse_count),
    "forks": _optional(values.parse_count),
    "starter_issues": _optional(values.parse_count),
    "created_at": _optional(values.parse_day),
    "pushed_at": _optional(values.parse_day),
    "archived": _optional(values.parse_flag),
    "fork": _optional(values.parse_flag),
    "license": _optional(values.parse_license),
    "parent": _optional(parse_repo),
    "private": _optional(values.parse_flag),
    "visibility": _optional(values.parse_visibility),
}
# How many parsed cells a column keeps. Names recur all through a file, and descriptions never.
REMEMBERED_CELLS = {"user": None, "follows": None, "repo": None, "description": 0}
PRIVACY = "private", "visibility"
FACTS = (
    *("description", "language", "topics", "stars", "forks", "created_at", "pushed_at"),
    *("archived", "fork", "license", "parent", "starter_issues", *PRIVACY),
)
COLUMNS = {
    Subject.INTERACTIONS: ("user", "repo", "kind", "at", "count", *PRIVACY),
    Subject.FOLLOWS: ("user", "follows"),
    Subject.REPOS: ("repo", *FACTS),
}
EXPECTED = (
    "Name the columns user, repo (stars); or user, follows; or repo with facts such as"
    " description and language."
)


def subject_of(columns: Collection[str]) -> Subject | None:
    if "user" in columns and "repo" in columns:
        return Subject.INTERACTIONS
    if "user" in columns and "follows" in columns:
        return Subject.FOLLOWS
    # With no fact beside it, `usr,repo` is a misspelt star list and not a list of repositories.
    if "repo" in columns and (len(columns) == 1 or any(fact in columns for fact in FACTS)):
        return Subject.REPOS
    return None


class TableParser:
    """Parses a repeated cell once, which also makes its copies share one object."""

    def __init__(self) -> None:
        self.ignored_columns: set[str] = set()
        self.private_repos: set[str] = set()
        self._parsers = {
            name: lru_cache(REMEMBERED_CELLS.get(name, 10_000))(parse)
            for name, parse in PARSERS.items()
        }

    def parse(self, table: Table) -> Batch:
        subject = subject_of(table.columns)
        if subject is None:
            raise UserError(f"{table.source} has the columns {list(table.columns)}. {EXPECTED}")
        used = [name for name in COLUMNS[subject] if name in table.columns]
        self.ignored_columns.update(table.columns.keys() - used)
        columns = {name: table.parsed(name, self._parsers[name]) for name in used}
        for name in columns.keys() & PRIVACY:
            self.private_repos.update(compress(columns["repo"], columns.pop(name)))
        return Batch(subject, columns)
