"""What GitHub says of one repository just now, in two requests. Nothing is stored."""

from msgspec import Struct

from bot import clock
from bot.digest import Entry
from bot.github.errors import UnreachableError
from bot.github.graph import GraphSource
from bot.github.source import Lookup, Source
from bot.lookups.issues import IssueFinder
from recommender.issues.choice import all_of
from recommender.issues.model import IssuePreferences, Project
from recommender.model import Repo
from recommender.reader import Reader


class RepoNews(Struct, frozen=True):
    repo: Repo | None = None
    issues: tuple[Entry, ...] = ()  # those that are free, best first
    is_gone: bool = False  # or private
    trouble: str = ""  # why its issues, and perhaps its facts, are not known


def look_up_repo(source: Source, preferences: IssuePreferences, name: str) -> RepoNews:
    if not isinstance(source, GraphSource):
        return _news(next(iter(source.details([name]))), trouble="Issues need a GitHub token.")
    lookups: list[Lookup] = []
    # For nobody in particular: what a reader has said of an issue shows on its card.
    finder = IssueFinder(lookups.append, source, Reader(""), preferences)
    finder.look_at([Project.of(Repo(name))])
    if finder.unanswered:
        raise UnreachableError("GitHub did not answer for this repository.")
    picks = (all_of(project, preferences, clock.today()) for project in finder.found.values())
    return _news(lookups[0], tuple(map(Entry.of_issue, next(picks, ()))))


def _news(lookup: Lookup, issues: tuple[Entry, ...] = (), trouble: str = "") -> RepoNews:
    return RepoNews(lookup.record.repo if lookup.record else None, issues, lookup.gone, trouble)
