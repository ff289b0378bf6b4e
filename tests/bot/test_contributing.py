"""The second section: issues that are really free, in projects that really take help."""

import pytest

from tests.fake_github.world import days_ago
from tests.harness import issues_in
from tests.town import repo_names, starter_issue

PROJECT, OTHER = repo_names("db")[:2]


def offered(bot):
    bot.run("--force")
    return [name for name, _ in issues_in(bot.issues[-1].body)]


def test_a_pick_links_without_a_backlink_and_states_its_facts(bot, github, world):
    starter_issue(world, PROJECT, labels=["Difficulty/1:Easy"])
    for merged in (True, True, False):
        world.pull(PROJECT, "outsider", merged=merged, hours_to_reply=30)
    world.pull(PROJECT, "maintainer", association="MEMBER")
    world.pull(PROJECT, "quiet-staff", from_fork=False)
    world.pull(PROJECT, world.user("updater", type="Bot").login)
    for _ in range(4):
        world.pull("elsewhere/lib", "ada")
    world.repo("elsewhere/lib").language = "Python"

    assert offered(bot) == [PROJECT]
    section = bot.issues[0].body.partition("### Worth an evening")[2]
    assert (
        f"**[{PROJECT}: Quoted newlines are dropped](https://redirect.github.com/{PROJECT}/issues/1)**"
        in section
    )
    assert "You have 4 merged Python pull requests." in section
    assert "nobody has claimed it" in section
    assert "3 of the last 4 outside pull requests were merged" in section
    assert "within 2 days" in section


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda w, i: i.assignees.append(w.user("someone")), id="assigned"),
        pytest.param(lambda w, i: w.comment(i, "someone", "Hi! Can I work on this?"), id="claimed"),
        pytest.param(lambda w, i: setattr(i, "closing_pull", "OPEN"), id="linked pull request"),
        pytest.param(
            lambda w, i: setattr(i, "mentioning_pull", "OPEN"), id="mentioning pull request"
        ),
        pytest.param(lambda w, i: setattr(i, "is_pull", True), id="is a pull request"),
        pytest.param(lambda w, i: setattr(i, "state", "closed"), id="closed"),
        pytest.param(lambda w, i: setattr(i, "updated", days_ago(400)), id="abandoned"),
        pytest.param(lambda w, i: i.labels.append("NeedInfo"), id="excluded label"),
        pytest.param(lambda w, i: setattr(w.repo(PROJECT), "archived", True), id="archived"),
        pytest.param(
            lambda w, i: setattr(w.repo(PROJECT), "pull_policy", None), id="no pull requests"
        ),
        pytest.param(
            lambda w, i: setattr(w.repo(PROJECT), "pull_policy", "COLLABORATORS_ONLY"),
            id="no outsiders",
        ),
        pytest.param(
            lambda w, i: setattr(w.repo(PROJECT), "topics", ("crypto",)), id="muted topic"
        ),
    ],
)
def test_what_is_not_really_on_offer_is_dropped(bot, world, spoil):
    bot.configure('issues.exclude_labels = ["needinfo"]')
    bot.sync()
    bot("feedback", "--user", "ada", "mute", "topic:crypto")
    starter_issue(world, OTHER, closing_pull="CLOSED")
    spoil(world, starter_issue(world, PROJECT))
    assert offered(bot) == [OTHER]


def test_an_issue_is_offered_once_even_if_the_database_is_lost(bot, world):
    starter_issue(world, PROJECT)
    assert offered(bot) == [PROJECT]
    bot.lose_database()
    assert offered(bot) == []
    starter_issue(world, PROJECT, "Another")
    assert offered(bot) == [PROJECT]


def test_not_for_me_on_an_issue_rules_out_its_project(bot, world):
    starter_issue(world, PROJECT)
    starter_issue(world, PROJECT, "Another")
    offered(bot)
    bot.issues[0].tick(world.user("ada"), f"{PROJECT}/issues", "Not for me")
    assert offered(bot) == []


def test_a_project_that_knows_the_reader_counts_but_their_own_does_not(bot, world):
    world.pull("friends/lib", "ada")
    starter_issue(world, "friends/lib")
    starter_issue(world, "ada/own")
    assert offered(bot) == ["friends/lib"]


def test_it_takes_at_most_twenty_requests(bot, github, world):
    for name in repo_names("db") + repo_names("tui"):
        world.comment(starter_issue(world, name), "someone", "/assign")
    for name in repo_names("db")[::4]:
        starter_issue(world, name)
    assert len(offered(bot)) == 3
    assert (
        len([c for c in github.calls if c.operation in ("Project", "Issues", "ClosedPulls")]) <= 20
    )


def test_an_older_enterprise_server_gets_no_backlinks_either(bot, github, world):
    github.missing_fields = ("pullRequestCreationPolicy",)
    bot.env = {"GITHUB_SERVER_URL": "https://git.example.com"}
    starter_issue(world, PROJECT)
    bot.run()
    assert f"(https://git.example.com/{PROJECT}/issues)** `#1`" in bot.issues[0].body
