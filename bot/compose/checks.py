"""A last look at GitHub: is a pick still there, still public, and still not starred?"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.collect.catalog import save_lookup
from bot.collect.own import starred_but_unread
from bot.digest import Digest, Entry
from bot.visit import Visit
from recommender.model import Kind
from storage.repos import repos_of


class Checks:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._asked: set[str] = set()
        self._confirmed: set[str] = set()

    @property
    def doubtful(self) -> set[str]:
        return self._asked - self._confirmed

    def confirms(self, name: str) -> bool:
        return name.lower() in self._confirmed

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
                self._confirmed |= {name, lookup.name.lower()}


def still_good(visit: Visit, digest: Digest) -> Digest:
    """For a channel that gets a digest late: without the picks that have gone or been starred."""
    checks, names = Checks(visit), [entry.repo.name for entry in digest.entries]
    with visit.stage("Checking the picks again", len(names)):
        checks.confirm(names)
    starred = set(repos_of(visit.db, visit.person.id, Kind.STAR))

    def kept(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        there = (entry for entry in entries if entry.repo.name.lower() not in checks.doubtful)
        return tuple(entry for entry in there if entry.issue or entry.repo.name not in starred)

    return replace(digest, stars=kept(digest.stars), issues=kept(digest.issues))
