"""Record what a reader says, and tell them what it does."""

from datetime import date
from uuid import uuid4

from sqlite_utils import Database

from bot.questions.table import VERBS
from bot.questions.verbs import SUBJECT
from storage import feedback
from storage.database import writing
from storage.feedback import COMMENT, OPPOSITE, TICK, Action, Remark, Statement


def obey(db: Database, login: str, source: str, statement: Statement, day: date) -> str:
    """Record a statement, and say what it does. Once for each `source`."""
    action, target = statement.action, statement.target
    with writing(db):
        is_news = feedback.record(db, login, source, statement, day)
        about = [remark for remark in feedback.remarks(db, login) if _is_about(remark, target)]
        # Read back from GitHub, a comment and a tick have no order, so neither may undo the other.
        ticked = [r for r in about if r.source.startswith(TICK) and source.startswith(COMMENT)]
        if action is not Action.UNDO:
            ticked = [remark for remark in ticked if remark.action is OPPOSITE.get(action)]
            return _untick(target) if ticked else describe(action, target)
        for remark in about if is_news else ():
            if remark not in ticked:
                feedback.withdraw(db, remark)
    if ticked:
        return _untick(target)
    if target == Action.PAUSE:
        return "Digests are on."
    if is_news and not about:
        return f"You have said nothing about {target}."
    return f"Undone: what you said about {target}."


def obey_now(db: Database, login: str, place: str, statement: Statement, day: date) -> str:
    """For the terminal and the web page, where saying something again is saying it anew."""
    return obey(db, login, f"{place}:{uuid4().hex[:8]}", statement, day)


def describe(action: Action, target: str) -> str:
    return VERBS[action].said.format(target)


def _untick(target: str) -> str:
    return f"You have ticked a box under {target}. Untick it to take that back."


def _is_about(remark: Remark, target: str) -> bool:
    if remark.action is Action.PAUSE:
        return target == Action.PAUSE
    if remark.action is Action.MORE:
        return SUBJECT.sub("", target).replace("-", " ") == remark.target.replace("-", " ")
    return target.lower() in (remark.target.lower(), remark.target.lower().partition(":")[2])
