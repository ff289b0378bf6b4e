"""Issues that are made by the dozen to draw stars and activity, not because work needs doing."""

import re
from collections.abc import Sequence

from recommender.issues.model import Issue
from recommender.issues.text import any_of, sentences, words

FEWEST_IN_SERIES = 3
MANY_LABELS, MANY_ISSUES = 5, 25
ALIKE = 0.6  # the share of two titles' words that both have

# As in "Add proverb 104": a number by itself, and not a version, a code or a reference.
_SERIAL_NUMBER = re.compile(r"(?<![\w.#/-])\d+(?![\w.])|(?<=[a-z] )#\d+")
_ADVERTISES = any_of(
    r"\badd (?:your(?:self| name)|a random)\b",
    r"\bno (?:code|coding|setup) (?:needed|required)\b",
    r"\b(?:beginner friendly|first|easy) open source contribution\b",
)
_DEMANDS_A_STAR = any_of(
    r"^\W*(?:\d\W+)?star (?:our|this|the) repo",
    r"\b(?:must|have to|required to) star\b",
)


def is_mass_produced(issue: Issue, beside: Sequence[Issue], starter_issues: int) -> bool:
    """`beside` are the newest of the project's `starter_issues`, and may include this one.

    A maintainer who splits one job into parts makes a series too. So one that a person signs counts
    only if it is numbered, and either very long or hung with labels to be found by.
    """
    if _ADVERTISES.search(words(issue.title)):
        return True
    if any(map(_DEMANDS_A_STAR.search, sentences(issue.opening.text))):
        return True
    series = [other for other in (issue, *beside) if _likeness(issue, other) >= ALIKE]
    if not issue.opening.by_bot:
        showy = len(issue.labels) >= MANY_LABELS or starter_issues >= MANY_ISSUES
        series = list(filter(_is_numbered, series)) if showy and _is_numbered(issue) else []
    return len({other.number for other in series}) >= FEWEST_IN_SERIES


def _is_numbered(issue: Issue) -> bool:
    return bool(_SERIAL_NUMBER.search(issue.title))


def _likeness(issue: Issue, other: Issue) -> float:
    ours, theirs = (set(words(re.sub(r"\d", "", x.title)).split()) for x in (issue, other))
    return len(ours & theirs) / max(len(ours | theirs), 1)
