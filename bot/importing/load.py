"""Read every file, and only then write: a bad line stores nothing and holds no lock."""

from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from bot.importing.exclusions import Exclusions
from bot.importing.reading import Files, read_files
from bot.importing.summary import Imported
from bot.processes import start, usable_cores
from recommender.index.text_facts import PendingFacts, TextFacts
from recommender.index.word_reading import Texts
from recommender.index.work import LEAST_ROWS
from storage import Database, imports
from storage.database import flushing
from storage.stored_index import View
from storage.transactions import writing


def import_files(
    db: Database,
    paths: Iterable[Path],
    *,
    user: str = "",
    excluded: Collection[str] = (),
    indexed: bool = False,
) -> Imported:
    """All or nothing. With `user`, each list of repositories is that person's stars.

    `excluded` people, and the repositories that they own, are not stored. With `indexed`, the
    index is brought up to date too. A first import begins it on another core, while it stores.
    """
    ahead: PendingFacts | None = None

    def begin_index(repos: imports.FirstRepos) -> None:
        nonlocal ahead
        if indexed and len(repos.names) >= LEAST_ROWS and usable_cores() > 1:
            ahead = start(lambda: _text_facts(repos))

    imported = _store(db, read_files(list(paths), user), excluded, begin_index)
    if indexed:
        view = View.of(db)  # it may write a first version, which is then flushed with the rest
        with flushing(db):
            view.index(db, start, ahead)
    return imported


def _text_facts(repos: imports.FirstRepos) -> TextFacts:
    return TextFacts.of(
        Texts(repos.names, *map(repos.column, ["description", "topics", "language"]))
    )


def _store(
    db: Database,
    files: Files,
    excluded: Collection[str],
    on_first: Callable[[imports.FirstRepos], None],
) -> Imported:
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
        counts = imports.store(db, allowed, people, repos, on_first)
    withheld_rows = parser.private_rows + sum(map(len, batches)) - sum(map(len, allowed))
    follows = sum(len(batch) for batch in allowed if imports.Contents.FOLLOWS in batch.contents)
    unused_rows = {
        "Events that are not stars": parser.other_events,
        "Rows in which people follow themselves": follows - counts.follows,
        "Database rows of bots and of private or missing repositories": files.unread_database_rows,
    }
    ignored_columns = tuple(sorted(parser.ignored_columns))
    return Imported(counts, withheld_rows, unused_rows, files.skipped, ignored_columns)
