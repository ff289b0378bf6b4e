"""Which open issues are worth taking on: free, suited to the reader, and in a welcoming project."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from math import exp2
from statistics import median
from typing import Annotated, Literal

from msgspec import Meta

from recommender.explain.grammar import counted
from recommender.model import Pick, Reason
from recommender.reader import Section

CLAIM_LIFE = 90  # days
EXPERIENCED_FROM = 10  # merged pull requests
FEWEST_PULLS_TO_JUDGE = 3

# Labels are matched as lower-case words, whatever their punctuation, prefix or emoji.
_EASY = re.compile(
    r"\b(good first|good starter|first tim(e|ers?)|beginners?|newcomers?|newbie|junior jobs?"
    r"|starter (ticket|issue|task|bug)|(?<!not )easy(fix)?|low hanging"
    r"|new (collaborator|contributor)s?)\b|^starter$"
)
_WANTED = re.compile(
    r"\b(help (wanted|needed|welcome)|needs? (help|pr)|call for help|up for grabs|good second"
    r"|(contributions?|prs?) (welcome|wanted|needed|request)|open for contributions?"
    r"|contributor (friendly|ok)|accepting prs)\b"
)
_NOT_FREE = re.compile(
    r"\b((?<!not )(assigned|claimed|taken)|in progress|wip|has pr|fix proposed|blocked"
    r"|on hold|duplicate|wontfix|invalid|resolved|awaiting release)\b"
)
_CLAIM = re.compile(
    r"\b(i|we)('d|'ll|'m| would| will| am| can| could| want| wanna| like| love| plan| have|'ve)"
    r"[\w ,']{0,40}\b(work(ing)? on|tak(e|ing)|tackl\w+|pick(ing)? (this |it )?up|handle|fix(ing)?"
    r"|do (it|this)|help|implement\w*|give (it|this) a|try (to|this|it)|look(ing)? into"
    r"|contribute|start\w*"
    r"|(submit|open|send|raise|mak|creat)\w* (a|the) (pr|pull|patch|fix))\b"
    r"|\b(can|could|may|shall) i\b[\w ,']{0,30}"
    r"\b(work|take|tackle|pick|try|have|give|fix|assigned|help)\b"
    r"|\bassign\w*\b[\w ,']{0,30}\b(me|myself)\b|\blet me (work|take|try|handle|fix)\b"
    r"|(^|\s)[/.](assign|take|claim|attempt)\b|^(@\S+ )?(take|claim|claiming|dibs|on it)\b"
    r"|\b(working on|taking|claiming|picking up) (it|this)\b|\binterested in (working|taking|this)"
    r"|\b(i'm|i am) on it\b|\bplease assign\b|\b(pr|patch|fix) (incoming|coming|on its way)"
    r"|我来|我想(做|试|认领|修)|认领"
)
_RELEASE = re.compile(r"\b(un(assign|claim)\w*|no longer( able to)? \w+|not working on)")


class IssuePreferences(Section, frozen=True):
    picks: Annotated[int, Meta(ge=0, le=20)] = 3
    level: Literal["auto", "beginner", "experienced"] = "auto"
    labels: tuple[str, ...] = ()  # wanted, beside the usual starter labels
    exclude_labels: tuple[str, ...] = ()
    max_idle_days: Annotated[int, Meta(ge=1)] = 365


@dataclass(frozen=True)
class Issue:
    number: int
    title: str
    labels: tuple[str, ...]
    updated: date
    comments: tuple[tuple[date, str], ...] = ()  # the latest few, oldest first
    comment_count: int = 0
    assigned: bool = False
    has_open_pull: bool = False
    locked: bool = False


@dataclass(frozen=True)
class OutsidePull:
    merged: bool
    hours_to_reply: float | None


@dataclass(frozen=True)
class Project:
    pick: Pick
    place: int  # among the repositories that suit the reader, from 0
    issues: Sequence[Issue] = ()
    pulls: Sequence[OutsidePull] = ()


@dataclass(frozen=True)
class IssuePick:
    project: Project
    issue: Issue
    score: float
    reasons: tuple[Reason, ...]


def is_inviting(label: str, preferences: IssuePreferences) -> bool:
    words = _words(label)
    return bool(_EASY.search(words) or _WANTED.search(words)) or words in map(
        _words, preferences.labels
    )


def is_open_to_all(issue: Issue, preferences: IssuePreferences, today: date) -> bool:
    labels = set(map(_words, issue.labels))
    return not (
        issue.assigned
        or issue.has_open_pull
        or issue.locked
        or (today - issue.updated).days > preferences.max_idle_days
        or any(map(_NOT_FREE.search, labels))
        or labels.intersection(map(_words, preferences.exclude_labels))
        or _is_claimed(issue, today)
    )


def choose(
    projects: Iterable[Project],
    merged_pulls: Mapping[str, int],
    preferences: IssuePreferences,
    today: date,
) -> list[IssuePick]:
    """The best issue of each of the best projects. `merged_pulls` are the reader's, by language."""
    beginner = preferences.level == "beginner" or (
        preferences.level == "auto" and sum(merged_pulls.values()) < EXPERIENCED_FROM
    )
    picks = []
    for project in projects:
        issue = max(project.issues, key=lambda issue: _suitability(issue, beginner, today))
        language = project.pick.repo.language
        fluency = merged_pulls.get(language, 0) if language else 0
        score = (
            10 / (10 + project.place)
            + 0.5 * fluency / (fluency + 2)
            + _welcome(project.pulls)
            + 0.5 * _suitability(issue, beginner, today)
        )
        facts = (
            f"You have {counted(fluency, f'merged {language} pull request')}." if fluency else "",
            _invitation(issue, beginner, preferences),
            _record(project.pulls),
        )
        reasons = *project.pick.reasons[:1], *map(Reason, filter(None, facts))
        picks.append(IssuePick(project, issue, score, reasons))
    return sorted(picks, key=lambda pick: -pick.score)[: preferences.picks]


