"""What the page is given to show."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from sqlite_utils import Database

from bot import clock
from bot.daemon.next_run import Status
from bot.settings import UserSettings


@dataclass(frozen=True)
class Site:
    db_path: Path
    readers: Mapping[str, UserSettings]  # by login
    status: Callable[[Database, str], Status | None] = lambda db, login: None
    today: Callable[[], date] = clock.today
