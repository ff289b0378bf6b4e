"""The projects that the reader's own code uses. A run does without them if GitHub will not tell."""

from sqlite_utils import Database

from bot import clock
from bot.github.dependency_graph import direct_dependencies
from bot.github.graph import GraphSource
from bot.github.session import Session
from bot.lookups import refresh
from bot.run import shares
from storage import dependencies
from storage.dependencies import OwnRepo, Reading
from storage.records import RepoRecord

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
    today = clock.today().toordinal()
    active = dependencies.active_repos(db, session.person, today - ACTIVE_DAYS, MOST_ACTIVE)
    stored = dependencies.readings(db, session.login)
    # What only an idle, archived, deleted or private repository used goes with it.
    read = {own.id: stored.get(own.id, Reading(0, ())) for own in active}
    due = [own for own in active if _is_due(own, read[own.id], today)]
    found: list[RepoRecord] = []
    failures = 0
    with session.budget.step(shares.DEPENDENCIES):
        for own in sorted(due, key=lambda own: read[own.id].day):
            # An attempt counts as a reading, or one that always fails would keep the others out.
            records = direct_dependencies(session.client, graph, own.name)
            uses = read[own.id].uses if records is None else [record.id for record in records]
            read[own.id] = Reading(today, uses)
            found += records or ()
            failures += records is None
            if failures == MOST_FAILURES:
                break
    dependencies.save_readings(db, session.person, read, found, clock.moment())


def _is_due(own: OwnRepo, reading: Reading, today: int) -> bool:
    age = today - reading.day
    return age >= READING_LIFE or (age > 0 and own.pushed >= reading.day)
