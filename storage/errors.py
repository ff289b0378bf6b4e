class StorageError(Exception):
    """The database cannot be used. The message names the cause and the fix."""


class CorruptDatabaseError(StorageError):
    """The file is ours, but damaged."""
