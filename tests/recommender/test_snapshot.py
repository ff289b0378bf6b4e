from recommender.data.snapshot import Snapshot
from recommender.model import Repo

OLD = Snapshot.of([Repo("a/one", "first"), Repo("a/two", "second"), Repo("b/two", stars=3)])


def repos(snapshot):
    return [snapshot.catalog.repo(row) for row in range(len(snapshot.catalog))]


def test_fresh_facts_replace_the_old_and_leave_the_original_alone():
    fresh = Repo("c/renamed", "née first", topics=("x",), stars=7, archived=True)
    assert repos(OLD.updated({"A/one": fresh, "not/there": None})) == [fresh, *repos(OLD)[1:]]
    assert repos(OLD)[0] == Repo("a/one", "first")


def test_what_is_gone_or_known_under_its_new_name_leaves():
    moved = Repo("b/two", stars=4)
    assert repos(OLD.updated({"a/one": None, "a/two": moved})) == [moved]
