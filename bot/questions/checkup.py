"""The reader's stars and dependencies that have died."""

from bot.digest import Entry
from bot.questions.answer import Answer
from bot.questions.asking import Asking
from bot.sentence_model import load_model
from recommender.search.checkup import Checkup
from storage.dependencies import dependents


def answer(asking: Asking, limit: int) -> Answer:
    checkup = Checkup(asking.corpus, asking.reader())
    if not len(checkup.dead):
        return Answer(notes=(checkup.summary(0),))
    loaded = load_model(asking.settings.model)
    users, names = dependents(asking.db, asking.login), asking.corpus.catalog.names
    picks = [
        checkup.pick(loaded.model, row, users.get(names[row].lower(), ()))
        for row in checkup.dead[:limit].tolist()
    ]
    return Answer(
        title="No longer maintained",
        entries=tuple(map(Entry.of, picks)),
        notes=(checkup.summary(len(picks)), loaded.note),
    )
