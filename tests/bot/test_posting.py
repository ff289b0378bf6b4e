"""Exactly one post, where it belongs, that troubles nobody else."""

import json

import pytest

from tests.fake_github import faults
from tests.harness import issues_in, picks_in
from tests.town import fans, repo_names, starter_issue


def creates_issue(call):
    return call.method == "POST" and call.path.endswith("/issues")


def creates_comment(call):
    return call.method == "POST" and call.path.endswith("/comments")


def open_issues(bot):
    return [issue.number for issue in bot.issues if issue.state == "open"]


@pytest.fixture
def brief(bot):
    bot.configure("picks = 1\nwildcard = false\nissues.picks = 0")


@pytest.mark.parametrize(
    "fault", [faults.bad_gateway_after_the_work, faults.bad_gateway, faults.hang_up_after_the_work]
)
def test_an_unclear_answer_to_the_post_gives_one_issue(bot, github, fault):
    github.fail(fault, creates_issue)
    bot.run()
    assert len(bot.issues) == 1


def test_a_post_that_cannot_be_confirmed_is_found_by_the_next_run(bot, github):
    github.fail(faults.bad_gateway_after_the_work, creates_issue)
    github.fail(faults.server_error, lambda call: bot.issues, times=None)
    bot.run_fails()
    github.recover()
    bot.run()
    assert len(bot.issues) == 1
    assert not set(bot.picks) & set(bot.recommended())


def test_a_lost_database_does_not_cause_a_second_digest(bot):
    bot.has_run()
    bot.lose_database()
    bot.run()
    assert len(bot.issues) == 1


@pytest.mark.usefixtures("brief")
def test_many_runs_and_a_retry_leave_one_open_issue(bot, github, clock):
    for week in range(12):
        if week == 5:
            github.fail(faults.bad_gateway_after_the_work, creates_issue)
            github.fail(faults.bad_gateway, lambda call: call.method == "PATCH")
        bot.run()
        clock.advance(days=7)
    assert open_issues(bot) == [12]
    assert len({picks_in(issue.body)[0] for issue in bot.issues}) == 12


def test_a_digest_that_was_closed_or_reopened_by_hand_is_left_alone(bot, github):
    bot.run()
    bot.issues[0].state = "closed"
    bot.run("--force")
    assert not [call for call in github.calls if call.method == "PATCH"]

    bot.issues[0].state, bot.issues[0].state_reason = "open", "reopened"
    bot.run("--force")
    assert open_issues(bot) == [1, 3]


def test_nothing_new_means_no_post(bot, world):
    world.star("ada", *(name for scene in ("db", "tui", "coin") for name in repo_names(scene)))
    assert "Nothing new" in bot.run().stderr
    assert not bot.issues


def test_a_long_digest_is_cut_between_picks_and_the_rest_come_later(bot, world):
    for number in range(300):
        name = f"wordy/project-{number}"
        world.repo(name, description=f"数据库 storage engine {number} " * 20, topics=("sqlite",))
        world.star(fans("db")[number % 3], name)
    bot.configure("picks = 300")
    printed = json.loads(bot.run("--format", "jsonl").stdout)["picks"]

    body = bot.issues[0].body
    assert len(printed) >= 300
    assert f"{len(printed) - len(bot.picks)} more picks did not fit" in body
    assert 60_000 < len(body.encode()) <= 65_536
    assert (
        body.count("- [ ] Not for me")
        == len(bot.picks)
        == len(bot.sql("select * from suggestions"))
    )


def test_a_renamed_repository_still_gets_its_digest(bot, world):
    world.rename("ada/digest", "ada/inbox")
    bot.run()
    assert len(world.repo("ada/inbox").issues) == 1


def test_it_writes_to_the_chosen_repository_alone(bot, github, world):
    bot.run()
    world.comment(bot.issues[0], "ada", "/nextstar help")
    bot.run("--force")
    assert all(call.path.startswith("/repos/ada/digest/") for call in github.calls if call.is_write)
    assert not [call for call in github.calls if "mutation" in call.query]


def test_it_says_when_the_reader_will_not_be_notified(bot, world):
    world.repo("ada/digest").assignable = False
    assert "could not be assigned" in bot.run().stderr
    bot.token = world.token("classic", "ada")
    assert "does not notify you of what your own token posts" in bot.run("--force").stderr


