"""Full facts of the few repositories that need them. This is where renames and deletions show."""

from collections.abc import Sequence

from bot import clock
from bot.github.source import Lookup
from bot.questions.offline import engine_for, reader_of
from bot.run.context import RunContext
from storage import repos

NEWEST_SEEDS, LEADERS = 240, 180
SEED_DETAILS_LIFE = 60 * clock.DAY


def detail_seeds(visit: RunContext) -> None:
    since = clock.moment() - SEED_DETAILS_LIFE
    refresh(
        visit, repos.lacking_details(visit.db, visit.person.id, visit.login, NEWEST_SEEDS, since)
    )


def detail_leaders(visit: RunContext) -> None:
    """So that offline picks have the topics and licences that filters and mutes go by."""
    db, today = visit.db, clock.today()
    reader = reader_of(db, visit.login, visit.settings, today)
    leaders = engine_for(db, visit.login, today).recommend(reader, LEADERS).picks
    refresh(visit, [pick.repo.name for pick in leaders])


def refresh(visit: RunContext, names: Sequence[str]) -> None:
    for lookup in visit.source.details(names):
        save_lookup(visit, lookup)


def save_lookup(visit: RunContext, lookup: Lookup) -> None:
    if lookup.gone:
        repos.drop_repo(visit.db, lookup.name)
    elif lookup.record:
        repos.save_found(visit.db, lookup.name, lookup.record, clock.moment())
