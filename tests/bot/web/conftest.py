import pytest


@pytest.fixture(scope="session")
def databases():
    return []


@pytest.fixture
def daemon(start, bot, databases):
    """Ada's, after her first digest. The town is always the same, so one run serves every test."""
    if not databases:
        start().run_due()
        databases.append(bot.db.read_bytes())
    bot.db.write_bytes(databases[0])
    return start()
