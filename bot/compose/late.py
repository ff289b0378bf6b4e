"""A stored digest, checked with GitHub again before it is sent."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace
from sqlite_utils import Database

from bot import clock
from bot.digest import Digest, Entry
from bot.github.session import Session
from bot.lookups import save_lookup
from bot.lookups.checks import Checks
from bot.lookups.issues import IssueFinder
from bot.questions.readers import reader_of
from bot.run import shares
from bot.settings import UserSettings
from recommender.issues.model import Project
from recommender.model import Kind
from recommender.reader import Reader
from recommender.select.filters import allowing_forks, rejection
from storage.repos import repos_of


def still_good(db: Database, session: Session, settings: UserSettings, digest: Digest) -> Digest:
    """For a channel that gets a digest late: less what is gone, starred, refused or taken."""
    checks, today = Checks(db, session), clock.today()
    with session.budget.step(shares.CHECK_AGAIN):
        names = [entry.repo.name for entry in digest.entries]
        checks.ask_if_starred(names)
        checks.confirm(names + checks.named_stars(digest.entries))
    starred = checks.starred | set(map(str.lower, repos_of(db, session.person.id, Kind.STAR)))
    # A successor may be a fork.
    reader = allowing_forks(reader_of(db, session.login, settings, today))

    def kept(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        return tuple(
            entry
            for entry in checks.screened(entries)
            if (entry.issue or entry.repo.name.lower() not in starred)
            and not rejection(reader, checks.latest(entry.repo), today, vouched=True)
        )

    issues = _still_free(db, session, settings, reader, kept(digest.issues))
    return replace(digest, stars=kept(digest.stars), issues=issues)


def _still_free(
    db: Database,
    session: Session,
    settings: UserSettings,
    reader: Reader,
    issues: tuple[Entry, ...],
) -> tuple[Entry, ...]:
    """If GitHub does not say, they all stay."""
    if not (issues and session.graph):
        return issues
    finder = IssueFinder(partial(save_lookup, db), session.graph, reader, settings.issues)
    with session.budget.step(shares.CHECK_AGAIN):
        finder.look_at([Project.of(entry.repo) for entry in issues])
    if finder.answered < len(issues):
        return issues
    free = {(name, issue.number) for name, found in finder.found.items() for issue in found.issues}
    return tuple(entry for entry in issues if (entry.repo.name, entry.issue) in free)
