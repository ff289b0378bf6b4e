"""A last look at GitHub: is a pick still there, still public, and still not starred?"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from sqlite_utils import Database

from bot.digest import Entry
from bot.github.session import Session
from bot.lookups import save_lookup
from bot.lookups.own_stars import read_newest_stars
from recommender.model import Pick, Reason, Repo
from storage import stars


class Checks:
    def __init__(self, db: Database, session: Session) -> None:
        self._db, self._session = db, session
        self._asked: set[str] = set()
        self._confirmed: dict[str, Repo] = {}
        self.starred: set[str] = set()  # by the reader, though the snapshot may not show it
        self.changes: dict[str, Repo | None] = {}  # by the name asked about; None if it is gone

    @property
    def doubtful(self) -> set[str]:
        """Asked about, and gone or hidden."""
        return self._asked - self._confirmed.keys()

    def confirms(self, name: str) -> bool:
        return name.lower() in self._confirmed

    def latest(self, repo: Repo) -> Repo:
        return self._confirmed.get(repo.name.lower(), repo)

    def named_stars(self, entries: Iterable[Entry | Pick]) -> list[str]:
        """The stars that reasons name. One may have turned private since it was read."""
        # Through REST each costs a request. With any token but the reader's own they can be
        # spared: a star that turns private leaves the list, which was read just now.
        if not (self._session.source.batched or self._session.account.owns_token):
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

    def rule_out_newest_stars(self) -> None:
        """The reader may have starred a likely pick while their neighbours were being read."""
        self.starred.update(map(str.lower, read_newest_stars(self._db, self._session)))

    def confirm(self, picks: Sequence[str], beside: Sequence[str] = ()) -> None:
        """Those `beside` the picks need only exist."""
        self.starred.update(map(str.lower, self._starred_but_unread(self.unasked(picks))))
        for lookup in self._session.source.details(self.unasked([*picks, *beside])):
            save_lookup(self._db, lookup)
            self._asked.add(lookup.name.lower())
            if lookup.gone:
                self.changes[lookup.name] = None
            elif lookup.record:
                self.changes[lookup.name] = lookup.record.repo
                name = lookup.record.repo.name.lower()  # it may have been renamed
                self._asked.add(name)
                self._confirmed |= dict.fromkeys([name, lookup.name.lower()], lookup.record.repo)

    def _starred_but_unread(self, names: Sequence[str]) -> set[str]:
        """While a long list is only partly read, the reader's own token can tell what is on it."""
        session = self._session
        is_partial = stars.progress(self._db, session.person.id).is_partial
        if session.graph and session.account.owns_token and is_partial:
            return session.graph.starred_by_token_owner(names)
        return set()
