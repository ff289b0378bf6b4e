"""The picks that a digest would have now, less its wildcard. Nothing is fetched or recorded."""

from typing import Any

from bot.digest import Entry
from bot.questions.answer import Answer
from bot.questions.asking import Asking
from recommender.model import Goal


def answer(asking: Asking, goal: str, limit: int, **overrides: Any) -> Answer:
    reader = asking.reader(**overrides)
    ranking = asking.engine(Goal(goal)).recommend(reader, limit)
    return Answer(entries=tuple(map(Entry.of, ranking.picks)), notes=(ranking.advice,))
