"""The line that stands in for the issues when none was free."""

from collections import Counter

from recommender.explain.grammar import counted, listed
from recommender.issues.model import Obstacle

ALL_HAD_THEIR_TURN = (
    "No issue this time: the projects that have a free one were each offered twice lately."
)


def why_no_issue(projects: int, obstacles: Counter[Obstacle], *, cut_short: bool) -> str:
    """From how many projects were looked at, and what stood in the way of their issues."""
    again = " The search was cut short, and the next digest looks again." if cut_short else ""
    if not projects:
        if cut_short:
            return f"No issue this time.{again}"
        return "No issue this time: no project that suits you and your settings was found."
    where = counted(projects, "project")
    if not obstacles:
        return (
            f"No issue this time: a look at {where} found none with a label such as"
            f" “good first issue” or “help wanted”.{again}"
        )
    found = counted(obstacles.total(), "starter issue")
    fates = listed([f"{count} {obstacle}" for obstacle, count in obstacles.most_common()])
    return f"No free issue this time. A look at {where} found {found}: {fates}.{again}"
