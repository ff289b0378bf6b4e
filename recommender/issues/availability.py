"""Whether an open issue is really free, and really wanted."""

from datetime import date

from recommender.issues.audience import is_for_others
from recommender.issues.farming import is_mass_produced
from recommender.issues.labels import label_obstacle
from recommender.issues.model import Issue, LinkedPull, Obstacle, Project
from recommender.issues.text import any_of
from recommender.issues.thread import thread_obstacle
from recommender.reader import IssuePreferences

_NO_SINGLE_TASK = any_of(
    r"^(epic|umbrella|meta|tracking( issue)?|tracker|rfc|roadmap)\b[^a-z]*[:\]]"
)


def obstacle(
    issue: Issue,
    project: Project,
    preferences: IssuePreferences,
    today: date,
    *,
    has_contributed: bool = False,
) -> Obstacle | None:
    """Why one of a project's issues may not be offered; else None.

    `has_contributed` says that the reader has a merged pull request in somebody else's project.
    """
    if any(_fixes(pull, issue) for pull in issue.pulls):
        return Obstacle.FIXED
    if issue.assigned or any(pull.state == "OPEN" for pull in issue.pulls):
        return Obstacle.TAKEN
    if is_mass_produced(issue, project.issues, project.pick.repo.starter_issues or 0):
        return Obstacle.MASS_PRODUCED
    if issue.locked or _NO_SINGLE_TASK.search(issue.title.lower().lstrip("[ ")):
        return Obstacle.UNWANTED
    if is_for_others(issue, preferences, has_contributed=has_contributed):
        return Obstacle.FOR_OTHERS
    if (today - issue.updated).days > preferences.max_idle_days:
        return Obstacle.IDLE
    return label_obstacle(issue.labels, preferences) or thread_obstacle(issue, today)


def _fixes(pull: LinkedPull, issue: Issue) -> bool:
    # Many fixes only mention their issue. But so does the older change that it follows up on.
    return pull.state == "MERGED" and (pull.closes or pull.opened > issue.opening.day)
