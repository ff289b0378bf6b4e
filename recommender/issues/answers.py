"""A reader's answers to issues. One goes by owner/name/issues/12, which GitHub does not link."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `nextstar --help` imports this module
    from recommender.reader import Feedback


def issue_name(project: str, number: int) -> str:
    return f"{project}/issues/{number}"


def answered_issues(feedback: "Feedback") -> set[tuple[str, int]]:
    """Those that they took or turned down, each as its project and its number."""
    parts = (name.rpartition("/issues/") for name in feedback.taken | feedback.skipped)
    return {(project, int(number)) for project, _, number in parts if project}


def joined_projects(feedback: "Feedback") -> list[str]:
    """Where they have taken an issue."""
    return sorted({name.rpartition("/issues/")[0] for name in feedback.taken})
