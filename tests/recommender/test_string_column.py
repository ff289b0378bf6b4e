import re
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.data import packed_bytes, string_column
from recommender.data.fingerprints import fingerprints
from recommender.data.groups import Groups
from recommender.data.string_column import StringColumn


def texts_of(*parts):
    return st.lists(st.lists(st.sampled_from(parts)).map("".join))


@pytest.mark.parametrize("texts", [[], [""], ["", "数据库 🎉", "", "plain"]])
def test_it_reads_back_by_row_and_whole(texts):
    column = StringColumn.of(texts)
    assert list(column) == [column[row] for row in range(len(column))] == texts
    assert column.filled.tolist() == list(map(bool, texts))


def test_rows_can_be_dropped_and_spread_out():
    column = StringColumn.of(["a", "b", "c"]).where(np.array([True, False, True]))
    assert list(column.spread(np.array([1, 3]), 5)) == ["", "a", "", "c", ""]


@given(texts_of("a", "é", "/"))
def test_cutting_agrees_with_rpartition_in_any_order_of_rows(texts):
    column = StringColumn.of(texts[::-1]).where(np.arange(len(texts))[::-1])
    assert list(zip(*column.cut_at("/"), strict=True)) == [t.rpartition("/")[::2] for t in texts]


@pytest.mark.parametrize(
    ("phrase", "pattern"),
    [
        ("retired", "(?<![a-z])retired"),
        ("a d", "(?<![a-z])a[ .]d"),
        (".d", r"\.d"),
        ("数a", "数a"),
        ("#a", "#a"),
    ],
)
@given(texts_of("a", "数", " ", ".", "#", "retire", "d", "RETIRED"))
def test_searching_the_bytes_agrees_with_reading_each_text(phrase, pattern, texts):
    with patch.object(packed_bytes, "BLOCK", 5), patch.object(string_column, "BLOCK", 2):
        column = StringColumn.of(texts)
        assert list(column) == texts
        kept = column.where(np.flatnonzero(column.starts % 3)[::-1])
        for whole, end in (False, ""), (True, "(?![a-z#])"):
            holding = [
                row for row, text in enumerate(kept) if re.search(pattern + end, text.lower())
            ]
            assert kept.mentioning(phrase, whole=whole).tolist() == holding


@given(texts_of("a", "A", "@", "`", "中", "不", "seven77"))
def test_texts_share_a_group_only_if_they_are_equal_but_for_case(texts):
    groups, numbers = Groups.of(StringColumn.of(texts)), {"": 0}
    assert groups.codes.tolist() == [numbers.setdefault(t.lower(), len(numbers)) for t in texts]
    assert groups.among(["", "AA"]).tolist() == [text.lower() == "aa" for text in texts]


def test_a_fingerprint_can_be_limited_to_the_length_and_the_start():
    same, other_end, longer = fingerprints(
        StringColumn.of(["12345678a", "12345678b", "12345678ab"]), 8
    )
    assert same == other_end != longer
