"""The index of the database as it is now: read from its file, or else built and stored."""

from msgspec import Struct

from recommender.index.index import Index
from recommender.index.text_facts import PendingFacts
from recommender.index.work import Start
from storage import Database
from storage.changes import data_version, derived_folder
from storage.derived_files import DerivedFiles
from storage.identity import person_id
from storage.index_build import build_index
from storage.people import private_logins


class View(Struct, frozen=True):
    """One version of the data, as some readers may see it."""

    files: DerivedFiles
    name: str
    login: str  # of the only reader, or "" if everyone shares it

    @classmethod
    def of(cls, db: Database, login: str = "") -> "View":
        """A private profile is evidence for its owner alone. Everyone else shares one view."""
        # The version is read before the data, so a change in between is never missed.
        files = DerivedFiles(derived_folder(db), data_version(db))
        if login.lower() in private_logins(db):
            return cls(files, f"person{person_id(db, login)}", login.lower())
        return cls(files, "public", "")

    def index(self, db: Database, start: Start, ahead: PendingFacts | None = None) -> Index:
        return self.files.kept(
            f"{self.name}.index", Index, lambda: build_index(db, self.login, start, ahead)
        )
