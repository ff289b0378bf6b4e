"""People to work with."""

from urllib.parse import quote

from bot.github.host import server_url
from bot.questions.answer import Answer, Item
from bot.questions.asking import Asking
from recommender.subjects.people import colleagues


def answer(asking: Asking, limit: int) -> Answer:
    reader = asking.reader()
    unwanted = {*reader.feedback.muted_owners, *asking.excluded}
    people = tuple(
        Item(person.login, person.reasons, f"{server_url()}/{quote(person.login)}")
        for person in colleagues(asking.corpus, reader, limit, without=unwanted)
    )
    if not people:
        nobody = f"Nobody read so far shares a repository with {asking.login}."
        return Answer(notes=(f"{nobody} Each run reads more people.",))
    return Answer(items=people)
