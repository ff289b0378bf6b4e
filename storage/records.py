"""What GitHub told us, in the shape that is stored. Only public things ever take these shapes."""

from dataclasses import dataclass

from recommender.model import Repo


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    login: str


@dataclass(frozen=True, slots=True)
class RepoRecord:
    id: int
    repo: Repo
    detailed: bool = False  # whether topics, licence and the like were asked for


@dataclass(frozen=True, slots=True)
class Star:
    record: RepoRecord
    at: int


@dataclass(frozen=True, slots=True)
class Contribution:
    record: RepoRecord
    at: int | None
    count: int


@dataclass(frozen=True, slots=True)
class Bookmark:
    """Where an unfinished star list goes on."""

    cursor: str
    at: int | None  # of the last star before it


@dataclass(frozen=True, slots=True)
class PageRequest:
    person: Person
    size: int
    after: Bookmark | None = None


@dataclass(frozen=True, slots=True)
class StarPage:
    """A stretch of someone's stars, newest first."""

    request: PageRequest
    stars: tuple[Star, ...]
    next: Bookmark | None
    whole: bool = True  # False if errors left holes, so that a missing star proves nothing
