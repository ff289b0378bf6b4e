import re

import pytest

from tests.fake_github import faults
from tests.harness import DIGESTS
from tests.town import repo_names, starter_issue


def examined(bot, *words, fit=True):
    """Each check's line, as in "ok Read 5 follows."."""
    before = len(bot.github.calls)
    result = bot.attempt("doctor", *(words or ("--user", "ada", "--repo", DIGESTS)))
    assert result.exit_code == (0 if fit else 1), result.output
    assert not [call for call in bot.github.calls[before:] if call.is_write]
    assert "made-up-secret" not in result.output
    rows = re.findall(r"^(ok|\?|warn|FAIL) +(.{21})(.*(?:\n .*)*)", result.stdout, re.MULTILINE)
    return {check.strip(): " ".join([state, *text.split()]) for state, check, text in rows}


def test_a_good_set_up(bot, github, world):
    starter_issue(world, repo_names("db")[0])
    found = examined(bot)
    assert not [line for line in found.values() if line.startswith(("warn", "FAIL"))]
    assert found["Your stars"] == "ok ada has 8 stars; the newest 8 were read."
    assert found["Other people's stars"] == "ok Read 96 stars of 6 neighbours in 1 request."
    assert "1 starter issue and 1 outside pull request" in found["Issues to take on"]
    assert f"made {len(github.calls)} requests. The next run makes at most 300" in found["Cost"]
    assert not bot.db.exists()


def test_after_a_run(bot):
    bot.has_run()
    stored = bot.stored_bytes()
    found = examined(bot)
    assert "Last run 2027-01-05 09:30 UTC: delivered" in found["Database"]
    assert found["Ticks"].startswith("ok")
    assert "at most 100" in found["Cost"]
    assert bot.stored_bytes() == stored


@pytest.mark.parametrize("style", ["issue", "comment"])
def test_a_schedule_that_was_turned_off_and_the_last_digest_are_shown(bot, world, clock, style):
    """ietf-github-services/activity-summary#48"""
    home = world.repo(DIGESTS)
    home.private, home.workflows[".github/workflows/nextstar.yml"] = False, "active"
    bot.configure(f'deliver.github = "{style}"')
    bot.run()
    bot.lose_database()
    assert re.match("ok .* after 60 days", examined(bot)["Schedule"])
    clock.advance(days=70)
    home.workflows[".github/workflows/nextstar.yml"] = "disabled_inactivity"
    found = examined(bot)
    assert re.match("warn .*disabled_inactivity.*Enable workflow", found["Schedule"])
    assert re.match("warn .*public.*The last digest is of 2027-01-05", found["Repository"])


@pytest.mark.parametrize(
    ("kind", "named", "posting", "notified"),
    [
        ("actions", "A workflow's", "?", "ok"),
        ("app", "an App's", "?", "ok"),
        ("classic", "A classic", "ok", "warn"),
        ("fine-grained", "A fine-grained", "?", "warn"),
    ],
)
def test_each_kind_of_token(bot, world, kind, named, posting, notified):
    bot.token = world.token(kind, "ada")
    found = examined(bot)
    assert named in found["Sign-in"]
    assert [found[s].split()[0] for s in ("Posting", "Notifications")] == [posting, notified]


def test_it_does_not_vouch_for_a_permission_that_it_cannot_see(bot, world):
    bot.token = world.token("actions", may_write=False)
    said = bot("doctor", "--user", "ada", "--repo", DIGESTS).stdout
    assert re.search("Could not be tried: .*Posting", said.splitlines()[-1])


def test_it_checks_the_owner_of_the_token_unless_told(bot, world):
    assert "--user LOGIN" in bot.fails("doctor")
    bot.token = world.token("classic", "ada")
    assert "ada has 8 stars" in bot("doctor").stdout


def test_without_a_token(bot):
    bot.token = ""
    found = examined(bot, "--user", "ada")
    assert "gh auth login" in found["Sign-in"]
    assert "at most 55" in found["Cost"]


def graphql(operation):
    return lambda call: call.operation == operation


def refuse(github, when, fault=faults.forbidden):
    github.fail(fault, when, times=None)


def hide_stars(github, how, *apis):
    github.star_access = lambda user, api: how if api in apis and user.login != "ada" else "open"


def private_profile_in_public(bot, world):
    world.user("ada").private_profile, world.repo(DIGESTS).private = True, False
    bot.token = world.token("classic", "ada")


FAILURES = {
    "rejected the token": lambda bot, world: setattr(bot, "token", "ghp_revoked"),
    "needs a token": lambda bot, world: setattr(bot, "token", ""),
    "lacks the repo scope": lambda bot, world: setattr(
        bot, "token", world.token("classic", "ada", may_write=False)
    ),
    "Cannot see ada/digest": lambda bot, world: world.delete(DIGESTS),
    "is archived": lambda bot, world: setattr(world.repo(DIGESTS), "archived", True),
    "issues: write": lambda bot, world: refuse(bot.github, lambda c: c.path.endswith("/issues")),
    "would reveal their stars": private_profile_in_public,
    "$CHAT is not set": lambda bot, world: bot.configure('deliver.notify = ["$CHAT"]'),
    "Check [deliver]": lambda bot, world: bot.configure(f"deliver.html = '{__file__}/a.html'"),
    "not a database": lambda bot, world: bot.db.write_text("My diary\n" * 100),
    "Cannot make": lambda bot, world: bot.env.update(NEXTSTAR_DB=f"{__file__}/nextstar.db"),
}


@pytest.mark.parametrize("message", FAILURES)
def test_it_fails_when_a_run_does(bot, world, message):
    FAILURES[message](bot, world)
    failures = [line for line in examined(bot, fit=False).values() if line.startswith("FAIL")]
    assert [message in line for line in failures] == [True]
    bot.run_fails()


WARNINGS = {
    "read one by one": lambda github: hide_stars(github, "forbidden", "graphql"),
    "come from search": lambda github: hide_stars(github, "forbidden", "graphql", "rest"),
    "a personal token would": lambda github: hide_stars(github, "empty", "graphql", "rest"),
    "GraphQL refused it": lambda github: refuse(github, lambda call: call.operation),
    "neighbours alone": lambda github: refuse(github, graphql("Search"), faults.resource_limit),
    "shows no stars": lambda github: setattr(github.world.user("ada"), "private_profile", True),
    "cannot be assigned": lambda github: setattr(github.world.repo(DIGESTS), "assignable", False),
    "may be partial": lambda github: setattr(github, "quota", 200),
}


@pytest.mark.parametrize("message", WARNINGS)
def test_it_only_warns_of_what_a_run_survives(bot, github, message):
    WARNINGS[message](github)
    warnings = [line for line in examined(bot).values() if line.startswith("warn")]
    assert message.lower() in " ".join(warnings).lower()
    bot.run()


def test_an_edit_history_that_is_closed(bot, github):
    bot.has_run()
    refuse(github, graphql("Revisions"), faults.first_item_forbidden)
    assert examined(bot)["Ticks"].startswith("warn")


@pytest.mark.parametrize("fault", faults.ALL)
def test_no_fault_makes_it_crash(bot, github, fault):
    refuse(github, lambda call: call.number > 2 and call.number % 2, fault)
    result = bot.attempt("doctor", "--user", "ada", "--repo", DIGESTS)
    assert re.search("A run would fail|Nothing found stops a run", result.output)
