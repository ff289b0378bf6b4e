"""Replies to the reader's comments."""

from collections.abc import Sequence
from dataclasses import replace

from bot import clock
from bot.compose.checks import Checks
from bot.digest import Digest, Entry
from bot.feedback.commands import PREFIX, USAGE, Command
from bot.feedback.inbox import Inbox
from bot.github.errors import UnconfirmedWriteError
from bot.posts import Marker
from bot.questions.offline import engine_for, reader_of
from bot.render.markdown import entry_as_markdown, escape, verdict_as_markdown
from bot.run.context import RunContext
from recommender.model import Pick
from recommender.search.similar import similar

SIMILAR = 5


def asked_about(inbox: Inbox) -> list[str]:
    """The repositories named in questions. Answering those takes a filled database."""
    results = (result for question in inbox.questions for result in question.results)
    return [result.target for result in results if isinstance(result, Command) and result.target]


def answer_all(visit: RunContext, inbox: Inbox) -> int:
    """Each reply names its comment in a marker, so that none is answered twice."""
    answered = 0
    for question in list(inbox.questions):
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
        inbox.questions.remove(question)
        inbox.save()
    return answered


def _answer(visit: RunContext, command: Command) -> str:
    if command.verb == "help":
        return "\n".join(f"- `{PREFIX} {usage}`: {effect}" for usage, effect in USAGE.items())
    today = clock.today()
    engine = engine_for(visit.db, visit.login, today)
    reader = reader_of(visit.db, visit.login, visit.settings, today)
    if command.verb == "why":
        verdict = engine.why(reader, command.target)
        if pick := verdict.pick:
            reasons = _checked(visit, [pick]).sayable(pick.reasons)
            verdict = replace(verdict, pick=replace(pick, reasons=reasons))
        return verdict_as_markdown(command.target, verdict)
    ranking = similar(engine.corpus, command.target, reader, SIMILAR)
    entries = _checked(visit, ranking.picks).screened(map(Entry.of, ranking.picks))
    if not entries:
        return escape(ranking.advice or f"Nothing like {command.target} is known.")
    digest = Digest(visit.login, today)
    shown = (entry_as_markdown(entry, digest) for entry in entries)
    return "\n\n".join([f"Like **{escape(command.target)}**:", *shown])


def _checked(visit: RunContext, picks: Sequence[Pick]) -> Checks:
    """A reply is as public as a digest, so it names nothing that has turned private."""
    checks = Checks(visit)
    with visit.stage("Checking an answer", 1), visit.budget.essential():
        checks.confirm([], beside=[pick.repo.name for pick in picks] + checks.evidence(picks))
    return checks
