"""The trust rules in whole runs, where details arrive only with the last look at GitHub."""

from tests.fake_github.world import days_ago
from tests.harness import issues_in
from tests.town import fans, repo_names, starter_issue


def young(world, name, description, **facts):
    dates = {"created": days_ago(4), "pushed": days_ago(1)}
    return world.repo(name, description=description, topics=("sqlite", "database"), **dates | facts)


def test_a_reader_with_no_neighbours_gets_the_honest_newcomer_but_no_bait(bot, world):
    world.user("ada").follows.clear()
    hollow = {"stars": 450, "forks": 0, "license": None}
    young(world, "bait/pro", "SQLite database studio cracked, free download", **hollow)
    young(world, "bait/engine", "A storage engine with queries and indexes", **hollow)
    young(world, "honest/small", "SQLite storage engine with indexes", language="Python", stars=30)
    bot.configure("picks = 100")
    bot.run()
    assert "honest/small" in bot.picks
    assert "bait/" not in bot.issues[0].body
    assert "no code" in bot("why", "bait/engine", "--user", "ada").stdout


def test_a_strangers_copy_of_an_archived_star_is_not_offered(bot, world):
    original = world.repo(repo_names("db")[1])
    original.archived, original.pushed = True, days_ago(400)
    copy = young(world, "stranger/db1", original.description, language="Python", stars=60)
    world.star(fans("db")[0], copy.full_name)
    bot.configure("picks = 100")
    bot.run()
    assert "stranger/db1" not in bot.issues[0].body
    assert "copy" in bot("why", "stranger/db1", "--user", "ada").stdout


def test_a_deprecated_project_offers_no_issue(bot, world):
    dead, live = repo_names("db")[2:4]
    world.repo(dead).description = f"DEPRECATED: use {live}"
    world.repo(live).description = "Finds deprecated options in your storage engine"
    for name in dead, live:
        starter_issue(world, name)
    bot.run()
    assert [name for name, _ in issues_in(bot.issues[0].body)] == [live]
