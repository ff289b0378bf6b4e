"""The digest's second section. It narrows in three steps, so that few requests go on each."""

from dataclasses import replace

from sqlite_utils import Database

from bot import clock
from bot.digest import Entry
from bot.github import projects
from bot.github.graph import GraphSource
from bot.github.queries import STARTER_LABELS
from bot.github.session import Session
from bot.lookups import save_lookup
from bot.lookups.checks import Checks
from bot.questions.offline import reader_of
from bot.questions.ranking import recommender_for
from bot.run import shares
from bot.settings import UserSettings
from recommender.data.snapshot import Snapshot
from recommender.engine import Recommender
from recommender.issues.choice import Project, choose, is_inviting, is_open_to_all
from recommender.model import Goal, Kind, Pick, Reason, Repo
from recommender.reader import Reader
from recommender.select.filters import rejection
from storage import people, repos
from storage.digests import suggested_issues
from storage.identity import repo_id

NEW_PROJECTS, FAMILIAR_PROJECTS = 42, 6


def issue_entries(
    db: Database, session: Session, graph: GraphSource, settings: UserSettings, snapshot: Snapshot
) -> tuple[Entry, ...]:
    budget, login, preferences, today = (
        session.budget,
        session.login,
        settings.issues,
        clock.today(),
    )
    engine = recommender_for(db, snapshot, today, Goal.CONTRIBUTE)
    reader = reader_of(db, login, settings, today)

    suitable: dict[str, Project] = {}
    wanted: dict[str, list[str]] = {}
    with budget.step(shares.PROJECTS):
        candidates = _candidates(db, session, engine, reader)
        names = [pick.repo.name for pick in candidates]
        for place, (lookup, labels) in enumerate(projects.labels(graph, names)):
            save_lookup(db, lookup)
            if labels is None or not lookup.record:
                continue
            repo = lookup.record.repo
            inviting = [label for label in labels if is_inviting(label, preferences)]
            if (
                (inviting or repo.starter_issues)
                and not repo.archived
                and not rejection(reader, repo, today)
            ):
                # The project may have more labels than one page shows.
                wanted[repo.name] = inviting + (list(STARTER_LABELS) if repo.starter_issues else [])
                suitable[repo.name] = Project(replace(candidates[place], repo=repo), place)

    finalists: dict[str, Project] = {}
    with budget.step(shares.OPEN_ISSUES):
        seen = suggested_issues(db, login)
        for name, issues in projects.issues(graph, wanted):
            free = [
                issue
                for issue in issues
                if is_open_to_all(issue, preferences, today)
                and (name.lower(), issue.number) not in seen
            ]
            if free:
                finalists[name] = replace(suitable[name], issues=free)
            if len(finalists) == max(10, preferences.picks):
                break

    with budget.step(shares.OUTSIDE_PULLS, keep=1):
        for name, pulls in projects.outside_pulls(graph, list(finalists)):
            finalists[name] = replace(finalists[name], pulls=pulls)

    merged = people.merged_pulls(db, login)
    entries = [
        Entry.of_issue(pick, repo_id(db, pick.project.pick.repo.name))
        for pick in choose(finalists.values(), merged, preferences, today)
    ]
    checks = Checks(db, session)
    with budget.step(shares.CHECK_ISSUES):
        checks.confirm([], beside=checks.named_stars(entries))
    return checks.screened(entries)


def _candidates(db: Database, session: Session, engine: Recommender, reader: Reader) -> list[Pick]:
    """The best new projects, and after the first few of them those that know the reader already."""
    new = engine.recommend(reader, NEW_PROJECTS).picks
    familiar = [
        Pick(Repo(name), 0, (Reason("You have contributed to it before."),))
        for name in repos.repos_of(db, session.person.id, Kind.CONTRIBUTION)
        if not rejection(reader, Repo(name), engine.corpus.today)
    ]
    return [*new[:3], *familiar[:FAMILIAR_PROJECTS], *new[3:]]
