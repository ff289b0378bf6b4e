"""Dates are the reader's, instants are real, and output is whole and in UTF-8."""

import json
import os
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from xml.etree import ElementTree

import pytest

from bot import clock as bot_clock
from bot.digest import Digest
from bot.render.text import facts
from recommender.model import Repo

NEXTSTAR = Path(sys.executable).with_name("nextstar")


def demo(format_name, stdout, **environment):
    command = [NEXTSTAR, "demo", "--format", format_name]
    return subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment
    )


@pytest.mark.parametrize(("format_name", "sign"), [("html", "★"), ("table", "─")])
def test_output_is_utf8_whatever_the_locale(format_name, sign):
    done = demo(format_name, subprocess.PIPE, PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, b"")
    assert sign in done.stdout.decode("utf-8")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("format_name", ["contest", "table"])
def test_a_full_disk_gets_one_clear_line(format_name):
    with Path("/dev/full").open("wb") as full:
        done = demo(format_name, full)
    assert done.returncode == 1
    assert done.stderr == b"Error: Cannot write the output: No space left on device.\n"


def test_this_weeks_digest_can_be_printed_after_it_was_posted(bot):
    bot.has_run()
    page = bot.run("--format", "html").stdout
    assert bot.picks
    assert all(pick in page for pick in bot.picks)
    assert bot.run().stdout == ""

    bot.lose_database()
    assert "its text is only in the post, http" in bot.run_fails("--format", "html")
    assert len(bot.issues) == 1


@pytest.mark.parametrize(
    ("zone", "hour", "day"), [("America/Los_Angeles", 2, 5), ("Pacific/Auckland", 20, 7)]
)
def test_the_feed_has_the_real_time_the_readers_day_and_a_link(
    bot, clock, tmp_path, zone, hour, day
):
    start = datetime(2027, 1, 6, hour, tzinfo=UTC)
    clock.advance(seconds=(start - bot_clock.now()).total_seconds())
    bot.configure(f'timezone = "{zone}"\ndeliver.atom = "{tmp_path}/feed.xml"')
    bot.run()

    feed = ElementTree.parse(tmp_path / "feed.xml")
    for updated in feed.findall(".//{*}updated"):
        instant = datetime.fromisoformat(updated.text)
        assert start - timedelta(seconds=1) <= instant <= bot_clock.now()
        assert instant.day == day
    assert feed.findtext("{*}entry/{*}title").endswith(f" {day} January 2027")
    assert feed.find("{*}entry/{*}link").get("href").endswith("/ada/digest/issues/1")
    assert bot.sql("select day from digests") == [(date(2027, 1, day).toordinal(),)]
    assert f" {day} January 2027" in bot("recommend", "--user", "ada", "--format", "html").stdout


def test_a_file_is_never_taken_for_a_digests_post(bot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bot.configure('[deliver]\nhtml = "httpdocs/digest.html"\natom = "httpdocs/feed.xml"')
    bot("run", "--user", "ada")
    link = ElementTree.parse("httpdocs/feed.xml").find("{*}entry/{*}link")
    assert link.get("href").startswith("https://github.com/")


def test_a_digest_stored_without_its_time_is_never_in_the_future(clock):
    def made_at(day):
        return Digest.from_json(json.dumps({"login": "ada", "day": day})).made_at

    assert made_at("2027-01-01") == datetime(2027, 1, 1, 10, tzinfo=UTC)
    assert made_at("2027-01-06") <= bot_clock.now()


def test_a_push_on_the_readers_tomorrow_was_today():
    assert facts(Repo("a/b", pushed_at=date(2027, 1, 6)), date(2027, 1, 5)) == "pushed today"
