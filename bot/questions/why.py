"""Why a repository is, or is not, picked."""

from bot.digest import Entry
from bot.questions.answer import Answer
from bot.questions.asking import Asking
from bot.render.text import score_sheet
from recommender.model import Goal


def answer(asking: Asking, repo: str, goal: str, **overrides: str | None) -> Answer:
    reader = asking.reader(**overrides)
    verdict = asking.engine(Goal(goal)).why(reader, repo)
    title = f"{repo}: {verdict.summary}"
    if (pick := verdict.pick) is None:
        return Answer(title=title)
    table = ("Term", "Adds"), *score_sheet(pick)
    return Answer(title=title, entries=(Entry.of(pick),), table=table)
