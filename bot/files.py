"""Read a file that a person saved, plain or gzipped, as text."""

import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import click

from bot.errors import UserError

MEGABYTE = 2**20
MOST_LINES = 10_000_000
BLOCK_CHARACTERS = 2**16
GZIP_SIGNATURE = b"\x1f\x8b"
ZIP_SIGNATURE = b"PK\x03\x04"
BINARY_SIGNATURES = b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"\xd0\xcf\x11\xe0"


def read_text(path: Path, *, most_megabytes: int) -> str:
    return "".join(read_lines(path, most_megabytes=most_megabytes))


def read_lines(path: Path, *, most_megabytes: int) -> list[str]:
    data = read_bytes(path, most_megabytes)
    check_line_lengths(path, data)
    return list(Lines(path, data))


class Lines(Iterable[str]):
    """UTF-8, or the UTF-16 that Windows tools write. A legacy code page is refused, not guessed.

    Each pass decodes the lines anew, since a list of them takes several times the file's size.
    """

    def __init__(self, path: Path, data: bytes) -> None:
        self._path, self._data = path, data
        self._count: int | None = None

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self._blocks())

    def count(self) -> int:
        """Costs nothing after a whole pass."""
        return sum(map(len, self._blocks())) if self._count is None else self._count

    def _blocks(self) -> Iterator[list[str]]:
        data, stream, count = self._data, io.BytesIO(self._data), 0
        with io.TextIOWrapper(stream, json.detect_encoding(data)) as text:
            try:
                while block := text.readlines(BLOCK_CHARACTERS):
                    count += len(block)
                    yield block
            except UnicodeDecodeError as error:
                place = stream.tell() - len(error.object) + error.start
                line = data.count(b"\n", 0, place) + 1
                raise UserError(
                    f"{self._path}, line {line}: the byte {data[place]:#x} is not UTF-8 text."
                    " Save the file with the UTF-8 encoding."
                ) from error
        self._count = count


def filled_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each line that is neither blank nor a comment, after its number."""
    for number, line in enumerate(lines, 1):
        if (line := line.strip()) and not line.startswith("#"):
            yield number, line


def check_line_lengths(path: Path, data: bytes) -> None:
    """Refuse at once a line that would take all the memory to split into cells."""
    ending, blocks = _line_ending(data), range(0, len(data) - MEGABYTE, MEGABYTE)
    if any(data.find(ending, start, start + MEGABYTE) < 0 for start in blocks):
        raise UserError(f"{path} has a line over the limit of 1 MB. Write one record a line.")


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    """The limit counts unpacked bytes, so a gzip bomb stops there. The path - is standard input."""
    limit = most_megabytes * MEGABYTE
    try:
        with click.open_file(path, "rb") as file:
            data: bytes = file.read(limit + 1)
        if data.startswith(GZIP_SIGNATURE):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UserError(f"{path} is a damaged gzip file ({error}). Fetch it again.") from error
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > limit:
        raise UserError(
            f"{path} holds more than the limit of {most_megabytes} MB. Make it smaller."
        )
    if data.startswith(ZIP_SIGNATURE):
        raise UserError(f"{path} is a workbook or a zip archive. Save its content as UTF-8 text.")
    if data.startswith(BINARY_SIGNATURES):
        raise UserError(f"{path} is a PDF, an image or an old workbook. Save it as UTF-8 text.")
    if data.count(_line_ending(data)) > MOST_LINES:
        raise UserError(f"{path} has more than the limit of {MOST_LINES:,} lines. Split it.")
    return data


def _line_ending(data: bytes) -> bytes:
    return b"\n" if b"\n" in data else b"\r"
