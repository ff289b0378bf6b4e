"""Load stars, follows and repositories from files."""

from bot.importing.load import Imported, import_files

__all__ = ["Imported", "import_files"]
