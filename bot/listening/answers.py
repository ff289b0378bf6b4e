"""Replies to the reader's comments."""

from bot import clock
from bot.digest import Digest, Entry
from bot.github.errors import UnconfirmedWriteError
from bot.listening.commands import PREFIX, USAGE, Command
from bot.listening.inbox import Inbox
from bot.offline import engine_for, reader_of
from bot.posts import Marker
from bot.render.markdown import entry_as_markdown, escape, verdict_as_markdown
from bot.visit import Visit
from recommender.similar import similar

SIMILAR = 5


def asked_about(inbox: Inbox) -> list[str]:
    """The repositories named in questions. Answering those takes a filled database."""
    results = (result for question in inbox.questions for result in question.results)
    return [result.target for result in results if isinstance(result, Command) and result.target]


def answer_all(visit: Visit, inbox: Inbox) -> int:
    """Each reply names its comment in a marker, so that none is answered twice."""
    answered = 0
    for question in inbox.questions:
        parts = (
            _answer(visit, r) if isinstance(r, Command) else escape(r) for r in question.results
        )
        body = Marker("reply", visit.person.id, to=question.comment.id).above("\n\n".join(parts))
        try:
            reply = inbox.board.comment(question.comment.issue, body)
        except UnconfirmedWriteError:
            continue  # the next run sees whether it arrived
        if reply:
            inbox.wrote(reply)
            answered += 1
        else:
            inbox.seen.unanswerable.add(question.comment.id)
        inbox.save()
    return answered


def _answer(visit: Visit, command: Command) -> str:
    if command.verb == "help":
        return "\n".join(f"- `{PREFIX} {usage}`: {effect}" for usage, effect in USAGE.items())
    today = clock.today()
    engine = engine_for(visit.db, visit.login, today)
    reader = reader_of(visit.db, visit.login, visit.settings, today)
    if command.verb == "why":
        return verdict_as_markdown(command.target, engine.why(reader, command.target))
    ranking = similar(engine.corpus, command.target, reader, SIMILAR)
    if not ranking.picks:
        return escape(ranking.advice)
    digest = Digest(visit.login, today)
    entries = (entry_as_markdown(Entry.of(pick), digest) for pick in ranking.picks)
    return "\n\n".join([f"Like **{escape(command.target)}**:", *entries])
