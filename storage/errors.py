class StorageError(Exception):
    """The database cannot be used. The message names the cause and the fix."""


class CorruptDatabaseError(StorageError):
    """SQLite cannot make sense of the file."""


class DatabaseInUseError(StorageError):
    """Another run has it."""
