"""From whatever a run raised, to what the page and the log say and when it is tried again."""

import traceback
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from bot import clock
from bot.daemon.backoff import Cause, Problem
from bot.errors import UserError
from bot.github.errors import BadTokenError, NoTokenError, StoppedError
from bot.run.job import RunReport
from storage.errors import StorageError

RESTART = "Restart the daemon with one."
TRIES_TO_COMPLETE = 4


def problem_of(error: Exception, limits: Mapping[str, float]) -> Problem:
    """`limits` says when each of GitHub's rate limits lifts."""
    if not isinstance(error, UserError | StorageError):
        # Not the error's own text, which might quote a token.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}, line {frame.lineno}"
        return Problem(f"nextstar has a bug: {type(error).__name__} in {place}. Please report it.")
    if isinstance(error, BadTokenError) and error.source.endswith("_TOKEN"):  # a variable
        return Problem(f"{error} Then restart the daemon with it.", Cause.TOKEN)
    if isinstance(error, NoTokenError):
        return Problem(f"Nothing can be posted without a GitHub token. {RESTART}", Cause.TOKEN)
    if lifts_at := limit_lifts_at(limits):
        return Problem(str(error), Cause.RATE_LIMIT, lifts_at)
    return Problem(str(error), Cause.OUTAGE if isinstance(error, StoppedError) else Cause.OTHER)


def thinness(
    report: RunReport, tries: int, next_slot: datetime, limits: Mapping[str, float]
) -> Problem:
    """When to complete a thin digest. After some tries it waits for the next scheduled run."""
    if not report.has_token:
        why = f"This digest is a small preview, made without a GitHub token. {RESTART}"
        return Problem(why, Cause.THIN, next_slot)
    retry_at = next_slot if tries >= TRIES_TO_COMPLETE else limit_lifts_at(limits)
    return Problem("This digest is incomplete: too little could be read.", Cause.THIN, retry_at)


def limit_lifts_at(limits: Mapping[str, float]) -> datetime | None:
    """None if no limit holds. That of search lasts a minute, and stops no run."""
    latest = max((until for name, until in limits.items() if name != "search"), default=0)
    lifts_at = datetime.fromtimestamp(latest, UTC)
    return lifts_at if lifts_at > clock.now() else None
