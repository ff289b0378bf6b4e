"""The answers under a pick: boxes in a post, and buttons on the page.

A label keeps its meaning for good, because ticks are read back from old posts by their labels.
"""

from typing import NamedTuple

from bot.digest import Entry
from recommender.issues.answers import issue_name
from storage.feedback import Action


class Box(NamedTuple):
    action: Action
    target: str
    label: str


def boxes_of(entry: Entry) -> list[Box]:
    name = entry.repo.name
    return issue_boxes(name, entry.issue) if entry.issue else repo_boxes(name)


def repo_boxes(name: str) -> list[Box]:
    return [
        Box(Action.LIKE, name, "More like this"),
        Box(Action.KNOW, name, "Know it already"),
        Box(Action.DISLIKE, name, "Not for me"),
    ]


def issue_boxes(name: str, number: int) -> list[Box]:
    return [
        Box(Action.TAKE, issue_name(name, number), "I'll take it"),
        Box(Action.SKIP, issue_name(name, number), "Not this issue"),
        Box(Action.SKIP, name, "No issues from this project"),
    ]
