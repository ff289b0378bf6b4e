"""A file that is not ours, or is from the future, is refused and left as it was."""

import sqlite3
from contextlib import closing

import pytest

from storage.database import SCHEMA_VERSION, connect, writing
from storage.migrations import migrations


def foreign(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("create table recipes (name)")


def newer(path):
    with connect(path) as db:
        db.execute(f"pragma user_version = {SCHEMA_VERSION + 1}")


def notes(path):
    path.write_text("My notes, which are not a database. " * 20)


@pytest.mark.parametrize("command", ["sync", "recommend"])
@pytest.mark.parametrize(
    ("make", "message"),
    [(foreign, "another program"), (newer, "newer nextstar"), (notes, "left as it is")],
)
def test_it_is_refused_untouched(bot, command, make, message):
    make(bot.db)
    before = bot.db.read_bytes()
    for _ in range(2):
        assert message in bot.fails(command, "--user", "ada")
    assert bot.db.read_bytes() == before


def test_a_folder_that_cannot_be_made(bot, tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot make the folder" in bot.fails(
        "sync", "--user", "ada", "--db", tmp_path / "file/x.db"
    )


def test_writing_is_all_or_nothing(tmp_path):
    def write_then_fail(db):
        with writing(db):
            db.execute("insert into people (id, login) values (1, 'ada')")
            db.table("follows").insert({"person": 1, "followed": 2})
            raise KeyboardInterrupt

    with connect(tmp_path / "x.db") as db:
        with pytest.raises(KeyboardInterrupt):
            write_then_fail(db)
        assert (db.table("people").count, db.table("follows").count) == (0, 0)


def test_each_migration_has_a_version_number(tmp_path):
    with connect(tmp_path / "x.db") as db:
        assert len(migrations.applied(db)) == SCHEMA_VERSION
