import numpy as np
import pytest

from recommender.data.string_column import StringColumn


@pytest.mark.parametrize("texts", [[], [""], ["", "数据库 🎉", "", "plain"]])
def test_it_reads_back_by_row_and_whole(texts):
    column = StringColumn.of(texts)
    assert list(column) == [column[row] for row in range(len(column))] == texts
    assert column.filled.tolist() == list(map(bool, texts))


def test_rows_can_be_dropped_and_spread_out():
    column = StringColumn.of(["a", "b", "c"]).where(np.array([True, False, True]))
    assert list(column.spread(np.array([1, 3]), 5)) == ["", "a", "", "c", ""]
