import gzip

import pytest

from bot import files
from bot.errors import UserError
from bot.files import MEGABYTE, read_text

TEXT = "Café Ã© 队列 🚀\n"


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "saved").write_bytes(data)
        return read_text(tmp_path / "saved", most_megabytes=2)

    return read


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_unicode_is_read_plain_or_gzipped(read, encoding, pack):
    assert read(pack(TEXT.encode(encoding))) == TEXT


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"line\n" * 9000 + "Café\n".encode("cp1252"), "line 9001: the byte 0xe9 .* UTF-8"),
        (gzip.compress(TEXT.encode())[:-9], "damaged gzip"),
        (b"PK\x03\x04", "workbook"),
        (gzip.compress(b"\n" * 3 * MEGABYTE), "limit of 2 MB"),
        (b"," * 2 * MEGABYTE, "line over the limit"),
    ],
    ids=["code page", "cut short", "workbook", "bomb", "long line"],
)
def test_what_cannot_be_read_is_refused_with_the_cause(read, data, message):
    with pytest.raises(UserError, match=message):
        read(data)


def test_too_many_lines_are_refused(read, monkeypatch):
    monkeypatch.setattr(files, "MOST_LINES", 2)
    with pytest.raises(UserError, match="limit of 2 lines"):
        read(b"a\nb\nc\n")
