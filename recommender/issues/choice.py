"""Of the free issues, the best one of each of the best projects, and why."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from math import exp2, inf
from statistics import median

from recommender.explain.grammar import counted
from recommender.issues.labels import easy_label, is_inviting
from recommender.issues.model import Issue, IssuePick, OutsidePull, Project
from recommender.model import Reason
from recommender.reader import IssuePreferences

EXPERIENCED_FROM = 10  # merged pull requests
FEWEST_PULLS_TO_JUDGE = 3
DEPENDENCY_WEIGHT = 2.0  # fit, language and welcome give up to 3 together
TURN_WEIGHT = 0.5
LIVE_THREAD_DAYS = 30


@dataclass(frozen=True)
class Experience:
    """The reader's work, by language."""

    merged_pulls: Mapping[str, int] = field(default_factory=dict)  # in other people's projects
    written: Collection[str] = ()  # in any repository, their own included


def choose(
    projects: Iterable[Project],
    experience: Experience,
    preferences: IssuePreferences,
    today: date,
) -> list[IssuePick]:
    """Each project must have issues, all of them free."""
    beginner = preferences.level == "beginner" or (
        preferences.level == "auto" and sum(experience.merged_pulls.values()) < EXPERIENCED_FROM
    )
    suitability = partial(_suitability, beginner=beginner, today=today)
    picks = []
    for project in projects:
        issue = max(project.issues, key=suitability)
        fluency, why_fluent = _fluency(project.pick.repo.language, experience)
        score = (
            DEPENDENCY_WEIGHT * project.used
            + 10 / (10 + project.place)
            + 0.5 * fluency
            + _welcome(project.pulls)
            + 0.5 * suitability(issue)
            - TURN_WEIGHT * len(project.turns)
        )
        facts = why_fluent, _invitation(issue, preferences), _record(project.pulls)
        reasons = *project.pick.reasons[:1], *map(Reason, filter(None, facts))
        picks.append(IssuePick(project, issue, score, reasons))
    return sorted(picks, key=lambda pick: -pick.score)[: preferences.picks]


def all_of(project: Project, preferences: IssuePreferences, today: date) -> list[IssuePick]:
    """A project's free issues, best first, for someone who asked about that project."""
    beginner = preferences.level != "experienced"
    picks = [
        IssuePick(
            project,
            issue,
            _suitability(issue, beginner, today),
            (Reason(_invitation(issue, preferences)),),
        )
        for issue in project.issues
    ]
    return sorted(picks, key=lambda pick: -pick.score)


def _invitation(issue: Issue, preferences: IssuePreferences) -> str:
    inviting = (label for label in issue.labels if is_inviting(label, preferences))
    label = easy_label(issue.labels) or next(inviting, "")
    if not label:
        return "Nobody has claimed it."
    return f"It is labelled “{label}”, and nobody has claimed it."


def _fluency(language: str, experience: Experience) -> tuple[float, str]:
    """From 0 to 1, and the evidence."""
    if language and (merged := experience.merged_pulls.get(language)):
        pulls = counted(merged, f"merged {language} pull request")
        return (merged + 1) / (merged + 2), f"You have {pulls}."
    return (0.5, f"You write {language}.") if language in experience.written else (0, "")


def _suitability(issue: Issue, beginner: bool, today: date) -> float:
    at_their_level = bool(easy_label(issue.labels)) == beginner
    freshness = exp2(-max((today - issue.updated).days, 0) / 90)
    # A long thread usually means that nobody agrees on what to do.
    length = 0.02 * min(issue.comment_count, 15)
    # What an outsider wrote lately may be a claim in words that we do not know.
    is_live = any(
        not (post.by_maintainer or post.by_bot) and (today - post.day).days <= LIVE_THREAD_DAYS
        for post in issue.comments
    )
    return 0.6 * at_their_level + 0.4 * freshness - length - 0.5 * is_live


def _reply_hours(pulls: Collection[OutsidePull]) -> float | None:
    """The median, where a pull request that got no reply counts as the slowest."""
    hours = [inf if pull.hours_to_reply is None else pull.hours_to_reply for pull in pulls]
    return median(hours) if len(hours) >= FEWEST_PULLS_TO_JUDGE else None


def _welcome(pulls: Collection[OutsidePull]) -> float:
    merged = (sum(pull.merged for pull in pulls) + 1) / (len(pulls) + 2)
    hours = _reply_hours(pulls)
    return merged + 0.5 * (0.4 if hours is None else 72 / (72 + hours))


def _record(pulls: Collection[OutsidePull]) -> str:
    if len(pulls) < FEWEST_PULLS_TO_JUDGE:
        return ""
    merged, hours = sum(pull.merged for pull in pulls), _reply_hours(pulls)
    verb = "was" if merged == 1 else "were"
    record = f"{merged} of the last {len(pulls)} outside pull requests {verb} merged"
    if hours is None or hours == inf:
        return f"{record}; half or more got no reply."
    wait = "a day" if hours <= 24 else f"{-(-hours // 24):.0f} days"
    return f"{record}, and the first reply typically came within {wait}."
