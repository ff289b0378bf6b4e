"""What a muted topic covers. People tag one subject in many ways, and some do not tag at all."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from recommender.data.snapshot import Mask
from recommender.model import Reason, Repo
from recommender.reader import Context, Reader

if TYPE_CHECKING:
    from recommender.data.corpus import Corpus

SYNONYMS = (
    ("ai", "artificial-intelligence"),
    ("ml", "machine-learning"),
    ("llm", "llms", "large-language-model", "large-language-models"),
    ("nlp", "natural-language-processing"),
    ("crypto", "cryptocurrency", "cryptocurrencies"),
    ("awesome", "awesome-list", "awesome-lists"),
    ("kubernetes", "k8s"),
    ("go", "golang"),
    ("neovim", "nvim"),
    ("postgresql", "postgres"),
    ("cpp", "c++"),
    ("csharp", "c#"),
    ("fsharp", "f#"),
    ("dotnet", ".net"),
)
UNCHECKED = Reason("Unchecked against your muted topics: its own have not been read yet.", "mutes")


def topic_key(topic: str) -> str:
    """Two topics are one if their keys are equal."""
    return _names(topic)[0]


def on_topics(corpus: "Corpus", topics: Iterable[str]) -> Mask:
    """Which repositories have one of these in their name or in a topic, as generative-ai has ai.

    Where a repository has no topics, its description and its language count too.
    """
    catalog, found = corpus.catalog, np.zeros(len(corpus.catalog), bool)
    for topic in topics:
        for spelling in _spellings(topic):
            mentions = corpus.text.mentioning(spelling)
            for row in np.flatnonzero(mentions & corpus.tagged).tolist():
                labels = f"{catalog.projects[row]} {catalog.topics[row]}"
                mentions[row] = f"-{_hyphenated(spelling)}-" in f"-{_hyphenated(labels)}-"
            found |= mentions
        if topic.endswith("s") and len(topic) > 4:
            # Only as a whole topic: muting windows must spare a window-manager.
            found |= corpus.about([topic[:-1]]) & corpus.tagged
    return found


def unchecked(reader: Reader, repo: Repo) -> tuple[Reason, ...]:
    """A warning for a pick whose topics were never read, and so may include a muted one."""
    preferences = reader.preferences
    context = preferences.contexts.get(preferences.context, Context())
    excluded = preferences.filters.exclude_topics + context.filters.exclude_topics
    has_mutes = reader.feedback.muted_topics or excluded
    # One query brings both topics and forks, so an unknown count of forks means unread topics.
    return (UNCHECKED,) if has_mutes and not repo.topics and repo.forks is None else ()


def _names(topic: str) -> tuple[str, ...]:
    typed = {topic.lower(), _hyphenated(topic)}
    return next((names for names in SYNONYMS if not typed.isdisjoint(names)), (_hyphenated(topic),))


def _spellings(topic: str) -> set[str]:
    names = _names(topic)
    plurals = (f"{name}s" for name in names if len(name) > 2 and not name.endswith("s"))
    return {topic, *names, *plurals, *(name.replace("-", "") for name in names)}


def _hyphenated(text: str) -> str:
    return "-".join(re.findall(r"[^\s_.-]+", text.lower()))
