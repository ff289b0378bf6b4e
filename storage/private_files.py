"""Files that other accounts on the machine have no business reading."""

import os
from contextlib import suppress
from pathlib import Path

OWNER_ONLY = 0o600


def create_private(path: Path) -> None:
    """An empty file that only its owner may read, unless there is a file already.

    SQLite gives its journals the mode of their database. Whoever opens it next reports any failure.
    """
    with suppress(OSError):
        Path(os.path.realpath(path)).touch(OWNER_ONLY, exist_ok=False)
