"""The digest's second section. It narrows in three steps, so that few requests go on each."""

from dataclasses import replace

from bot import clock
from bot.collect.catalog import save_lookup
from bot.collect.own import MERGED_PULLS
from bot.compose.checks import Checks
from bot.digest import Entry
from bot.github import projects
from bot.github.graph import GraphSource
from bot.github.queries import STARTER_LABELS
from bot.questions.offline import engine_for, reader_of
from bot.run.context import RunContext
from recommender.engine import Recommender
from recommender.issues.choice import Project, choose, is_inviting, is_open_to_all
from recommender.model import Goal, Kind, Pick, Reason, Repo
from recommender.reader import Reader
from recommender.select.filters import rejection
from storage import memos, repos
from storage.digests import suggested_issues
from storage.identity import repo_id

MOST_REQUESTS = 20
NEW_PROJECTS, FAMILIAR_PROJECTS = 42, 6


def issue_entries(visit: RunContext, graph: GraphSource, requests: int) -> tuple[Entry, ...]:
    db, login, preferences, today = visit.db, visit.login, visit.settings.issues, clock.today()
    engine = engine_for(db, login, today, Goal.CONTRIBUTE)
    reader = reader_of(db, login, visit.settings, today)
    doing = "Looking for issues worth an evening"

    suitable: dict[str, Project] = {}
    wanted: dict[str, list[str]] = {}
    with visit.stage(doing, requests * 0.35, of_time=0.3):
        candidates = _candidates(visit, engine, reader)
        names = [pick.repo.name for pick in candidates]
        for place, (lookup, labels) in enumerate(projects.labels(graph, names)):
            save_lookup(visit, lookup)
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
    with visit.stage(doing, requests * 0.4, of_time=0.6):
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

    with visit.stage(doing, min(requests * 0.2, visit.budget.left - 1)):
        for name, pulls in projects.outside_pulls(graph, list(finalists)):
            finalists[name] = replace(finalists[name], pulls=pulls)

    merged = memos.recall(db, MERGED_PULLS, {}, login=login)
    entries = [
        Entry.of_issue(pick, repo_id(db, pick.project.pick.repo.name))
        for pick in choose(finalists.values(), merged, preferences, today)
    ]
    checks = Checks(visit)
    with visit.stage(doing, visit.budget.left):
        checks.confirm([], beside=checks.evidence(entries))
    return checks.screened(entries)


def _candidates(visit: RunContext, engine: Recommender, reader: Reader) -> list[Pick]:
    """The best new projects, and after the first few of them those that know the reader already."""
    new = engine.recommend(reader, NEW_PROJECTS).picks
    familiar = [
        Pick(Repo(name), 0, (Reason("You have contributed to it before."),))
        for name in repos.repos_of(visit.db, visit.person.id, Kind.CONTRIBUTION)
        if not rejection(reader, Repo(name), engine.corpus.today)
    ]
    return [*new[:3], *familiar[:FAMILIAR_PROJECTS], *new[3:]]
