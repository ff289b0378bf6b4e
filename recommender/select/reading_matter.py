"""Lists, tutorials and sample code: worth a star, perhaps, but not projects to join."""

import re

import numpy as np

from recommender.data.corpus import Corpus
from recommender.data.snapshot import Mask
from recommender.model import Repo

# The last part of "owner/name". Only "awesome" tells at the start: "tutorial-runner" is a tool.
_NAME = re.compile(
    r"""/(?:awesome[-_]|learn[-_]|\d+-?days-?of)[^\n]*$
    | [-_./](?:examples?|samples?|demos?|tutorials?|quickstarts?|cookbooks?|handbook|courses?
        |workshops?|exercises|cheat-?sheets?|interviews?|questions|books|papers|for-beginners
        |from-scratch|best-practices|roadmaps?|resources|guide|guidelines|reading-list|(?<!font-)(?<!/)awesome)$""",
    re.VERBOSE | re.MULTILINE,
)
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
    return bool(
        _NAME.search(repo.name.lower())
        or _TOPICS.intersection(repo.topics)
        or _DESCRIPTION.search(repo.description.lower())
    )


def reading_matter(corpus: Corpus) -> Mask:
    """`is_reading_matter` for the whole catalog. Ask through `corpus.shared`."""
    catalog = corpus.catalog
    found = np.array([bool(_NAME.search(name.lower())) for name in catalog.names], bool)
    likely = catalog.descriptions.mentioning(*_STEMS, whole=False)
    for row in np.union1d(likely, catalog.topics.mentioning(*_TOPICS)).tolist():
        found[row] = is_reading_matter(catalog.repo(row))
    return found
