"""Full facts of the few repositories that need them. This is where renames and deletions show."""

from bot import clock
from bot.github.source import Lookup
from bot.visit import Visit
from storage import repos

NEWEST_SEEDS = 240
SEED_DETAILS_LIFE = 60 * clock.DAY


def detail_seeds(visit: Visit) -> None:
    since = clock.moment() - SEED_DETAILS_LIFE
    names = repos.lacking_details(visit.db, visit.person.id, visit.login, NEWEST_SEEDS, since)
    for lookup in visit.source.details(names):
        save_lookup(visit, lookup)


def save_lookup(visit: Visit, lookup: Lookup) -> None:
    if lookup.gone:
        repos.drop_repo(visit.db, lookup.name)
    elif lookup.record:
        repos.save_found(visit.db, lookup.name, lookup.record, clock.moment())
