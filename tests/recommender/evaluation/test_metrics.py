from math import log2

import pytest

from recommender.evaluation.metrics import Estimate, ReaderResult, summarise


def outcome(login, picks, hidden, share=0.25):
    return ReaderResult(login, list(picks), frozenset(hidden), [share] * len(picks))


def test_one_list_worked_by_hand():
    found = summarise([outcome("ada", "abcd", "bdx")], limit=4, repos=8)
    assert {metric: estimate.mean for metric, estimate in found.items()} == pytest.approx(
        {
            "precision": 2 / 4,
            "recall": 2 / 3,
            "ndcg": (1 / log2(3) + 1 / log2(5)) / (1 + 1 / log2(3) + 1 / 2),
            "hit_rate": 1,
            "coverage": 4 / 8,
            "novelty": 2,
        }
    )
    assert all(estimate.error is None for estimate in found.values())


def test_a_short_list_is_not_flattered():
    assert summarise([outcome("ada", "a", "a")], 10, 9)["precision"].mean == 0.1


def test_no_picks_miss_and_have_no_novelty():
    found = summarise([outcome("ada", "", "a")], 10, 9)
    assert (found["hit_rate"].mean, found["novelty"]) == (0, Estimate(None, None))


def test_repeating_a_person_does_not_shrink_the_error():
    outcomes = [outcome("ada", "a", "a"), outcome("bob", "a", "b")]
    assert summarise(outcomes, 1, 9)["hit_rate"] == Estimate(0.5, pytest.approx(0.5))
    assert summarise(outcomes * 5, 1, 9) == summarise(outcomes, 1, 9)


def test_one_persons_error_comes_from_their_rounds():
    outcomes = [outcome("ada", "a", "a"), outcome("ada", "a", "b")]
    assert summarise(outcomes, 1, 9)["hit_rate"].error == pytest.approx(0.5)


def test_the_error_of_coverage_is_a_jackknife():
    # Without ada 1 of 10 is covered, and without bob 3 of 10.
    found = summarise([outcome("ada", "abc", "x"), outcome("bob", "a", "x")], 3, 10)
    assert found["coverage"] == Estimate(0.3, pytest.approx(0.1))
