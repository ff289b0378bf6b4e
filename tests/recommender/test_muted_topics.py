from datetime import date

import pytest

from recommender.model import Repo
from recommender.reader import Constraints, Feedback, Preferences, Reader
from recommender.select.filters import rejection


@pytest.mark.parametrize(
    ("topic", "name", "topics", "description", "is_held"),
    [
        ("awesome", "links", "awesome-list", "", True),
        ("awesome", "Awesome_Rust", "rust", "", True),
        ("awesome-list", "awesome-go", "", "", True),
        ("awesome", "tool", "cli", "An awesome tool", False),
        ("ai", "tool", "generative-ai", "", True),
        ("ai", "tool", "artificial-intelligence", "", True),
        ("ai", "tool", "", "An AI helper", True),
        ("ai", "airflow", "email", "", False),
        ("agent", "tool", "ai-agents", "", True),
        ("games", "tool", "game", "", True),
        ("windows", "tool", "window-manager", "", False),
        ("crypto", "tool", "cryptography", "", False),
        ("self-hosted", "tool", "selfhosted", "", True),
        ("node.js", "tool", "nodejs", "", True),
        ("c++", "tool", "cpp", "", True),
        ("c++", "tool", "c", "", False),
        (".net", "tool", "dotnet", "", True),
        (".net", "tool", "neural-net", "", False),
    ],
)
def test_a_mute_and_a_setting_cover_the_same(topic, name, topics, description, is_held):
    repo = Repo(f"ai/{name}", description, topics=tuple(topics.split()))
    for reader in (
        Reader("ada", feedback=Feedback(muted_topics=frozenset([topic]))),
        Reader("ada", Preferences(filters=Constraints(exclude_topics=(topic,)))),
    ):
        assert bool(rejection(reader, repo, date(2027, 1, 5))) == is_held
