"""Erase a person from the database, and from the files that digests were written to."""

from contextlib import suppress
from pathlib import Path

from sqlite_utils import Database

from bot.delivery.files import FILE, file_channels, recent_digests
from bot.errors import UserError
from bot.settings import Settings
from storage.digests import GITHUB
from storage.erasure import forget, places_reached
from storage.feedback import load_feedback


def erase(db: Database, settings: Settings, login: str) -> list[str]:
    """What was done and what stays, in sentences. Empty if nothing was stored about them."""
    own: set[Path] = set()
    others: dict[Path, str] = {}
    posts = []
    for reader, channel, location in places_reached(db):
        is_theirs = reader.lower() == login.lower()
        if channel.startswith(FILE) and is_theirs:
            own.add(Path(location))
        elif channel.startswith(FILE):
            others[Path(location)] = reader
        elif is_theirs and channel.startswith(GITHUB):
            posts.append(location.partition("/issues/")[0])
    picks = load_feedback(db, login).suggested if own else ()
    if not forget(db, login):
        return []

    said = [f"Erased {login}."]
    stay = [*(own & others.keys())]
    for path in sorted(own - others.keys()):
        # A relative path may lead to another file from here, so it must hold one of their picks.
        text = _text(path)
        with suppress(OSError):
            if any(name in text for name in picks):
                path.unlink()
                said.append(f"Deleted {path}.")
                continue
        stay.append(path)
    for path, reader in others.items():
        if f"/{login.lower()}" in _text(path) and not _rewrite(db, settings, reader, path):
            stay.append(path)
    if stay:
        said.append(f"These files may still name them: {', '.join(map(str, sorted(set(stay))))}.")
    if posts:
        said.append(f"Their posted digests stay, in {', '.join(sorted(set(posts)))}.")
    return said


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace").lower()
    except OSError:
        return ""


def _rewrite(db: Database, settings: Settings, reader: str, path: Path) -> bool:
    for channel in file_channels(db, reader, settings.for_user(reader).deliver):
        if channel.path == path and (recent := recent_digests(db, reader)):
            with suppress(UserError):
                channel.send(recent[0])
                return True
    return False
