"""A file's lines are decoded a block at a time, which must not show in what is reported."""

import pytest

from bot.errors import UserError
from bot.files import BLOCK_CHARACTERS
from bot.importing import import_files

ROWS = BLOCK_CHARACTERS // 4
STARS = "user,repo\n" + "".join(f"ada,a/n{number}\n" for number in range(ROWS))


def test_a_bad_byte_far_into_a_file_is_placed_and_nothing_is_stored(db, tmp_path):
    (path := tmp_path / "stars.csv").write_bytes(STARS.encode() + b"ada,a/caf\xe9\n")
    with pytest.raises(UserError, match=f"line {ROWS + 2}: the byte 0xe9"):
        import_files(db, [path])
    assert not db.execute("select * from repos").fetchall()


def test_only_the_title_of_a_long_file_is_reported_as_skipped(load):
    imported = load(f"My stars\n\n{STARS}\n\n")
    assert imported.counts.interactions == ROWS
    assert [*imported.skipped.values()] == ["line 1"]
