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
    is_demo: bool = False

    @property
    def only_reader(self) -> str:
        """Empty for a team."""
        return next(iter(self.readers)) if len(self.readers) == 1 else ""

    def member(self, login: str) -> str:
        """As the settings spell it; empty for anyone else."""
        return next((name for name in self.readers if name.lower() == login.lower()), "")
