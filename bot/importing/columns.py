"""Turn the tables of one file into rows to store: parse each column, and drop private rows."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import not_

import numpy as np

from bot.errors import UserError
from bot.importing import values
from bot.importing.dates import DateColumn, parse_day, parse_moment
from bot.importing.gh_table import info_words
from bot.importing.headings import DETAILS, FACTS, NAMES, contents_of, expected
from bot.importing.tables import Table
from bot.names import are_plain_repos, parse_login, parse_repo
from recommender.index.strings import Strings
from storage.import_names import Names
from storage.imports import INTERACTION_DEFAULTS, UNKNOWN, Batch, Column, Contents

Parser = Callable[[str], str | int]


def _optional(parse: Parser, default: str | int = UNKNOWN) -> Parser:
    """Parses a repeated cell once, which also makes its copies share one object."""
    return lru_cache(10_000)(
        lambda cell: default if (text := cell.strip()) in values.BLANKS else parse(text)
    )


_PARSERS: dict[str, Parser] = {
    "kind": _optional(values.parse_kind, INTERACTION_DEFAULTS["kind"]),
    "count": _optional(values.parse_count, INTERACTION_DEFAULTS["count"]),
    "language": _optional(values.parse_language),
    "topics": _optional(values.parse_topics),
    **dict.fromkeys(["stars", "forks", "starter_issues"], _optional(values.parse_count)),
    **dict.fromkeys(["archived", "fork"], _optional(values.parse_flag)),
    "license": _optional(values.parse_license),
    "parent": lambda cell: "" if cell.strip() in values.BLANKS else parse_repo(cell),
}
_IS_HIDDEN: dict[str, Parser] = {
    "private": _optional(values.parse_flag),
    "public": _optional(lambda text: not values.parse_flag(text)),
    "visibility": _optional(values.parse_visibility),
    "info": lambda cell: not {"private", "internal"}.isdisjoint(info_words(cell)),
}
_COLUMNS = {
    Contents.INTERACTIONS: ("user", "repo", *DETAILS),
    Contents.FOLLOWS: ("user", "follows"),
    Contents.REPOS: ("repo", *FACTS),
}


class _CellParsers:
    """For one file, since the order of day and month is each file's own."""

    def __init__(self, people: Names, repos: Names) -> None:
        self._people, self._repos = people, repos
        self._login = lru_cache(None)(parse_login)
        self.dates = {
            "at": DateColumn("at", parse_moment, INTERACTION_DEFAULTS["at"]),
            **{name: DateColumn(name, parse_day, UNKNOWN) for name in ("created_at", "pushed_at")},
        }

    def parsed(self, table: Table, name: str) -> Column:
        if name in self.dates:
            return self.dates[name].parsed(table)
        if name in ("user", "follows"):
            return self._people.number_repeated(table.parsed(name, self._login))
        if name == "description":
            return Strings.of(table.parsed(name, values.parse_description))
        if name != "repo":
            return table.parsed(name, _PARSERS[name])
        cells = table.columns[name]
        return self._repos.number(
            cells if are_plain_repos(cells) else table.parsed(name, parse_repo)
        )


