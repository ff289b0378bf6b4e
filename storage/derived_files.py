"""Keeps what is slow to derive from the database, such as the index, in files beside it.

The files only save time. One that is missing, stale, damaged or unwritable is no error: its
contents are made again, exactly as they were.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from inspect import getfile
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar
from zlib import crc32

from msgspec import Struct

import recommender
from recommender.words.terms import new_stemmer
from storage import array_file

T = TypeVar("T")

OWNER_ONLY = 0o700


class DerivedFiles(Struct, frozen=True):
    folder: Path
    version: str | None  # of the data; without one, nothing is kept

    def kept(self, name: str, kind: type[T], make: Callable[[], T]) -> T:
        """Returns what is stored under this name, or else makes it and stores it."""
        if self.version is None:
            return make()
        path = self.folder / f"{self.version}.{name}"
        with suppress(OSError, array_file.UnusableFileError), path.open("rb") as file:
            return array_file.read(file, kind, _code_stamp())
        value = make()
        with suppress(OSError):
            _store(path, value)
        return value


def _store(path: Path, value: object) -> None:
    """Other processes may have the old file mapped, so it is replaced and never changed."""
    path.parent.mkdir(OWNER_ONLY, exist_ok=True)
    file = NamedTemporaryFile(dir=path.parent, prefix=f"{path.name}.", delete=False)  # noqa: SIM115
    try:
        with file:
            array_file.write(file.file, value, _code_stamp())  # type: ignore[arg-type]
        Path(file.name).replace(path)
    finally:
        Path(file.name).unlink(missing_ok=True)


@cache
def _code_stamp() -> str:
    """Changes with the code that derives the files, so that none is stale after an upgrade."""
    sources = *Path(recommender.__file__).parent.rglob("*.py"), *Path(__file__).parent.glob("*.py")
    checksum = 0
    for source in *sorted(sources), Path(getfile(type(new_stemmer()))):
        checksum = crc32(source.read_bytes(), checksum)
    return f"{checksum:08x}"
