from datetime import date

import pytest

from bot.run.decide import TERMINAL, AlreadyMade, DigestDue, Paused, decide
from storage.digests import StoredDigest

TODAY, NEXT_MONTH = date(2027, 1, 12), date(2027, 2, 1)
LAST_WEEK = StoredDigest(1, "2027-W01", date(2027, 1, 5), None, {"github": ""})
POSTED = StoredDigest(2, "2027-W02", date(2027, 1, 11), None, {"github": ""})
PRINTED = StoredDigest(2, "2027-W02", date(2027, 1, 11), None, {TERMINAL: ""})


@pytest.mark.parametrize(
    ("past", "channels", "expected"),
    [
        ([], {"github"}, DigestDue("2027-W02")),
        ([LAST_WEEK], {"github"}, DigestDue("2027-W02")),
        ([POSTED], {"github"}, AlreadyMade(POSTED, is_owed=False)),
        ([POSTED], {"github", "mail"}, AlreadyMade(POSTED, is_owed=True)),
        ([PRINTED], set(), AlreadyMade(PRINTED, is_owed=False)),
        ([PRINTED], {"github"}, DigestDue("2027-W02.2")),
    ],
)
def test_one_digest_a_period(past, channels, expected):
    assert decide(TODAY, "week", past, channels, None, force=False) == expected


def test_a_pause_holds_unless_the_run_is_forced():
    assert decide(TODAY, "week", [], set(), NEXT_MONTH, force=False) == Paused(NEXT_MONTH)
    assert decide(TODAY, "week", [], set(), NEXT_MONTH, force=True) == DigestDue("2027-W02")
