"""Pages of the reader's own star list, by whichever route shows them."""

from sqlite_utils import Database

from bot import clock
from bot.github.errors import RefusedError
from bot.github.session import Session
from bot.github.source import Source, Unread
from storage import stars
from storage.records import Bookmark, PageRequest, StarPage

PAGE = 100


def read_newest_stars(db: Database, session: Session) -> list[str]:
    """Stores them, and returns their names."""
    if not (page := first_page(session)[1]):
        return []
    stars.save_page(db, page, clock.moment())
    return [star.record.repo.name for star in page.stars]


def first_page(session: Session) -> tuple[Source, StarPage | None]:
    """The top of the list, and the source that showed it. A refusal may look like an empty list."""
    page = read_page(session, session.source, None)
    if (
        session.graph
        and not (page and page.stars)
        and (again := read_page(session, session.rest, None))
    ):
        return session.rest, again
    return session.source, page


def read_page(session: Session, source: Source, after: Bookmark | None) -> StarPage | None:
    # Twice if need be, because a star that is missed now could be offered later.
    for _ in range(2):
        try:
            page = source.own_stars(PageRequest(session.person, PAGE, after))
        except RefusedError:
            return None
        if page.refused if isinstance(page, Unread) else page.whole:
            break
    return page if isinstance(page, StarPage) else None
