"""Read a file that a person saved, plain or gzipped, as text."""

import gzip
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from bot.errors import UserError

MEGABYTE = 2**20


def read_text(path: Path, *, most_megabytes: int) -> str:
    """The limit counts unpacked bytes, so a gzip bomb stops there."""
    limit = most_megabytes * MEGABYTE
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise UserError(
            f"Cannot read {path}: {getattr(error, 'strerror', '') or error}."
        ) from error
    if len(data) > limit:
        raise UserError(f"{path} holds more than {most_megabytes} MB, which is the limit.")
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None:
        raise UserError(f"{path} is not text. Save it as UTF-8.")
    return str(decoded)
