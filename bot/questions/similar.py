"""Repositories like a given one."""

from typing import Any

from bot.digest import Entry
from bot.errors import UserError
from bot.questions.answer import Answer
from bot.questions.asking import Asking
from bot.render.text import left_out
from recommender.search.similar import Critique, similar


def answer(asking: Asking, repo: str, limit: int, **critique: Any) -> Answer:
    if critique["smaller"] and critique["bigger"]:
        raise UserError("Ask for smaller or for bigger, not both.")
    if asking.corpus.catalog.find(repo) is None:
        raise UserError(
            f"{repo} is not in this database. Check the spelling, or star it and run"
            " `nextstar sync`."
        )
    ranking = similar(asking.corpus, repo, asking.reader(), limit, Critique(**critique))
    return Answer(
        title=f"Like {repo}" if ranking.picks else "",
        entries=tuple(map(Entry.of, ranking.picks)),
        notes=(left_out(ranking.left_out) if ranking.left_out else "", ranking.advice),
    )
