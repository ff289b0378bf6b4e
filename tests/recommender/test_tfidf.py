import numpy as np
import pytest

from recommender.data.snapshot import Catalog
from recommender.data.tfidf import TfIdf, words
from recommender.model import Repo


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A C++ parser for the JSON_format", ["c++", "parser", "json", "format"]),
        ("Быстрая база", ["быстрая", "база"]),
        ("Rust数据库", ["rust", "数据", "据库"]),
        ("हिन्दी शब्द", ["हिन्दी", "शब्द"]),
    ],
)
def test_words_in_any_script(text, expected):
    assert words(text) == expected


def test_a_rare_word_in_common_counts_for_more():
    texts = ["btree tool", "btree thing", "other tool", *["some tool"] * 5]
    catalog = Catalog.of([Repo(f"o/{n}", text) for n, text in enumerate(texts)])
    vectors = TfIdf(catalog).tfidf(np.array([0, 1, 2]))
    same, rare, common = (vectors @ vectors.T).toarray()[0]
    assert same == pytest.approx(1)
    assert rare > common > 0


@pytest.mark.parametrize(
    ("phrase", "rows"),
    [("AI", [0]), ("machine learning", [1, 2]), ("c", [3]), ("c++", [2]), ("数据", [3]), ("", [])],
)
def test_a_mention_is_a_whole_word(phrase, rows):
    repos = [
        Repo("o/a", "AI-powered mail"),
        Repo("ai/b", "Maintains things", topics=("machine-learning",)),
        Repo("o/machine_learning", language="C++"),
        Repo("o/d", "一个数据库", "C"),
    ]
    assert np.flatnonzero(TfIdf(Catalog.of(repos)).mentioning(phrase)).tolist() == rows
