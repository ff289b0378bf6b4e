"""`forget` and `exclude_people`, down to the bytes of the database file."""

import pytest

from tests.town import fans

WHO = "db-fan0"


@pytest.fixture(autouse=True)
def _well_known(bot, world):
    """They are followed, their repository is picked, and the reader has answered that pick."""
    world.repo(f"{WHO}/gem", description="A storage engine", language="Python", topics=("sqlite",))
    world.repo("db-fan1/fork", parent=world.repo(f"{WHO}/old"), topics=("sqlite",))
    world.star("ada", "db-fan1/fork")
    for fan in fans("db"):
        world.star(fan, f"{WHO}/gem", age=1)
    bot.run()
    bot.issues[0].tick(world.user("ada"), f"{WHO}/gem", "More like this")
    bot.answer()
    assert bot.stars_of(WHO)


def is_stored(bot, login):
    return login.encode() in bot.stored_bytes().lower()


def test_forget_erases_one_person(bot):
    assert "exclude_people" in bot("forget", "@DB-Fan0").stderr
    assert not is_stored(bot, WHO)
    assert len(bot.stars_of("db-fan1")) == 16
    assert bot.recommended()
    assert "Nothing is stored" in bot("forget", WHO).stderr


def test_a_mute_outlives_them(bot, world):
    world.comment(bot.issues[0], "ada", f"/nextstar mute owner:{WHO}")
    bot.answer()
    bot("forget", WHO)
    bot.sync()
    assert bot.stars_of(WHO)
    assert f"{WHO}/gem" not in bot.recommended()


def test_forget_erases_the_reader_too(bot):
    bot("forget", "ada")
    assert not bot.sql("select * from digests")
    assert not bot.stars_of("ada")
    assert b"ada/digest" not in bot.stored_bytes()


@pytest.mark.parametrize("cache_lost", [False, True])
def test_exclude_people_erases_them_and_keeps_them_out(bot, github, clock, cache_lost):
    bot.configure('exclude_people = ["DB-Fan0"]')
    if cache_lost:
        bot.lose_database()
    github.calls.clear()
    for _ in range(2):
        clock.advance(days=7)
        bot.run()
        assert WHO not in bot.issues[-1].body
        assert not is_stored(bot, WHO)
    assert len(bot.issues) == 3
    asked = {v for call in github.calls for k, v in call.variables.items() if k.startswith("login")}
    assert "db-fan1" in asked
    assert WHO not in asked
    assert "exclude_people" in bot.fails("run", "--user", WHO)


@pytest.mark.parametrize("login", ["python", "it"])
def test_a_login_that_is_also_a_word_takes_no_digest_with_it(bot, login):
    assert "Nothing is stored" in bot("forget", login).stderr
    assert bot.sql("select content is null from digests") == [(0,)]
