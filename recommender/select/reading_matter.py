"""Lists, tutorials and sample code: worth a star, perhaps, but not projects to join."""

import re
from collections.abc import Iterable
from string import digits

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Mask
from recommender.model import Repo

_LAST_WORDS = """examples? samples? demos? tutorials? quickstarts? cookbooks? handbook courses?
    workshops? exercises cheat-?sheets? interviews? questions books papers for-beginners
    from-scratch best-practices roadmaps? resources guide guidelines reading-list""".split()  # noqa: SIM905
# In "owner/name". Few words tell at the start of the name: "tutorial-runner" is a tool.
_NAME = re.compile(
    r"/(?:awesome[-_]|learn[-_]|\d+-?days-?of)"
    rf"|[-_./](?:{'|'.join(_LAST_WORDS)}|(?<!font-)(?<!/)awesome)$"
)
# A name that the pattern matches has a word that starts like one of these.
_NAME_STEMS = "awesome", "learn", *digits, *(word[:4] for word in _LAST_WORDS)
_TOPICS = frozenset(
    """awesome-list awesome-lists curated-list interview-questions interview-preparation
    sample-code example-project cheatsheets learning-resources study-plan""".split()  # noqa: SIM905
)
_WRITINGS = (
    r"(?:resources|links|papers|books|articles|tutorials|examples|samples|notes|tips|prompts"
    r"|questions|exercises|lessons|courses|cheat ?sheets|awesome)"
)
# What a description calls the repository comes first: "A tutorial on X", not "X, with a tutorial".
_DESCRIPTION = re.compile(
    rf"""\bcurated\ (?:\w+\ )?(?:list|collection|selection)\b | ^\W*learn\ (?:how|to)\b
    | ^\W*(?:this\ (?:\w+\ )?(?:is|contains)\ )?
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
# A description that the pattern matches has a word that starts like one of these.
_STEMS = (
    *("curated", "list of", "collection", "tutorial", "example", "sample", "course", "exercise"),
    *("cheat", "handbook", "lessons", "guide", "interview", "learn how", "learn to"),
)


def is_reading_matter(repo: Repo) -> bool:
    return _by_name(repo.name) or _by_topics(repo.topics) or _by_description(repo.description)


def reading_matter(corpus: Corpus) -> Mask:
    """`is_reading_matter` for the whole catalog. Ask through `corpus.shared`."""
    catalog = corpus.catalog
    found = np.zeros(len(catalog), bool)
    rows = catalog.projects.mentioning(*_NAME_STEMS, whole=False)
    found[rows] = list(map(_by_name, catalog.names.where(rows)))
    rows = catalog.topics.mentioning(*_TOPICS)
    found[rows[[_by_topics(topics.split()) for topics in catalog.topics.where(rows)]]] = True
    rows = catalog.descriptions.mentioning(*_STEMS, whole=False)
    found[rows[list(map(_by_description, catalog.descriptions.where(rows)))]] = True
    return found


def _by_name(name: str) -> bool:
    return bool(_NAME.search(name.lower()))


def _by_topics(topics: Iterable[str]) -> bool:
    return not _TOPICS.isdisjoint(topics)


def _by_description(description: str) -> bool:
    return bool(_DESCRIPTION.search(description.lower()))
