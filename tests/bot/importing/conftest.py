import pytest

from bot.importing import import_files
from storage.database import connect


@pytest.fixture
def db(tmp_path):
    with connect(tmp_path / "nextstar.db") as db:
        yield db


@pytest.fixture
def load(db, tmp_path):
    """Imports each text as a file, in one command. The files are named 1, 2 and so on."""

    def load(*texts, **options):
        paths = [tmp_path / str(number) for number in range(1, len(texts) + 1)]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode())
        return import_files(db, paths, **options)

    return load
