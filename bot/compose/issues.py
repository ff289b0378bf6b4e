"""The digest's second section. The search widens until it has enough, or its requests are spent."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlite_utils import Database

from bot import clock
from bot.digest import Entry
from bot.github import projects as github
from bot.github.budget import Budget
from bot.github.graph import GraphSource
from bot.github.search_terms import in_language, on_subject, pushed_lately
from bot.github.session import Session
from bot.github.source import Search
from bot.lookups import save_lookup
from bot.lookups.checks import Checks
from bot.lookups.issues import IssueFinder
from bot.questions.ranking import recommender_for
from bot.questions.readers import reader_of
from bot.run import shares
from bot.settings import UserSettings
from recommender.data.snapshot import Snapshot
from recommender.engine import Recommender
from recommender.interleaving import by_turns
from recommender.issues.choice import Experience, choose
from recommender.issues.model import Project
from recommender.issues.projects import (
    DIGESTS_REMEMBERED,
    is_resting,
    lined_up,
    projects_for,
    with_a_turn_left,
    written_languages,
)
from recommender.issues.shortage import ALL_HAD_THEIR_TURN, why_no_issue
from recommender.model import Goal, Reason
from recommender.reader import Reader
from recommender.select.filters import rejection
from recommender.select.reading_matter import is_reading_matter
from storage import dependencies, digests, people
from storage.identity import repo_id

ROUND = 8  # projects: their labels take one request, and their issues up to two
BEFORE_SEARCHING = 3 * ROUND  # projects that we know of, before GitHub is asked for others
SPARE = 2  # projects beyond those to be shown, so that the more welcoming can be chosen
SEARCHED_TOPICS, SEARCHED_LANGUAGES, FOUND_BY_EACH = 2, 2, 10


@dataclass(frozen=True)
class IssueSection:
    entries: tuple[Entry, ...] = ()
    why_empty: str = ""


def issue_section(
    db: Database, session: Session, graph: GraphSource, settings: UserSettings, snapshot: Snapshot
) -> IssueSection:
    login, today = session.login, clock.today()
    engine = recommender_for(db, snapshot, today, Goal.CONTRIBUTE)
    reader = reader_of(db, login, settings, today)
    seen = digests.suggested_issues(db, login)
    finder = IssueFinder(partial(save_lookup, db), graph, reader, settings.issues, seen)
    turns = digests.issue_turns(db, login, DIGESTS_REMEMBERED)
    known = projects_for(engine, reader, dependencies.dependents(db, login), turns)
    search = partial(_search, graph, engine, reader)
    is_thorough = _look_widely(session.budget, finder, known, search, turns, settings.issues.picks)

    if not (finalists := with_a_turn_left(finder.found.values())) and finder.found:
        return IssueSection((), ALL_HAD_THEIR_TURN)
    experience = Experience(people.merged_pulls(db, login), written_languages(engine.corpus, login))
    if entries := _best(db, session, graph, settings, finalists, experience):
        return IssueSection(entries)
    cut_short = bool(finalists) or not is_thorough or finder.unanswered > finder.answered
    why = why_no_issue(finder.answered, finder.obstacles, cut_short=cut_short)
    return IssueSection((), why)


def _look_widely(
    budget: Budget,
    finder: IssueFinder,
    known: Sequence[Project],
    search: Callable[[], list[Project]],
    turns: Mapping[str, Sequence[int]],
    picks: int,
) -> bool:
    """False if not even the first projects could be looked at."""
    resting = sorted(filter(is_resting, known), key=lambda project: len(project.turns))
    keep = shares.TO_FINISH_ISSUES + (shares.TO_TRY_RESTING_PROJECTS if resting else 0)

    def look(projects: Sequence[Project], keep: int) -> bool:
        with budget.step(shares.PROJECTS, keep=keep):
            for start in range(0, len(projects), ROUND):
                if len(finder.found) < picks + SPARE:
                    finder.look_at(projects[start : start + ROUND])
            return True
        return False  # the step was cut short

    rested = [project for project in known if not is_resting(project)]
    first, rest = rested[:BEFORE_SEARCHING], rested[BEFORE_SEARCHING:]
    is_thorough = look(first, keep)
    if len(finder.found) < picks:
        searched: list[Project] = []
        with budget.step(shares.PROJECT_SEARCH, keep=keep):
            searched = search()
        wider = lined_up([*first, *by_turns(searched, rest)], turns, known)[len(first) :]
        look([project for project in wider if not is_resting(project)], keep)
    if not finder.found:
        look(resting, shares.TO_FINISH_ISSUES)
    return is_thorough


def _search(graph: GraphSource, engine: Recommender, reader: Reader) -> list[Project]:
    """Projects that ask for help, on the reader's subjects or in the languages that they write."""
    corpus = engine.corpus
    subjects = [subject for subject in engine.subjects(reader) if not subject.less]
    on_topics = [subject for subject in subjects if not subject.language][:SEARCHED_TOPICS]
    reasons = {
        on_subject(subject): f"It is about {subject.name}, one of your subjects."
        for subject in on_topics
    }
    liked = [subject.language for subject in subjects if subject.language]
    for name in (written_languages(corpus, reader.login) or liked)[:SEARCHED_LANGUAGES]:
        reasons[in_language(name)] = f"It is an active {name} project that asks for help."
    asks_for_help = f"good-first-issues:>0 {pushed_lately(corpus.today)}"
    searches = [Search(f"{about} {asks_for_help} stars:>20", FOUND_BY_EACH) for about in reasons]
    found = [
        [
            Project.of(record.repo, Reason(reason))
            for record in records or ()
            if not is_reading_matter(record.repo)
            and not rejection(reader, record.repo, corpus.today)
        ]
        for reason, records in zip(reasons.values(), graph.try_searches(searches), strict=True)
    ]
    return list(by_turns(*found))


def _best(
    db: Database,
    session: Session,
    graph: GraphSource,
    settings: UserSettings,
    finalists: Sequence[Project],
    experience: Experience,
) -> tuple[Entry, ...]:
    found = {project.name: project for project in finalists}
    with session.budget.step(shares.OUTSIDE_PULLS, keep=1):
        for name, pulls in github.outside_pulls(graph, list(found)):
            found[name] = replace(found[name], pulls=pulls)
    picks = choose(found.values(), experience, settings.issues, clock.today())
    entries = [Entry.of_issue(pick, repo_id(db, pick.project.name)) for pick in picks]
    checks = Checks(db, session)
    with session.budget.step(shares.CHECK_ISSUES):
        checks.confirm(checks.named_stars(entries))
    return checks.screened(entries)
