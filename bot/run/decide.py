"""Whether a digest is due. Pure: the date, the history and the channels are all handed in.

That is not whether a run is due. A schedule starts runs, and a run may find no digest due.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from datetime import date, timedelta

from bot.run.periods import covers, new_key
from bot.settings import Period
from storage.digests import StoredDigest

TERMINAL = "terminal"  # where a digest goes when the reader has no channel
FRESH = timedelta(days=1)  # a digest whose delivery failed is worth sending for so long
CLOCK_SLIP = timedelta(days=62)  # a digest from further ahead was itself made by a wrong clock


@dataclass(frozen=True)
class Paused:
    until: date


@dataclass(frozen=True)
class AlreadyMade:
    stored: StoredDigest
    is_owed: bool  # to a channel that has missed it


@dataclass(frozen=True)
class DigestDue:
    key: str
    completes: AlreadyMade | None = None  # a thin digest, whose place the new one takes


Decision = DigestDue | Paused | AlreadyMade


def decide(
    today: date,
    period: Period,
    past: Sequence[StoredDigest],
    channels: Set[str],
    paused_until: date | None,
    *,
    force: bool,
    thin: str = "",
) -> Decision:
    """`past` is newest first. `thin` is the key of one of them that this run could complete."""
    due = DigestDue(new_key(today, period, [stored.key for stored in past if stored.places]))
    if force:
        return due
    if paused_until:
        return Paused(paused_until)
    for stored in past:
        reached = set(stored.places)
        is_ahead = today < stored.day <= today + CLOCK_SLIP  # the clock has gone back
        if not (covers(stored.key, today, period) or is_ahead):
            continue
        made = AlreadyMade(stored, is_owed=not channels <= reached)
        if not reached:  # its delivery failed: a prompt retry sends the same one
            if channels and stored.content and stored.key != thin and today - stored.day <= FRESH:
                return made
        elif stored.key == thin and stored.content:
            return DigestDue(stored.key, completes=made)
        # People try a run at the terminal before they set up a channel. That try must not leave
        # the new channel empty until the next period.
        elif not (channels and reached == {TERMINAL}):
            return made
    return due
