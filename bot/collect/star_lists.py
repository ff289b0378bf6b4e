"""Other people's star lists, by whichever route this token is allowed."""

from collections.abc import Iterable, Iterator, Sequence

from bot import clock
from bot.github.errors import RefusedError
from bot.github.source import Source, Unread
from bot.visit import Visit
from storage import stars
from storage.erasure import drop_person
from storage.records import PageRequest, StarPage

BATCHED_TRIAL, SINGLE_TRIAL = 33, 3  # people
CLOSED_LISTS = (
    "This token may not read other people's stars, so these picks come from search and from what"
    " your own stars are about. A personal token would do better."
)


class StarLists:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._proven: Source | None = None
        self.readable = True

    def read(self, requests: Sequence[PageRequest]) -> list[StarPage]:
        """Store these pages. Returns those that stop short of the stars already known."""
        db, gaps = self._visit.db, []
        for page in self._fetch(requests) if requests and self.readable else ():
            if isinstance(page, StarPage):
                if not stars.save_page(db, page, clock.moment()) and page.next:
                    gaps.append(page)
            elif page.gone:
                drop_person(db, page.request.person.id)
            else:
                stars.mark_read(db, page.request.person.id, clock.moment())
        return gaps

    def _fetch(self, requests: Sequence[PageRequest]) -> Iterator[StarPage | Unread]:
        """A refusal may look like an empty list, so a route is trusted once it has shown a star."""
        if self._proven:
            yield from self._proven.stars(requests)
            return
        visit = self._visit
        source, tried = visit.source, _try(visit.source, requests)
        if (
            not _has_stars(tried)
            and visit.graph
            and _has_stars(plan_b := _try(visit.rest, requests))
        ):
            source, tried = visit.rest, plan_b
            visit.note(
                "This token may not read other people's stars in batches, so these picks rest on"
                " fewer people, read one by one. A personal token would do better."
            )
        if all(isinstance(page, Unread) and not page.gone for page in tried):
            self.readable = False
            visit.note(CLOSED_LISTS)
            return
        self._proven = source if _has_stars(tried) else None
        yield from tried
        yield from source.stars(requests[len(tried) :])


def _try(source: Source, requests: Sequence[PageRequest]) -> list[StarPage | Unread]:
    sample = requests[: BATCHED_TRIAL if source.batched else SINGLE_TRIAL]
    try:
        return list(source.stars(sample))
    except RefusedError:
        return list(map(Unread, sample))


def _has_stars(pages: Iterable[StarPage | Unread]) -> bool:
    return any(isinstance(page, StarPage) and page.stars for page in pages)
