"""What the reader's own code uses: read from GitHub's dependency graph, and first to get help."""

import pytest

from bot.cli.progress import TerminalWatcher
from recommender.model import Kind
from tests.fake_github import faults
from tests.fake_github.latency import Latency
from tests.fake_github.world import days_ago
from tests.harness import issues_in
from tests.town import repo_names, starter_issue

OWN, USED = "ada/cutter", "far/argparser"


@pytest.fixture(autouse=True)
def _ada_has_a_project(world):
    world.repo(OWN, language="Go")
    world.repo(USED, description="Parses arguments", language="Go", topics=("flags",), stars=12)
    world.depend(OWN, USED)


def stored(bot):
    rows = bot.sql(
        "select name from interactions join repos on id = repo where kind = ?", Kind.DEPENDENCY
    )
    return {name for (name,) in rows}


def readings(github):
    return sum(call.operation == "Dependencies" for call in github.calls)


def test_a_dependency_that_nobody_near_has_starred_leads_the_issues(bot, world):
    for name in USED, *repo_names("db")[:6]:
        starter_issue(world, name)
    bot.run()
    body = bot.issues[0].body
    assert issues_in(body)[0] == (USED, "1")
    assert f"Your [cutter](https://github.com/{OWN}) depends on it. You write Go." in body
    assert USED not in bot.recommended(limit=200)


@pytest.mark.parametrize("seconds_a_node", [0.012, 0.025])
def test_even_in_the_45_seconds_of_a_terminal(
    bot, github, world, clock, monkeypatch, seconds_a_node
):
    monkeypatch.setattr(TerminalWatcher, "is_waiting", True)
    github.latency = Latency(seconds_a_node)
    for number in range(100):
        world.star(f"crowd{number}", *repo_names("db"), age=20)
        world.follow("ada", f"crowd{number}")
    world.depend(OWN, *(f"dep{number}/lib" for number in range(30)))
    for repo in world.repos.values():
        repo.labels += [f"area {number}" for number in range(30)]
    starter_issue(world, USED)
    shown = bot("run", "--user", "ada", "--format", "markdown").stdout
    assert issues_in(shown) == [(USED, "1")]
    assert sum(clock.naps) <= 45


def test_the_one_of_many_dependencies_that_asks_for_help_is_found(bot, world):
    world.repo(USED).stars = 5000
    for part in "web", "api":
        names = (f"{part}{number}/lib" for number in range(50))
        world.depend(OWN, *names, manifest=f"{part}/package.json")
    starter_issue(world, USED)
    bot.run()
    assert issues_in(bot.issues[0].body) == [(USED, "1")]


def test_the_reason_counts_the_repositories_that_use_it(bot, world):
    for name in "ada/glue", "ada/ruler":
        world.repo(name, pushed=days_ago(30 + len(name)))
        world.depend(name, USED)
    starter_issue(world, USED)
    shown = bot("run", "--user", "ada", "--format", "jsonl").stdout
    assert "Your cutter, glue and 1 more repository depend on it." in shown


def test_only_the_public_direct_dependencies_of_the_code_itself_count(bot, world):
    world.repo("secret/sauce", private=True)
    world.repo("ada/hidden", private=True)
    world.repo("ada/old", pushed=days_ago(500))
    world.depend(OWN, "secret/sauce", None)
    world.depend(OWN, "a/direct", manifest="package-lock.json", relationship="direct")
    world.depend(OWN, "a/indirect", manifest="package-lock.json", relationship="transitive")
    world.depend(OWN, "a/locked", manifest="poetry.lock")
    world.depend(OWN, "actions/checkout", manifest=".github/workflows/ci.yml")
    world.depend(OWN, "a/shown-off", manifest="examples/web/package.json")
    world.depend("ada/hidden", "a/of-private")
    world.depend("ada/old", "a/of-idle")
    bot.token = world.token("classic", "ada")
    bot.sync()
    assert stored(bot) == {USED, "a/direct"}
    assert b"secret/sauce" not in bot.stored_bytes()


def test_what_go_mod_marks_as_indirect_does_not_count(bot, world):
    world.repo(OWN).files["go.mod"] = b"""module github.com/ada/cutter

require (
\tgithub.com/go/direct v1.2.0
\tgithub.com/go/remarked v0.3.1 // not indirect any more
\tgithub.com/Go/InBlock v0.0.0-20260101000000-abcdef123456 // indirect
)

require github.com/go/alone v2.0.0+incompatible // indirect; for a fix
"""
    world.depend(OWN, "go/direct", "go/remarked", "Go/InBlock", "go/alone", manifest="go.mod")
    bot.sync()
    assert stored(bot) == {USED, "go/direct", "go/remarked"}


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda w: w.repo(OWN).manifests.clear(), id="dropped"),
        pytest.param(lambda w: setattr(w.repo(USED), "private", True), id="it turns private"),
        pytest.param(lambda w: setattr(w.repo(OWN), "private", True), id="its user turns private"),
        pytest.param(lambda w: setattr(w.repo(OWN), "archived", True), id="its user is archived"),
    ],
)
def test_a_dependency_goes_but_an_imported_one_stays(bot, world, clock, tmp_path, change):
    world.repo("a/imported")
    (file := tmp_path / "uses.csv").write_text("user,repo,kind\nada,a/imported,dependency\n")
    bot("import", file)
    bot.sync()
    assert stored(bot) == {USED, "a/imported"}
    change(world)
    clock.advance(days=7)
    bot.sync()
    assert stored(bot) == {"a/imported"}


@pytest.mark.parametrize("private", [OWN, USED])
def test_what_turned_private_since_it_was_read_is_not_named(bot, world, private):
    starter_issue(world, USED)
    bot.sync()
    world.repo(private).private = True
    bot.run()
    assert private.partition("/")[2] not in bot.issues[0].body


def test_they_are_read_again_after_a_push_or_a_week(bot, github, world, clock):
    for days, pushed, total in (
        (0, False, 1),
        (1, False, 1),
        (1, True, 2),
        (0, True, 2),
        (7, False, 3),
    ):
        clock.advance(days=days)
        if pushed:
            world.repo(OWN).pushed = days_ago(0)
        bot.sync()
        assert readings(github) == total


@pytest.mark.parametrize("trouble", ["timeout", "error", "no such field"])
def test_a_failure_costs_nothing_else(bot, github, world, clock, trouble):
    bot.has_synced()
    for number in range(5):
        world.repo(f"ada/more{number}")
    for repo in world.repos.values():
        repo.manifests = trouble
    if trouble == "no such field":
        github.missing_fields = ("dependencyGraphManifests",)
    starter_issue(world, USED)
    clock.advance(days=7)
    bot.run()
    assert readings(github) == 1 + 2
    assert len(bot.picks) >= 8
    assert issues_in(bot.issues[0].body) == [(USED, "1")]
    assert "partial" not in bot.issues[0].body


@pytest.mark.parametrize(
    "fault", [faults.server_error, faults.hang_up, faults.went_wrong, faults.forbidden]
)
def test_nor_does_any_other_kind_of_failure(bot, github, world, fault):
    github.fail(fault, lambda call: call.operation == "Dependencies", times=None)
    starter_issue(world, repo_names("db")[0])
    bot.run()
    assert issues_in(bot.issues[0].body)
    assert "partial" not in bot.issues[0].body


def test_one_that_always_times_out_does_not_keep_the_others_out(bot, world):
    world.repo("ada/monorepo", pushed=days_ago(0), manifests="timeout")
    bot.sync()
    assert stored(bot) == {USED}
