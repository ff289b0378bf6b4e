"""Whom a project means an issue for: anyone, first-timers, or a group that one has to join.

The same words tell it in a label, in a tag at the start of the title, and in what a maintainer or a
bot writes. An event that is open to all, such as Hacktoberfest, is no such group, nor is a bounty.
"""

import re

from recommender.issues import phrases
from recommender.issues.model import Issue
from recommender.issues.text import any_of, sentences, words
from recommender.reader import IssuePreferences

# Programmes and events with their own enrolment. A year often follows without a space.
_PROGRAMME = (
    r"(?:(?:summer|winter|spring|autumn|fall|season|semester) of \w+|google code in"
    r"|gsoc|gsod|gssoc|ssoc|swoc|[jkd]woc|sswoc|osci|nsoc|ecwoc|gci|ospp|glcc|outreachy|lfx|mlh"
    r"|stellar wave|drips ?wave|only ?dust|odhack|odboost|grantfox|ghc|grace hopper|codeday"
    r"|hackathons?|hack ?(?:day|week)|bootcamp|mentorship program\w*|internship|fellowship)\d*"
)
_GROUP = (
    r"(?:participants?|applicants?|attendees?|students?|mentees?|interns?|fellows|members?"
    r"|maintainers?|committers?|collaborators?|employees?|staff|team|core|internal|partners?)"
)
_TAG_FOR_A_GROUP = any_of(
    rf"\b{_PROGRAMME}\b|开源之夏|编程夏令营",
    rf"\b(?:{_GROUP}|invite|agents?|copilot) only\b",
    rf"\b(?:for|reserved) (?:the )?(?:{_GROUP}|sprints?|workshops?|events?)$",
    r"\b(?:no|not for|not open (?:to|for)) (?:external|outside|community)(?: contribut\w+| prs?|$)",
)
_TAG_FOR_FIRST_TIMERS = any_of(r"\b(?:first tim(?:e|ers?)|newcomers?)(?: contributors?)? only\b")

_THIS = r"(?:\b(?:this|the) (?:issue|task|ticket|bounty|one)|^this)"
_KEPT_FOR = (
    rf"{_THIS} (?:is|has been) (?:\w+ )?(?:reserved|restricted|limited|set aside|exclusively"
    r"|only(?: open| available| meant)?|(?:open|available) only) (?:for|to) (?:\w+ ){0,4}"
)
_SAYS_FOR_A_GROUP = any_of(
    rf"{_KEPT_FOR}(?:{_GROUP}|{_PROGRAMME})\b",
    rf"{_THIS} (?:is|has been) (?:part of|added to|for) (?:\w+ ){{0,3}}{_PROGRAMME}\b",
    rf"\bonly (?:\w+ ){{0,3}}{_GROUP} (?:\w+ ){{0,4}}(?:can|may|will|are eligible to)"
    r" (?:be assigned|(?:work on|claim|take|apply for) (?:it|this)\b)",
    r"\b(?:must|need to|have to) (?:\w+ )?(?:regist|enrol|sign|appl)\w* (?:\w+ ){0,6}"
    r"(?:to|before) (?:work(?:ing)? on|claim(?:ing)?|tak(?:e|ing)) (?:it|this)\b",
    r"\bnot open (?:to|for) (?:external|outside|community) contribut",
)
_SAYS_FOR_FIRST_TIMERS = any_of(rf"{_KEPT_FOR}(?:first tim|new contributor|newcomer)")
_TITLE_TAGS = re.compile(r"[\[【]([^\]】]{1,40})[\]】]|^([^:：\[]{1,20})[:：]")  # noqa: RUF001


def is_for_others(issue: Issue, preferences: IssuePreferences, *, has_contributed: bool) -> bool:
    """A reader who asks for a group's label in their settings is taken to belong to that group."""
    asked_for = set(map(words, preferences.labels))
    tags = {*map(words, issue.labels), *_title_tags(issue.title)}
    said = _standing_sentences(issue)
    limits = [(_TAG_FOR_A_GROUP, _SAYS_FOR_A_GROUP)]
    if preferences.level == "experienced" or (has_contributed and preferences.level == "auto"):
        limits.append((_TAG_FOR_FIRST_TIMERS, _SAYS_FOR_FIRST_TIMERS))
    return any(
        (any(map(in_tag.search, tags)) or any(map(in_words.search, said)))
        and not any(map(in_tag.search, tags & asked_for))
        for in_tag, in_words in limits
    )


def _title_tags(title: str) -> list[str]:
    """Returns what stands in brackets, or before an early colon, as plain words."""
    return [words(bracketed or opening) for bracketed, opening in _TITLE_TAGS.findall(title)]


def _standing_sentences(issue: Issue) -> list[str]:
    """Returns what was said for the project since a maintainer last opened the issue to all."""
    standing: list[str] = []
    for post in issue.opening, *issue.comments:
        if post is issue.opening or post.by_maintainer or post.by_bot:
            for sentence in sentences(post.text):
                if post.by_maintainer and phrases.OPENS_TO_ALL.search(sentence):
                    standing.clear()
                else:
                    standing.append(words(sentence))
    return standing
