"""Whether a digest is due. Pure: the date, the history and the channels are all handed in."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from datetime import date

from bot.run.periods import covers, new_key
from bot.settings import Period
from storage.digests import StoredDigest

TERMINAL = "terminal"  # where a digest goes when the reader has no channel


@dataclass(frozen=True)
class DigestDue:
    key: str


@dataclass(frozen=True)
class Paused:
    until: date


@dataclass(frozen=True)
class AlreadyMade:
    stored: StoredDigest
    is_owed: bool  # to a channel that has missed it


Decision = DigestDue | Paused | AlreadyMade


def decide(
    today: date,
    period: Period,
    sent: Mapping[StoredDigest, Set[str]],
    channels: Set[str],
    paused_until: date | None,
    *,
    force: bool,
) -> Decision:
    """`sent` has the reader's digests, newest first, each with the channels that it reached."""
    due = DigestDue(new_key(today, period, [stored.key for stored in sent]))
    if force:
        return due
    if paused_until:
        return Paused(paused_until)
    for stored, reached in sent.items():
        # A try at the terminal does not use up the period of someone who then names a channel.
        only_tried = bool(channels) and reached == {TERMINAL}
        if covers(stored.key, today, period) and not only_tried:
            return AlreadyMade(stored, is_owed=not channels <= reached)
    return due
