"""A file that is not ours, or is from the future, is refused and left as it was."""

import os
import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Database

from bot.web.keys import Keys
from storage import migrations
from storage.database import SCHEMA_VERSION, connect
from storage.transactions import writing
from storage.vectors import keep_vectors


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
            db.execute("insert into follows values (1, 2)")
            raise KeyboardInterrupt

    with connect(tmp_path / "x.db") as db:
        with pytest.raises(KeyboardInterrupt):
            write_then_fail(db)
        assert not db.execute("select 1 from people union select 1 from follows").fetchall()


def test_a_migration_that_fails_leaves_the_database_as_it_was(tmp_path, monkeypatch):
    with connect(tmp_path / "x.db"):
        pass
    faulty = "create table more (id);\ncreate table people (id);\n"
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, faulty))
    monkeypatch.setattr("storage.database.SCHEMA_VERSION", SCHEMA_VERSION + 1)
    with pytest.raises(sqlite3.OperationalError), connect(tmp_path / "x.db"):
        pass
    monkeypatch.undo()
    with connect(tmp_path / "x.db") as db:
        assert "more" not in Database(db).table_names()


class TestModes:
    @pytest.fixture(autouse=True)
    def _usual_umask(self):
        before = os.umask(0o022)
        yield
        os.umask(before)

    @staticmethod
    def modes(folder):
        files = (path for path in folder.glob("*.db*") if path.suffix != ".lock")
        return {path.name: path.stat().st_mode & 0o777 for path in files}

    def test_only_their_owner_can_read_new_files(self, tmp_path):
        (tmp_path / "link").symlink_to(tmp_path / "linked.db")
        keep_vectors(tmp_path / "vectors.db", {b"key": b"vector"})
        Keys(tmp_path / "a.db")
        with connect(tmp_path / "link"):
            pass
        with connect(tmp_path / "a.db"):
            names = "a.db", "a.db-wal", "a.db-shm", "a.db.secret", "linked.db", "vectors.db"
            assert self.modes(tmp_path) == dict.fromkeys(names, 0o600)

    @pytest.mark.parametrize("mode", [0o600, 0o660])
    def test_an_existing_mode_outlasts_runs_and_a_rebuild(self, bot, tmp_path, mode):
        bot.sync()
        bot.db.chmod(mode)
        bot.db.write_bytes(bot.db.read_bytes()[:8192])
        assert "was damaged" in bot.sync().stderr
        modes = self.modes(tmp_path)
        assert any(".damaged-" in name for name in modes)
        assert modes.pop("nextstar.db.index") == 0o700
        assert set(modes.values()) == {mode}


def test_what_is_deleted_leaves_the_file_whatever_the_build_of_sqlite(tmp_path, monkeypatch):
    def forgetful(*arguments, opened=sqlite3.connect, **options):
        (connection := opened(*arguments, **options)).execute("pragma secure_delete = off")
        return connection

    monkeypatch.setattr(sqlite3, "connect", forgetful)
    with connect(tmp_path / "db") as db:
        Database(db)["repos"].insert_all({"id": n, "name": f"acme/{n}-secret"} for n in range(1, 4))
        with db:
            db.execute("delete from repos where id = 2")
    assert b"acme/1-secret" in (tmp_path / "db").read_bytes()
    assert b"acme/2-secret" not in (tmp_path / "db").read_bytes()
