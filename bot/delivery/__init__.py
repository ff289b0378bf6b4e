"""Send one digest through each of the reader's channels, once."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sqlite_utils import Database

from bot.delivery.channel import Channel
from bot.digest import Digest
from bot.errors import UserError
from storage import digests


@dataclass
class Receipt:
    places: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def deliver(db: Database, stored: int, digest: Digest, channels: Iterable[Channel]) -> Receipt:
    """A channel that fails leaves the others alone, and is the only one that a retry tries."""
    receipt, done = Receipt(), digests.deliveries(db, stored)
    for channel in channels:
        if channel.name in done:
            continue
        if not channel.can_check:
            # Noted first: if we die while sending, one lost message is better than a repeated one.
            digests.mark_delivered(db, stored, channel.name)
        try:
            place = channel.send(digest)
        except UserError as error:
            digests.mark_undelivered(db, stored, channel.name)
            receipt.failures.append(str(error))
        else:
            digests.mark_delivered(db, stored, channel.name, place)
            receipt.places.append(place)
    return receipt