@dataclass
class TableParser:
    """Numbers the names, and counts what it left out, over all the files of one command."""

    people: Names = field(default_factory=Names)
    repos: Names = field(default_factory=Names)
    ignored_columns: set[str] = field(default_factory=set)
    private_repos: set[str] = field(default_factory=set)
    private_rows: int = 0
    other_events: int = 0

    def parse(self, tables: Iterable[Table], user: str = "") -> list[Batch]:
        """The tables of one file. With `user`, a list of repositories is that person's stars."""
        parsers = _CellParsers(self.people, self.repos)
        batches = [self._batch(table, parsers, user) for table in tables]
        for column in parsers.dates.values():
            column.settle()
        return batches

    def adopted(self, other: "TableParser", batches: Iterable[Batch]) -> list[Batch]:
        """Adds another parser's names and counts to these. Returns its batches, numbered anew."""
        self.ignored_columns |= other.ignored_columns
        self.private_repos |= other.private_repos
        self.private_rows += other.private_rows
        self.other_events += other.other_events
        people, repos = self.people.add(other.people), self.repos.add(other.repos)
        offsets = {"user": people, "follows": people, "repo": repos}

        def renumbered(name: str, cells: Column) -> Column:
            return np.asarray(cells) + offsets[name] if name in offsets else cells

        return [
            Batch(
                batch.contents,
                {name: renumbered(name, cells) for name, cells in batch.columns.items()},
            )
            for batch in batches
        ]

    def _batch(self, table: Table, parsers: _CellParsers, user: str) -> Batch:
        if not (contents := contents_of(table.columns, own_list=bool(user))):
            advice = expected(own_list=bool(user))
            raise UserError(f"{table.source} has the columns {list(table.columns)}. {advice}")
        if contents is not Contents.FOLLOWS:
            stars = _stars_among_events(table)
            self.other_events += len(table) - len(stars)
            table = self._public_part(_with_one_name(_with_flags(stars)))
        wanted = {name for part in contents for name in _COLUMNS[part]}
        columns = {name: parsers.parsed(table, name) for name in table.columns if name in wanted}
        self.ignored_columns.update(table.columns.keys() - wanted - _IS_HIDDEN.keys())
        if Contents.INTERACTIONS in contents and "user" not in columns:
            columns["user"] = self.people.number_repeated([user] * len(table))
        return Batch(contents, columns)

    def _public_part(self, table: Table) -> Table:
        """Private rows go before any other cell is parsed, so that no error can name one."""
        marks = [
            table.parsed(name, _IS_HIDDEN[name]) for name in table.columns if name in _IS_HIDDEN
        ]
        if not any(hidden := list(map(any, zip(*marks, strict=True)))):
            return table
        self.private_rows += sum(hidden)
        for name in table.where(hidden).columns["repo"]:
            with suppress(UserError):
                self.private_repos.add(parse_repo(name))
        return table.where(list(map(not_, hidden)))


def _stars_among_events(table: Table) -> Table:
    """In a log of GitHub's events, a star is a WatchEvent. Any other table stays as it is."""
    for name in "type", "event", "event_type":
        if any(str(cell).endswith("Event") for cell in table.columns.get(name, ())):
            others = dict(table.columns)
            is_star = [cell == "WatchEvent" for cell in others.pop(name)]
            return replace(table, columns=others).where(is_star)
    return table


def _with_flags(table: Table) -> Table:
    """With columns for what gh says in one cell, such as "public, fork, archived"."""
    if "info" not in table.columns:
        return table
    info = list(map(info_words, table.columns["info"]))
    flags = {flag: ["true" * (flag in words) for words in info] for flag in ("fork", "archived")}
    return replace(table, columns=flags | table.columns)


def _with_one_name(table: Table) -> Table:
    """With a `repo` column in place of all those that may name the repository."""
    columns = dict(table.columns)
    names = [columns.pop(name) for name in NAMES if name in columns]
    owners = columns.pop("owner", None)
    if len(names) == 1 and owners is None:
        return replace(table, columns=columns | {"repo": names[0]})
    rows = zip(*names, strict=True)
    chosen = list(map(_best_name, rows, owners or [""] * len(table)))
    return replace(table, columns=columns | {"repo": chosen})


def _best_name(cells: Sequence[str], owner: str) -> str:
    filled = [text for cell in cells if (text := cell.strip())]
    name = next((text for text in filled if "/" in text), filled[0] if filled else "")
    if filled and "/" not in filled[0] and owner.strip():
        name = f"{owner.strip()}/{filled[0]}"
    # Its own URL says more: which site the repository is on.
    own_urls = (text for text in filled if text.split("/", 3)[3:] == [name])
    return next(own_urls, name)
