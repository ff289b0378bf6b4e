"""The projects that the reader's own code uses. A run does without them if GitHub will not tell."""

from sqlite_utils import Database

from bot import clock
from bot.github.dependency_graph import direct_dependencies
from bot.github.graph import GraphSource
from bot.github.session import Session
from bot.lookups import refresh
from bot.run import shares
from storage import dependencies
from storage.dependencies import OwnRepo

ACTIVE_DAYS, MOST_ACTIVE = 365, 8  # of the reader's repositories
READING_LIFE = 6  # days, so that a weekly run always reads again
MOST_FAILURES = 2  # in a run: GitHub penalises timeouts
MOST_DETAILED = 120


def read_dependencies(db: Database, session: Session) -> None:
    if not session.graph:
        return
    _read_manifests(db, session, session.graph)
    # Their topics tell the reader's subjects, and this is where one shows as dead or private.
    since = clock.moment() - READING_LIFE * clock.DAY
    names = dependencies.lacking_details(db, session.person.id, since, MOST_DETAILED)
    with session.budget.step(shares.DEPENDENCY_DETAILS):
        refresh(db, session.graph, names)


def _read_manifests(db: Database, session: Session, graph: GraphSource) -> None:
    budget, person, today = session.budget, session.person, clock.today().toordinal()
    active = dependencies.active_repos(db, person, today - ACTIVE_DAYS, MOST_ACTIVE)
    due = sorted((own for own in active if _is_due(own, today)), key=lambda own: own.read)
    failures = 0
    with budget.step(shares.DEPENDENCIES):
        for own in due:
            if failures == MOST_FAILURES or not (budget.left and budget.seconds_left):
                break
            # Whatever comes of it, or one that is always too slow would keep the others out.
            dependencies.mark_read(db, own, today)
            if (used := direct_dependencies(session.client, graph, own.name)) is None:
                failures += 1
            else:
                dependencies.save_uses(db, person.id, own, used, clock.moment())
    # What only an idle, archived, deleted or private repository used goes with it.
    dependencies.keep_only(db, person.id, active)


def _is_due(own: OwnRepo, today: int) -> bool:
    age = today - own.read
    return age >= READING_LIFE or (age > 0 and own.pushed >= own.read)
