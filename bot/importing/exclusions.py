"""What must never be stored: people who asked to be left out, and private repositories."""

from collections.abc import Iterable
from itertools import compress

from storage.imports import UNKNOWN, Batch


class Exclusions:
    def __init__(self, people: Iterable[str], private_repos: Iterable[str]) -> None:
        self._people = set(map(str.lower, people))
        self._private_repos = set(map(str.lower, private_repos))

    def allows_person(self, login: str) -> bool:
        return login.lower() not in self._people

    def allows_repo(self, name: str) -> bool:
        owner = name.rpartition("/")[0]
        return self.allows_person(owner) and name.lower() not in self._private_repos

    def applied(self, batch: Batch) -> Batch:
        if not self._people and not self._private_repos:
            return batch
        tests = {
            "user": self.allows_person,
            "follows": self.allows_person,
            "repo": self.allows_repo,
        }
        verdicts = (
            map(test, batch.columns[name]) for name, test in tests.items() if name in batch.columns
        )
        keep = list(map(all, zip(*verdicts, strict=True)))
        columns = {name: list(compress(cells, keep)) for name, cells in batch.columns.items()}
        if parents := columns.get("parent"):
            columns["parent"] = [name if self.allows_repo(name) else UNKNOWN for name in parents]
        return Batch(batch.subject, columns)
