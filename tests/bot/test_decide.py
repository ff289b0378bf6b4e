from datetime import date

import pytest

from bot.run.decide import TERMINAL, AlreadyMade, DigestDue, Paused, decide
from storage.digests import StoredDigest

TODAY, NEXT_MONTH = date(2027, 1, 12), date(2027, 2, 1)
LAST_WEEK = StoredDigest(1, "2027-W01", date(2027, 1, 5), None)
THIS_WEEK = StoredDigest(2, "2027-W02", date(2027, 1, 11), None)


@pytest.mark.parametrize(
    ("sent", "channels", "expected"),
    [
        ({}, {"github"}, DigestDue("2027-W02")),
        ({LAST_WEEK: {"github"}}, {"github"}, DigestDue("2027-W02")),
        ({THIS_WEEK: {"github"}}, {"github"}, AlreadyMade(THIS_WEEK, is_owed=False)),
        ({THIS_WEEK: {"github"}}, {"github", "mail"}, AlreadyMade(THIS_WEEK, is_owed=True)),
        ({THIS_WEEK: {TERMINAL}}, set(), AlreadyMade(THIS_WEEK, is_owed=False)),
        ({THIS_WEEK: {TERMINAL}}, {"github"}, DigestDue("2027-W02.2")),
    ],
)
def test_one_digest_a_period(sent, channels, expected):
    assert decide(TODAY, "week", sent, channels, None, force=False) == expected


def test_a_pause_holds_unless_the_run_is_forced():
    assert decide(TODAY, "week", {}, set(), NEXT_MONTH, force=False) == Paused(NEXT_MONTH)
    assert decide(TODAY, "week", {}, set(), NEXT_MONTH, force=True) == DigestDue("2027-W02")
