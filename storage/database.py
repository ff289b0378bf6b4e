"""Open, stamp and upgrade the database, and put SQLite's failures into plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Thread

from storage import Database
from storage.changes import database_path, erase_stale_files
from storage.errors import CorruptDatabaseError, StorageError
from storage.migrations import MIGRATIONS, upgrade
from storage.private_files import create_private
from storage.transactions import writing

APPLICATION_ID = int.from_bytes(b"nxst")
SCHEMA_VERSION = len(MIGRATIONS)
BUSY_SECONDS = 30


@contextmanager
def connect(path: Path, *, create: bool = True) -> Iterator[Database]:
    """The database at `path`, upgraded if need be."""
    if not create and not path.exists():
        raise StorageError(
            f"There is no database at {path}. Make one with `nextstar sync` or `nextstar import`."
        )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot make the folder for {path}: {error.strerror}.") from error
    create_private(path)
    try:
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as db:
            _prepare(db, path)
            try:
                yield db
            finally:
                with suppress(sqlite3.Error):
                    erase_stale_files(db)
    except sqlite3.Error as error:
        if explained := _explain(error, path):
            raise explained from error
        raise


def table_names(db: Database) -> list[str]:
    return [name for (name,) in db.execute("select name from sqlite_master where type = 'table'")]


def column_types(db: Database, table: str) -> dict[str, str]:
    return dict(db.execute("select name, type from pragma_table_info(?)", [table]))


def _prepare(db: Database, path: Path) -> None:
    stamp, version = db.execute(
        "select * from pragma_application_id, pragma_user_version"
    ).fetchone()
    if stamp != APPLICATION_ID and (stamp or table_names(db)):
        raise StorageError(
            f"{path} belongs to another program, and was left as it is. Give --db a new path"
            " (a github-to-sqlite file can be loaded with `nextstar import`)."
        )
    if version > SCHEMA_VERSION:
        raise StorageError(
            f"{path} was written by a newer nextstar (format {version}; this one reads up to"
            f" {SCHEMA_VERSION}). Upgrade nextstar, or give --db another path."
        )
    # Only some builds of SQLite do this unasked. Without it, what turned private stays in the file.
    db.execute("pragma secure_delete = on")
    if version < SCHEMA_VERSION:
        # Readers, such as the web page, must not wait for a run that is writing.
        db.execute("pragma journal_mode = wal")
        with writing(db):
            db.execute(f"pragma application_id = {APPLICATION_ID}")
            upgrade(db)
    db.execute("pragma synchronous = normal")
    db.execute("pragma temp_store = memory")  # or each many-row insert journals to a file


@contextmanager
def flushing(db: Database) -> Iterator[None]:
    """Meanwhile another thread waits for the disk to take what was written, as closing would."""

    def checkpoint(path: Path) -> None:
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
            connection.execute("pragma wal_checkpoint")

    thread = Thread(target=checkpoint, args=[database_path(db)])
    thread.start()
    try:
        yield
    finally:
        thread.join()


def _explain(error: sqlite3.Error, path: Path) -> StorageError | None:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return CorruptDatabaseError(
                f"{path} is damaged or is not a database, and was left as it is. Give --db another"
                " path; or, if nextstar made it, `nextstar run` will rebuild it from what can"
                " be read."
            )
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return StorageError(f"{path} is locked by another program. Close it and try again.")
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return StorageError(
                f"Cannot write {path}: {error}. What was stored is safe; free some space and"
                " try again."
            )
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return StorageError(f"Cannot open {path}: {error}. Give --db a file you may write.")
    return None
