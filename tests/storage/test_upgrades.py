"""What any release stored opens whole in this one.

tests/storage/released holds a dump of a database made by each schema version, and a post in each
marker version, all from the made-up town. They are never edited. After adding a migration, make
the next with `WRITE_FIXTURE=1 .venv/bin/pytest tests/storage/test_upgrades.py`.
"""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlite_utils import Database

from bot import posts
from bot.delivery.files import recent_digests
from storage.database import APPLICATION_ID, SCHEMA_VERSION, connect
from tests.harness import picks_in
from tests.town import curated_list, repo_names, starter_issue

RELEASED = Path(__file__).with_name("released")
SCHEMAS = range(1, SCHEMA_VERSION + 1)


def restore(version, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((RELEASED / f"schema-{version}.sql").read_text())
        return {
            table: connection.execute(f"select count(*) from {table}").fetchone()[0]
            for (table,) in connection.execute(
                "select name from sqlite_master where type = 'table'"
            ).fetchall()
            if not table.startswith("_")
        }


def shape(path):
    with connect(path) as db:
        tables = Database(db).tables
        return {table.name: table.columns for table in tables if not table.name.startswith("_")}


def test_the_current_version_has_a_fixture(bot, world):
    dump, post = RELEASED / f"schema-{SCHEMA_VERSION}.sql", RELEASED / f"post-{posts.VERSION}.md"
    if os.environ.get("WRITE_FIXTURE"):
        starter_issue(world, repo_names("db")[0])
        world.depend("ada/cutter", repo_names("db")[0])
        bot.run()
        bot.issues[0].tick(world.user("ada"), bot.picks[0], "Not for me")
        world.comment(bot.issues[0], "ada", "/nextstar mute topic:crypto")
        bot.answer()
        curated_list(world, "db/awesome-storage", {"Storage engines": repo_names("db")[:3]})
        bot("find", "storage engine")
        with closing(sqlite3.connect(bot.db)) as connection:
            stamps = (
                f"pragma application_id = {APPLICATION_ID};",
                f"pragma user_version = {SCHEMA_VERSION};",
            )
            texts = {
                dump: "\n".join([*stamps, *connection.iterdump(), ""]),
                post: bot.issues[0].body,
            }
        for path, text in texts.items():
            if not path.exists():
                path.write_text(text)
    assert dump.exists()
    assert post.exists()


@pytest.mark.parametrize("version", SCHEMAS)
def test_a_released_database_opens_whole(bot, tmp_path, version):
    counts = restore(version, bot.db)
    assert all(counts.values())
    with connect(bot.db) as db:
        assert {table: Database(db).table(table).count for table in counts} == counts
        [digest] = recent_digests(db, "ada")
    assert shape(bot.db) == shape(tmp_path / "new.db")
    assert digest.stars[0].reasons
    assert digest.issues[0].issue_title == "Quoted newlines are dropped"

    said = bot("feedback", "--user", "ada").stdout
    assert digest.stars[0].repo.name in said
    assert "topic:crypto" in said
    picks = set(bot.recommended())
    assert picks
    assert not picks & {entry.repo.name for entry in digest.stars}


@pytest.mark.parametrize("version", range(1, posts.VERSION + 1))
def test_a_released_post_is_read(bot, world, version):
    body = (RELEASED / f"post-{version}.md").read_text()
    world.issue("ada/digest", "github-actions", body=body)
    assert "has had this week's digest" in bot.run().stderr
    assert picks_in(body)[0] in bot("feedback", "--user", "ada").stdout
    assert not set(picks_in(body)) & set(bot.recommended())


def test_a_post_from_a_later_release_asks_for_an_upgrade(bot, world):
    body = f'<!-- nextstar:v{posts.VERSION + 1} {{"unknown": true}} -->'
    world.issue("ada/digest", "github-actions", body=body)
    assert "Upgrade" in bot.run_fails()
