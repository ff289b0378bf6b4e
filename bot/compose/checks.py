"""A last look at GitHub: is a pick still there, still public, and still not starred?"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot import clock
from bot.collect.catalog import save_lookup
from bot.collect.own import starred_but_unread
from bot.digest import Digest, Entry
from bot.questions.offline import reader_of
from bot.run.context import RunContext
from recommender.model import Kind, Pick, Reason, Repo
from recommender.select.filters import allowing_forks, rejection
from storage.repos import repos_of


class Checks:
    def __init__(self, visit: RunContext) -> None:
        self._visit = visit
        self._asked: set[str] = set()
        self._confirmed: dict[str, Repo] = {}

    @property
    def doubtful(self) -> set[str]:
        return self._asked - self._confirmed.keys()

    def confirms(self, name: str) -> bool:
        return name.lower() in self._confirmed

    def latest(self, repo: Repo) -> Repo:
        return self._confirmed.get(repo.name.lower(), repo)

    def evidence(self, entries: Iterable[Entry | Pick]) -> list[str]:
        """The stars that reasons name. One may have turned private since it was read."""
        # With any token but the reader's, their count of stars shows that, so REST need not ask.
        if not (self._visit.source.batched or self._visit.account.owns_token):
            return []
        return [name for entry in entries for reason in entry.reasons for name in reason.repos]

    def sayable(self, reasons: Iterable[Reason]) -> tuple[Reason, ...]:
        doubtful = self.doubtful
        return tuple(r for r in reasons if doubtful.isdisjoint(map(str.lower, r.repos)))

    def screened(self, entries: Iterable[Entry]) -> tuple[Entry, ...]:
        """Less the picks, and the reasons, that name what is gone."""
        there = (entry for entry in entries if entry.repo.name.lower() not in self.doubtful)
        cut = (replace(entry, reasons=self.sayable(entry.reasons)) for entry in there)
        return tuple(entry for entry in cut if entry.reasons)

    def unasked(self, names: Iterable[str]) -> list[str]:
        return [name for name in dict.fromkeys(names) if name.lower() not in self._asked]

    def confirm(self, picks: Sequence[str], beside: Sequence[str] = ()) -> None:
        """Those `beside` the picks need only exist."""
        visit = self._visit
        self._asked.update(map(str.lower, starred_but_unread(visit, self.unasked(picks))))
        for lookup in visit.source.details(self.unasked([*picks, *beside])):
            save_lookup(visit, lookup)
            self._asked.add(lookup.name.lower())
            if lookup.record:
                name = lookup.record.repo.name.lower()  # it may have been renamed
                self._asked.add(name)
                self._confirmed |= dict.fromkeys([name, lookup.name.lower()], lookup.record.repo)


def still_good(visit: RunContext, digest: Digest) -> Digest:
    """For a channel that gets a digest late: less what has since gone, been starred or refused."""
    checks, today = Checks(visit), clock.today()
    with visit.stage("Checking the picks again", visit.budget.left):
        names = [entry.repo.name for entry in digest.entries]
        checks.confirm(names, beside=checks.evidence(digest.entries))
    starred = set(repos_of(visit.db, visit.person.id, Kind.STAR))
    # A successor may be a fork.
    reader = allowing_forks(reader_of(visit.db, visit.login, visit.settings, today))

    def kept(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        return tuple(
            entry
            for entry in checks.screened(entries)
            if (entry.issue or entry.repo.name not in starred)
            and not rejection(reader, checks.latest(entry.repo), today)
        )

    return replace(digest, stars=kept(digest.stars), issues=kept(digest.issues))
