"""Who is asking, and all that a question's logic may use."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from sqlite_utils import Database

from bot.questions.answer import Answer
from bot.questions.readers import LoadEngine, engine_for, marking_unchecked, reader_of
from bot.questions.table import Question
from bot.settings import UserSettings
from recommender.model import Goal
from recommender.reader import Reader

if TYPE_CHECKING:
    from bot.github.source import Source
    from recommender.data.corpus import Corpus
    from recommender.engine import Recommender


@dataclass
class Asking:
    """Nothing is loaded or connected until a question needs it, and then only once."""

    db: Database
    login: str  # empty if the question needs no user and none was given
    settings: UserSettings
    today: date
    excluded: tuple[str, ...] = ()  # people who are never to be named
    load_engine: LoadEngine = engine_for
    connect_github: "Callable[[], Source | None]" = lambda: None
    _engines: "dict[Goal, Recommender]" = field(default_factory=dict, init=False)

    def ask(self, question: Question, **values: Any) -> Answer:
        return self.finished(resolve_name(question.logic)(self, **values))

    def finished(self, answer: Answer) -> Answer:
        entries = marking_unchecked(answer.entries, self.reader())
        return replace(answer, entries=entries, notes=tuple(filter(None, answer.notes)))

    def reader(self, **overrides: Any) -> Reader:
        """With those settings replaced for which an option was given."""
        return reader_of(self.db, self.login, self.settings.overridden(**overrides), self.today)

    def engine(self, goal: Goal = Goal.STAR) -> "Recommender":
        if goal not in self._engines:
            self._engines[goal] = self.load_engine(self.db, self.login, self.today, goal)
        return self._engines[goal]

    @property
    def corpus(self) -> "Corpus":
        return self.engine().corpus

    @cached_property
    def github(self) -> "Source | None":
        """None where the answer must come from the database alone."""
        return self.connect_github()
