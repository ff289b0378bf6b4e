"""What the page may ask GitHub. Any site can open it, so that is limited and never stored."""

from collections.abc import Callable, Hashable
from datetime import datetime, timedelta
from typing import TypeVar, cast

from flask import request

from bot import clock
from bot.errors import UserError
from bot.web.allowance import Allowance

HOUR = timedelta(hours=1)
KEPT_FOR = timedelta(minutes=15)  # so that answering a card, which reloads its page, is free
Result = TypeVar("Result")


class LimitedLookups:
    def __init__(self, *, is_free: bool) -> None:
        self._is_free = is_free  # in the demo, which asks no GitHub
        self._from_here = Allowance(each=60, together=120, within=HOUR)
        self._from_elsewhere = Allowance(each=10, together=30, within=HOUR)
        self._kept: dict[Hashable, tuple[datetime, object]] = {}

    def fetch(
        self, login: str, key: Hashable, ask: Callable[[], Result], *, for_any_site: bool = False
    ) -> Result:
        """What `ask` returns, now or lately. `for_any_site` is for where the bookmarklet leads."""
        if self._is_free:
            return ask()
        now = clock.now()
        self._kept = {k: kept for k, kept in list(self._kept.items()) if kept[0] > now - KEPT_FOR}
        if kept := self._kept.get((login, key)):
            return cast(Result, kept[1])
        if not _is_from_here():
            is_page = request.headers.get("Sec-Fetch-Dest", "document") == "document"
            if not (for_any_site and is_page and self._from_elsewhere.take(login)):
                raise UserError("GitHub was not asked, because another site opened this page.")
        elif not self._from_here.take(login):
            raise UserError("GitHub was not asked: this hour's look-ups are used up.")
        result = ask()
        self._kept[login, key] = now, result
        return result


def _is_from_here() -> bool:
    """A click on one of our pages, or the address bar. Over plain HTTP only the referrer tells."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site in ("same-origin", "none")
    return (request.referrer or "").partition("://")[2].startswith(f"{request.host}/")
