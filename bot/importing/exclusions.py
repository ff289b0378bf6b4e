"""What must never be stored: people who asked to be left out, and private repositories."""

from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from recommender.index.arrays import Mask
from storage.import_names import Names
from storage.imports import UNKNOWN, Batch, Columns


class Exclusions:
    def __init__(self, people: Iterable[str], private_repos: Iterable[str]) -> None:
        self._people = set(map(str.lower, people))
        self._private_repos = set(map(str.lower, private_repos))

    def allows_person(self, login: str) -> bool:
        return login.lower() not in self._people

    def allows_repo(self, name: str) -> bool:
        owner = name.rpartition("/")[0]
        return self.allows_person(owner) and name.lower() not in self._private_repos

    def applied(self, batches: Sequence[Batch], people: Names, repos: Names) -> Sequence[Batch]:
        if not self._people and not self._private_repos:
            return batches
        logins = np.fromiter(map(self.allows_person, people.mentions()), bool)
        names = np.fromiter(map(self.allows_repo, repos.mentions()), bool)
        allowed = {"user": logins, "follows": logins, "repo": names}
        return [self._allowed_rows(batch, allowed) for batch in batches]

    def _allowed_rows(self, batch: Batch, allowed: dict[str, Mask]) -> Batch:
        """`allowed` says, for each column of names, whether each number may be stored."""
        names = batch.columns.keys() & allowed
        verdicts = [allowed[name][np.asarray(batch.columns[name], np.intp)] for name in names]
        keep = np.all(verdicts, axis=0).tolist()
        columns: Columns = {
            name: list(compress(cells, keep)) for name, cells in batch.columns.items()
        }
        if "parent" in columns:
            parents = columns["parent"]
            columns["parent"] = [name if self.allows_repo(name) else UNKNOWN for name in parents]
        return Batch(batch.contents, columns)
