"""Which of the free issues are offered."""

import pytest

from recommender.issues.choice import Experience, choose
from recommender.issues.model import OutsidePull
from recommender.reader import IssuePreferences
from tests.recommender.issues.threads import TODAY, issue, post, project

GOOD = {"pulls": [OutsidePull(True, 2)] * 8}


def first(projects, merged=None, written=()):
    return choose(projects, Experience(merged or {}, written), IssuePreferences(), TODAY)[0]


@pytest.mark.parametrize(
    "worse",
    [
        {"pulls": [OutsidePull(False, 2)] * 8},
        {"pulls": [OutsidePull(True, 900)] * 8},
        {"place": 20},
        {"language": "PHP"},
        {"turns": (4,)},
    ],
)
def test_fit_welcome_speed_language_and_turns_each_count(worse):
    projects = [project("a/worse", **GOOD | worse), project("a/good", **GOOD)]
    assert first(projects, {"Go": 3}).project.name == "a/good"


def test_a_dependency_leads_though_little_else_speaks_for_it():
    used = project("a/used", used=True, place=20, language="PHP")
    assert first([project("a/good", **GOOD), used], {"Go": 3}).project.name == "a/used"


def test_a_language_of_the_readers_own_repositories_counts():
    pick = first([project("a/other", language="PHP"), project("a/go", place=1)], written=["Go"])
    assert pick.reasons[0].text == "You write Go."


@pytest.mark.parametrize(("merged", "number"), [(1, 1), (30, 2)])
def test_the_issue_suits_the_readers_level(merged, number):
    both = project("a/b", issue("good first issue", number=1), issue("help wanted", number=2))
    assert first([both], {"Go": merged}).issue.number == number


def test_a_quiet_issue_goes_before_one_that_an_outsider_may_have_claimed():
    doubtful = issue(number=1, comments=(post("ann", 2, "Ik pak deze op."),))
    quiet = issue(number=2, updated=TODAY.replace(year=2026, month=7))
    assert first([project("a/b", doubtful, quiet)]).issue.number == 2


def test_silence_is_reported_as_silence():
    silent = project("a/b", pulls=[OutsidePull(False, None)] * 3)
    assert (
        first([silent]).reasons[-1].text
        == "0 of the last 3 outside pull requests were merged; half or more got no reply."
    )
