"""Replies to the reader's comments."""

from collections.abc import Callable

from sqlite_utils import Database

from bot import clock
from bot.digest import Digest
from bot.errors import UserError
from bot.feedback.commands import Obeyed, Result
from bot.feedback.inbox import Inbox
from bot.github.errors import UnconfirmedWriteError
from bot.github.session import Session
from bot.lookups import refresh
from bot.lookups.checks import Checks
from bot.posts import Marker
from bot.questions.answer import Answer
from bot.questions.asking import Asking
from bot.questions.parsing import HELP, PREFIX, ParsedQuestion
from bot.questions.ranking import recommender_for
from bot.questions.statements import effect_of
from bot.questions.table import QUESTIONS, question_examples, verb_examples
from bot.render.answers import answer_as_markdown
from bot.render.markdown import escape
from bot.run import shares
from bot.settings import UserSettings
from recommender.data.snapshot import Snapshot
from storage.identity import repo_id
from storage.people import is_collected

MOST_RESULTS = 10  # so that ten answers fit in one comment


class UncheckedError(Exception):
    """GitHub would not say whether what an answer names is public."""


def has_questions(inbox: Inbox) -> bool:
    """Whether a reply will draw on the reader's stars."""
    return bool(_questions(inbox))


def answer_all(
    db: Database,
    session: Session,
    settings: UserSettings,
    inbox: Inbox,
    snapshot: Callable[[], Snapshot],
) -> int:
    """Each reply names its comment in a marker, so that none is answered twice."""
    if names := _to_look_up(db, inbox):
        with session.budget.step(shares.ASKED_ABOUT):
            refresh(db, session.source, names)
    asking = Asking(db, session.login, settings, clock.today())
    asking.load_engine = lambda db, _, today, goal: recommender_for(db, snapshot(), today, goal)
    asking.connect_github = lambda: session.source
    answered, checks = 0, Checks(db, session)
    for waiting in list(inbox.unanswered):
        try:
            parts = [_reply(session, checks, asking, result) for result in waiting.results]
        except UncheckedError:
            continue  # the next run tries again
        body = Marker("reply", session.person.id, to=waiting.comment.id).above("\n\n".join(parts))
        try:
            reply = inbox.repo.comment(waiting.comment.issue, body)
        except UnconfirmedWriteError:
            continue  # the next run sees whether it arrived
        if reply:
            inbox.wrote(reply)
            answered += 1
        else:
            inbox.seen.unanswerable.add(waiting.comment.id)
        inbox.unanswered.remove(waiting)
        inbox.save()
    return answered


def _questions(inbox: Inbox) -> list[ParsedQuestion]:
    results = (result for waiting in inbox.unanswered for result in waiting.results)
    return [
        result for result in results if isinstance(result, ParsedQuestion) and result.name != HELP
    ]


def _to_look_up(db: Database, inbox: Inbox) -> list[str]:
    """A question that asks GitHub itself must see that a repository is new, to search around it."""
    return [
        name
        for asked in _questions(inbox)
        if "/" in (name := asked.values.get("repo", ""))
        and (not QUESTIONS[asked.name].online or repo_id(db, name) is not None)
    ]


def _reply(session: Session, checks: Checks, asking: Asking, result: Result) -> str:
    if isinstance(result, ParsedQuestion):
        return _answer(session, checks, asking, result)
    if isinstance(result, Obeyed):
        # Counts from a database that is yet to be filled would mislead.
        can_tell = is_collected(asking.db, asking.login)
        return escape(f"{result.reply} {effect_of(asking, result.statement) if can_tell else ''}")
    return escape(result)


def _answer(session: Session, checks: Checks, asking: Asking, asked: ParsedQuestion) -> str:
    if asked.name == HELP:
        examples = verb_examples() | question_examples()
        return "\n".join(f"- `{PREFIX} {words}`: {effect}" for words, effect in examples.items())
    question, values = QUESTIONS[asked.name], dict(asked.values)
    if "limit" in values:
        values["limit"] = min(values["limit"], MOST_RESULTS)
    try:
        with session.budget.essential():
            answer = asking.ask(question, **values)
    except UserError as error:
        answer = Answer(notes=(str(error),))
    typed = values[question.argument.name] if question.argument else ""
    shown = answer_as_markdown(
        _public(asking.db, session, checks, answer, typed), Digest(session.login, asking.today)
    )
    return shown or "Nothing that is still public answers that."


def _public(db: Database, session: Session, checks: Checks, answer: Answer, typed: str) -> Answer:
    """A reply is as public as a digest, so it names only what GitHub has just shown to be public.

    The reader's own words are in the thread already, so they may be repeated.
    """
    # What an earlier answer found to be gone has left the database, but not the engine.
    gone = checks.doubtful
    stored = [n for n in answer.repos_named() if n.lower() in gone or repo_id(db, n) is not None]
    with session.budget.step(shares.CHECK_ANSWER), session.budget.essential():
        checks.confirm(stored)
    if checks.unasked(stored):
        raise UncheckedError
    return answer.without({name for name in stored if not checks.confirms(name)}, sparing=typed)
