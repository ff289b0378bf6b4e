"""What one cell means. Each parser takes its text, and refuses what it would have to guess."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache
from itertools import product

from bot.errors import UserError
from recommender.model import Kind

MOST_CHARACTERS = 1000
YEARS = range(1970, 2200)

_KINDS = {
    **dict.fromkeys(["star", "stars", "starred"], Kind.STAR),
    **dict.fromkeys(["watch", "watches", "watched"], Kind.WATCH),
    **dict.fromkeys(["contribution", "contributions", "contributed"], Kind.CONTRIBUTION),
}
_FLAGS = {
    **dict.fromkeys(["true", "t", "yes", "y", "1", "1.0"], 1),
    **dict.fromkeys(["false", "f", "no", "n", "0", "0.0"], 0),
}
_UNNAMED_LICENSES = {"noassertion", "other"}  # GitHub's words for one that it cannot identify
# Colour codes, control characters and halves of an emoji.
_NOT_TEXT = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_EXPONENT = re.compile(r"\d(?:\.\d{1,15})?[Ee]\+?0?\d")
# 1.000 may be one or a thousand, so a dot is followed by any number of zeros but three.
_COUNT = re.compile(r"\+?(\d{1,12}|[1-9]\d{0,2}(?:[,'\u2019\s]\d{3}){1,3})(?:[.,](?!000$)0+)?")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\.\d+)?|(\d{10})\d{3}")
_ISO_DAY = re.compile(r"\d{4}-?\d\d-?\d\d(?:$|T| \d\d:[\d:.+-]+$)")
_DAY_AND_TIME = re.compile(
    r"(?P<day>.+?)(?:[,\sT]+(?P<hour>\d\d?)(?P<rest>:\d\d[\d:.]*)\s*(?P<half>[AP]M)?"
    r"\s*(?:UTC|GMT|Z)?(?P<zone>[+-][\d:]+)?(?: UTC)?)?"
)
_DAY_FORMATS = [
    "%Y %m %d",
    "%y %m %d",
    *map(" ".join, product(["%d %m", "%m %d", "%d %b", "%b %d", "%d %B", "%B %d"], ["%Y", "%y"])),
]


def parse_text(text: str) -> str:
    if not text.isprintable():
        text = " ".join(_NOT_TEXT.sub(" ", text).split())
    return text[:MOST_CHARACTERS]


def parse_license(text: str) -> str:
    return "" if text.lower() in _UNNAMED_LICENSES else parse_text(text)


def parse_topics(text: str) -> str:
    """From `cli sqlite`, `cli, sqlite` or `["cli", "sqlite"]`. In a list, a space is a hyphen."""
    text = parse_text(text).lower()
    parts = re.split(r"[,;|\[\]'\"]", text)
    topics = ("-".join(part.split()) for part in parts) if len(parts) > 1 else text.split()
    return " ".join(dict.fromkeys(filter(None, topics)))


def parse_kind(text: str) -> int:
    if text.lower() not in _KINDS:
        raise UserError(f"{text[:80]!r} is not a kind. Write star, watch or contribution.")
    return _KINDS[text.lower()].value


def parse_flag(text: str) -> int:
    if text.lower() not in _FLAGS:
        raise UserError(f"{text[:80]!r} is neither yes nor no. Write true or false.")
    return _FLAGS[text.lower()]


def parse_visibility(text: str) -> int:
    """Whether it is hidden: GitHub also has "internal", and may add more."""
    return text.lower() != "public"


def parse_count(text: str) -> int:
    if match := _COUNT.fullmatch(text):
        return int(re.sub(r"\D", "", match[1]))
    if _EXPONENT.fullmatch(text) and float(text).is_integer():
        return int(float(text))
    raise UserError(f"{text[:80]!r} is not a plain whole number, 0 or more. Write it like 1234.")


def parse_moment(text: str) -> int:
    return int(_parse_time(text).timestamp())


def parse_day(text: str) -> int:
    return _parse_time(text).astimezone(UTC).toordinal()


def _parse_time(text: str) -> datetime:
    if unix := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1] or unix[2]), UTC)
    try:
        time = datetime.fromisoformat(text if _ISO_DAY.match(text) else _as_iso(text))
    except ValueError:
        time = None
    if time is None or time.year not in YEARS:
        raise UserError(f"{text[:80]!r} is not a date. Write it like 2027-01-31.")
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _as_iso(text: str) -> str:
    """A date as spreadsheets write them, such as 31/01/2027 4:05 PM, if it has only one reading."""
    parts = _DAY_AND_TIME.fullmatch(text[:80].upper())
    if not parts or not (days := _readings(parts["day"])):
        raise ValueError(text)
    if len(days) > 1:
        raise UserError(
            f"{text!r} could be {' or '.join(map(str, days))}. Write dates like 2027-01-31."
        )
    hour = int(parts["hour"] or 0)
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"] == "PM" else 0)
    return f"{days[0]}T{hour:02}{parts['rest'] or ''}{parts['zone'] or ''}"


@lru_cache(maxsize=10_000)
def _readings(day: str) -> list[date]:
    words = " ".join(re.findall(r"\w+", day))
    days = set()
    for layout in _DAY_FORMATS:
        with suppress(ValueError):
            days.add(datetime.strptime(words, layout).replace(tzinfo=UTC).date())
    return sorted(days)
