"""What GitHub says of one repository just now, in two requests. Nothing is stored."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from bot import clock
from bot.digest import Entry
from bot.github.errors import UnreachableError
from bot.github.graph import GraphSource
from bot.github.source import Lookup, Source
from bot.lookups.issues import IssueFinder
from recommender.explain.grammar import listed
from recommender.issues.choice import all_of
from recommender.issues.model import Obstacle, Project
from recommender.model import Repo
from recommender.reader import IssuePreferences, Reader
from recommender.select.filters import rejection
from recommender.words.unfit import Unfit


class RepoNow(Struct, frozen=True):
    repo: Repo | None = None
    issues: tuple[Entry, ...] = ()  # those that are free, best first
    is_gone: bool = False  # or private
    trouble: str = ""  # why its issues, and perhaps its facts, are not known
    why_no_issues: str = ""  # what was looked at and what was not, if none is free


def look_up_repo(source: Source, preferences: IssuePreferences, name: str) -> RepoNow:
    if not isinstance(source, GraphSource):
        return _as_found(next(iter(source.details([name]))), trouble="Issues need a GitHub token.")
    lookups: list[Lookup] = []
    # For nobody in particular: what a reader has said of an issue shows on its card.
    finder = IssueFinder(lookups.append, source, Reader(""), preferences)
    finder.look_at([Project.of(Repo(name))])
    if finder.unanswered:
        raise UnreachableError("GitHub did not answer for this repository.")
    today, now = clock.today(), _as_found(lookups[0])
    for project in finder.found.values():
        return replace(now, issues=tuple(map(Entry.of_issue, all_of(project, preferences, today))))
    if now.repo and (
        why := rejection(Reader(""), now.repo, today, vouched=True, welcome=Unfit.ANY)
    ):
        return replace(now, why_no_issues=f"Its issues were not looked at. {why}")
    return replace(now, why_no_issues=_why_none_is_free(finder.obstacles))


def _why_none_is_free(obstacles: Counter[Obstacle]) -> str:
    fates = listed([f"{count} {obstacle}" for obstacle, count in obstacles.most_common()])
    return (
        "No issue with a label such as “good first issue” or “help wanted” is free"
        f"{f': {fates}' if obstacles else ''}. Other issues were not looked at."
    )


def _as_found(lookup: Lookup, trouble: str = "") -> RepoNow:
    return RepoNow(lookup.record.repo if lookup.record else None, (), lookup.gone, trouble)
