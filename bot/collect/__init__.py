"""Fill the database, most valuable first, so that a run can stop anywhere and still be of use."""

from sqlite_utils import Database

from bot import clock
from bot.collect import own, search
from bot.collect.dependencies import read_dependencies
from bot.collect.neighbourhood import Neighbourhood
from bot.github.session import Session
from bot.run import shares
from bot.settings import UserSettings
from storage.erasure import expire
from storage.snapshots import load_snapshot


def collect(db: Database, session: Session, settings: UserSettings) -> list[str]:
    """Returns notes for the reader on what was left unread."""
    budget, batched = session.budget, session.source.batched
    neighbourhood = Neighbourhood(db, session)
    with budget.step(shares.OWN_STARS if batched else shares.OWN_STARS_SINGLY):
        own.read_stars(db, session)
    with budget.step(shares.OWN_NETWORK):
        own.read_follows(db, session)
        own.read_work(db, session)
    read_dependencies(db, session)
    with budget.step(shares.NEIGHBOURS if batched else shares.NEIGHBOURS_SINGLY):
        neighbourhood.go_wide()
    with budget.step(shares.SEED_TOPICS):
        own.read_seed_details(db, session)
    with budget.step(shares.SEARCH):
        seeds = load_snapshot(db, [session.login], only=session.person.id)
        search.find_fresh(db, session, settings, seeds)
    with budget.step(shares.BEST_MATCHES):
        neighbourhood.go_deep()
    expire(db, clock.moment())
    return list(filter(None, [own.unread_stars_note(db, session), *neighbourhood.notes()]))
