"""The sample's issues, which stand in for what a run would ask GitHub."""

from dataclasses import replace
from datetime import date
from pathlib import Path

import msgspec

from bot.digest import Entry
from recommender.engine import Recommender
from recommender.issues.answers import answered_issues
from recommender.issues.availability import obstacle
from recommender.issues.choice import Experience, all_of, choose
from recommender.issues.model import Issue, OutsidePull, Project
from recommender.issues.projects import projects_for
from recommender.model import Repo
from recommender.reader import IssuePreferences, Reader

WANTED = IssuePreferences(picks=2)


class SampleProject(msgspec.Struct):
    issues: list[Issue]
    pulls: list[OutsidePull]


class SampleWork(msgspec.Struct):
    merged_pulls: dict[str, int]
    dependents: dict[str, list[str]]
    projects: dict[str, SampleProject]


def sample_issues(engine: Recommender, reader: Reader) -> tuple[Entry, ...]:
    """For a digest. `engine` has the goal of contributing."""
    work, today = _work(), engine.corpus.today
    suitable = projects_for(engine, reader, work.dependents, turns={})
    projects = [_with_free_issues(project, work, reader, today) for project in suitable]
    picks = choose([p for p in projects if p.issues], Experience(work.merged_pulls), WANTED, today)
    return tuple(map(Entry.of_issue, picks))


def sample_free_issues(repo: Repo, reader: Reader, today: date) -> tuple[Entry, ...]:
    """For the page of one repository."""
    project = _with_free_issues(Project.of(repo), _work(), reader, today)
    return tuple(map(Entry.of_issue, all_of(project, WANTED, today)))


def _work() -> SampleWork:
    return msgspec.json.decode(Path(__file__).with_suffix(".json").read_bytes(), type=SampleWork)


def _with_free_issues(project: Project, work: SampleWork, reader: Reader, today: date) -> Project:
    sample = work.projects.get(project.name, SampleProject([], []))
    answered = answered_issues(reader.feedback)
    free = [
        issue
        for issue in sample.issues
        if (project.name, issue.number) not in answered
        and not obstacle(issue, project, WANTED, today)
    ]
    return replace(project, issues=free, pulls=sample.pulls)
