import sqlite3

import pytest

from bot.demo import FILES
from bot.importing import import_files
from storage import memos
from storage.changes import SNAPSHOT_TABLES, snapshot_version
from storage.database import connect
from storage.snapshots import load_snapshot


@pytest.fixture
def db(tmp_path):
    with connect(tmp_path / "a.db") as db:
        import_files(db, FILES)
        yield db


@pytest.mark.parametrize(
    "change",
    [
        "update people set private = 1 where login = 'sample-cleo'",
        "update repos set archived = 1",
        "delete from interactions",
        "insert into follows values (1, 2)",
    ],
)
def test_any_writer_renews_the_version(db, tmp_path, change):
    before = snapshot_version(db)
    with connect(tmp_path / "a.db") as other:
        other.execute(change)
    assert snapshot_version(db) != before


def test_other_tables_leave_it(db):
    before = snapshot_version(db)
    memos.remember(db, "anything", 1)
    assert snapshot_version(db) == before


def test_a_copy_without_the_triggers_gets_a_new_version(db):
    before = snapshot_version(db)
    db.execute("drop trigger version_after_update_on_repos")
    db.execute("update repos set archived = 1")
    assert snapshot_version(db) != before


def test_it_watches_every_table_that_a_snapshot_reads(db):
    read = set()

    def note(action, table, *_):
        if action == sqlite3.SQLITE_READ:
            read.add(table)
        return sqlite3.SQLITE_OK

    db.conn.set_authorizer(note)
    load_snapshot(db)
    assert read == set(SNAPSHOT_TABLES)
