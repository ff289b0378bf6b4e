"""Load stars, follows and repositories from files."""

from bot.importing.load import Imported, import_files
from bot.importing.logins import read_logins

__all__ = ["Imported", "import_files", "read_logins"]
