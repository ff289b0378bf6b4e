"""The reader's own stars, follows and contributions."""

from sqlite_utils import Database

from bot import clock
from bot.github.session import Session
from bot.lookups import refresh
from bot.lookups.own_stars import first_page, read_page
from recommender.explain.grammar import counted
from recommender.model import Kind
from storage import neighbours, people, repos, stars

MOST_FOLLOWS = 1000
NEWEST_OWN = 50
NEWEST_SEEDS = 240
SEED_DETAILS_LIFE = 60 * clock.DAY


def read_stars(db: Database, session: Session) -> None:
    """Read down from the newest, only until our count agrees with GitHub's.

    So a usual week costs one request, and an unstar is chased no deeper than it lies.
    """
    person, total = session.person.id, session.account.star_total or 0
    source, page = first_page(session)
    while page:
        reaches_known = stars.save_page(db, page, clock.moment())
        progress = stars.progress(db, person)
        agrees = reaches_known and progress.stored + (progress.unseen or 0) == total
        if agrees or page.next is None:
            stars.mark_complete(db, person, unseen=max(total - progress.stored, 0))
            return
        bookmark = progress.bookmark
        page = read_page(
            session, source, bookmark if bookmark and source.can_resume(bookmark) else page.next
        )


def unread_stars_note(db: Database, session: Session) -> str:
    progress, total = stars.progress(db, session.person.id), session.account.star_total
    if total and progress.is_partial:
        return (
            f"This run was partial: it has read {progress.stored:,} of your"
            f" {counted(total, 'star')}. The next run carries on."
        )
    if not progress.stored and not session.account.owns_token:
        return (
            "GitHub shows no stars of yours. If your profile is private, use a token of your own"
            " and a private repository."
        )
    return ""


def knows_nothing(db: Database, session: Session) -> bool:
    """They have stars, and not one could be read: any digest would be a blind guess."""
    progress = stars.progress(db, session.person.id)
    return bool(session.account.star_total) and not progress.stored and progress.unseen is None


def read_follows(db: Database, session: Session) -> None:
    followed = session.source.follows(session.login, MOST_FOLLOWS)
    if followed is None and session.graph:
        followed = session.rest.follows(session.login, MOST_FOLLOWS)
    if followed is not None:
        people.save_follows(db, session.person.id, followed)
        # Being followed puts them first by itself, and only for as long as it lasts.
        neighbours.introduce(db, session.person.id, followed, closeness=0)


def read_work(db: Database, session: Session) -> None:
    work = session.source.work(session.login, clock.today())
    people.save_contributions(db, session.person.id, work.contributions, clock.moment())
    # An own repository that GitHub no longer shows may have turned private.
    shown = {contribution.record.repo.name for contribution in work.contributions}
    stored = repos.repos_of(db, session.person.id, Kind.CONTRIBUTION)[:NEWEST_OWN]
    refresh(
        db,
        session.source,
        [n for n in stored if n.startswith(f"{session.login}/") and n not in shown],
    )
    if work.merged_pulls:
        people.save_merged_pulls(db, session.login, work.merged_pulls)


def read_seed_details(db: Database, session: Session) -> None:
    """Star lists come without topics, and the reader's newest stars need theirs."""
    since = clock.moment() - SEED_DETAILS_LIFE
    names = repos.lacking_details(db, session.person.id, session.login, NEWEST_SEEDS, since)
    refresh(db, session.source, names)
