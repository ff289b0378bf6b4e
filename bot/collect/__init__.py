"""Fill the database, most valuable first, so that a run can stop anywhere and still be of use."""

from bot import clock
from bot.collect import own, search
from bot.collect.catalog import detail_seeds
from bot.collect.neighbourhood import Neighbourhood
from bot.run.context import RunContext
from storage.erasure import expire


def collect(visit: RunContext) -> None:
    budget, batched = visit.budget, visit.source.batched
    neighbourhood = Neighbourhood(visit)
    with visit.stage("Reading your stars", budget.left * (0.75 if batched else 0.3), of_time=0.5):
        own.read_stars(visit)
    own.note_unread_stars(visit)
    with visit.stage("Reading your follows and contributions", budget.left / 3, of_time=0.3):
        own.read_follows(visit)
        own.read_work(visit)
    with visit.stage(
        "Reading your neighbours", budget.left * (0.6 if batched else 0.85), of_time=0.7
    ):
        neighbourhood.go_wide()
    with visit.stage("Reading the topics of your stars", min(6, budget.left // 4), of_time=0.3):
        detail_seeds(visit)
    with visit.stage("Searching for new repositories", min(6, budget.left), of_time=0.6):
        search.find_fresh(visit)
    with visit.stage("Reading your best matches in depth", budget.left):
        neighbourhood.go_deep()
    neighbourhood.note_gaps()
    expire(visit.db, clock.moment())
