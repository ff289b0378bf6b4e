import pytest

from recommender.model import Repo
from recommender.subjects.interests import favourite_owners, matches, rising_topics
from tests.recommender.methods.worlds import TODAY, snapshot_of

REPOS = [
    *(Repo(f"old/web{n}", language="PHP", topics=("web", "php")) for n in range(4)),
    *(Repo(f"new/db{n}", language="Rust", topics=("sqlite", "rust")) for n in range(2)),
    Repo("ada/own"),
]
STARS = [("ada", repo.name, 1095 if "web" in repo.name else 0) for repo in REPOS]
WORLD = snapshot_of(STARS, REPOS)


def test_recent_topics_and_owners_come_first():
    assert rising_topics(WORLD, "ada", TODAY, 9) == ["sqlite", "web"]
    assert favourite_owners(WORLD, "ada", TODAY, 9) == ["new", "old"]


@pytest.mark.parametrize("ask", [rising_topics, favourite_owners])
def test_a_stranger_has_none(ask):
    assert ask(WORLD, "nobody", TODAY, 9) == []


def test_a_close_match_read_shallowly_beats_a_loose_one_read_deeply():
    stars = [("ada", f"a/{n}", 1) for n in range(100)]
    stars += [("shallow", f"{'a' if n < 10 else 'x'}/{n}", 1) for n in range(30)]
    stars += [("deep", f"{'a' if 10 <= n < 40 else 'y'}/{n}", 1) for n in range(300)]
    snapshot = snapshot_of([*stars, ("apart", "z/1", 1)])
    assert list(matches(snapshot, "ada", TODAY)) == ["shallow", "deep"]
    assert matches(snapshot, "nobody", TODAY) == {}
