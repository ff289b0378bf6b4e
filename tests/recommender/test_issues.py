from datetime import date, timedelta

import pytest

from recommender.issues.choice import (
    Issue,
    IssuePreferences,
    OutsidePull,
    Project,
    choose,
    is_inviting,
    is_open_to_all,
)
from recommender.model import Pick, Repo

TODAY = date(2027, 1, 5)
DEFAULTS = IssuePreferences()


def issue(*labels, number=1, comments=()):
    return Issue(number, "A title", labels or ("good first issue",), TODAY, tuple(comments))


def project(name, *issues, place=0, language="Go", pulls=()):
    return Project(Pick(Repo(name, language=language), 1, ()), place, issues or [issue()], pulls)


@pytest.mark.parametrize(
    "label",
    [
        "good first issue",
        "Good-First-Issue",
        "good first issue :+1:",
        "first-timers-only",
        "E-easy",
        "difficulty/beginner",
        "🙋 Help Wanted",
        "status: help_wanted",
        "up-for-grabs",
        "low hanging fruit",
        "PRs welcome",
    ],
)
def test_inviting_labels(label):
    assert is_inviting(label, DEFAULTS)


@pytest.mark.parametrize(
    "label", ["bug", "not easy", "integration/kickstarter", "helper", "needs-triage"]
)
def test_other_labels_invite_only_if_asked_for(label):
    assert not is_inviting(label, DEFAULTS)
    assert is_inviting(label, IssuePreferences(labels=(label.upper(),)))


@pytest.mark.parametrize(
    "comment",
    [
        "I'd like to work on this",
        "I\u2019ll take it!",
        "Hey, can I pick this up?",
        "Could you please assign this to me",
        "/assign",
        "take",
        "@helper-bot claim",
        "Working on it.",
        "I will open a PR soon",
        "I can do this one",
        "I'm on it!",
        "Since they are no longer working on this, can I take it?",
        "Please unassign him and assign it to me",
        "我来试试",
    ],
)
def test_a_recent_claim_takes_an_issue(comment):
    thanks = (TODAY, "Sure, go ahead")
    assert not is_open_to_all(issue(comments=[(TODAY, comment), thanks]), DEFAULTS, TODAY)
    assert is_open_to_all(issue(comments=[(TODAY - timedelta(200), comment)]), DEFAULTS, TODAY)


@pytest.mark.parametrize(
    "comment", ["Same here on 3.12", "This takes ages to load", "PRs are welcome"]
)
def test_other_comments_do_not(comment):
    assert is_open_to_all(issue(comments=[(TODAY, comment)]), DEFAULTS, TODAY)


def test_a_claim_can_be_given_up():
    comments = [(TODAY, "I'll take it"), (TODAY, "Sorry, I am no longer working on this")]
    assert is_open_to_all(issue(comments=comments), DEFAULTS, TODAY)


@pytest.mark.parametrize("label", ["📍 Assigned", "Status-In progress", "blocked"])
def test_labels_that_say_it_is_not_free(label):
    assert not is_open_to_all(issue("help wanted", label), DEFAULTS, TODAY)


def first(projects, merged=None):
    return choose(projects, merged or {}, DEFAULTS, TODAY)[0]


@pytest.mark.parametrize(
    "worse",
    [
        {"pulls": [OutsidePull(False, 2)] * 8},
        {"pulls": [OutsidePull(True, 900)] * 8},
        {"place": 20},
        {"language": "PHP"},
    ],
)
def test_fit_welcome_speed_and_language_each_count(worse):
    good = {"pulls": [OutsidePull(True, 2)] * 8}
    projects = [project("a/worse", **good | worse), project("a/good", **good)]
    assert first(projects, {"Go": 3}).project.pick.repo.name == "a/good"


@pytest.mark.parametrize(("merged", "number"), [(1, 1), (30, 2)])
def test_the_issue_suits_the_readers_level(merged, number):
    both = project("a/b", issue("good first issue", number=1), issue("help wanted", number=2))
    assert first([both], {"Go": merged}).issue.number == number


def test_silence_is_reported_as_silence():
    silent = project("a/b", pulls=[OutsidePull(False, None)] * 3)
    assert (
        first([silent]).reasons[-1].text
        == "0 of the last 3 outside pull requests were merged; half or more got no reply."
    )
