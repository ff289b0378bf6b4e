"""Tell whether anything that a snapshot holds has changed, without reading it.

Triggers renew a random version in the transaction that makes the change, whichever process makes
it. They cost a little for every row, so only a database that serves the web page gets them.
"""

from sqlite_utils import Database

from storage import memos
from storage.database import writing

SNAPSHOT_TABLES = "people", "repos", "interactions", "follows"
_MEMO = "snapshot.version"
_RENEW = f"update memos set value = random() where login = '' and key = '{_MEMO}'"
_TRIGGERS = {
    f"version_after_{event}_on_{table}": f"after {event} on {table} begin {_RENEW}; end"
    for table in SNAPSHOT_TABLES
    for event in ("insert", "update", "delete")
}


def snapshot_version(db: Database) -> int:
    """Equal versions mean equal snapshots. The first call on a database writes to it."""
    triggers = db.execute("select name from sqlite_master where type = 'trigger'")
    version: int | None = memos.recall(db, _MEMO)
    if _TRIGGERS.keys() <= {name for (name,) in triggers} and version is not None:
        return version
    with writing(db):
        for name, definition in _TRIGGERS.items():
            db.execute(f"create trigger if not exists {name} {definition}")
        memos.remember(db, _MEMO, 0)
        db.execute(_RENEW)
        return snapshot_version(db)
