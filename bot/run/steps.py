"""The three kinds of run. Each is given to `bot.run.job.perform`."""

from bot import clock
from bot.collect import collect
from bot.collect.catalog import detail_leaders, refresh
from bot.collect.own import knows_nothing
from bot.collect.privacy import guard_private_profile
from bot.compose import compose, requests_to_compose
from bot.delivery.publisher import Publisher
from bot.errors import UserError
from bot.feedback.answers import answer_all, asked_about
from bot.feedback.inbox import Inbox
from bot.github.digest_repo import DigestRepo
from bot.run.context import RunContext
from bot.run.job import Job, Outcome, RunReport
from bot.run.periods import covers, new_key
from recommender.explain.grammar import counted
from storage import digests, feedback, people, stars

REQUESTS_TO_POST = 4  # label, standing issue, digest, closing the last one
REQUESTS_TO_ANSWER = 40  # collected for a question that finds the database empty
REQUESTS_TO_DETAIL, REQUESTS_TO_RECHECK = 3, 1


def run(job: Job, visit: RunContext) -> RunReport:
    """Listen, collect, answer; and, if one is due, compose a digest and deliver it."""
    db, login, period = visit.db, visit.login, visit.settings.period
    today = clock.today(clock.zone(visit.settings.timezone))
    inbox = _listen(job, visit)
    digests.discard_undelivered(db, login)
    past = digests.past_digests(db, login)
    publisher = Publisher(job, visit, inbox)
    of_period = (stored for stored in past if covers(stored.key, today, period))
    current = next(filter(publisher.is_settled_by, of_period), None)
    paused = feedback.paused_until(db, login, today)
    due = job.force or job.dry_run or not (current or paused)

    to_write = REQUESTS_TO_POST + len(inbox.questions) if inbox else 0
    with visit.budget.portion(visit.budget.left - to_write, of_time=0.9):
        to_compose = requests_to_compose(visit) if due else REQUESTS_TO_RECHECK
        _collect(visit, visit.budget.left - min(to_compose, visit.budget.left // 2), of_time=0.75)
        if inbox and not job.dry_run:
            _answer(visit, inbox)
        digest = compose(visit, new_key(today, period, [d.key for d in past])) if due else None

    if digest and (knows_nothing(visit) or (visit.was_stopped and not digest.entries)):
        raise UserError(" ".join(["Too little could be read to make a digest.", *visit.notes]))
    if digest and not digest.entries:
        return RunReport(
            Outcome.NOTHING_NEW, " ".join(["Nothing new, so no digest.", *digest.notes])
        )
    if digest and job.dry_run:
        return RunReport(Outcome.SHOWN, "A dry run: nothing was posted or recorded.", digest)
    if digest:
        return publisher.publish(digest)
    if paused or not current:
        return RunReport(Outcome.PAUSED, f"Digests are paused until {paused}.")
    return publisher.complete(current)


def sync(job: Job, visit: RunContext) -> RunReport:
    with visit.budget.essential():
        guard_private_profile(visit, None)
    # REST lists come with every detail already.
    to_detail = min(REQUESTS_TO_DETAIL, visit.budget.left // 8) if visit.graph else 0
    _collect(visit, visit.budget.left - to_detail, of_time=0.85)
    if to_detail:
        with visit.stage("Reading the details of likely picks", to_detail):
            detail_leaders(visit)
    own = counted(stars.progress(visit.db, visit.person.id).stored, "star")
    others, theirs = stars.totals_without(visit.db, visit.person.id)
    around = f"{counted(theirs, 'star')} of {counted(others, 'neighbour')}"
    summary = f"Stored {own} of {visit.login}, and {around}."
    return RunReport(Outcome.SYNCED, " ".join([summary, *visit.notes]))


def answer(job: Job, visit: RunContext) -> RunReport:
    inbox = _listen(job, visit, guard=False)
    if inbox is None:
        raise UserError("Say where the digests are: add --repo OWNER/NAME.")
    if asked_about(inbox):
        with visit.budget.essential():
            guard_private_profile(visit, inbox.board)
        if not people.is_collected(visit.db, visit.login):
            _collect(visit, REQUESTS_TO_ANSWER, of_time=0.1)
    answered = _answer(visit, inbox)
    return RunReport(
        Outcome.ANSWERED if answered else Outcome.IDLE,
        f"Answered {counted(answered, 'comment')}.",
        owes_replies=bool(inbox.questions),
    )


def needs_token(destination: str) -> UserError:
    return UserError(
        f"Posting to {destination} needs a token. Set GITHUB_TOKEN or run `gh auth login`;"
        " or leave out --repo for a preview."
    )


def _listen(job: Job, visit: RunContext, *, guard: bool = True) -> Inbox | None:
    has_token = bool(visit.client.access.token)
    if job.destination and not has_token and not job.dry_run:
        raise needs_token(job.destination)
    with visit.budget.essential():
        board = DigestRepo(visit.client, job.destination) if job.destination and has_token else None
        if guard:
            guard_private_profile(visit, board)
        if board is None:
            return None
        inbox = Inbox(visit, board)
        inbox.read()
    return inbox


def _collect(visit: RunContext, requests: int, of_time: float) -> None:
    with visit.budget.portion(requests, of_time=of_time):
        collect(visit)


def _answer(visit: RunContext, inbox: Inbox) -> int:
    if names := asked_about(inbox):
        with visit.stage("Looking up what you asked about", len(names)):
            refresh(visit, names)
    return answer_all(visit, inbox)
