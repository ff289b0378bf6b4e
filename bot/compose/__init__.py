"""Make a digest from the database, with a last look at GitHub."""

from collections.abc import Mapping
from datetime import timedelta

from bot import clock
from bot.compose.issues import MOST_REQUESTS, issue_entries
from bot.compose.stars import SHORTLIST, star_section
from bot.digest import Digest, Entry
from bot.posts import fitted
from bot.render.text import counted
from bot.visit import Visit
from storage.digests import successes

LAST_MONTH = timedelta(days=35)


def requests_to_compose(visit: Visit) -> int:
    return _star_requests(visit) + _issue_requests(visit)


def compose(visit: Visit, key: str) -> Digest:
    issues: list[Entry] = []
    if visit.graph and (requests := _issue_requests(visit)):
        with visit.budget.portion(
            min(requests, visit.budget.left - _star_requests(visit)), of_time=0.6
        ):
            issues = issue_entries(visit, visit.graph, visit.budget.left)
    # Last, so that the least time passes between checking these picks and posting them.
    section = star_section(visit, visit.budget.left) if visit.settings.picks else None
    if not visit.client.access.token:
        visit.note(
            "This is a small preview. With a token (`gh auth login`, or GITHUB_TOKEN) nextstar reads"
            " a hundred times more, and finds issues to take on."
        )
    advice = section.ranking.advice if section else ""
    digest = Digest(
        visit.login,
        clock.today(),
        key,
        stars=tuple(section.entries if section else ()),
        issues=tuple(issues),
        notes=tuple(filter(None, [*visit.notes, advice])),
        footer=_footer(visit, section.ranking.left_out if section else {}),
    )
    return fitted(digest, visit.person)


def _star_requests(visit: Visit) -> int:
    picks = visit.settings.picks
    return 4 + picks // SHORTLIST if visit.source.batched else picks + 6


def _issue_requests(visit: Visit) -> int:
    wanted = visit.graph and visit.settings.issues.picks
    return min(MOST_REQUESTS, visit.budget.requests // 5) if wanted else 0


def _footer(visit: Visit, left_out: Mapping[str, int]) -> str:
    lately = [s for s in successes(visit.db, visit.login) if s.day >= clock.today() - LAST_MONTH]
    sentences = []
    if lately:
        picks, starred = sum(s.picks for s in lately), sum(s.starred for s in lately)
        sentences.append(f"You starred {starred} of last month's {counted(picks, 'pick')}.")
    if left_out:
        sentences.append(f"Left out: {', '.join(f'{n} {why}' for why, n in left_out.items())}.")
    return " ".join([*sentences, f"{counted(visit.budget.used, 'API request')}."])
