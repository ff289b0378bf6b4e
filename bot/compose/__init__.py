"""Make a digest from the database, with a last look at GitHub."""

from bot import clock
from bot.compose.footer import footer
from bot.compose.issues import MOST_REQUESTS, issue_entries
from bot.compose.stars import SHORTLIST, StarSection, star_section
from bot.digest import Digest, Entry
from bot.posts import fitted
from bot.run.context import RunContext


def requests_to_compose(visit: RunContext) -> int:
    return _star_requests(visit) + _issue_requests(visit)


def compose(visit: RunContext, key: str) -> Digest:
    issues: tuple[Entry, ...] = ()
    if visit.graph and (requests := _issue_requests(visit)):
        with visit.budget.portion(
            min(requests, visit.budget.left - _star_requests(visit)), of_time=0.6
        ):
            issues = issue_entries(visit, visit.graph, visit.budget.left)
    # Last, so that the least time passes between checking these picks and posting them.
    section = star_section(visit, visit.budget.left) if visit.settings.picks else StarSection()
    if not visit.client.access.token:
        visit.note(
            "This is a small preview. With a token (`gh auth login`, or GITHUB_TOKEN), nextstar"
            " reads far more people's stars, and finds issues to take on."
        )
    today, ranking = clock.today(), section.ranking
    digest = Digest(
        visit.login,
        clock.today(clock.zone(visit.settings.timezone)),
        key,
        stars=section.entries,
        issues=issues,
        notes=tuple(filter(None, [*visit.notes, ranking.advice])),
        footer=footer(visit.db, visit.login, today, ranking.left_out, visit.budget.used),
    )
    return fitted(digest, visit.person)


def _star_requests(visit: RunContext) -> int:
    picks = visit.settings.picks
    if visit.source.batched:
        return 4 + picks // SHORTLIST
    return picks * (3 if visit.account.owns_token else 1) + 6  # see Checks.evidence


def _issue_requests(visit: RunContext) -> int:
    wanted = visit.graph and visit.settings.issues.picks
    return min(MOST_REQUESTS, visit.budget.requests // 5) if wanted else 0
