"""Read a file that a person saved, plain or gzipped, as text."""

import gzip
import json
import zlib
from pathlib import Path

from bot.errors import UserError

MEGABYTE = 2**20
GZIP_SIGNATURE = b"\x1f\x8b"
ZIP_SIGNATURE = b"PK\x03\x04"


def read_text(path: Path, *, most_megabytes: int) -> str:
    """UTF-8, or the UTF-16 that Windows tools write. A legacy code page is refused, not guessed."""
    data = _read_bytes(path, most_megabytes)
    if data.startswith(ZIP_SIGNATURE):
        raise UserError(f"{path} is a workbook or a zip archive. Save its content as UTF-8 text.")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"{path}, line {line}: the byte {error.object[error.start]:#x} is not UTF-8 text."
            " Save the file with the UTF-8 encoding."
        ) from error


def _read_bytes(path: Path, most_megabytes: int) -> bytes:
    """The limit counts unpacked bytes, so a gzip bomb stops there."""
    limit = most_megabytes * MEGABYTE
    try:
        with path.open("rb") as file:
            packed = file.peek().startswith(GZIP_SIGNATURE)
            data = (gzip.open(file) if packed else file).read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UserError(f"{path} is a damaged gzip file ({error}). Fetch it again.") from error
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > limit:
        raise UserError(
            f"{path} holds more than the limit of {most_megabytes} MB. Make it smaller."
        )
    return data
