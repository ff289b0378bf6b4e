"""Projects to contribute to: real ones, what the reader uses first, and some that are new."""

import pytest

from recommender.model import Goal, Kind, Repo
from tests.recommender.methods.worlds import Touch
from tests.recommender.scenes import ada, beloved, engine, name, names

QUICKSTART = Repo("acme/database-quickstart", "database storage index", "Rust")


def picks(limit, repos=(), touches=(), goal=Goal.CONTRIBUTE):
    return engine(repos, touches, goal=goal).recommend(ada(), limit)


def test_a_heavy_starrer_gets_projects_that_they_know_and_some_that_they_do_not():
    starred = {name(subject, n) for subject in ("db", "net") for n in range(0, 120, 2)}
    touches = [Touch("ada", repo, 2) for repo in sorted(starred)]
    known = {
        pick.repo.name
        for pick in picks(12, touches=touches).picks
        if pick.terms.get("you starred or use it")
    }
    assert 3 <= len(known) <= 9


def test_a_quickstart_is_worth_a_star_but_is_no_project_to_join():
    world = [QUICKSTART], beloved(QUICKSTART.name)
    assert QUICKSTART.name in names(picks(10, *world, goal=Goal.STAR))
    assert QUICKSTART.name not in names(picks(200, *world))
    verdict = engine(*world, goal=Goal.CONTRIBUTE).why(ada(), QUICKSTART.name)
    assert verdict.summary == "It looks like a list, a tutorial or sample code."


@pytest.mark.parametrize(
    ("repo", "kind", "is_offered"),
    [
        ("acme/database", Kind.CONTRIBUTION, True),
        ("other/awesome-databases", Kind.CONTRIBUTION, True),
        (QUICKSTART.name, Kind.DEPENDENCY, True),
        ("ada/awesome-databases", Kind.CONTRIBUTION, False),
        ("other/awesome-databases", Kind.STAR, False),
    ],
)
def test_unless_the_readers_own_work_speaks_for_it(repo, kind, is_offered):
    touches = [*beloved(QUICKSTART.name), Touch("ada", repo, 5, kind)]
    assert (QUICKSTART.name in names(picks(200, [QUICKSTART], touches))) == is_offered


def test_dependencies_lead_but_do_not_fill_the_list():
    used = [Repo(f"far{n}/lib{n}", f"parser{n}", "Zig") for n in range(30)]
    ranking = picks(12, used, [Touch("ada", repo.name, None, Kind.DEPENDENCY) for repo in used])
    assert ranking.picks[0].repo in used
    assert ranking.picks[0].reasons[0].text == "Your own code depends on it."
    assert 2 <= sum(pick.repo in used for pick in ranking.picks) <= 8