def _words(label: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", label.lower()))


def _is_claimed(issue: Issue, today: date) -> bool:
    """Errs toward yes: skipping a free issue costs nothing, and a taken one costs an evening."""
    for day, body in reversed(issue.comments):
        text = " ".join(body[:2000].lower().replace("\u2019", "'").split())
        if (today - day).days > CLAIM_LIFE:
            return False
        # One comment may release another's claim and make its own.
        rest, releases = _RELEASE.subn(".", text)
        if (claims := bool(_CLAIM.search(rest))) or releases:
            return claims
    return False


def _easy_label(issue: Issue) -> str:
    return next((label for label in issue.labels if _EASY.search(_words(label))), "")


def _suitability(issue: Issue, beginner: bool, today: date) -> float:
    at_their_level = bool(_easy_label(issue)) == beginner
    freshness = exp2(-max((today - issue.updated).days, 0) / 90)
    # A long thread usually means that nobody agrees on what to do.
    return 0.6 * at_their_level + 0.4 * freshness - 0.02 * min(issue.comment_count, 15)


def _reply_hours(pulls: Collection[OutsidePull]) -> float | None:
    """The median, where a pull request that got no reply counts as the slowest."""
    hours = [float("inf") if pull.hours_to_reply is None else pull.hours_to_reply for pull in pulls]
    return median(hours) if len(hours) >= FEWEST_PULLS_TO_JUDGE else None


def _welcome(pulls: Collection[OutsidePull]) -> float:
    merged = (sum(pull.merged for pull in pulls) + 1) / (len(pulls) + 2)
    hours = _reply_hours(pulls)
    return merged + 0.5 * (0.4 if hours is None else 72 / (72 + hours))


def _invitation(issue: Issue, beginner: bool, preferences: IssuePreferences) -> str:
    easy = _easy_label(issue)
    label = easy or next((name for name in issue.labels if is_inviting(name, preferences)), "")
    if not label:
        return "Nobody has claimed it."
    level = " as suits a newcomer," if easy and beginner else ""
    return f"It is labelled “{label}”,{level} and nobody has claimed it."


def _record(pulls: Collection[OutsidePull]) -> str:
    if len(pulls) < FEWEST_PULLS_TO_JUDGE:
        return ""
    merged, hours = sum(pull.merged for pull in pulls), _reply_hours(pulls)
    verb = "was" if merged == 1 else "were"
    record = f"{merged} of the last {len(pulls)} outside pull requests {verb} merged"
    if hours is None or hours == float("inf"):
        return f"{record}; half or more got no reply."
    wait = "a day" if hours <= 24 else f"{-(-hours // 24):.0f} days"
    return f"{record}, and the first reply typically came within {wait}."
