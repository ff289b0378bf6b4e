"""The real pipeline over a made-up sample, with no network."""

from datetime import date
from pathlib import Path

import msgspec
from sqlite_utils import Database

from bot.compose.footer import footer
from bot.compose.stars import rank_stars
from bot.digest import Digest, Entry
from bot.importing import import_files
from bot.questions.offline import engine_for, reader_of
from bot.run.periods import period_of
from recommender.issues.choice import (
    Issue,
    IssuePreferences,
    OutsidePull,
    Project,
    choose,
    is_open_to_all,
)
from recommender.model import Goal
from recommender.reader import Preferences
from storage.database import connect

SAMPLE = Path(__file__).parent
FILES = [SAMPLE / name for name in ("repos.jsonl", "stars.csv", "follows.csv")]
LOGIN = "sample-ada"
TODAY = date(2027, 1, 1)
NOTE = "A demo: every person, repository and issue here is made up."


class SampleProject(msgspec.Struct):
    issues: list[Issue]
    pulls: list[OutsidePull]


class SampleWork(msgspec.Struct):
    """What a run would ask GitHub for the second section."""

    merged_pulls: dict[str, int]
    projects: dict[str, SampleProject]


def prepare(db_path: Path) -> Digest:
    """Load the sample into a new database, and make its reader's digest."""
    with connect(db_path) as db:
        import_files(db, FILES)
        return todays_digest(db)


def todays_digest(db: Database) -> Digest:
    reader = reader_of(db, LOGIN, Preferences(), TODAY)
    stars = rank_stars(engine_for(db, LOGIN, TODAY), reader, 4, wildcard=True)
    suitable = engine_for(db, LOGIN, TODAY, Goal.CONTRIBUTE).recommend(reader, 50).picks
    closing = footer(db, LOGIN, TODAY, stars.ranking.left_out, requests=0)

    wanted = IssuePreferences(picks=2)
    work = msgspec.json.decode((SAMPLE / "issues.json").read_bytes(), type=SampleWork)
    projects = [
        Project(pick, place, free, project.pulls)
        for place, pick in enumerate(suitable)
        if (project := work.projects.get(pick.repo.name))
        and (free := [issue for issue in project.issues if is_open_to_all(issue, wanted, TODAY)])
    ]
    issues = tuple(map(Entry.of_issue, choose(projects, work.merged_pulls, wanted, TODAY)))
    return Digest(LOGIN, TODAY, period_of(TODAY, "week"), stars.entries, issues, (NOTE,), closing)
