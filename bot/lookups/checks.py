"""A last look at GitHub: is a pick still there, still public, and still not starred?"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace
from sqlite_utils import Database

from bot.digest import Entry
from bot.github.errors import RefusedError
from bot.github.session import Session
from bot.lookups import save_lookup
from bot.lookups.own_stars import read_newest_stars, unread_until
from recommender.model import Pick, Reason, Repo
from storage import unread_stars

SHORT_RUN = 60  # seconds; what such a run has seen to be public is not looked up again


class Checks:
    def __init__(self, db: Database, session: Session) -> None:
        self._db, self._session = db, session
        self._asked: set[str] = set()
        self._confirmed: dict[str, Repo] = {}
        self.starred: set[str] = set()  # by the reader, though the snapshot may not show it
        self._unstarred: set[str] = set()
        self.unread_until = unread_until(db, session)
        self.can_ask_if_starred = bool(
            self.unread_until and session.graph and session.account.owns_token
        )
        self.changes: dict[str, Repo | None] = {}  # by the name asked about; None if it is gone

    @property
    def doubtful(self) -> set[str]:
        """Asked about, and gone or hidden."""
        return self._asked - self._confirmed.keys()

    @property
    def confirmed(self) -> set[str]:
        return set(self._confirmed)

    @property
    def _seen(self) -> set[str]:
        return {name for source in self._session.sources for name in source.shown}

    def is_unstarred(self, name: str) -> bool:
        """As far as GitHub could be asked."""
        return not self.can_ask_if_starred or name.lower() in self._unstarred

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
        named = [name for entry in entries for reason in entry.reasons for name in reason.repos]
        just_seen = self._seen if self._session.budget.seconds <= SHORT_RUN else ()
        return [name for name in named if name.lower() not in just_seen]

    def sayable(self, reasons: Iterable[Reason]) -> tuple[Reason, ...]:
        doubtful = self.doubtful
        return tuple(r for r in reasons if doubtful.isdisjoint(map(str.lower, r.repos)))

    def screened(self, entries: Iterable[Entry]) -> tuple[Entry, ...]:
        """Less the picks, and the reasons, that name what is gone."""
        there = (entry for entry in entries if entry.repo.name.lower() not in self.doubtful)
        cut = (replace(entry, reasons=self.sayable(entry.reasons)) for entry in there)
        return tuple(entry for entry in cut if entry.reasons)

    def give_up(self, entries: Iterable[Entry]) -> None:
        """Treat the named stars that this run has not seen as gone: they may be private now."""
        if self._session.account.owns_token:
            self._asked |= set(map(str.lower, self.named_stars(entries))) - self._seen

    def unasked(self, names: Iterable[str]) -> list[str]:
        return [name for name in dict.fromkeys(names) if name.lower() not in self._asked]

    def rule_out_newest_stars(self) -> None:
        """The reader may have starred a likely pick while their neighbours were being read."""
        self.starred.update(map(str.lower, read_newest_stars(self._db, self._session)))

    def confirm(self, names: Sequence[str]) -> None:
        for lookup in self._session.source.details(self.unasked(names)):
            save_lookup(self._db, lookup)
            self._asked.add(lookup.name.lower())
            if lookup.gone:
                self.changes[lookup.name] = None
            elif lookup.record:
                self.changes[lookup.name] = lookup.record.repo
                name = lookup.record.repo.name.lower()  # it may have been renamed
                self._asked.add(name)
                self._confirmed |= dict.fromkeys([name, lookup.name.lower()], lookup.record.repo)

    def ask_if_starred(self, names: Iterable[str]) -> None:
        """While a long list is only partly read, the reader's own token can tell what is on it."""
        if self._session.graph and self.can_ask_if_starred:
            known = self.starred | self._unstarred
            unknown = [name for name in dict.fromkeys(names) if name.lower() not in known]
            said: dict[str, bool] = {}
            with suppress(RefusedError):
                said = dict(self._session.graph.starred_by_token_owner(unknown))
            self.can_ask_if_starred = bool(said) or not unknown
            unstarred = [name for name, is_starred in said.items() if not is_starred]
            unread_stars.add_unstarred(self._db, self._session.login, unstarred)
            self._unstarred.update(map(str.lower, unstarred))
            if said:  # where GitHub answers for others but not for this one, it is not offered
                self.starred |= set(map(str.lower, unknown)) - self._unstarred
