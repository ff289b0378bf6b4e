"""The reader's own stars, follows and contributions."""

from collections.abc import Sequence

from bot import clock
from bot.github.errors import RefusedError
from bot.github.source import Unread
from bot.render.text import counted
from bot.visit import Visit
from storage import memos, neighbours, people, stars
from storage.records import Bookmark, PageRequest, StarPage

PAGE = 100
MOST_FOLLOWS = 1000
MERGED_PULLS = "merged_pulls"


def read_stars(visit: Visit) -> None:
    """Read down from the newest, only until our count agrees with GitHub's.

    So a usual week costs one request, and an unstar is chased no deeper than it lies.
    """
    db, person, total = visit.db, visit.person.id, visit.account.star_total or 0
    page = _page(visit, None)
    while page:
        joins_up = stars.save_page(db, page, clock.moment())
        progress = stars.progress(db, person)
        agrees = joins_up and progress.stored + (progress.unseen or 0) == total
        if agrees or page.next is None:
            stars.mark_complete(db, person, unseen=max(total - progress.stored, 0))
            return
        page = _page(visit, progress.bookmark or page.next)


def read_newest_stars(visit: Visit) -> None:
    if page := _page(visit, None):
        stars.save_page(visit.db, page, clock.moment())


def _page(visit: Visit, after: Bookmark | None) -> StarPage | None:
    request = PageRequest(visit.person, PAGE, after)
    try:
        page = visit.source.own_stars(request)
    except RefusedError:
        page = Unread(request)
    if isinstance(page, StarPage) and not page.whole:
        page = visit.source.own_stars(request)  # a star that is missed now could be offered later
    withheld = isinstance(page, Unread) or not (page.stars or after)
    if withheld and visit.graph:
        second_try = visit.rest.own_stars(request)
        page = second_try if isinstance(second_try, StarPage) else page
    return page if isinstance(page, StarPage) else None


def starred_but_unread(visit: Visit, names: Sequence[str]) -> set[str]:
    """While a long list is only partly read, the reader's own token can tell what is on it."""
    if visit.graph and visit.account.owns_token and _is_partly_read(visit):
        return visit.graph.starred_by_token_owner(names)
    return set()


def note_unread_stars(visit: Visit) -> None:
    stored, total = stars.progress(visit.db, visit.person.id).stored, visit.account.star_total
    if total and _is_partly_read(visit):
        visit.note(
            f"This run was partial: it has read {stored:,} of your {counted(total, 'star')}."
            " The next run carries on."
        )
    elif not stored and not visit.account.owns_token:
        visit.note(
            "GitHub shows no stars of yours. If your profile is private, use a token of your own"
            " and a private repository."
        )


def knows_nothing(visit: Visit) -> bool:
    """They have stars, and not one could be read: any digest would be a blind guess."""
    progress = stars.progress(visit.db, visit.person.id)
    return bool(visit.account.star_total) and not progress.stored and progress.unseen is None


def _is_partly_read(visit: Visit) -> bool:
    progress = stars.progress(visit.db, visit.person.id)
    return progress.unseen is None or progress.bookmark is not None


def read_follows(visit: Visit) -> None:
    followed = visit.source.follows(visit.login, MOST_FOLLOWS)
    if followed is None and visit.graph:
        followed = visit.rest.follows(visit.login, MOST_FOLLOWS)
    if followed is not None:
        people.save_follows(visit.db, visit.person.id, followed)
        # Being followed puts them first by itself, and only for as long as it lasts.
        neighbours.introduce(visit.db, visit.person.id, followed, closeness=0)


def read_work(visit: Visit) -> None:
    work = visit.source.work(visit.login, clock.today())
    people.save_contributions(visit.db, visit.person.id, work.contributions, clock.moment())
    if work.merged_pulls:
        memos.remember(visit.db, MERGED_PULLS, work.merged_pulls, login=visit.login)
