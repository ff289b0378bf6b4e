"""One run's link between a reader, GitHub and the database."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from sqlite_utils import Database

from bot import clock
from bot.github.batches import Batches
from bot.github.budget import Budget
from bot.github.client import Client
from bot.github.errors import RateLimitedError, RefusedError, StoppedError
from bot.github.graph import GraphSource
from bot.github.rest import RestSource
from bot.github.source import Account, Source
from bot.settings import Settings, UserSettings
from storage import memos, people
from storage.records import Person

CEILINGS = "ceilings"
CEILING_LIFE = 28 * clock.DAY  # after which larger batches get another try


@dataclass
class RunContext:
    db: Database
    client: Client
    rest: RestSource
    graph: GraphSource | None  # None without a token
    account: Account
    settings: UserSettings
    announce: Callable[[str], None]  # what is happening now, for a progress bar
    notes: list[str] = field(default_factory=list)  # for the digest
    was_stopped: bool = False  # by GitHub, at some stage

    @property
    def source(self) -> Source:
        return self.graph or self.rest

    @property
    def budget(self) -> Budget:
        return self.client.budget

    @property
    def person(self) -> Person:
        return self.account.person

    @property
    def login(self) -> str:
        return self.account.person.login

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    @contextmanager
    def stage(self, doing: str, requests: float, *, of_time: float = 1) -> Iterator[None]:
        """A step that ends when its share of the budget does, or when GitHub stops it."""
        self.announce(doing)
        try:
            with self.budget.portion(requests, of_time=of_time):
                yield
        except (StoppedError, RefusedError) as trouble:
            self.was_stopped = True
            self.note(f"This run was partial, and the next one carries on. {trouble}")


@contextmanager
def visiting(
    db: Database, client: Client, login: str, settings: Settings, announce: Callable[[str], None]
) -> Iterator[RunContext]:
    known = {
        name: (nodes, learnt_at)
        for name, (nodes, learnt_at) in memos.recall(db, CEILINGS, {}).items()
        if learnt_at > clock.moment() - CEILING_LIFE
    }
    ceilings = {name: nodes for name, (nodes, _) in known.items()}
    rest = RestSource(client, settings.exclude_people)
    graph = GraphSource(Batches(client, ceilings), settings.exclude_people)
    with closing(client):
        with client.budget.essential():
            account, usable = _identify(login, graph if client.access.token else None, rest)
        people.enrol(db, account.person)
        try:
            yield RunContext(db, client, rest, usable, account, settings.for_user(login), announce)
        finally:
            if news := {
                name: (nodes, clock.moment())
                for name, nodes in ceilings.items()
                if name not in known or known[name][0] != nodes
            }:
                memos.remember(db, CEILINGS, known | news)


def _identify(
    login: str, graph: GraphSource | None, rest: RestSource
) -> tuple[Account, GraphSource | None]:
    try:
        return (graph or rest).account(login), graph
    except (RefusedError, RateLimitedError) as trouble:
        if graph is None:
            raise
        only_this_query = isinstance(trouble, RefusedError) and trouble.status == 200
        return rest.account(login), graph if only_this_query else None
