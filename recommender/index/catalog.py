"""The repositories of an index, as columns: their facts, and all that is read from their texts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from math import isnan
from typing import Any

import numpy as np

from recommender.index.arrays import Floats, Mask, Rows, SmallCounts, overwritten
from recommender.index.groups import Groups, Languages
from recommender.index.string_column import StringColumn
from recommender.index.strings import Strings
from recommender.index.text_facts import PendingFacts, TextFacts
from recommender.index.word_index import WordIndex
from recommender.index.word_reading import Texts
from recommender.index.work import LEAST_ROWS, Start, run_inline
from recommender.model import Repo
from recommender.words import bait
from recommender.words.tokens import is_non_latin

FIRST_BYTE_PAST_LATIN = 0xD0  # in UTF-8, the characters from Cyrillic on start with this or more

_TEXTS = "names", "descriptions", "languages", "topics", "licenses", "parents"
_FACTS = "stars", "forks", "created", "pushed", "starter_issues", "archived", "fork"


@dataclass(frozen=True, eq=False)
class Catalog:
    """Each repository is a row. An unknown fact is NaN or "". A day is `date.toordinal()`."""

    names: StringColumn
    descriptions: StringColumn
    languages: Languages
    topics: Strings  # in lower case, separated by spaces
    licenses: Groups
    parents: StringColumn
    stars: Floats
    forks: Floats
    created: Floats
    pushed: Floats
    starter_issues: Floats
    archived: Mask
    fork: Mask

    owners: Groups
    projects: StringColumn  # the names without their owners
    words: WordIndex
    deprecated: Mask  # it says that it is deprecated, unmaintained or has moved
    reading_matter: Mask  # it is a list, a tutorial or sample code
    unfit: SmallCounts  # the flags of `Unfit`: it is pornographic or pirated
    non_latin: Mask  # it is described in another script, such as Chinese
    name_parts: SmallCounts  # how many words its name has
    # Bait is judged only where its stars or its age are known, so these two are 0 elsewhere.
    lures: SmallCounts
    stuffed: Mask
    gone: Mask  # GitHub has said, since the index was built, that it is deleted or private

    @classmethod
    def of(cls, repos: Sequence[Repo]) -> "Catalog":
        def column(attribute: str) -> list[Any]:
            return [getattr(repo, attribute) for repo in repos]

        def days(attribute: str) -> Floats:
            return np.array([day and day.toordinal() for day in column(attribute)], np.float32)

        return cls.of_columns(
            names=Strings.of(column("name")),
            descriptions=Strings.of(column("description")),
            languages=Strings.of(column("language")),
            topics=Strings.of([" ".join(topics).lower() for topics in column("topics")]),
            licenses=Strings.of(column("license")),
            parents=Strings.of(column("parent")),
            stars=np.array(column("stars"), np.float32),
            forks=np.array(column("forks"), np.float32),
            created=days("created_at"),
            pushed=days("pushed_at"),
            starter_issues=np.array(column("starter_issues"), np.float32),
            archived=np.array(column("archived"), bool),
            fork=np.array(column("fork"), bool),
        )

    @classmethod
    def of_columns(
        cls,
        names: Strings,
        descriptions: Strings,
        languages: Strings,
        topics: Strings,
        licenses: Strings,
        parents: Strings,
        start: Start = run_inline,
        ahead: PendingFacts | None = None,
        **facts: Any,
    ) -> "Catalog":
        """`ahead` is used if it turns out to have read the same texts."""
        start = start if len(names) >= LEAST_ROWS else run_inline
        texts = Texts(names, descriptions, topics, languages)
        ahead = ahead or start(lambda: TextFacts.of(texts))
        owners, projects = names.split_at_last("/")
        joints = projects.counts((projects.packed == ord("-")) | (projects.packed == ord("_")))
        columns: dict[str, Any] = {
            "names": StringColumn.hashed(names),
            "descriptions": StringColumn.hashed(descriptions),
            "languages": Languages.of(languages),
            "licenses": Groups.of(licenses),
            "parents": StringColumn.hashed(parents),
            "owners": Groups.of(owners),
            "projects": StringColumn.hashed(projects),
            "non_latin": _are_non_latin(descriptions),
            "name_parts": (joints.clip(0, 99) + 1).astype(np.int8),
        }
        if (said := ahead()).checksums != texts.checksums():
            said = TextFacts.of(texts)
        words = said.words
        is_judged = ~(np.isnan(facts["stars"]) & np.isnan(facts["created"]))
        repeats = is_judged.any() and words.stored.sequence.repeating(bait.STUFFED_DESCRIPTION)
        return cls(
            topics=topics,
            words=words,
            deprecated=said.deprecated,
            reading_matter=said.reading_matter,
            unfit=said.unfit,
            stuffed=texts.tested(bait.is_stuffed, is_judged & repeats) > 0,
            lures=texts.tested(bait.count_lures, is_judged & words.mentioning(bait.CLUES)),
            gone=np.zeros(len(names), bool),
            **columns | facts,
        )

    def __len__(self) -> int:
        return len(self.stars)

    @property
    def days_of_work(self) -> Floats:
        """From each repository's creation to its last push."""
        return self.pushed - self.created

    def find(self, name: str) -> int | None:
        return next((row for row in self.names.find_all(name) if not self.gone[row]), None)

    def rows_named(self, names: Iterable[str]) -> Rows:
        """Returns the rows of these repositories, ascending, and skips unknown ones."""
        return np.array(sorted({row for row in map(self.find, names) if row is not None}), np.intp)

    def repo(self, row: int) -> Repo:
        return Repo(
            name=self.names[row],
            description=self.descriptions[row],
            language=self.languages[row],
            topics=tuple(self.topics[row].split()),
            stars=_count(self.stars[row]),
            forks=_count(self.forks[row]),
            created_at=_date(self.created[row]),
            pushed_at=_date(self.pushed[row]),
            archived=bool(self.archived[row]),
            fork=bool(self.fork[row]),
            parent=self.parents[row],
            license=self.licenses[row],
            starter_issues=_count(self.starter_issues[row]),
        )

    def replaced(self, repos: Mapping[int, Repo]) -> "Catalog":
        """Lays these repositories over these rows, and reads no other text again."""
        if not repos:
            return self
        rows = np.array(sorted(repos), np.intp)
        fresh = Catalog.of([repos[row] for row in rows.tolist()])

        def merged(old: Any, new: Any) -> Any:
            is_array = isinstance(old, np.ndarray)
            return overwritten(old, rows, new) if is_array else old.replaced(rows, new)

        names = [column.name for column in fields(Catalog)]
        return Catalog(*(merged(getattr(self, name), getattr(fresh, name)) for name in names))

    def only(self, rows: Rows) -> "Catalog":
        """Builds a catalog of these rows, in which no text of any other repository remains."""
        texts: dict[str, Any] = {name: Strings.of(getattr(self, name).at(rows)) for name in _TEXTS}
        return Catalog.of_columns(**texts, **{name: getattr(self, name)[rows] for name in _FACTS})

    def without_hindsight(self) -> "Catalog":
        """Forgets the facts that are stored as last seen, which would tell a backtest too much."""
        unknown = np.full(len(self), np.nan, np.float32)
        facts: dict[str, Any] = dict.fromkeys(
            ["stars", "forks", "pushed", "starter_issues"], unknown
        )
        return replace(self, archived=np.zeros(len(self), bool), **facts)


def _are_non_latin(texts: Strings) -> Mask:
    found = texts.counts(texts.packed >= FIRST_BYTE_PAST_LATIN) >= 3
    rows = np.flatnonzero(found)
    found[rows] = list(map(is_non_latin, texts.at(rows)))
    return found


def _count(value: float) -> int | None:
    return None if isnan(value) else int(value)


def _date(day: float) -> date | None:
    return None if isnan(day) else date.fromordinal(int(day))
