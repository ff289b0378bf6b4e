from datetime import UTC, datetime

import pytest

from bot.errors import UserError
from bot.importing import dates, values


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026-03-04", "2026-03-04 00:00"),
        ("20260304", "2026-03-04 00:00"),
        ("2026/3/4", "2026-03-04 00:00"),
        ("4 March 2026", "2026-03-04 00:00"),
        ("Oct 4, 2026", "2026-10-04 00:00"),
        ("04/04/2026", "2026-04-04 00:00"),
        ("24.03.2026 9:05", "2026-03-24 09:05"),
        ("3/24/2026 12:05:00 AM", "2026-03-24 00:05"),
        ("3/24/2026 4:05 pm", "2026-03-24 16:05"),
        ("2026-03-04 10:15:00 UTC", "2026-03-04 10:15"),
        ("2026-03-04 10:15:00 +0200", "2026-03-04 08:15"),
        ("2026-03-04T10:15:00.250+02:00", "2026-03-04 08:15"),
        ("1798761600", "2027-01-01 00:00"),
        ("1798761600000", "2027-01-01 00:00"),
    ],
)
def test_a_date_with_one_reading_is_understood(text, expected):
    assert (
        dates.parse_moment(text) == datetime.fromisoformat(expected).replace(tzinfo=UTC).timestamp()
    )


@pytest.mark.parametrize("text", ["04/03/2026", "4.3.2026 10:00", "24/03/26"])
def test_a_date_with_two_readings_is_not_guessed(text):
    with pytest.raises(UserError, match=r"could be 20.* or 2026-"):
        dates.parse_moment(text)


@pytest.mark.parametrize("text", ["46085", "2026", "2026-02-30", "0001-01-01", "3/24/2026 25:00"])
def test_what_is_no_date_is_refused(text):
    with pytest.raises(UserError, match="is not a date"):
        dates.parse_day(text)


@pytest.mark.parametrize("text", ["1200", "1,200", "1\u202f200", "1200.0", "1,200.00", "1.2E+03"])
def test_a_count_may_be_formatted(text):
    assert values.parse_count(text) == 1200


@pytest.mark.parametrize("text", ["1.200", "1.000", "1,2", "1.2k", "-3", "inf", "9" * 30])
def test_a_doubtful_count_is_refused(text):
    with pytest.raises(UserError, match="whole number"):
        values.parse_count(text)


@pytest.mark.parametrize("text", ["CLI job-queue", "cli; Job Queue; cli", "['cli', 'job-queue']"])
def test_topics_become_lower_case_words(text):
    assert values.parse_topics(text) == "cli job-queue"


def test_a_licence_that_github_could_not_name_is_unknown():
    assert values.parse_license("NOASSERTION") == ""
