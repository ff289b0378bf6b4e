"""The real pipeline over a made-up sample, with no network."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import msgspec
from sqlite_utils import Database

from bot.compose.footer import footer
from bot.compose.stars import rank_stars
from bot.digest import Digest, Entry
from bot.importing import import_files
from bot.questions.offline import engine_for, reader_of
from bot.run.periods import period_of
from recommender.explain.grammar import counted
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
from storage.digests import Suggestion, save_digest
from storage.identity import repo_id
from storage.runs import Run, log_run

SAMPLE = Path(__file__).parent
FILES = [SAMPLE / name for name in ("repos.jsonl", "stars.csv", "follows.csv")]
LOGIN = "sample-ada"
TODAY = date(2027, 1, 1)
PAST_PICKS = 3
STARRED_OF_PAST_PICKS = 1, 0, 2, 1, 2  # by week: what the made-up reader does, not a measurement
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
        return _todays_digest(db)


def prepare_weeks(db_path: Path) -> None:
    """The same, after some earlier digests. Each knows only what was starred by its own day."""
    with connect(db_path) as db:
        import_files(db, FILES)
        for week, starred in enumerate(STARRED_OF_PAST_PICKS, -len(STARRED_OF_PAST_PICKS)):
            day = TODAY + timedelta(weeks=week)
            reader = reader_of(db, LOGIN, Preferences(), day)
            picks = engine_for(db, LOGIN, day).recommend(reader, PAST_PICKS).picks
            stars = tuple(map(Entry.of, picks))
            _record(db, Digest(LOGIN, day, period_of(day, "week"), stars, notes=(NOTE,)))
            _star(db, stars[:starred], day + timedelta(days=1), db_path.with_suffix(".csv"))
        _record(db, _todays_digest(db))


def _star(db: Database, entries: Sequence[Entry], day: date, scratch: Path) -> None:
    if rows := [f"{LOGIN},{entry.repo.name},{day}" for entry in entries]:
        scratch.write_text("\n".join(["user,repo,at", *rows]), encoding="utf-8")
        import_files(db, [scratch])


def _record(db: Database, digest: Digest) -> None:
    suggestions = [
        Suggestion(repo_id(db, entry.repo.name), entry.repo.name, entry.issue)
        for entry in digest.entries
    ]
    save_digest(db, LOGIN, digest.key, digest.day, suggestions, digest.to_json())
    message = f"Made {counted(len(digest.entries), 'pick')} from the sample."
    log_run(db, LOGIN, Run(datetime.combine(digest.day, time(), UTC), "shown", message))


def _todays_digest(db: Database) -> Digest:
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
