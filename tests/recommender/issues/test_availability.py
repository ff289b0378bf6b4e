"""Really free, really wanted."""

from datetime import timedelta

import pytest

from recommender.issues.labels import is_inviting
from recommender.issues.model import LinkedPull, Obstacle
from recommender.issues.text import excerpt
from recommender.reader import IssuePreferences
from tests.recommender.issues.threads import TODAY, issue, mistakes, post, threads, verdict

# Reported speech, and a question that hints at its answer, are beyond the rules.
KNOWN_MISSES = [
    "max 6: @ann said at the meetup that she would do this one.",
    "ann 30: Isn't this covered by the change that went in last week?",
]


def ago(days):
    return TODAY - timedelta(days)


def test_each_labelled_thread_gets_its_verdict():
    cases = list(threads("threads-tuning.txt"))
    assert len(cases) > 400
    assert [text for text, one, expected in cases if verdict(one) != expected] == KNOWN_MISSES


def test_threads_that_the_rules_were_not_tuned_on_fare_no_worse_than_the_docs_say():
    through, unavailable, lost, free = mistakes("threads-held-out.txt")
    assert len(through) / unavailable <= 11 / 63
    assert len(lost) / free <= 2 / 49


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
    assert is_inviting(label, IssuePreferences())


@pytest.mark.parametrize(
    "label",
    [
        "bug",
        "not easy",
        "integration/kickstarter",
        "helper",
        "needs-triage",
        "good first issue candidate",
        "not a good first issue",
        "GSSoC26",
    ],
)
def test_other_labels_invite_only_if_asked_for(label):
    assert not is_inviting(label, IssuePreferences())
    assert is_inviting(label, IssuePreferences(labels=(label.upper(),)))
    assert verdict(issue(label), labels=(label.upper(),)) is None


@pytest.mark.parametrize(
    ("state", "days_ago", "closes", "expected"),
    [
        ("MERGED", 300, True, Obstacle.FIXED),
        ("MERGED", 5, False, Obstacle.FIXED),
        pytest.param("MERGED", 201, False, None, id="the change that it follows up on"),
        ("OPEN", 5, False, Obstacle.TAKEN),
        ("CLOSED", 5, True, None),
    ],
)
def test_linked_pull_requests(state, days_ago, closes, expected):
    assert verdict(issue(pulls=(LinkedPull(state, ago(days_ago), closes),))) == expected


@pytest.mark.parametrize(
    ("dropped_out", "expected"),
    [({"ann": ago(3)}, None), ({"ann": ago(30)}, Obstacle.TAKEN), ({"bob": TODAY}, Obstacle.TAKEN)],
)
def test_a_claim_ends_when_its_maker_later_drops_out(dropped_out, expected):
    claimed = issue(comments=(post("ann", 20, "/assign"),), dropped_out=dropped_out)
    assert verdict(claimed) == expected


@pytest.mark.parametrize("title", ["[EPIC] Plugins", "Umbrella: docs", "Tracking issue: async"])
def test_what_is_no_single_task_is_not_offered(title):
    assert verdict(issue(title=title)) == Obstacle.UNWANTED
    assert verdict(issue(title="Tracking pixels are not blocked: why?")) is None


def test_a_tag_in_the_title_can_keep_an_issue_for_a_programme():
    assert verdict(issue(title="[LFX 2027] Add a parser")) == Obstacle.FOR_OTHERS
    assert verdict(issue(title="GSoC: add a parser")) == Obstacle.FOR_OTHERS
    assert verdict(issue(title="Fix the link to the page on GSoC")) is None
    assert verdict(issue("gsoc", title="GSoC: add a parser"), labels=("GSoC",)) is None


@pytest.mark.parametrize(
    "one",
    [
        issue("first-timers-only"),
        issue(opening=post("max", 9, "This issue is reserved for first-time contributors.")),
    ],
)
def test_what_is_for_first_timers_goes_to_them_alone(one):
    assert verdict(one) is None
    assert verdict(one, has_contributed=True) == Obstacle.FOR_OTHERS
    assert verdict(one, has_contributed=True, level="beginner") is None


MANY_LABELS = ("good first issue", "help wanted", "easy", "community", "hacktoberfest")


@pytest.mark.parametrize(
    ("title", "author", "labels", "total", "expected"),
    [
        ("Add proverb number {}", "farmbot", (), 3, Obstacle.MASS_PRODUCED),
        ("Add proverb number {}", "max", MANY_LABELS, 3, Obstacle.MASS_PRODUCED),
        ("Add proverb number {}", "max", (), 40, Obstacle.MASS_PRODUCED),
        ("Add your name to page {}", "max", (), 3, Obstacle.MASS_PRODUCED),
        ("Port the tests, part {}", "max", (), 3, None),
        ("Translate chapter{}.md into Welsh", "max", MANY_LABELS, 40, None),
    ],
)
def test_a_series_is_told_from_a_job_in_parts(title, author, labels, total, expected):
    opening = post(author, 1, "")
    series = [issue(*labels, number=n, title=title.format(n), opening=opening) for n in range(3)]
    assert verdict(*series, starter_issues=total) == expected
    assert verdict(issue(*labels, number=9, opening=opening), *series, starter_issues=total) is None


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Joining two files drops\r\nquoted newlines.", "Joining two files drops quoted newlines."),
        (
            "<!-- Thanks! Fill in all of this -->\n### Checks\n\n- [x] I have searched the issues"
            "\n\n**Describe the bug**\nThe `--dry-run` flag [writes](https://x.test) to **disk**.",
            "The --dry-run flag writes to disk.",
        ),
        (
            "OS: Debian 12\nVersion: 3.1\n\nIt hangs when the list is empty.",
            "It hangs when the list is empty.",
        ),
        ("```\nTraceback with a lot of words in it\n```\n![a screenshot of it all](x.png)", ""),
        ("列表为空的时候程序会一直卡住", "列表为空的时候程序会一直卡住"),
        ("word " * 100, "word " * 31 + "word…"),
        ("卡住" * 200, "卡住" * 79 + "卡…"),
        ("", ""),
    ],
)
def test_the_excerpt_is_the_first_prose(body, expected):
    assert excerpt(body) == expected
