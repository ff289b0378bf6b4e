from typing import Protocol

from bot.digest import Digest


class Channel(Protocol):
    @property
    def name(self) -> str:
        """Stored and shown, so it holds no secret."""

    @property
    def can_check(self) -> bool:
        """Whether sending twice is harmless, or can be seen to be unnecessary."""

    def send(self, digest: Digest) -> str:
        """Returns where it is now. Raises UserError if it did not arrive."""
