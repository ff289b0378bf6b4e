"""All that the page can show one reader, and all that it can record for them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from threading import Lock
from typing import TypeVar

from sqlite_utils import Database

from bot.compose.stars import rank_stars
from bot.daemon.next_run import Status
from bot.digest import Digest
from bot.errors import UserError
from bot.questions.answer import Answer
from bot.questions.asking import Asking
from bot.questions.offline import engine_for, reader_of
from bot.questions.parsing import Command, parse
from bot.questions.steering import obey_now
from bot.questions.table import Question
from bot.render.markdown import BOXES
from bot.settings import UserSettings
from bot.web.site import Site
from recommender.engine import Recommender
from recommender.reader import Reader
from recommender.subjects.interests import interests
from storage import digests, feedback, runs
from storage.database import writing
from storage.feedback import Action, Remark
from storage.identity import person_id
from storage.snapshots import load_snapshot

INTERESTS_SHOWN = 10
RUNS_SHOWN = 30
CLEAR = "clear"  # what a pressed button sends
_ONE_ENGINE_AT_A_TIME = Lock()  # each holds the whole database in memory
Result = TypeVar("Result")


@dataclass(frozen=True)
class Shelved:
    """A past digest, as the list of them shows it."""

    stored: digests.StoredDigest
    digest: Digest | None
    post: str  # its URL on GitHub


class ReaderData:
    def __init__(self, db: Database, site: Site, login: str) -> None:
        self.db, self.login, self.today = db, login, site.today()
        self.settings: UserSettings = site.readers[login]
        self.status: Status | None = site.status(db, login)

    @cached_property
    def runs(self) -> list[runs.Run]:
        return runs.last_runs(self.db, self.login, RUNS_SHOWN)

    @cached_property
    def remarks(self) -> list[Remark]:
        """Newest first."""
        return feedback.in_force(self.db, self.login, self.today)[::-1]

    @cached_property
    def answers(self) -> dict[str, Action]:
        """Which button is down, by repository in lower case."""
        return {r.target.lower(): r.action for r in reversed(self.remarks) if r.action in BOXES}

    def successes(self) -> list[digests.Success]:
        return digests.successes(self.db, self.login)

    def interests(self) -> list[tuple[str, float]]:
        if (person := person_id(self.db, self.login)) is None:
            return []
        own = load_snapshot(self.db, [self.login], only=person)
        return interests(own, self.login, self.today, INTERESTS_SHOWN)

    def digest(self, key: str) -> Digest | None:
        """Without a key, the latest."""
        for stored in digests.past_digests(self.db, self.login):
            if stored.content and key in ("", stored.key):
                return Digest.from_json(stored.content)
        return None

    def shelf(self) -> list[Shelved]:
        return [
            Shelved(s, Digest.from_json(s.content) if s.content else None, self._post(s.id))
            for s in digests.past_digests(self.db, self.login)
        ]

    def ask(self, question: Question, values: Mapping[str, object]) -> Answer:
        with _ONE_ENGINE_AT_A_TIME:
            return Asking(self.db, self.login, self.settings, self.today).ask(question, **values)

    def preview(self) -> Digest:
        wanted = self.settings
        section = self._ask(partial(rank_stars, picks=wanted.picks, wildcard=wanted.wildcard))
        notes = tuple(filter(None, [section.ranking.advice]))
        return Digest(self.login, self.today, stars=section.entries, notes=notes)

    def say(self, words: str) -> None:
        command = parse(words, self.today)
        if isinstance(command, Command):
            raise UserError("This box takes what steers your picks, as in the examples below.")
        latest = next((r.action for r in self.remarks if r.target == command.target), None)
        if latest != command.action:  # a form that is sent twice says it once
            obey_now(self.db, self.login, "web", command, self.today)

    def answer(self, verb: str, name: str) -> None:
        """The three buttons of a pick exclude each other."""
        if verb not in (*BOXES, CLEAR):
            raise UserError("That is not one of the buttons.")
        with writing(self.db):
            for remark in feedback.in_force(self.db, self.login, self.today):
                if remark.action in BOXES and remark.target.lower() == name.lower():
                    feedback.withdraw(self.db, remark)
            if verb != CLEAR:
                self.say(f"{verb} {name}")

    def undo(self, remark_id: int | None) -> None:
        for remark in self.remarks:
            if remark.id == remark_id:
                feedback.withdraw(self.db, remark)

    def _ask(self, question: Callable[[Recommender, Reader], Result]) -> Result:
        reader = reader_of(self.db, self.login, self.settings, self.today)
        with _ONE_ENGINE_AT_A_TIME:
            return question(engine_for(self.db, self.login, self.today), reader)

    def _post(self, digest: int) -> str:
        places = digests.deliveries(self.db, digest).values()
        return next((place for place in places if place.startswith(("https://", "http://"))), "")
