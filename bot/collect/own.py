"""The reader's own stars, follows and contributions."""

from collections.abc import Sequence

from bot import clock
from bot.collect.catalog import refresh
from bot.github.errors import RefusedError
from bot.github.source import Source, Unread
from bot.run.context import RunContext
from recommender.explain.grammar import counted
from recommender.model import Kind
from storage import memos, neighbours, people, repos, stars
from storage.records import Bookmark, PageRequest, StarPage

PAGE = 100
MOST_FOLLOWS = 1000
NEWEST_OWN = 50
MERGED_PULLS = "merged_pulls"


def read_stars(visit: RunContext) -> None:
    """Read down from the newest, only until our count agrees with GitHub's.

    So a usual week costs one request, and an unstar is chased no deeper than it lies.
    """
    db, person, total = visit.db, visit.person.id, visit.account.star_total or 0
    source, page = _newest(visit)
    while page:
        joins_up = stars.save_page(db, page, clock.moment())
        progress = stars.progress(db, person)
        agrees = joins_up and progress.stored + (progress.unseen or 0) == total
        if agrees or page.next is None:
            stars.mark_complete(db, person, unseen=max(total - progress.stored, 0))
            return
        bookmark = progress.bookmark
        page = _page(
            visit, source, bookmark if bookmark and source.can_resume(bookmark) else page.next
        )


def read_newest_stars(visit: RunContext) -> None:
    if page := _newest(visit)[1]:
        stars.save_page(visit.db, page, clock.moment())


def _newest(visit: RunContext) -> tuple[Source, StarPage | None]:
    """The top of the list, and the source that showed it. A refusal may look like an empty list."""
    page = _page(visit, visit.source, None)
    if visit.graph and not (page and page.stars) and (again := _page(visit, visit.rest, None)):
        return visit.rest, again
    return visit.source, page


def _page(visit: RunContext, source: Source, after: Bookmark | None) -> StarPage | None:
    # Twice if need be, because a star that is missed now could be offered later.
    for _ in range(2):
        try:
            page = source.own_stars(PageRequest(visit.person, PAGE, after))
        except RefusedError:
            return None
        if page.refused if isinstance(page, Unread) else page.whole:
            break
    return page if isinstance(page, StarPage) else None


def starred_but_unread(visit: RunContext, names: Sequence[str]) -> set[str]:
    """While a long list is only partly read, the reader's own token can tell what is on it."""
    if visit.graph and visit.account.owns_token and _is_partly_read(visit):
        return visit.graph.starred_by_token_owner(names)
    return set()


def note_unread_stars(visit: RunContext) -> None:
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


def knows_nothing(visit: RunContext) -> bool:
    """They have stars, and not one could be read: any digest would be a blind guess."""
    progress = stars.progress(visit.db, visit.person.id)
    return bool(visit.account.star_total) and not progress.stored and progress.unseen is None


def _is_partly_read(visit: RunContext) -> bool:
    progress = stars.progress(visit.db, visit.person.id)
    return progress.unseen is None or progress.bookmark is not None


def read_follows(visit: RunContext) -> None:
    followed = visit.source.follows(visit.login, MOST_FOLLOWS)
    if followed is None and visit.graph:
        followed = visit.rest.follows(visit.login, MOST_FOLLOWS)
    if followed is not None:
        people.save_follows(visit.db, visit.person.id, followed)
        # Being followed puts them first by itself, and only for as long as it lasts.
        neighbours.introduce(visit.db, visit.person.id, followed, closeness=0)


def read_work(visit: RunContext) -> None:
    work = visit.source.work(visit.login, clock.today())
    people.save_contributions(visit.db, visit.person.id, work.contributions, clock.moment())
    # An own repository that is no longer listed may have turned private.
    listed = {contribution.record.repo.name for contribution in work.contributions}
    stored = repos.repos_of(visit.db, visit.person.id, Kind.CONTRIBUTION)[:NEWEST_OWN]
    refresh(visit, [n for n in stored if n.startswith(f"{visit.login}/") and n not in listed])
    if work.merged_pulls:
        memos.remember(visit.db, MERGED_PULLS, work.merged_pulls, login=visit.login)
