"""Lists, tutorials and sample code: worth a star, perhaps, but not projects to join."""

import re
from collections.abc import Iterable

from recommender.words.patterns import Pattern

_LAST_WORDS = """examples? samples? demos? tutorials? quickstarts? cookbooks? handbook courses?
    workshops? exercises cheat-?sheets? interviews? questions books papers for-beginners
    from-scratch best-practices roadmaps? resources guide guidelines reading-list""".split()  # noqa: SIM905
# In "owner/name". Few words tell at the start of the name: "tutorial-runner" is a tool.
_NAME = Pattern(
    r"/(?:awesome[-_]|learn[-_]|\d+-days-of)"
    rf"|[-_./](?:{'|'.join(_LAST_WORDS)}|(?<!font-)(?<!/)awesome)$"
)
_TOPICS = frozenset(
    """awesome-list awesome-lists curated-list interview-questions interview-preparation
    sample-code example-project cheatsheets learning-resources study-plan""".split()  # noqa: SIM905
)
_WRITINGS = (
    r"(?:resources|links|papers|books|articles|tutorials|examples|samples|notes|tips|prompts"
    r"|questions|exercises|lessons|courses|cheat ?sheets|awesome)"
)
_CURATED = Pattern(r"curated(?<!\wcurated) (?:\w+ )?(?:list|collection|selection)\b")
# What a description calls the repository comes first: "A tutorial on X", not "X, with a tutorial".
_DESCRIPTION = Pattern(
    rf"""\W*learn\ (?:how|to)\b
    | \W*(?:this\ (?:\w+\ )?(?:is|contains)\ )?
        (?:(?:an?|the)\ )?(?:(?!(?:an?|the|with|for|to|from|and|of|in)\b)[\w'-]+\ ){{0,2}}
        (?: list\ of\b
          | collection\ of\ (?:[\w-]+\ ){{0,3}}{_WRITINGS}\b
          | (?:tutorials?|examples|samples|course|exercises|cheat\ ?sheets?|handbook|lessons)
            (?:\W*$|[,.:]|\ (?:for|on|of|about|to|and|that|showing|using)\b)
          | (?:sample|example)\ (?:code|apps?|applications?|projects?)\b
          | guide\ (?:to|for|on)\b | interview\ questions\b )
    """,
    re.VERBOSE,
)
# Documentation, notes and benchmarks are projects that one can join, but cannot use as software.
_DOCS_NAME = Pattern(r"[-_](?:docs|documentation|book|bible|dotfiles|benchmarks?)$", re.IGNORECASE)
_DOCS_DESCRIPTION = Pattern(
    r"^\W*(?:the )?(?:official )?documentation (?:for|about|of)\b|\bfor the book\b"
    r"|\bbest.practices for\b|教程|面试|学习笔记",
    re.IGNORECASE,
)

# All reading matter has a form of one of these words, so the index need read no other texts.
CLUES = (
    *(word.replace("?", "") for word in _LAST_WORDS),
    *_TOPICS,
    *("awesome", "learn", "days of", "curated", "list of", "collection of", "cheatsheet", "lesson"),
)


def is_reading_matter(name: str, description: str, topics: Iterable[str]) -> bool:
    is_tagged_so = not _TOPICS.isdisjoint(topics)
    said = description.lower()
    return is_tagged_so or bool(
        _DESCRIPTION.match(said) or _CURATED.search(said) or _NAME.search(name.lower())
    )


def is_documentation(name: str, description: str) -> bool:
    return bool(_DOCS_NAME.search(name) or _DOCS_DESCRIPTION.search(description))
