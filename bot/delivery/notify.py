"""E-mail and chat, through Apprise. Its URLs hold passwords, so they are never shown or stored."""

import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TYPE_CHECKING

from bot.digest import Digest
from bot.errors import UserError
from bot.render.pages import as_html
from bot.render.text import as_text

if TYPE_CHECKING:
    from apprise import NotifyBase

VARIABLE = "NEXTSTAR_NOTIFY"


@dataclass(frozen=True)
class NotifyChannel:
    label: str
    url: str = field(repr=False)
    can_check = False

    @property
    def name(self) -> str:
        # Short enough to be of no use in guessing the URL.
        return f"notify:{sha256((self.url or self.label).encode()).hexdigest()[:5]}"

    def service(self) -> "NotifyBase":
        from apprise import Apprise

        logging.getLogger("apprise").disabled = True  # its warnings quote the URL
        if not self.url:
            raise UserError(f"{self.label} is not set in the environment.")
        if not (service := Apprise.instantiate(self.url)):
            raise UserError(f"{self.label} is not a URL that Apprise understands.")
        return service

    def send(self, digest: Digest) -> str:
        from apprise import Apprise, NotifyFormat, OverflowMode

        service = self.service()
        if service.service_name == "E-Mail":
            body, body_format = as_html([digest]), NotifyFormat.HTML
        else:
            body, body_format = as_text(digest), NotifyFormat.TEXT
            service.overflow_mode = OverflowMode.SPLIT
        if not Apprise(service).notify(body, digest.title, body_format=body_format):
            raise UserError(
                f"{service.service_name} did not take the digest. Check {self.label};"
                " the next run tries again."
            )
        return str(service.service_name)


def notify_channels(configured: Sequence[str]) -> Iterator[NotifyChannel]:
    for number, url in enumerate(configured, 1):
        if url.startswith("$"):
            yield NotifyChannel(url, os.environ.get(url[1:], "").strip())
        else:
            yield NotifyChannel(f"URL {number} of deliver.notify", url)
    for number, url in enumerate(os.environ.get(VARIABLE, "").split(), 1):
        yield NotifyChannel(f"URL {number} of {VARIABLE}", url)
