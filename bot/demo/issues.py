"""The sample's issues, which stand in for what a run would ask GitHub."""

from dataclasses import replace
from pathlib import Path

import msgspec

from bot.digest import Entry
from recommender.engine import Recommender
from recommender.issues.availability import obstacle
from recommender.issues.choice import Experience, choose
from recommender.issues.model import Issue, IssuePreferences, OutsidePull
from recommender.issues.projects import projects_for
from recommender.reader import Reader

WANTED = IssuePreferences(picks=2)


class SampleProject(msgspec.Struct):
    issues: list[Issue]
    pulls: list[OutsidePull]


class SampleWork(msgspec.Struct):
    merged_pulls: dict[str, int]
    dependents: dict[str, list[str]]
    projects: dict[str, SampleProject]


def sample_issues(engine: Recommender, reader: Reader) -> tuple[Entry, ...]:
    """`engine` has the goal of contributing."""
    today = engine.corpus.today
    work = msgspec.json.decode(Path(__file__).with_suffix(".json").read_bytes(), type=SampleWork)
    projects = [
        replace(project, issues=free, pulls=sample.pulls)
        for project in projects_for(engine, reader, work.dependents, turns={})
        if (sample := work.projects.get(project.name))
        and (free := [one for one in sample.issues if not obstacle(one, project, WANTED, today)])
    ]
    picks = choose(projects, Experience(work.merged_pulls), WANTED, today)
    return tuple(map(Entry.of_issue, picks))