def test_digests_are_found_in_a_busy_repository(bot, github, world, clock):
    bot.run()
    clock.advance(hours=1)
    for _ in range(700):
        world.issue("ada/digest", "someone", body="Something else")
    bot.lose_database()
    github.calls.clear()
    bot.run()
    assert not [call for call in github.calls if call.is_write]
    assert len([call for call in github.calls if call.path.endswith("/issues")]) <= 4


def test_a_team_shares_a_repository(bot, world):
    bot.has_run()
    bot("run", "--user", "db-fan0", "--repo", "ada/digest")
    bot.run("--force")
    assert [(issue.assignees[0].login, issue.state) for issue in bot.issues] == [
        ("ada", "closed"),
        ("db-fan0", "open"),
        ("ada", "open"),
    ]


class TestStandingIssue:
    @pytest.fixture(autouse=True)
    def _comments(self, bot):
        bot.configure('deliver.github = "comment"')

    def test_digests_are_comments_on_one_issue(self, bot, clock):
        bot.has_run()
        bot.lose_database()
        bot.run()
        clock.advance(days=7)
        bot.run()
        [issue] = bot.issues
        first, second = (set(picks_in(comment.body)) for comment in issue.comments)
        assert first
        assert second
        assert not first & second

    def test_an_unclear_answer_gives_one_issue_and_one_comment(self, bot, github):
        github.fail(faults.bad_gateway_after_the_work, creates_issue)
        github.fail(faults.bad_gateway_after_the_work, creates_comment)
        bot.run()
        assert [len(issue.comments) for issue in bot.issues] == [1]

    def test_once_closed_it_stays_closed(self, bot):
        bot.has_run()
        bot.issues[0].state = "closed"
        bot.run("--force")
        assert [(issue.state, len(issue.comments)) for issue in bot.issues] == [("closed", 2)]

    @pytest.mark.parametrize("end", ["locked", "deleted"])
    def test_a_new_one_is_opened_when_it_takes_no_more(self, bot, world, end):
        bot.has_run()
        world.issue("ada/digest", "someone")
        if end == "locked":
            bot.issues[0].locked = True
        else:
            del bot.issues[0]
        bot.run("--force")
        assert picks_in(bot.issues[-1].comments[0].body)

    def test_ticks_are_read_past_the_first_page_of_comments(self, bot, world):
        bot.has_run()
        for _ in range(120):
            world.comment(bot.issues[0], "someone", "chatter")
        bot.run("--force")
        digest = bot.issues[0].comments[-1]
        digest.tick(world.user("ada"), pick := picks_in(digest.body)[0], "Not for me")
        bot.answer()
        assert pick in bot("feedback", "--user", "ada").stdout


def test_a_late_post_leaves_out_what_has_changed_meanwhile(bot, world):
    bot.configure(f'deliver.markdown = "{bot.folder}/digest.md"')
    bot("run", "--user", "ada")
    starred, hidden, muted, archived, *rest = picks_in((bot.folder / "digest.md").read_text())
    world.star("ada", starred)
    world.repo(hidden).private = True
    bot("feedback", "--user", "ada", "mute", muted)
    world.repo(archived).archived = True
    bot.run()
    assert bot.picks == rest


@pytest.mark.parametrize("github_says", [True, False])
def test_a_late_post_leaves_out_an_issue_that_was_claimed(bot, github, world, github_says):
    claimed, free = repo_names("db")[:2]
    issue, _ = starter_issue(world, claimed), starter_issue(world, free)
    bot.configure(f'deliver.markdown = "{bot.folder}/digest.md"')
    bot("run", "--user", "ada")
    world.comment(issue, "quick", "I'll take this one.")
    if not github_says:
        github.fail(faults.forbidden, lambda call: call.operation == "Issues", times=None)
    bot.run()
    offered = [free] if github_says else [claimed, free]
    assert sorted(issues_in(bot.issues[0].body)) == [(name, "1") for name in offered]


def test_after_a_try_at_the_terminal_the_first_post_is_what_a_dry_run_shows(bot):
    bot("run", "--user", "ada")
    bot("feedback", "--user", "ada", "mute", "topic:sqlite")
    shown = picks_in(bot.run("--dry-run", "--format", "markdown").stdout)
    bot.run()
    bot.run()
    assert len(bot.issues) == 1
    assert bot.picks == shown
    assert len(shown) >= 8
