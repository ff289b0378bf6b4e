"""The keys in members' sign-in links and feed addresses.

A key signs a member's salt, which is in the database, with a secret that is in a file beside it. So
a copy of the database opens nothing, and a new salt revokes all of one member's keys.
"""

import hmac
import os
import secrets
from base64 import urlsafe_b64encode
from pathlib import Path
from urllib.parse import quote

import msgspec
from sqlite_utils import Database

from storage import memos
from storage.database import writing
from storage.private_files import OWNER_ONLY

SECRET_LENGTH = 64
MEMBER, ANY_INVITED, ADDRESS = "web.member", "web.invited", "web.address"  # memos


class Grant(msgspec.Struct, frozen=True):
    salt: str = msgspec.field(default_factory=secrets.token_hex)
    invited: bool = False


class Keys:
    def __init__(self, db_path: Path) -> None:
        self._secret = _read_secret(Path(f"{db_path}.secret"))

    def sign(self, *parts: str) -> str:
        signature = hmac.digest(self._secret, os.fsencode("\0".join(parts)), "sha256")
        return urlsafe_b64encode(signature[:24]).decode()

    def sign_in_key(self, db: Database, login: str) -> str:
        """Empty unless they have been invited."""
        grant = stored_grant(db, login)
        return self.sign("sign-in", login.lower(), grant.salt) if grant and grant.invited else ""

    def feed_key(self, db: Database, login: str) -> str:
        return self.sign("feed", login.lower(), _grant(db, login).salt)

    def link(self, db: Database, login: str, address: str) -> str:
        """The key is in the query, which neither Flask nor waitress logs with an error."""
        key = self.sign_in_key(db, login)
        return key and f"{address.rstrip('/')}/join/{quote(login)}?key={key}"


def local_address(host: str, port: int) -> str:
    """Where a browser finds a server that listens there."""
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def matches(given: str, key: str) -> bool:
    return bool(key) and hmac.compare_digest(given.encode(errors="replace"), key.encode())


def invite(db: Database, login: str) -> None:
    """Inviting someone again leaves their link as it is."""
    with writing(db):
        _save(db, login, Grant(_grant(db, login).salt, invited=True))
        memos.remember(db, ANY_INVITED, True)


def revoke(db: Database, login: str) -> None:
    """Ends their link, every session that it began, and their feed's address."""
    _save(db, login, Grant())


def anyone_was_invited(db: Database) -> bool:
    return bool(memos.recall(db, ANY_INVITED))


def stored_grant(db: Database, login: str) -> Grant | None:
    stored = memos.recall(db, MEMBER, login=login)
    return msgspec.convert(stored, Grant) if stored else None


def _grant(db: Database, login: str) -> Grant:
    if grant := stored_grant(db, login):
        return grant
    with writing(db):
        return _save(db, login, stored_grant(db, login) or Grant())


def _save(db: Database, login: str, grant: Grant) -> Grant:
    memos.remember(db, MEMBER, msgspec.to_builtins(grant), login=login)
    return grant


def _read_secret(path: Path) -> bytes:
    """If two processes both find it empty, both append, and both go on with the first one's."""
    with open(path, "a+b", opener=lambda name, flags: os.open(name, flags, OWNER_ONLY)) as file:
        if file.tell() < SECRET_LENGTH:
            file.write(secrets.token_hex(SECRET_LENGTH // 2).encode())
        file.seek(0)
        return file.read(SECRET_LENGTH)
