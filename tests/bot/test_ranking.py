"""Stored weights save time and change nothing else."""

import pytest

from bot.questions import ranking
from recommender.model import Goal, Repo
from storage.database import connect, writing
from tests.recommender.methods.worlds import TODAY, ago
from tests.recommender.scenes import ada, crowd, name


@pytest.fixture
def fits(monkeypatch):
    fitted, fit = [], ranking.fit
    monkeypatch.setattr(ranking, "fit", lambda corpus: fitted.append(corpus) or fit(corpus))
    return fitted


@pytest.fixture
def path(tmp_path):
    return tmp_path / "test.db"


def picks(db, snapshot=None, today=TODAY, goal=Goal.STAR):
    return ranking.recommender_for(db, snapshot or crowd(), today, goal).recommend(ada(), 10).picks


def test_the_next_command_reuses_the_weights_and_gets_the_same_picks(path, fits):
    with connect(path) as db:
        first = picks(db)
    with connect(path) as db:
        assert picks(db) == first
    assert len(fits) == 1


@pytest.mark.parametrize(
    "change",
    [
        {"today": ago(100)},
        {"goal": Goal.CONTRIBUTE},
        {"snapshot": crowd(touches=[("ada", name("db", 0), 1)])},
        {"snapshot": crowd([Repo(name("db", 0), "Described anew")])},
    ],
)
def test_other_data_gets_weights_of_its_own(path, fits, change):
    with connect(path) as db:
        picks(db)
        picks(db, **change)
        picks(db)
    assert len(fits) == 2


def test_a_busy_or_read_only_database_still_gives_picks(path, fits):
    with connect(path) as db, connect(path) as other:
        with writing(other):
            while_busy = picks(db)
        db.execute("pragma query_only = 1")
        assert picks(db) == while_busy != ()
        assert db.execute("pragma busy_timeout").fetchone()[0] > 0
    assert len(fits) == 2
